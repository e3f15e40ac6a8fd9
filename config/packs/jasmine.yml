# Jasmine, alone or in a browser under Karma or Protractor.
rules:
  - id: report
    role: test-report
    match: '^ {0,2}\d+\) (?P<test>\S.*)$'
    followed_by: '^ {2,3}Message:$'
    within: 1
    reproduce: npx jasmine --filter={test_pattern}
    examples:
      match: ["1) tax rounds half up\n  Message:"]

  - id: message
    match: '^ {2,3}Message:$'
    followed_by: '^ {4,5}(?P<message>\S.*)'
    preceded_by: '^ {0,2}\d+\) '
    within: 1
    generic: true
    examples:
      match: ["1) tax rounds half up\n  Message:\n    Failed: no rate"]

  - id: expectation
    match: '^\s+(?:Error: )?(?P<message>Expected .+ to (?:be|equal|have|contain|match|throw)\b.*\.)$'
    followed_by: '<Jasmine>|\.[jt]s:\d+'
    category: test
    title: Assertion failed
    examples:
      match: ["    Expected 2 to be 3.\n  Stack:\n        at <Jasmine>"]

  - id: timeout
    match: '^\s+(?P<message>Error: Timeout - Async (?:function did not complete|callback was not invoked).*)'
    category: timeout
    title: A test timed out
    examples:
      match: ["    Error: Timeout - Async function did not complete within 5000ms (set by jasmine.DEFAULT_TIMEOUT_INTERVAL)"]

  - id: browser-report
    role: test-report
    match: '^[A-Z][\w ]+ [\d.]+ \([^()]+\) (?P<test>\S.*) FAILED$'
    followed_by: '^\s+(?P<message>\S.*)'
    within: 1
    examples:
      match: ["Chrome Headless 126.0.0.0 (Linux x86_64) tax rounds half up FAILED\n\tExpected 2 to be 3."]

  # jasmine-spec-reporter, which Protractor projects use.
  - id: spec-report
    role: test-report
    match: '^\d+\) (?P<test>\S.*)$'
    followed_by: '^  - (?P<message>(?:Expected |Failed: |\w*Error\b).*)'
    within: 1
    examples:
      match: ["1) cart adds up\n  - Expected 1 to be 2."]
      no_match: ["1) Install it\n  - with npm"]

  # karma-mocha-reporter.
  - id: summary-report
    role: test-report
    match: '^\s+[✖✗] (?P<test>\S.*)'
    followed_by: '^\s+[A-Z][\w ]+ [\d.]+ \([^()]+\)$'
    within: 1
    examples:
      match: ["    ✖ adds up\n      PhantomJS 2.1.1 (Linux 0.0.0)"]

  - id: summary-error
    match: '^\s+[A-Z][\w ]+ [\d.]+ \([^()]+\)$'
    preceded_by: '^\s+[✖✗] '
    followed_by: '^\s+(?P<message>\S.*)'
    within: 1
    generic: true
    examples:
      match: ["    ✖ adds up\n      PhantomJS 2.1.1 (Linux 0.0.0)\n    expected 1 to equal 2"]

  - id: browser-error
    match: '^[A-Z][\w ]+ [\d.]+ \([^()]+\) ERROR$'
    followed_by: '^\s+(?P<message>[^\s{].*)'
    within: 2
    generic: true
    category: test
    title: The tests failed in the browser
    examples:
      match: ["Firefox 128.0 (Linux x86_64) ERROR\n  An error was thrown in afterAll"]

  - id: browser-lost
    match: '(?:ERROR|WARN) \[(?:launcher|[A-Z][\w ]+ [\d.]+ \([^()]+\))\]: (?P<message>(?:Cannot start|No binary for|Disconnected|\S+ (?:have|has) not captured|\S+ failed \d+ times).*)'
    weight: hint
    category: runtime
    title: Karma has no browser
    examples:
      match: ["01 03 2026 10:00:00.000:ERROR [launcher]: Cannot start ChromeHeadless"]

  - id: section
    role: boundary
    match: '^(?:\d+ specs?, \d+ failures?|Executed \d+ of \d+ specs|Pending:$|[A-Z][\w ]+ [\d.]+ \([^()]+\): Executed \d+ of \d+)'
    examples:
      match: ["4 specs, 3 failures", "Firefox 128.0 (Linux x86_64): Executed 4 of 4 (3 FAILED) (0.08 secs / 0.02 secs)"]
