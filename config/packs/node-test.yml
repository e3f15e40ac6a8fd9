# `node --test` with the spec reporter. Its other reporter prints TAP.
rules:
  - id: report
    role: test-report
    match: '^✖ (?P<test>.+) \([\d.]+ms\)$'
    unless: ['\.[cm]?[jt]s \(']
    followed_by: '^  (?P<message>[^\s✖✔▶].*)'
    within: 1
    reproduce: node --test --test-name-pattern {test_pattern}
    examples:
      match: ["✖ knows France (0.15ms)\n  TypeError: rate is not a function"]
      no_match: ["✖ tax (5.98ms)\nℹ tests 4"]

  - id: file-failed
    role: test-fail
    match: '^✖ (?P<test>\S+\.[cm]?[jt]s) \([\d.]+ms\)$'
    reproduce: node --test {test}
    examples:
      match: ["✖ test/cart.test.js (111.1ms)"]

  # With TAP, a file that fails to load has its error in comments, above a report that only says "test failed".
  - id: load-report
    role: test-report
    match: '^# (?P<message>\w*Error(?: \[\w+\])?: .*)'
    followed_by: '^not ok \d+ - (?P<test>\S+\.[cm]?[jt]s)$'
    within: 40
    reproduce: node --test {test}
    examples:
      match: ["# ReferenceError: window is not defined\nnot ok 1 - test/cart.test.js"]

  - id: timeout
    match: '^\s+(?:error: )?''(?P<message>test timed out after \d+ms)'''
    category: timeout
    title: A test timed out
    examples:
      match: ["  'test timed out after 50ms'"]

  - id: section
    role: boundary
    match: '^(?:ℹ tests \d|▶ |test at \S+:\d+:\d+$)'
    examples:
      match: ["ℹ tests 4", "test at test/tax.test.js:6:3"]

  - id: totals
    role: wrapper
    match: '^(?:ℹ fail [1-9]|✖ failing tests:)'
    examples:
      match: ["ℹ fail 3"]
