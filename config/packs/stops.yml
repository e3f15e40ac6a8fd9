# What a tool prints when it leaves tests undone. After a `hint` it only may have.
# A green run's log can show that it did not, unless the hint has a `category`: a crash can end with the usual counts.
rules:
  - id: pytest-collection
    role: stop
    match: '^(?:_+ ERROR collecting |ERROR \S+\.py(?: - |$)|!+ (?:Interrupted: \d+ errors? during|KeyboardInterrupt|_pytest\.outcomes\.Exit)|INTERNALERROR> Traceback|=* ?xdist: maximum crashed workers reached)'
    examples:
      match: ["!!!! Interrupted: 1 error during collection !!!!", "ERROR tests/test_tax.py - KeyError: 'NL'"]
      no_match: ["ERROR tests/test_tax.py::test_rate - KeyError: 'NL'"]

  # It says so after the last test too.
  - id: pytest-limit
    role: stop
    match: '^!+ (?:xdist\.\S+ |Interrupted: )?(?:stopping after \d+ failures|Test failed, continuing from this test|session-timeout)'
    weight: hint
    category: test
    examples:
      match: ["!!!!!!!! stopping after 1 failures !!!!!!!!"]

  - id: unittest
    role: stop
    match: '^ERROR: (?:setUp(?:Class|Module) \(|\S+ \(unittest\.loader\.(?:_FailedTest|ModuleImportFailure))'
    examples:
      match: ["ERROR: setUpClass (tests.test_db.Pool)", "ERROR: test_tax (unittest.loader._FailedTest.test_tax)"]
      no_match: ["ERROR: tearDownClass (tests.test_db.Pool)"]

  - id: jest
    role: stop
    match: '^(?:  ● Test suite failed to run$|Test Suites: \d+ failed, (?:\d+ passed, )?\d+ of \d+ total)'
    examples:
      match: ["  ● Test suite failed to run", "Test Suites: 1 failed, 1 of 2 total"]
      no_match: ["Test Suites: 1 failed, 1 skipped, 1 of 2 total"]

  - id: vitest
    role: stop
    match: '^(?:⎯+ Failed Suites \d+ ⎯|(?:Error: )?(?:\[vitest-pool\]: Worker \w+ emitted error|Worker exited unexpectedly))'
    examples:
      match: ["⎯⎯⎯⎯⎯⎯ Failed Suites 1 ⎯⎯⎯⎯⎯⎯⎯"]

  # With `bail` in its config, only its counts tell.
  - id: vitest-counts
    role: stop
    match: '^ +(?:Test Files|Tests)  (?P<done>\d+ failed.*) \((?P<total>\d{1,9})\)$'
    examples:
      match: ["      Tests  1 failed (2)"]

  - id: mocha-hook
    role: stop
    match: '^ +(?:\d+\) .*)?"before (?:all|each)" hook\b'
    examples:
      match: ['    1) "before all" hook for "adds up"']

  # A config file can tell Mocha, RSpec and Jasmine to stop at the first failure, and then they say nothing of it.
  - id: mocha-last
    role: stop
    match: '^  (?:1\) .*|[\x{2024}.,]*!)$'
    followed_by: &passing '^  \d+ passing \('
    within: 2
    weight: hint
    examples:
      match: ["  1) adds up\n\n  4 passing (61ms)", "  ․․!\n\n  2 passing (9ms)"]
      no_match: ["  1) adds up\n  ✔ rounds\n\n  1 passing (9ms)"]

  - id: mocha-last-of-suite
    role: stop
    match: '^    +1\) '
    followed_by: *passing
    within: 3
    weight: hint
    examples:
      match: ["    1) adds up\n\n\n  4 passing (61ms)"]

  - id: last-spec
    role: stop
    match: '^(?:[.*]*F| +.* \(FAILED - 1\))$'
    followed_by: '^(?:Failures:$|Pending:)'
    within: 2
    weight: hint
    examples:
      match: ["..F\n\nFailures:"]
      no_match: [".F.\n\nFailures:"]

  - id: rspec
    role: stop
    match: '^An error occurred (?:while loading |in a `before\(:suite\)` hook)|^While loading \S+ a `raise SyntaxError` occurred'
    examples:
      match: ["An error occurred while loading ./spec/tax_spec.rb."]

  # A whole file is reported as one test, if it does not load or if it exits.
  - id: node-test
    role: stop
    match: '^(?:✖ \S+\.[cm]?[jt]sx? \([\d.]+ms\)$|not ok \d+ - \S+\.[cm]?[jt]sx?$|[ℹ#] cancelled [1-9]| *Bail out!|not ok \d+ (?:- )?(?:test exited without ending|plan != count|timeout!))'
    weight: hint
    category: crash
    examples:
      match: ["✖ test/tax.test.js (61.2ms)", "not ok 1 - /app/test/tax.test.js", "# cancelled 2", "Bail out! no database"]
      no_match: ["# cancelled 0"]

  # Jasmine, AVA, Bun, Deno and Playwright.
  - id: javascript
    role: stop
    match: '^(?:Suite error: |  (?:✘ (?:Uncaught exception in |Timed out while running)|\d+ tests? remained pending|`--fail-fast` is on|\d+ (?:did not run|interrupted)$)|# Unhandled error between tests|Bailed out after \d+ failure|\S+ \(uncaught error\)$|Testing stopped early after )'
    examples:
      match: ["Suite error: tax", "  3 did not run", "  ✘ Uncaught exception in test/tax.js"]

  - id: go-build
    role: stop
    match: '^FAIL\s+\S+ \[(?:build|setup) failed\]$'
    examples:
      match: ["FAIL\texample.org/shop/tax [build failed]"]

  # A package's tests end with a bare FAIL, unless one of them exits. Its line has no other way to show that.
  - id: go-exit
    role: stop
    match: '^(?:FAIL\t\S+\t\d|exit status \d+$)'
    preceded_by: '^(?:$|[^Fce]|F[^A]|c[^o]|co[^v]|e[^x])'
    within: 1
    followed_by: '^(?:FAIL|ok  \t|\?   \t|=== RUN|--- FAIL)'
    weight: hint
    category: crash
    examples:
      match: ["2026/03/04 10:00:05 no rates\nFAIL\texample.org/shop/tax\t0.016s\nFAIL"]
      no_match: ["FAIL\nFAIL\texample.org/shop/tax\t0.016s\nFAIL"]

  - id: go-panic
    role: stop
    match: '^(?:panic|fatal error): '
    followed_by: '^(?:goroutine \d+ .*\[|runtime stack:)'
    within: 30
    weight: hint
    category: crash
    examples:
      match: ["panic: no rates\n\ngoroutine 4 [running]:"]

  # Only in a workspace does it name the package.
  - id: cargo-package
    role: stop
    match: '^error: (?:doc)?test failed, to rerun pass .-p '
    followed_by: '^(?:Error: )?Process completed with exit code'
    within: 1
    weight: hint
    examples:
      match: ["error: test failed, to rerun pass `-p api --lib`\nProcess completed with exit code 101."]

  - id: cargo
    role: stop
    match: '^(?: +process didn''t exit successfully: .*\(signal: |error: could not compile `)'
    weight: hint
    category: crash
    examples:
      match: ["error: could not compile `shop` (lib) due to 1 previous error"]

  - id: nextest
    role: stop
    match: '^warning: \d+/\d+ tests? (?:was|were) not run due to '
    examples:
      match: ["warning: 2/3 tests were not run due to test failure"]

  # One of its tests is often a whole program of tests.
  - id: ctest
    role: stop
    match: '^\t +\d+ - .* \((?:SEGFAULT|Timeout|Not Run|ILLEGAL|NUMERICAL|Subprocess killed)\)'
    weight: hint
    category: crash
    examples:
      match: ["\t  2 - tax (SEGFAULT)"]
      no_match: ["\t  2 - tax (Failed)"]

  # Catch2, doctest and GoogleTest sum up even after a crash or a failed set-up.
  - id: cpp-tests
    role: stop
    match: '^(?:(?:due to a fatal error condition|\S+ FATAL ERROR: test case CRASHED):|\[  FAILED  \] \S+: SetUpTestSuite or TearDownTestSuite)'
    weight: hint
    category: crash
    examples:
      match: ["due to a fatal error condition:", "[  FAILED  ] Pool: SetUpTestSuite or TearDownTestSuite"]

  - id: maven
    role: stop
    match: '^\[INFO\] \S.* SKIPPED$|^\[ERROR\] (?:COMPILATION ERROR|Crashed tests:$)'
    examples:
      match: ["[INFO] web ................................................ SKIPPED"]

  # A class that fails as a whole, in its set-up.
  - id: java-class
    role: stop
    match: '^(?:\[ERROR\] (?:[a-z]\w*\.)+[A-Z]\w* +(?:-- )?Time elapsed: .* <<< (?:ERROR|FAILURE)!|\S+ > (?:initializationError|classMethod) FAILED|\[ +[1-9]\d* containers failed +\])$'
    weight: hint
    category: test
    examples:
      match: ["[ERROR] shop.SetupTest -- Time elapsed: 0.050 s <<< ERROR!", "PoolTest > initializationError FAILED"]
      no_match: ["[ERROR] shop.TaxTest.dutch -- Time elapsed: 0.050 s <<< ERROR!"]

  # Any task but the root project's `test` may have others waiting for it.
  - id: gradle
    role: stop
    match: '^(?:> Task :\S+ FAILED$|Execution failed for task )'
    unless: ['[ '']:test[ '']']
    weight: hint
    examples:
      match: ["> Task :api:test FAILED", "Execution failed for task ':compileJava'."]
      no_match: ["> Task :test FAILED"]

  # The progress ends short of 100%.
  - id: phpunit
    role: stop
    match: '^[.FEWRSIDN]*[FE](?: +\d+ / \d+ \( ?\d\d?%\))?$'
    followed_by: '^Time: .*, Memory: '
    within: 2
    examples:
      match: [".F\n\nTime: 00:00.010, Memory: 4.00 MB"]
      no_match: [".F            2 / 2 (100%)\n\nTime: 00:00.010, Memory: 4.00 MB"]

  - id: prove
    role: stop
    match: '^(?:  Parse errors: |  Non-zero wait status: |Bailout called\.)'
    examples:
      match: ["  Parse errors: No plan found in TAP output"]

  - id: dotnet
    role: stop
    match: '^(?:The active test run was aborted|Test Run Aborted|\S+\(\d+,\d+\): error (?:CS|FS|BC)\d+: | +OneTimeSetUp: )'
    weight: hint
    category: crash
    examples:
      match: ["Test Run Aborted.", "Tax.cs(4,9): error CS0103: The name 'rate' does not exist"]

  # A checker that cannot parse a file checks nothing else in it, or nothing else at all.
  - id: syntax
    role: stop
    match: '^(?:Found \d+ errors? in \d+ files? \(errors prevented further checking\)|\S+:\d+:\d+: (?:E999 |E0001: |invalid-syntax: |.* \(typecheck\)$)|invalid-syntax: | +\d+:\d+ +error +Parsing error: |\S+(?:\(\d+,\d+\):| -) error TS1[01]\d\d: |vet: \S+\.go:|Warning, treated as error:)'
    weight: hint
    category: build
    examples:
      match: ["Found 1 error in 1 file (errors prevented further checking)", "src/tax.ts(1,14): error TS1005: ';' expected."]
      no_match: ["src/tax.ts(1,14): error TS2322: Type 'string' is not assignable to type 'number'."]
