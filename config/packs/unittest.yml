# Python's unittest, and the runners built on it, such as Django's and nose.
rules:
  - id: start
    role: test-start
    match: '^(?P<method>test\w*) \((?P<class>[\w.]+?)(?:\.test\w*)?\)(?: \.\.\.|$)'
    name: "{class}.{method}"
    examples:
      match: ["test_rate (tests.test_tax.TaxTest.test_rate) ... connecting"]

  - id: passed
    role: test-pass
    match: '^(?P<method>test\w*) \((?P<class>[\w.]+?)(?:\.test\w*)?\) \.\.\. (?:.* )?(?:ok|expected failure)(?: \([\d.]+s\))?$'
    name: "{class}.{method}"
    examples:
      match: ["test_rate (tests.test_tax.TaxTest.test_rate) ... ok", "test_rate (tests.TaxTest) ... ok"]

  - id: passed-after-output
    role: test-pass
    match: '^(?:.* \.\.\. )?ok(?: \([\d.]+s\))?$'
    unless: ['^(?:test [\w:]+ |test \S+ - |[Cc]hecking)']
    examples:
      match: [ok, "Rounds half up. ... ok"]

  - id: report
    role: test-report
    match: '^(?:FAIL|ERROR|UNEXPECTED SUCCESS)(?: \[[\d.]+s\])?: (?P<method>\w+) \((?P<class>[\w.]+?)(?:\.(?:test\w*))?\)'
    unless: ['unittest\.loader\._FailedTest']
    name: "{class}.{method}"
    reproduce: python -m unittest {test}
    examples:
      match: ["FAIL: test_rate (tests.test_tax.TaxTest.test_rate)", "ERROR: test_rate (tests.TaxTest) (country='NL')"]

  - id: described-report
    role: test-report
    match: '^(?:FAIL|ERROR): (?P<test>.+?)(?: \(unittest\.loader\..*)?$'
    unless: ['^\w+: \w+ \([\w.]+\)', '^ERROR: Failure: ']
    preceded_by: '^={70}$'
    within: 1
    examples:
      match:
        - |
          ======================================================================
          FAIL: tests.test_tax.test_rate

  # Twisted's trial names a test below its traceback.
  - id: trial-report
    role: test-report
    match: '^\[(?:FAIL|ERROR)\]$'
    preceded_by: '^={79}$'
    followed_by: '^(?P<test>\w+(?:\.\w+)+\.test\w*)$'
    within: 200
    reproduce: trial {test}
    examples:
      match: ["===============================================================================\n[FAIL]\n\ntests.test_tax.TaxTest.test_rate"]

  # It matches the second line, since the first reads like any frame of a traceback.
  - id: doctest-report
    role: test-report
    match: '^Failed example:'
    preceded_by: '^File "(?P<file>[^"]+)", line (?:(?P<line>\d+)|\?), in (?P<test>\S+)$'
    before: 1
    within: 1
    examples:
      match: ["File \"shop/tax.py\", line 3, in shop.tax.rate\nFailed example:"]

  - id: assertion
    match: '^(?P<message>AssertionError\b.*)'
    preceded_by: '^\s*File "(?:[^"]*test[^"]*", line \d|[^"]+", line \d+, in (?:test|_*assert))'
    within: 12
    generic: true
    category: test
    title: Assertion failed
    examples:
      match:
        - |2
            File "tests/test_tax.py", line 9, in test_rate
              self.assertEqual(rate("NL"), 21)
          AssertionError: 20 != 21
      no_match: ["  File \"export.py\", line 2, in <module>\n    assert rows\nAssertionError"]

  - id: django-check
    match: '^(?:\w+: )?SystemCheckError: '
    followed_by: '^(?P<message>\S+: \(\w+\.[EWC]\d+\) .*)'
    category: configuration
    title: Django's system check failed
    reproduce: python manage.py check
    examples:
      match: ["SystemCheckError: System check identified some issues:\n\nERRORS:\nshop.Order.user: (fields.E304) Reverse accessor clashes."]

  - id: django-migrations
    match: '^Migrations for ''\w+'':$'
    weight: hint
    category: lint
    title: A Django migration is missing
    advice: Run `python manage.py makemigrations` and commit the result.
    examples:
      match: ["Migrations for 'shop':"]

  - id: captured-logging
    role: noise
    match: '^-+ >> begin captured \w+ << -+$'
    until: '^-+ >> end captured'
    examples:
      match: ["-------------------- >> begin captured logging << --------------------"]

  - id: end
    role: boundary
    match: '^(?:Ran \d+ tests? in [\d.]+s|={70}|\d+ items? had failures:)$'
    examples:
      match: ["Ran 12 tests in 0.031s"]

  - id: totals
    role: wrapper
    match: '^FAILED \((?:\w+[ \w]*=\d+(?:, )?)+\)$|^ImportError: Failed to import test module'
    examples:
      match: ["FAILED (failures=1, errors=2)"]

  - id: all-passed
    role: success
    match: '^OK(?: \((?:[\w ]+=\d+(?:, )?)+\))?$'
    preceded_by: '^Ran \d+ tests? in '
    within: 2
    examples:
      match: ["Ran 12 tests in 0.031s\n\nOK (skipped=1)"]
