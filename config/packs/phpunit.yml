# PHPUnit, Pest and Behat.
rules:
  - id: report
    role: test-report
    match: '^\d+\) (?P<test>[\w\\]+::(?P<method>\w+)(?: with data set (?:#\d+|".*?")|#\d+|@.*?)?)(?: with data)?(?: \(.*)?$'
    followed_by: '^(?P<message>\S.*)'
    within: 3
    reproduce: vendor/bin/phpunit --filter {method}
    examples:
      match: ["1) Till\\Tests\\TaxTest::testRate with data set #0 ('NL')\nInvalidArgumentException: no rate"]

  - id: other-report
    role: test-report
    match: '^\d+\) (?P<test>\S+\.phpt|\w+Ce[ps]t: .+)$'
    preceded_by: '^There (?:was|were) \d+ (?:failure|error)'
    within: 200
    examples:
      match: ["There was 1 failure:\n\n1) TaxCest: Knows the rate"]

  - id: phpspec-report
    role: test-report
    match: '^ +\d+ +[-✘!] (?P<test>its? .+)'
    followed_by: '^ {6,}(?P<message>\S.*)'
    within: 1
    examples:
      match: ["  12  - it knows the rate\n      expected [integer:16], but got [integer:19]."]

  - id: cannot-run
    match: '^\d+\) (?:Warning|Error)$'
    followed_by: '^(?P<message>\S.*)'
    within: 1
    category: test
    examples:
      match: ["1) Error\nThe data provider specified for TaxTest::testRate is invalid."]

  # With `--fail-on-risky` and the like, a run that is "OK" fails.
  - id: strict
    match: '^Tests: \d+, Assertions: \d+, .*\b(?:Risky|Warnings|Deprecations|Notices): \d'
    preceded_by: '^OK, but '
    followed_by: '^Process completed with exit code'
    within: 1
    before: 8
    category: test
    title: PHPUnit fails on risky tests or warnings
    examples:
      match: ["OK, but there were issues!\nTests: 1, Assertions: 0, Risky: 1.\nProcess completed with exit code 1."]

  - id: no-file
    match: '^(?:Cannot open (?:file|bootstrap script) "[^"]+"\.?|Test file "[^"]+" not found)$'
    preceded_by: '^PHPUnit \d'
    category: configuration
    title: PHPUnit cannot find a file
    examples:
      match: ["PHPUnit 9.6.7 by Sebastian Bergmann and contributors.\n\nCannot open file \"tests/boot.php\"."]

  - id: assertion
    match: '^(?:\s*│ )?(?P<message>Failed asserting that .*)'
    generic: true
    category: test
    title: Assertion failed
    examples:
      match: ["Failed asserting that 19 is identical to 16."]

  - id: testdox-report
    role: test-report
    match: '^ ✘ (?P<test>.+?)(?: \[?[\d.]+ ms\]?)?$'
    followed_by: '^ +[│├] (?P<message>\S.*)'
    within: 3
    examples:
      match: [" ✘ German\n   │\n   │ Failed asserting that 19 is identical to 16."]

  - id: pest-report
    role: test-report
    match: '^ +FAILED +(?P<test>[\w\\]+ > .+?)(?: {2,}\S+)?$'
    followed_by: '^ +(?P<message>\S.*)'
    within: 2
    reproduce: vendor/bin/pest
    examples:
      match: ["   FAILED  Tests\\TaxTest > it knows the rate\n  Failed asserting that 19 is identical to 16."]

  - id: scenario-failed
    role: test-fail
    match: '^    (?P<test>(?P<file>\S+\.feature):(?P<line>\d+))(?: \(on line \d+\))?$'
    preceded_by: '^--- Failed scenarios:'
    within: 30
    reproduce: vendor/bin/behat {test}
    examples:
      match: ["--- Failed scenarios:\n\n    features/cart.feature:2"]

  - id: not-failures
    role: noise
    match: '^(?:There (?:was|were) \d+ (?:risky|skipped|incomplete) tests?|\d+ tests? triggered \d+ .*):$'
    until: '^(?:--$|OK|FAILURES!|ERRORS!|WARNINGS!|Tests: \d)'
    examples:
      match: ["There was 1 risky test:"]

  # Unlike a test that could not be loaded, a test with a warning still ran.
  - id: warnings
    role: noise
    match: '^There (?:was|were) \d+ warnings?:$'
    followed_by: '^1\) \S+::'
    within: 2
    until: '^(?:--$|OK|FAILURES!|ERRORS!|WARNINGS!|Tests: \d)'
    examples:
      match: ["There was 1 warning:\n\n1) TaxTest::testRate"]

  - id: deprecations
    match: '^(?:Remaining|Unsilenced|Other) (?:\w+ )?deprecation notices \(\d+\)'
    weight: hint
    category: test
    title: The tests raised deprecation notices
    examples:
      match: ["Remaining self deprecation notices (2)"]

  - id: section
    role: boundary
    match: '^(?:There (?:was|were) \d+ [\w ]+:|FAILURES!|ERRORS!|Time: [\d:.]+.*, Memory: .*)$'
    examples:
      match: ["There were 2 errors:"]

  - id: totals
    role: wrapper
    match: '^(?:FAILURES!$|ERRORS!$|WARNINGS!$|Tests: \d+, Assertions: \d+, (?:Errors|Failures))'
    examples:
      match: ["Tests: 2, Assertions: 2, Failures: 1."]

  - id: all-passed
    role: success
    match: '^(?:OK \(\d+ tests?, \d+ assertions?\)|Tests: \d+, Assertions: \d+(?:, (?:Skipped|Incomplete|Risky|(?:PHPUnit )?Deprecations): \d+)*\.$)'
    examples:
      match: ["OK (3 tests, 5 assertions)", "Tests: 3, Assertions: 1, Skipped: 1."]
      no_match: ["Tests: 2, Assertions: 2, Failures: 1."]
