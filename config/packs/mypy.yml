# mypy.
rules:
  - id: error
    match: '^(?P<file>[^\s:]+\.pyi?)(?::(?P<line>\d+))?(?::\d+)*: error: (?P<message>.*)'
    unless: ['^[^:]+: error: (?:[a-z]|Duplicate module|Source file found twice)']
    category: lint
    title: mypy found type errors
    reproduce: mypy {file}
    examples:
      match: ['shop/tax.py:6: error: Incompatible return value type (got "int", expected "str")  [return-value]']
      no_match: ["manage.py: error: unrecognized arguments: --fast"]

  # The file passes by itself.
  - id: same-name
    match: '^(?P<file>[^\s:]+\.pyi?): error: (?P<message>(?:Duplicate module|Source file found twice).*)'
    category: lint
    title: mypy cannot tell two modules apart
    advice: Add an `__init__.py` beside each, or exclude one.
    examples:
      match: ['b/conftest.py: error: Duplicate module named "conftest" (also at "./a/conftest.py")']

  - id: note
    role: noise
    match: '^[^\s:]+\.pyi?(?::\d+)*: note: '
    examples:
      match: ["shop/tax.py:1: note: See the docs on missing imports"]

  - id: clean
    role: success
    match: '^Success: no issues found in'
    examples:
      match: ["Success: no issues found in 12 source files"]
