c8.log:
  recorded: c8 10.1, `c8 --check-coverage --lines 95 node src/tax.js`
  causes:
    - rule: coverage/too-low
      category: test
      message: 'ERROR: Coverage for lines (80%) does not meet global threshold (95%)'

pytest-cov.log:
  recorded: pytest-cov with coverage 7.18, `pytest --cov=tax --cov-fail-under=90`
  causes:
    - rule: coverage/too-low
      category: test
      message: 'FAIL Required test coverage of 90% not reached. Total coverage: 50.00%'

report.log:
  recorded: coverage 7.18, `coverage run tax.py && coverage report --fail-under=90`
  causes:
    - rule: coverage/too-low
      category: test
      message: 'Coverage failure: total of 50 is less than fail-under=90'

collection-error.log:
  recorded: pytest-cov, `pytest --cov=shop --cov-fail-under=90`
  causes:
    - rule: pytest/collection
      category: test
      message: invalid literal
      location: shop/__init__.py:2

after-collection.log:
  recorded: pytest and coverage.py
  causes:
    - rule: pytest/collection
      category: test
      message: 'NameError: name ''Decimal'' is not defined'
      location: billing/rates.py:3
