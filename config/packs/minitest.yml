# Minitest, as Rails and minitest-reporters also print it, and test-unit.
rules:
  - id: failure
    role: test-report
    match: '^(?P<test>\S.*?#(?P<method>test_.*?)) +\[(?P<file>[^\]]+):(?P<line>\d+)\]:?$'
    preceded_by: '^\s*(?:\d+\) )?Failure:$'
    followed_by: &first-line '^\s*(?P<message>\S.*)'
    within: 1
    category: test
    title: Assertion failed
    reproduce: &one-test bundle exec rake test TESTOPTS=--name={method}
    examples:
      match: ["  1) Failure:\nTaxTest#test_german [test/tax_test.rb:6]:\nExpected: 16"]
      no_match: ["  1) Skipped:\nTaxTest#test_rounds [test/tax_test.rb:9]:\nnot built yet"]

  - id: error
    role: test-report
    match: '^(?P<test>\S.*?#(?P<method>test_.*)):$'
    preceded_by: '^\s*(?:\d+\) )?Error:$'
    followed_by: *first-line
    within: 1
    reproduce: *one-test
    examples:
      match: ["  2) Error:\nTaxTest#test_dutch:\nKeyError: key not found"]

  - id: old-report
    role: test-report
    match: '^(?P<method>test[_:].*)\((?P<class>[A-Z][^()]*)\)(?: \[(?P<file>[^\]]+):(?P<line>\d+)\])?:?$'
    preceded_by: '^\s*\d+\) (?:Failure|Error):$'
    followed_by: *first-line
    within: 1
    name: &name "{class}#{method}"
    reproduce: *one-test
    examples:
      match: ["  1) Failure:\ntest_german(TaxTest) [test/tax_test.rb:6]:\nExpected: 16"]

  # The progress bar is rubbed out by an escape code, so it stays on the line.
  - id: reporters
    role: test-report
    match: '^(?:Progress: \|)?=* ?(?:FAIL|ERROR)(?:\["(?P<test>test_[^"]+)", | (?P<test>[A-Z][\w:]*#test_.*) \([\d.]+s\)$)'
    followed_by: '^(?:Minitest::UnexpectedError:)?\s{4,}(?P<message>\S.*)'
    within: 3
    examples:
      match: [" FAIL TaxTest#test_german (0.01s)\n        Expected: 16"]

  - id: rerun
    role: reproduce
    match: '^(?P<command>(?:bin/)?(?:rails )?test \S+\.rb:\d+)$'
    examples:
      match: ["bin/rails test test/models/tax_test.rb:6"]

  - id: passed
    role: test-pass
    match: '^(?P<test>[A-Z][\w:]*#test_.*) = [\d.]+ s = \.$'
    examples:
      match: ["TaxTest#test_rounds = 0.00 s = ."]

  - id: test-unit-error
    role: test-report
    match: '^Error: (?P<method>test[_:].*?)\((?P<class>[A-Z][\w:]*)\): (?P<message>.+)'
    name: *name
    reproduce: *one-test
    examples:
      match: ['Error: test_dutch(TaxTest): KeyError: key not found: "NL"']

  - id: test-unit-failure
    role: test-report
    match: '^Failure: (?P<method>test[_:].*?)\((?P<class>[A-Z][\w:]*)\)(?::.*)?$'
    name: *name
    reproduce: *one-test
    examples:
      match: ["Failure: test_german(TaxTest)"]

  - id: test-unit-assertion
    match: '^<.*> (?:expected but was|is not true\.|was expected to .*|expected to .*)$'
    generic: true
    category: test
    title: Assertion failed
    examples:
      match: ["<16> expected but was"]

  - id: end
    role: boundary
    match: '^\d+ (?:runs|tests), \d+ assertions, '
    examples:
      match: ["4 runs, 1 assertions, 1 failures, 1 errors, 1 skips"]

  - id: totals
    role: wrapper
    match: '^\d+ (?:runs|tests), \d+ assertions, (?:[1-9]|0 failures, [1-9])'
    examples:
      match: ["4 runs, 1 assertions, 1 failures, 1 errors, 1 skips"]

  - id: all-passed
    role: success
    match: '^\d+ (?:runs|tests), \d+ assertions, 0 failures, 0 errors'
    examples:
      match: ["4 runs, 4 assertions, 0 failures, 0 errors, 0 skips"]
