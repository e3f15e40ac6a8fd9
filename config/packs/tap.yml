# The Test Anything Protocol, as tape, node-tap, `node --test`, Bats and QUnit print it.
rules:
  - id: report
    role: test-report
    match: '^\s*not ok \d+ (?:- |\w+ [\d.]+ - (?:\[\d+ ms\] - )?)?(?P<test>\S.*?)(?: in \d+ms)?$'
    unless: &excused ['(?i)# (?:TODO|SKIP|time=)']
    examples:
      match: ["not ok 2 - rounds half up", "    not ok 1 knows France", "not ok 2 Chrome 70.0 - [30 ms] - cart: adds up"]
      no_match: ["not ok 3 - refunds # TODO not written yet"]

  # Assertions share names such as "should be equal", so an `ok` must not clear an earlier `not ok`.
  - id: result
    role: boundary
    match: '^\s*(?:ok \d+\b|1\.\.\d+$|# Subtest: |# tests \d+$)'
    examples:
      match: ["ok 1 - knows Germany", "1..4"]

  # tape announces each test in a comment, whatever words its name has. Other tools' comments may hold an error.
  - id: passing-title
    role: boundary
    match: '^# [^\s#]'
    followed_by: '^ok \d+ (?:should (?:not )?(?:be|throw|match)\b|\(unnamed assert\))'
    within: 1
    examples:
      match: ["# doesn't fail on an empty cart\nok 3 should be equal"]

  # A parent's result follows its subtests' plan, and says nothing new.
  - id: parent
    role: noise
    match: '^\s+1\.\.\d+$'
    followed_by: '^\s+failureType: ''subtestsFailed'''
    within: 7
    until: '^\s+\.\.\.$'
    examples:
      match: ["    1..4\nnot ok 1 - tax\n  ---\n  failureType: 'subtestsFailed'"]

  - id: error
    match: '^\s+(?:error|message): ["'']?(?P<message>[^|>\s].*?)["'']?$'
    unless: ['''test failed''$', ': failed$']
    preceded_by: &failed '^\s*not ok \d'
    within: 7
    generic: true
    examples:
      match: ["not ok 2 - knows France\n  ---\n  error: 'rate is not a function'"]

  - id: long-error
    match: '^\s+(?:error|message): [|>]-?$'
    preceded_by: *failed
    followed_by: '^\s+(?P<message>\S.*)'
    within: 15
    generic: true
    category: test
    examples:
      match: ["not ok 1 - rounds\n  ---\n  error: |-\n    Expected values to be strictly equal:"]

  - id: qunit-comparison
    match: '^\s+(?P<message>actual  : .*)'
    preceded_by: '^\s+message: failed$'
    within: 2
    generic: true
    category: test
    title: Assertion failed
    examples:
      match: ["  message: failed\n  severity: failed\n  actual  : 19"]

  - id: comparison
    role: test-report
    match: '^\s*not ok \d+ (?:- )?(?P<test>(?P<message>\S.*))'
    unless: *excused
    followed_by: '^\s+(?:operator|compare|diff): '
    within: 2
    category: test
    title: Assertion failed
    examples:
      match: ["not ok 2 rounds half up\n  ---\n    operator: equal"]

  - id: bats
    match: '^#\s+(?P<message>`.*'' failed.*)'
    preceded_by: 'in test file (?P<file>\S+), line (?P<line>\d+)\)'
    category: test
    title: A command in a test failed
    reproduce: bats {file}
    examples:
      match: ["# (in test file test/cli.bats, line 9)\n#   `[ \"$status\" -eq 0 ]' failed"]

  - id: frame
    role: frame
    match: '^\s+(?:at: )?(?:async )?(?P<function>[\w.<>]+) \((?P<file>[^()\s]+):(?P<line>\d+):\d+\)$'
    examples:
      match: ["        exports.rate (/app/src/tax.js:3:25)", "    at: Test.<anonymous> (/app/test/tax.js:5:5)"]

  - id: bail-out
    match: '^\s*Bail out! +\S'
    category: test
    title: The test run was abandoned
    examples:
      match: ["Bail out! The database is not running"]

  - id: totals
    role: wrapper
    match: '^# (?:fail +[1-9]|failed \d+ of \d+ tests)'
    examples:
      match: ["# fail  1"]
