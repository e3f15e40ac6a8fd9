# What a test runner prints once it has come to its end. The captures add up to the number of its tests.
# Each id is the name by which tools.yml knows the runner's output, and mostly that of its pack.
rules:
  - id: pytest
    role: summary
    match: '^(?:=+ )?(?:(?:(?:(?P<failed>\d+) failed|(?P<passed>\d+) passed|(?P<skipped>\d+) skipped|(?P<xfailed>\d+) xfailed|(?P<xpassed>\d+) xpassed|\d+ (?:deselected|warnings?|rerun|subtests \w+)),? )+(?:(?P<errors>\d+) errors?,? )?|\d+ errors?,? )(?:\d+ [a-z ]+,? )*in [\d.]+ ?s'
    examples:
      match: ["===== 2 failed, 40 passed, 1 warning, 2 errors in 1.02s =====", "2 errors in 0.3s"]
      no_match: ["===== no tests ran in 0.01s ====="]

  - id: unittest
    role: summary
    match: '^Ran (?P<tests>\d+) tests? in [\d.]+s$'
    examples:
      match: ["Ran 3 tests in 0.013s"]

  - id: jest
    role: summary
    match: '^Tests: +(?:\d+ \w+, )*(?P<tests>\d+) total$'
    examples:
      match: ["Tests:       1 failed, 3 passed, 4 total"]

  # Its total includes the tests that `bail` left out.
  - id: vitest
    role: summary
    match: '^ +Tests  (?:(?:(?P<failed>\d+) failed|(?P<passed>\d+) passed|(?P<skipped>\d+) skipped|\d+ [a-z ]+)(?: \|)? )+\(\d+\)$'
    examples:
      match: ["      Tests  1 failed | 1 passed (2)"]

  - id: mocha
    role: summary
    match: '^  (?:(?P<tests>\d+) passing \(\w+\)|(?P<tests>\d+) (?:failing|pending))$'
    examples:
      match: ["  18 passing (60ms)", "  2 failing"]

  - id: node-test
    role: summary
    match: '^ℹ tests (?P<tests>\d+)$'
    examples:
      match: ["ℹ tests 4"]

  - id: tap
    role: summary
    match: '^# (?:tests (?P<tests>\d+)$|\{ total: (?P<tests>\d+), )'
    examples:
      match: ["# tests 142", "# { total: 4, pass: 1, fail: 3 }"]

  - id: jasmine
    role: summary
    match: '^(?:(?P<tests>\d+) specs?, \d+ failures?|Executed (?P<tests>\d+) of \d+ specs?\b)'
    examples:
      match: ["4 specs, 3 failures", "Executed 3 of 3 specs (2 FAILED) in 0.066 sec."]

  - id: ava
    role: summary
    match: '^  (?P<tests>\d+) (?:tests? (?:passed|failed|skipped|todo)|known failures?)$'
    examples:
      match: ["  2 tests failed"]

  - id: bun
    role: summary
    match: '^Ran (?P<tests>\d+) tests? across \d+ files?\.'
    examples:
      match: ["Ran 4 tests across 1 file. [21.00ms]"]

  - id: deno
    role: summary
    match: '^(?:ok|FAILED) \| (?P<passed>\d+) passed(?: \(\d+ steps?\))? \| (?P<failed>\d+) failed'
    examples:
      match: ["FAILED | 1 passed | 1 failed (132ms)"]

  - id: playwright
    role: summary
    match: '^  (?P<tests>\d+) (?:failed|flaky|skipped|passed \([\d.]+\w+\))$'
    examples:
      match: ["  1 failed", "  1 passed (7.4s)"]

  # Of one package, or of a whole run under gotestsum.
  - id: go
    role: summary
    match: '^(?:(?:ok  |FAIL)\t\S+\t[\d(]|DONE (?:\d+ runs, )?(?P<tests>\d+) tests?\b)'
    examples:
      match: ["FAIL\texample.org/shop/tax\t0.016s", "ok  \texample.org/shop/cart\t(cached)", "DONE 2 tests, 2 failures in 0.480s"]
      no_match: ["FAIL\texample.org/shop/tax [build failed]"]

  - id: rust
    role: summary
    match: '^(?:test result: \w+\. (?P<passed>\d+) passed; (?P<failed>\d+) failed; (?P<ignored>\d+) ignored| +Summary \[ *[\d.]+s\] (?P<tests>\d+)(?:/\d+)? tests? run)'
    examples:
      match: ["test result: FAILED. 2 passed; 1 failed; 0 ignored; 0 measured", "     Summary [   0.944s] 2 tests run: 1 passed, 1 failed"]

  - id: ctest
    role: summary
    match: '^\d+% tests passed(?:, \d+ tests? failed)? out of (?P<tests>\d+)$'
    examples:
      match: ["67% tests passed, 1 tests failed out of 3"]

  - id: gtest
    role: summary
    match: '^\[==========\] (?P<tests>\d+) tests? from \d+ test \w+ ran\.'
    examples:
      match: ["[==========] 2 tests from 1 test suite ran. (0 ms total)"]

  # Catch2, doctest and Boost.Test.
  - id: cpp-tests
    role: summary
    match: '^(?:(?:\[doctest\] )?test cases: +(?P<tests>\d+) \||All tests passed \(\d+ assertions? in (?P<tests>\d+) test|\*\*\* (?:\d+ failures? (?:is|are)|No errors) detected)'
    examples:
      match: ["test cases: 3 | 1 passed | 2 failed", "All tests passed (4 assertions in 3 test cases)", "*** No errors detected"]

  - id: meson
    role: summary
    match: '^(?:Ok|Fail|Timeout): {4,}(?P<tests>\d+) *$'
    examples:
      match: ["Ok:                 1   "]

  - id: autotools
    role: summary
    match: '^# TOTAL: (?P<tests>\d+)$'
    examples:
      match: ["# TOTAL: 2"]

  - id: maven
    role: summary
    match: '^(?:\[\w+\] )?Tests run: (?P<tests>\d+), Failures: \d+, Errors: \d+, Skipped: \d+(?:, Flakes: \d+)?$'
    examples:
      match: ["[ERROR] Tests run: 4, Failures: 0, Errors: 1, Skipped: 0"]
      no_match: ["[INFO] Tests run: 3, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 0.362 s -- in shop.TaxTest"]

  # It counts its tests only when some fail, so that count compares with nothing.
  - id: gradle
    role: summary
    match: '^BUILD (?:SUCCESSFUL|FAILED) in \d'
    examples:
      match: ["BUILD FAILED in 4s"]

  - id: junit
    role: summary
    match: '^(?:\[ +(?P<tests>\d+) tests started +\]|Tests run: (?P<tests>\d+),  Failures: \d+|Total tests run: (?P<tests>\d+), .*)$'
    examples:
      match: ["[         3 tests started         ]", "Tests run: 3,  Failures: 2", "Total tests run: 3, Failures: 2, Skips: 0"]

  - id: rspec
    role: summary
    match: '^(?:(?P<tests>\d+) examples?, \d+ failures?|(?P<tests>\d+) scenarios? \()'
    examples:
      match: ["2 examples, 2 failures", "1 scenario (1 failed)"]

  - id: minitest
    role: summary
    match: '^(?P<tests>\d+) (?:runs|tests), \d+ assertions, '
    examples:
      match: ["4 runs, 1 assertions, 1 failures, 1 errors, 1 skips"]

  # And Pest.
  - id: phpunit
    role: summary
    match: '^(?:Tests: (?P<tests>\d+), Assertions: |OK \((?P<tests>\d+) tests?, |  Tests: +(?:(?:(?P<failed>\d+) failed|(?P<passed>\d+) passed|(?P<skipped>\d+) skipped|\d+ \w+),? )+\(\d+ assertions\))'
    examples:
      match: ["Tests: 2, Assertions: 2, Failures: 1.", "OK (3 tests, 4 assertions)", "  Tests:    1 failed, 2 passed (3 assertions)"]

  - id: perl
    role: summary
    match: '^Files=\d+, Tests=(?P<tests>\d+), '
    examples:
      match: ["Files=1, Tests=3,  0 wallclock secs"]
  - id: dotnet
    role: summary
    match: '^(?:(?:Passed|Failed)! +- Failed: .* Total: +(?P<tests>\d+)|Total tests: (?P<tests>\d+)|Test summary: total: (?P<tests>\d+)|Test run summary: (?:Passed|Failed)!|Tests run: (?P<tests>\d+), Errors: )'
    examples:
      match: ["Failed!  - Failed:     1, Passed:     2, Skipped:     0, Total:     3, Duration: 9 ms", "Total tests: 3"]

  - id: elixir
    role: summary
    match: '^(?:\d+ \w+, )*(?P<tests>\d+) tests?, \d+ failures?'
    examples:
      match: ["1 doctest, 3 tests, 2 failures"]
