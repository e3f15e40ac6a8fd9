# CTest.
rules:
  - id: passed
    role: test-pass
    match: '^\s*(?:\d+/\d+ )?Test +#\d+: (?P<test>.+?) \.* +Passed +[\d.]+ sec'
    examples:
      match: ["1/2 Test #1: Cart.LogsOutage ..................   Passed    0.01 sec"]

  - id: report
    role: test-report
    match: '^\s*(?:\d+/\d+ )?Test +#\d+: (?P<test>.+?) \.*\*\*\*Failed'
    reproduce: &one-test ctest --output-on-failure -R {test_pattern}
    examples:
      match: ["2/2 Test #2: Cart.Totals ......................***Failed    0.01 sec"]

  - id: timeout
    role: test-fail
    match: '^\s*(?:\d+/\d+ )?Test +#\d+: (?P<test>.+?) \.*\*\*\*(?P<message>Timeout.*)'
    category: timeout
    title: A test timed out
    reproduce: *one-test
    examples:
      match: ["2/2 Test #9: slow .............................***Timeout   1.03 sec"]

  - id: crash-report
    role: test-report
    match: '^\s*(?:\d+/\d+ )?Test +#\d+: (?P<test>.+?) \.*[\w ]*\*\*\*Exception'
    reproduce: *one-test
    examples:
      match: ["2/2 Test #5: Crash.Null .......................***Exception: SegFault  0.00 sec"]

  # The test's own output may say why it crashed, and then it wins.
  - id: crashed
    role: test-fail
    match: '^\s+\d+ - (?P<message>(?P<test>.+) \((?:SEGFAULT|ILLEGAL|NUMERICAL|OTHER_FAULT|Bus error|(?:Subprocess|Child) (?:aborted|killed))\))'
    weight: hint
    category: crash
    title: A test crashed
    reproduce: *one-test
    examples:
      match: ["\t  5 - Crash.Null (SEGFAULT)"]

  - id: not-run
    role: test-fail
    match: '^\s+\d+ - (?P<message>(?P<test>.+) \((?:Not Run|BAD_COMMAND)\))'
    category: configuration
    title: CTest cannot start a test
    reproduce: *one-test
    examples:
      match: ["\t  3 - totals (Not Run)"]

  - id: next
    role: boundary
    match: '^(?:\s+Start +\d+: |\d+% tests passed, )'
    examples:
      match: ["    Start 2: Cart.Totals"]

  - id: totals
    role: wrapper
    match: '^(?:\d\d?% tests passed, |The following tests FAILED:|Errors while running CTest|Use "--rerun-failed |Output from these tests are in)'
    examples:
      match: ["50% tests passed, 1 tests failed out of 2"]

  - id: all-passed
    role: success
    match: '^100% tests passed'
    examples:
      match: ["100% tests passed, 0 tests failed out of 2"]
