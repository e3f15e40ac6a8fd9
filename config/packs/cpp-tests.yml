# Catch2, doctest, Boost.Test, Qt Test, Unity, cmocka, Check and Criterion.
rules:
  - id: catch2
    match: '^(?P<file>\S+?)[:(](?P<line>\d+)\)?: FAILED:$'
    followed_by: '^\s+(?P<message>[^\s{].*)'
    within: 3
    category: test
    title: Assertion failed
    examples:
      match: ["tests/cart.cpp:5: FAILED:\n  REQUIRE( total() == 5 )"]

  # The name stands in a banner, which only the dotted line below it tells from other tools' banners.
  - id: catch2-report
    role: test-report
    match: '^\.{79}$'
    preceded_by: '^(?P<test>[^\s.-](?:[^:(]|[:(]\D)*)$'
    within: 10
    followed_by: '^\S+: FAILED:$'
    examples:
      match:
        - |
          adds up prices
          -------------------------------------------------------------------------------
          tests/cart.cpp:5
          ...............................................................................

          tests/cart.cpp:5: FAILED:

  - id: doctest-report
    role: test-report
    match: '^TEST CASE: +(?P<test>.+)'
    followed_by: '^\S+: (?:FATAL )?ERROR: '
    within: 8
    examples:
      match: ["TEST CASE:  adds up prices\n\ntests/cart.cpp:5: ERROR: CHECK( total() == 5 ) is NOT correct!"]

  - id: doctest
    match: '^(?P<file>\S+?)[:(](?P<line>\d+)\)?: (?:FATAL )?ERROR: (?P<message>(?:CHECK|REQUIRE|test case ).*)'
    category: test
    title: Assertion failed
    examples:
      match: ["tests/cart.cpp:5: ERROR: CHECK( total() == 5 ) is NOT correct!"]

  - id: boost
    role: test-report
    match: '^(?:(?P<file>[^\s(]+?)[:(](?P<line>\d+)\)?|unknown location\(0\)): (?:fatal )?error: in "(?P<test>[^"]+)": (?P<message>.+)'
    category: test
    title: Assertion failed
    examples:
      match: ['tests/b.cpp(5): error: in "cart/totals": check 2 + 4 == 5 has failed [6 != 5]']

  - id: qt
    role: test-report
    match: '^FAIL!  : (?P<test>\S+?\(.*?\)) (?P<message>.+)'
    category: test
    title: Assertion failed
    examples:
      match: ["FAIL!  : CartTest::totals() Compared values are not the same"]

  - id: qt-location
    role: frame
    match: '^   Loc: \[(?P<file>.+)\((?P<line>\d+)\)\]'
    examples:
      match: ["   Loc: [tests/cart.cpp(5)]"]

  - id: unity-or-check
    role: test-report
    match: '^(?P<file>[^\s:]+\.c):(?P<line>\d+):(?:(?P<test>\w+):FAIL:|[FE]:[^:]+:(?P<test>\w+):\d+:) ?(?P<message>.+)'
    category: test
    title: Assertion failed
    examples:
      match: ["test/cart.c:5:test_totals:FAIL: Expected 5 Was 6", "cart.c:5:F:Core:test_totals:0: Assertion 'n == 5' failed"]

  - id: cmocka
    match: '^\[  ERROR   \] --- (?P<message>.+)'
    followed_by: '^\[   LINE   \] --- (?P<file>[^\s:]+):(?P<line>\d+)'
    category: test
    title: Assertion failed
    examples:
      match: ["[  ERROR   ] --- 0x6 != 0x5\n[   LINE   ] --- cart.c:5: error: Failure!"]

  - id: criterion
    match: '^\[----\] (?P<file>[^\s:]+):(?P<line>\d+): (?P<message>Assertion [Ff]ailed.*)'
    followed_by: '^\[FAIL\] (?P<test>[^\s:]+::[^\s:]+)'
    within: 12
    category: test
    title: Assertion failed
    examples:
      match: ["[----] cart.c:5: Assertion failed: n == 5\n[FAIL] cart::totals: (0.00s)"]

  - id: cppunit
    role: test-report
    match: '^\d+\) test: (?P<test>\S+) \([FE]\)(?: line: (?P<line>\d+) (?P<file>\S+))?'
    followed_by: '^(?:uncaught exception of type |(?P<message>\S.*))'
    within: 1
    category: test
    examples:
      match: ["1) test: TaxTest::german (F) line: 7 tax.cpp\nequality assertion failed"]

  - id: cppunit-exception
    match: '^uncaught exception of type '
    followed_by: '^- (?P<message>.+)'
    within: 1
    title: A test threw an exception
    examples:
      match: ["uncaught exception of type std::exception (or derived).\n- no rate for FR"]

  - id: glib
    match: '^(?:Bail out! |not ok \S+ - )?[\w-]*:?ERROR:(?P<file>[^\s:]+):(?P<line>\d+):\w+: (?P<message>.+)'
    category: test
    examples:
      match: ["ERROR:tax.c:7:test_german: assertion failed (rate == 16): (19 == 16)"]

  # lit puts a bar before each line that a command printed.
  - id: lit-error
    match: '^# \| (?P<file>\S+):(?P<line>\d+):\d+: error: (?P<message>.+)'
    examples:
      match: ["# | test/tax.ll:2:10: error: CHECK: expected string not found in input"]

  - id: lit-report
    role: test-report
    match: '^\*{10,} TEST ''(?P<test>.+)'' FAILED \*'
    examples:
      match: ["******************** TEST 'Store :: tax.ll' FAILED ********************"]

  - id: totals
    role: wrapper
    match: '^(?:(?:\[doctest\] )?(?:test cases|assertions): .*[1-9]\d* failed|\*\*\* \d+ failures? (?:is|are) detected|\[doctest\] Status: FAILURE)'
    examples:
      match: ["test cases: 3 | 1 passed | 2 failed"]
