no-interpreter.log:
  recorded: tox 4.71, `tox -e py35`
  causes:
    - rule: tox/no-interpreter
      category: configuration
      message: 'py35: failed with could not find python interpreter matching any of the specs py35'

not-allowed.log:
  recorded: tox 4.71, `tox -e py311`
  causes:
    - rule: tox/not-allowed
      category: configuration
      message: make is not allowed, use allowlist_externals to allow it

nox.log:
  recorded: nox 2026.10, `nox`
  causes:
    - rule: unittest/assertion
      category: test
      message: 'AssertionError: 19 != 21'
      location: test_tax.py:4
      tests: [test_tax.Tax.test_rate]
      reproduce: python -m unittest test_tax.Tax.test_rate

tests.log:
  recorded: tox 4.71, `tox`
  causes:
    - rule: unittest/assertion
      category: test
      message: 'AssertionError: 19 != 21'
      location: test_tax.py:4
      tests: [test_tax.Tax.test_rate]
      reproduce: python -m unittest test_tax.Tax.test_rate
