# Vim script, and Vader.
rules:
  - id: error
    match: '^Error detected while processing '
    followed_by: '^(?P<message>E\d+: .+)'
    within: 2
    weight: hint
    generic: true
    examples:
      match: ["Error detected while processing function Tax:\nline    3:\nE121: Undefined variable: ledger"]

  - id: assertion
    role: test-report
    match: '^\s*Found errors in (?P<test>Test_\w+)\(\):$'
    followed_by: '^\s*(?P<message>\S.*)'
    within: 1
    category: test
    examples:
      match: ["Found errors in Test_german():\nfunction Test_german line 3: Expected 16 but got 19"]

  - id: vint
    match: '^(?P<file>[^\s:]+\.vim):(?P<line>\d+):\d+: (?P<message>.+)'
    category: lint
    title: A Vim script check failed
    examples:
      match: ["autoload/tax.vim:3:5: Use the full option name instead of the abbreviation"]

  - id: vader
    role: test-report
    match: '^ +\( *\d+/\d+\) \[ *[A-Z]+\] \(X\) (?P<message>.+)'
    preceded_by: '^ +\( *\d+/\d+\) \[ *[A-Z]+\] (?P<test>[^(].*)'
    category: test
    examples:
      match: ["    (2/3) [EXECUTE] knows the rate\n    (2/3) [EXECUTE] (X) 19 should be equal to 16"]
