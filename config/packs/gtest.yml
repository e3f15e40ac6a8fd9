# GoogleTest.
rules:
  - id: start
    role: test-start
    match: '^\[ RUN      \] (?P<test>\S+)'
    examples:
      match: ["[ RUN      ] Cart.Totals"]

  - id: passed
    role: test-pass
    match: '\[       OK \] (?P<test>\S+)'
    examples:
      match: ["[       OK ] Cart.LogsOutage (0 ms)"]

  - id: skipped
    role: test-skip
    match: '^\[  SKIPPED \] (?P<test>\S+\.\S+)'
    examples:
      match: ["[  SKIPPED ] Cart.Rounds (0 ms)"]

  - id: failed
    role: test-fail
    match: '^\[  FAILED  \] (?P<test>[A-Za-z_][^\s,]*)(?:$|, where| \()'
    examples:
      match: ["[  FAILED  ] Cart.Totals (0 ms)", "[  FAILED  ] All/Sizes.Fit/1, where GetParam() = 7"]
      no_match: ["[  FAILED  ] 1 test, listed below:"]

  - id: assertion
    match: '^(?P<file>\S+):(?P<line>\d+): Failure$'
    followed_by: '^(?P<message>\S.*)'
    within: 1
    generic: true
    category: test
    title: Assertion failed
    reproduce: GTEST_FILTER={test} {step}
    examples:
      match: ["tests/cart_test.cpp:7: Failure\nExpected equality of these values:"]

  - id: windows-assertion
    match: '^(?P<file>\w:[^:(]+|[^\s:(]+)\((?P<line>\d+)\): error: (?P<message>(?:Expected|Value of|Failed|Actual function).*)'
    category: test
    title: Assertion failed
    reproduce: GTEST_FILTER={test} {step}
    examples:
      match: ['tests\cart_test.cpp(7): error: Expected equality of these values:']

  - id: exception
    match: '^(?:unknown file: error: )?(?P<message>(?:Unknown )?C\+\+ exception .*thrown in .*)'
    title: A test threw an exception
    reproduce: GTEST_FILTER={test} {step}
    examples:
      match: ['C++ exception with description "map::at" thrown in the test body.']

  - id: totals
    role: wrapper
    match: '^(?: ?\d+ FAILED TESTS?$|\[  FAILED  \] \d+ tests?, )'
    examples:
      match: [" 1 FAILED TEST"]

  - id: all-passed
    role: success
    match: '^\[  PASSED  \] \d+ tests?\.'
    examples:
      match: ["[  PASSED  ] 12 tests."]
