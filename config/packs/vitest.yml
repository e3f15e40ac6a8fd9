# Vitest.
rules:
  - id: report
    role: test-report
    match: '^ FAIL +(?:\|?[\w@/:() -]+\|? +)?(?P<test>(?P<spec>\S+\.\w+) > (?:.* > )?(?P<title>[\w ,:''-]*).*)$'
    # Tests with the same error are listed together, above it.
    followed_by: '^(?P<message>[^\s⎯].*)'
    within: 200
    reproduce: npx vitest run {spec} -t {title}
    examples:
      match: [" FAIL  test/tax.test.js > tax > rounds\nAssertionError: expected 2 to be 3"]

  - id: passed-on-retry
    role: test-retry
    match: '^\s+✓ +(?P<test>\S.*?)(?: \d+ms)? \(retry x\d+\)$'
    examples:
      match: [" ✓ test/queue.test.js > syncs 7ms (retry x1)"]

  - id: suite-failed
    match: '^ FAIL .* \[ (?P<spec>\S+) \]$'
    followed_by: '^(?P<message>[^\s⎯].*)'
    within: 200
    generic: true
    category: test
    title: A test file failed to load
    reproduce: npx vitest run {spec}
    examples:
      match: [" FAIL  test/cart.test.js [ test/cart.test.js ]\nReferenceError: window is not defined"]

  # A file that did not load counts as a failed test, so that its error outranks chatter and a coverage gate.
  - id: suite-report
    role: test-report
    match: '^ FAIL .* \[ (?P<test>\S+) \]$'
    reproduce: npx vitest run {test}
    examples:
      match: [" FAIL  test/cart.test.js [ test/cart.test.js ]"]

  - id: unhandled
    match: '^⎯+ (?:Unhandled (?:Rejection|Error)|Uncaught Exception|Startup Error) ⎯'
    followed_by: '^(?P<message>\S.*)'
    generic: true
    category: test
    title: An error escaped the tests
    examples:
      match: ["⎯⎯⎯⎯ Unhandled Rejection ⎯⎯⎯⎯⎯\nRangeError: quantity below zero"]

  - id: timeout
    match: '^Error: (?:Test|Hook) timed out in \d+ms'
    category: timeout
    title: A test timed out
    examples:
      match: ["Error: Test timed out in 5000ms."]

  - id: snapshot
    match: '^Error: Snapshot `.*` mismatched'
    category: test
    title: A snapshot differs
    advice: If the change is intended, run the tests with `-u` and commit the snapshots.
    examples:
      match: ["Error: Snapshot `renders a price 1` mismatched"]

  # An unhandled error's stack may lie wholly in a dependency.
  - id: origin
    match: '^\w*(?:Error|Exception)\b'
    preceded_by: '^⎯+ (?:Unhandled (?:Rejection|Error)|Uncaught Exception) ⎯'
    followed_by: '^This error originated in "(?P<suite>[^"]+)" test file'
    within: 30
    generic: true
    weight: hint
    examples:
      match: ["⎯⎯ Uncaught Exception ⎯⎯\nError: closed\nThis error originated in \"test/tax.test.js\" test file."]

  - id: frame
    role: frame
    match: '^ ❯ (?:(?P<function>\S+) )?(?P<file>\S+?):(?P<line>\d+):\d+$'
    examples:
      match: [" ❯ rate src/tax.js:3:25", " ❯ test/tax.test.js:5:46"]

  - id: section
    role: boundary
    match: '^(?:⎯⎯⎯| Test Files  )'
    examples:
      match: ["⎯⎯⎯⎯⎯⎯⎯⎯[1/3]⎯"]

  - id: console
    role: noise
    match: '^std(?:err|out) \| \S'
    until: '^$'
    category: test
    examples:
      match: ["stderr | test/tax.test.js > tax > knows Germany"]

  - id: totals
    role: wrapper
    match: '^ +(?:(?:Test Files|Tests)  \d+ failed|Errors  \d+ error)'
    examples:
      match: [" Test Files  1 failed (1)"]

  - id: all-passed
    role: success
    match: '^ Test Files  \d+ passed'
    followed_by: '^   Start at '
    within: 2
    examples:
      match: [" Test Files  4 passed (4)\n      Tests  9 passed (9)\n   Start at  10:00:00"]
      no_match: [" Test Files  4 passed (4)\n      Tests  9 passed (9)\n     Errors  1 error\n   Start at  10:00:00"]

  # npm names no version.
  - id: fact-version
    role: fact
    category: dependency
    name: vitest
    match: '^ RUN  v(?P<version>\d\S*) '
    examples:
      match: [" RUN  v3.2.4 /app"]
