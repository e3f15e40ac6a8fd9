mypy-pretty.log:
  recorded: mypy 2.5, `mypy --pretty --show-column-numbers shop`
  causes:
    - rule: mypy/error
      category: lint
      message: Name "rates" is not defined; did you mean "rate"?
      location: shop/tax.py:4
      reproduce: mypy shop/tax.py

mypy.log:
  recorded: mypy 2.5, `mypy shop`
  causes:
    - rule: mypy/error
      category: lint
      message: Name "rates" is not defined; did you mean "rate"?  [name-defined]
      location: shop/tax.py:4
      reproduce: mypy shop/tax.py

pyright.log:
  recorded: pyright 1.1, `pyright shop`
  causes:
    - rule: pyright/error
      category: lint
      message: '"rates" is not defined (reportUndefinedVariable)'
      location: shop/tax.py:4
      reproduce: pyright shop/tax.py

ty.log:
  recorded: ty 1.5, `ty check shop`
  causes:
    - rule: pyright/ty
      category: lint
      message: 'error[unresolved-reference]: Name `rates` used when not defined'
      location: shop/tax.py:4
      reproduce: ty check shop/tax.py
mypy-repeats.log:
  recorded: mypy 2.5.0
  causes:
  - rule: mypy/error
    shows: ['Name "rate" is not defined']
duplicate-module.log:
  recorded: mypy 2.5.0
  causes:
  - rule: mypy/same-name
    message: Duplicate module named "conftest" (also at "./a/conftest.py")
    location: b/conftest.py
    reproduce: mypy .

mypy-wrapped-twice.log:
  recorded: mypy 2.5.0, `MYPY_FORCE_TERMINAL_WIDTH=60 mypy --pretty --hide-error-codes till.py`
  causes:
    - rule: mypy/error
      location: till.py:6
      whole_message: Argument 1 to "total" has incompatible type "dict[bytes, list[tuple[str, str, complex]]]"; expected "dict[str, list[tuple[int, float]]]"
