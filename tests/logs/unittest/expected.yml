import.log:
  recorded: Python 3.11.7
  causes:
  - rule: python/missing-module
    category: dependency
    message: 'ModuleNotFoundError: No module named ''stripe_client'''
    location: tests/test_import.py:2
    tests: []
plain.log:
  recorded: Python 3.11.7
  causes:
  - rule: python/exception
    category: test
    message: 'KeyError: ''NL'''
    location: shop/tax.py:5
    tests: [tests.test_unit.TaxTest.test_dutch]
    reproduce: python -m unittest tests.test_unit.TaxTest.test_dutch
  - rule: unittest/assertion
    category: test
    message: 'AssertionError: 19 != 21'
    location: tests/test_unit.py:11
    tests: [tests.test_unit.TaxTest.test_german]
    reproduce: python -m unittest tests.test_unit.TaxTest.test_german
verbose.log:
  recorded: Python 3.11.7
  causes:
  - rule: python/exception
    category: test
    message: 'KeyError: ''NL'''
    location: shop/tax.py:5
    tests: [tests.test_unit.TaxTest.test_dutch]
    reproduce: python -m unittest tests.test_unit.TaxTest.test_dutch
  - rule: unittest/assertion
    category: test
    message: 'AssertionError: 19 != 21'
    location: tests/test_unit.py:11
    tests: [tests.test_unit.TaxTest.test_german]
    reproduce: python -m unittest tests.test_unit.TaxTest.test_german

nose.log:
  recorded: nose 1.3 on Python 2.7, `nosetests -v`, framed as an Actions step
  causes:
    - rule: python/exception
      category: test
      message: 'KeyError: ''NL'''
      location: shop/tax.py:3
      tests: [tests.test_tax.test_nl, tests.test_tax.test_nl_again]
    - rule: unittest/assertion
      category: test
      message: AssertionError
      location: tests/test_tax.py:7
      tests: [tests.test_tax.test_net]

trial.log:
  recorded: Twisted 20.3 on Python 2.7, `python -m twisted.trial tests.test_u`, framed as an Actions step
  causes:
    - rule: python/exception
      category: test
      message: 'twisted.trial.unittest.FailTest: 4 != 5'
      location: tests/test_u.py:5
      tests: [tests.test_u.T.test_net]
      reproduce: python -m twisted.trial tests.test_u
    - rule: python/exception
      category: test
      message: 'exceptions.KeyError: ''NL'''
      location: shop/tax.py:3
      tests: [tests.test_u.T.test_nl]
      reproduce: python -m twisted.trial tests.test_u

doctest.log:
  recorded: Python 3.11, `python -m doctest shop/tax.py`
  causes:
    - rule: pytest/doctest
      category: test
      message: 'Expected: 16'
      location: shop/tax.py:4
      tests: [tax.rate]
    - rule: python/exception
      category: test
      message: 'KeyError: ''FR'''
      location: shop/tax.py:9
      tests: [tax.rate]
