# GHC, Cabal, Stack, HLint, Hspec, Tasty and HUnit.
rules:
  - id: compile-error
    match: '^(?:\S+ *> )?\s*(?P<file>[^\s:]+\.(?:l?hs|hsc)):\(?(?P<line>\d+)[\d:,()-]*:(?: error:(?: \[.*\])?)?$'
    followed_by: '^(?:\S+ *> )?\s+(?:• )?(?P<message>[A-Za-z‘].*)'
    within: 1
    unless: ['^\s+\S+hs:\d+:$']
    category: build
    title: Compile error
    examples:
      match: ["src/Main.hs:2:9: error: [GHC-83865]\n    • Couldn't match type ‘[Char]’ with ‘Int’"]

  - id: short-error
    match: '^(?P<file>[^\s:]+\.l?hs):(?P<line>\d+):[\d-]+: (?:error: (?:\[.*?\] )?(?P<message>[^\[].*)|(?P<message>(?:parse error|Not in scope).*))'
    category: build
    title: Compile error
    examples:
      match: ["src/Main.hs:2:9: error: Variable not in scope: rat"]

  - id: warning-as-error
    match: '^Failing due to -Werror\.'
    preceded_by: '^(?P<message>(?P<file>[^\s:]+\.l?hs):(?P<line>\d+):\d+: [Ww]arning:.*)'
    within: 30
    category: build
    title: A warning counts as an error
    examples:
      match: ["src/Main.hs:1:1: Warning:\n    The import is redundant\n<no location info>:\nFailing due to -Werror."]

  - id: hlint
    match: '^(?P<file>[^\s:]+\.hs):\(?(?P<line>\d+)[\d:,()-]*: (?:Warning|Suggestion|Error): (?P<message>.+)'
    followed_by: '^Found:'
    within: 1
    category: lint
    title: HLint has a hint
    reproduce: hlint {file}
    examples:
      match: ["src/Main.hs:3:23-28: Warning: Redundant map\nFound:"]

  - id: unresolved
    match: '^(?:(?:Error: )?cabal\S*: |Error: (?:\[\S+\] )?)?(?:Could not resolve dependencies:$|Encountered missing (?:or private )?dependencies|While constructing the build plan)'
    category: dependency
    title: No build plan fits the dependencies
    examples:
      match: ["cabal: Could not resolve dependencies:"]

  - id: hspec-report
    role: test-report
    match: '^  \d+\) (?P<test>\S.*)'
    preceded_by: '^  (?P<file>\S+\.hs):(?P<line>\d+):(?:\d+:)?$'
    followed_by: '^\s+(?P<message>\S.*)'
    within: 1
    examples:
      match: ["  test/Spec.hs:3:35:\n  1) Tax knows the German rate\n       expected: 16"]

  - id: tasty-report
    role: test-report
    match: '^ +(?P<test>\S.*?): +FAIL(?: \([\d.]+s\))?$'
    examples:
      match: ["  knows the German rate: FAIL (0.01s)"]

  - id: tasty-assertion
    match: '^ {4,}(?P<file>\S+\.hs):(?P<line>\d+):$'
    followed_by: '^\s+(?P<message>\S.*)'
    within: 1
    category: test
    title: Assertion failed
    examples:
      match: ["    test/T.hs:3:\n    expected: 16"]

  - id: falsified
    match: '^\s*\*\*\* Failed! (?P<message>.+)'
    category: test
    examples:
      match: ["*** Failed! Falsified (after 3 tests):"]

  - id: tasty-passed
    role: boundary
    match: '^(?: +\S.*: +(?:OK(?: \([\d.]+s\))?|\[OK.*\])$|(?:Cases|Examples): \d+  Tried: |\d+ out of \d+ tests failed)'
    examples:
      match: ["  loads:                 OK"]

  - id: test-framework-report
    role: test-report
    match: '^ *(?P<test>\S.*): \[Failed\]$'
    examples:
      match: ["  german: [Failed]"]

  - id: hunit-report
    role: test-report
    match: '^### (?:Failure|Error) in:? +(?P<test>.+)'
    followed_by: '^(?:(?P<file>\S+\.l?hs):(?P<line>\d+)$|(?P<message>\S.*))'
    within: 1
    examples:
      match: ["### Failure in: 0:german rate\nTax.hs:3"]

  - id: frame
    role: frame
    match: '^\s+\S+, called at (?P<file>\S+\.l?hs):(?P<line>\d+):\d+ in '
    unless: ['called at libraries/']
    examples:
      match: ["  error, called at Tax.hs:3:131 in main:Main"]

  - id: totals
    role: wrapper
    match: '^(?:\d+ out of \d+ tests failed|Test suite \S+: FAIL|(?:Error: )?cabal\S*: (?:Failed to build|Tests failed|Error: some packages failed)|\s*Process exited with code: ExitFailure|-- +While building )'
    examples:
      match: ["1 out of 2 tests failed (0.01s)"]
