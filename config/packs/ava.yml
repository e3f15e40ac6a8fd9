# AVA.
rules:
  - id: failed
    role: test-fail
    match: '^  ✘ \[fail\]: (?P<test>.+?)(?: Error thrown in test| Rejected promise returned by test)?$'
    examples:
      match: ["  ✘ [fail]: knows France Error thrown in test"]

  - id: report
    role: test-report
    match: '^  (?P<file>\S+\.[cm]?[jt]s):(?P<line>\d+)$'
    preceded_by: &title '^  (?P<test>[^\s─].*)$'
    followed_by: '^ {3,}\d+: '
    within: 2
    reproduce: npx ava --match {test}
    examples:
      match: ["  rounds half up\n\n  test/tax.js:5\n\n   4: test('rounds half up', (t) => {"]

  - id: thrown
    role: test-report
    match: '^  (?:Error thrown in test|Rejected promise returned by test\. Reason):$'
    preceded_by: *title
    within: 2
    reproduce: npx ava --match {test}
    examples:
      match: ["  knows France\n\n  Error thrown in test:"]

  - id: assertion
    match: '^  (?P<message>(?:Difference(?: \(- actual, \+ expected\))?|Value is not (?:truthy|falsy|`\w+`)|Value must match expression|Did not match snapshot):?)$'
    before: 6
    category: test
    title: Assertion failed
    examples:
      match: ["  Difference (- actual, + expected):"]

  - id: frame
    role: frame
    match: '^  › (?:\S+ \()?(?P<file>[^\s()]+):(?P<line>\d+):\d+\)?$'
    examples:
      match: ["  › test/tax.js:5:35"]

  - id: section
    role: boundary
    match: '^  ─$'
    examples:
      match: ["  ─"]
