# Jest.
rules:
  - id: file
    role: boundary
    match: &file '^\s?(?:PASS|FAIL) +(?:\S+ +)*?(?P<suite>\S+\.[cm]?[jt]sx?)(?: \(.*\))?$'
    examples:
      match: ["FAIL test/tax.test.js", " PASS  web  src/cart.test.tsx (5.1 s)"]

  - id: report
    role: test-report
    # `-t` takes a pattern, so the command uses the plain start of the test's own title.
    match: '^  ● (?P<test>(?:.* › )?(?P<title>[\w ,:''-]*).*)$'
    unless: ['^  ● (?:Console$|Test suite failed to run|Cannot log after|process\.exit called|Validation |Deprecation | )']
    followed_by: '^\s+(?P<message>\S.*)'
    within: 3
    reproduce: npx jest {suite} -t {title}
    examples:
      match: ["  ● tax › rounds half up\n\n    TypeError: round is not a function"]
      no_match: ["  ● Console\n\n    console.log"]

  # jest-light-runner gives a test's titles a line of their own, with no bullet.
  - id: light-report
    role: test-report
    match: '^(?P<test>\w.* > \S.*)$'
    unless: [' FAILED$']
    followed_by: '^    (?:Error: expect\(|(?:Type|Reference|Range|Syntax)Error: )'
    within: 1
    reproduce: npx jest {suite}
    examples:
      match: ["tax > is rounded\n    Error: expect(received).toBe(expected)"]
      no_match: ["echo 21 > rate.txt\n    done"]

  - id: assertion
    match: '^\s+(?P<message>(?:Error: )?expect\((?:received|jest\.fn\(\)|\w+)\)(?:\.(?:to[A-Z]|not\.|resolves|rejects|(?:last|nth)[A-Z])|\[\.not\]).*)'
    unless: ['Snapshot\(', ';$']
    category: test
    title: Assertion failed
    examples:
      match: ["    expect(received).toBe(expected) // Object.is equality"]
      no_match: ["    expect(total).toBe(3);", "    expect(rate).to eq(21)"]

  - id: cause
    match: '^    Cause:$'
    followed_by: '^ +(?P<message>\S.*)'
    within: 1
    generic: true
    inner: true
    examples:
      match: ["    Cause:\n        connect ECONNREFUSED 127.0.0.1:5432"]

  - id: snapshot
    match: '^\s+(?P<message>(?:Error: )?expect\((?:received|value)\)\.[\w.]*Snapshot\(.*)'
    category: test
    title: A snapshot differs
    headlines: ['The snapshot of `{test}` differs']
    advice: If the change is intended, run the tests with `-u` and commit the snapshots.
    examples:
      match: ["    expect(received).toMatchSnapshot()"]

  - id: timeout
    match: '^\s+(?:thrown: "|: |Error: )?(?P<message>Exceeded timeout of \d+ ?ms for a.*|Timeout - Async callback was not invoked.*)'
    until: '^  ● '
    category: timeout
    title: A test timed out
    examples:
      match: ['    thrown: "Exceeded timeout of 5000 ms for a test.']

  - id: section
    role: boundary
    match: '^(?:  ● (?:Test suite failed to run|Console)$|  console\.[a-z]+$|Test Suites: |Summary of all failing tests|Snapshot Summary)'
    examples:
      match: ["  ● Test suite failed to run", "Test Suites: 1 failed, 1 total"]

  - id: suite-failed
    match: '^  ● Test suite failed to run'
    followed_by: '^\s+(?P<message>\S.*)'
    within: 3
    generic: true
    category: test
    title: A test file failed to load
    reproduce: npx jest {suite}
    examples:
      match: ["  ● Test suite failed to run\n\n    ReferenceError: window is not defined"]

  # A file that did not load counts as a failed test, so that its error outranks chatter and a coverage gate.
  - id: suite-report
    role: test-report
    match: '^  ● Test suite failed to run'
    preceded_by: '^\s?FAIL +(?:\S+ +)*?(?P<test>\S+\.[cm]?[jt]sx?)(?: \(.*\))?$'
    reproduce: npx jest {test}
    examples:
      match: ["FAIL test/cart.test.js\n  ● Test suite failed to run"]

  # A page of general advice stands between this and the error.
  - id: unexpected-token
    role: noise
    match: '^    Jest encountered an unexpected token$'
    until: '^    Details:'
    followed_by: '^    Details:'
    within: 30
    examples:
      match: ["    Jest encountered an unexpected token\n\n    Details:"]

  - id: worker-crashed
    match: '^\s+(?P<message>(?:A jest worker process .* (?:was terminated|crashed)|Jest worker encountered \d+ child process exceptions|Call retries were exceeded).*)'
    category: crash
    title: A Jest worker died
    advice: SIGKILL usually means too little memory. Try `--maxWorkers` or `--workerIdleMemoryLimit`.
    examples:
      match: ["    A jest worker process (pid=88) was terminated by another process: signal=SIGKILL, exitCode=null."]

  - id: console
    role: noise
    match: '^  (?:● Console$|console\.(?:error|warn|log|info|debug)(?: \S+:\d+)?$)'
    until: '^(?:\S|  ● | (?:PASS|FAIL) )'
    category: test
    examples:
      match: ["  ● Console", "  console.error"]

  # With `logErrorsBeforeRetry`, failed attempts are printed ahead of their file's results.
  - id: attempts
    role: boundary
    match: '^ ?(?P<retries>LOGGING RETRY ERRORS) '
    followed_by: *file
    within: 1000
    examples:
      match: [" LOGGING RETRY ERRORS  queue syncs\nPASS test/queue.test.js"]

  - id: attempt
    role: test-retry
    match: '^ ?LOGGING RETRY ERRORS +(?P<test>\S.*)'
    examples:
      match: [" LOGGING RETRY ERRORS  queue syncs"]

  - id: attempt-error
    match: '^ ?RETRY \d+$'
    followed_by: '^    (?P<message>\S.*)'
    within: 2
    generic: true
    examples:
      match: [" RETRY 1\n\n    the queue is locked"]

  - id: exit
    match: '^  ●  ?(?P<message>process\.exit called with .*)'
    category: test
    title: A test ended the process
    examples:
      match: ['  ●  process.exit called with "1"']

  - id: obsolete-snapshots
    match: '^ › \d+ snapshots?(?: files?)? obsolete'
    weight: hint
    category: test
    title: Snapshots are obsolete
    advice: Run the tests with `-u` and commit the snapshots.
    examples:
      match: [" › 2 snapshots obsolete."]

  - id: no-tests
    match: '^No test(?:s| files) found, exiting with code 1'
    category: configuration
    title: No tests were found
    examples:
      match: ["No tests found, exiting with code 1"]

  - id: configuration
    match: '^● (?:Validation Error|Unrecognized CLI Parameter|Multiple configs found)'
    followed_by: '^\s+(?P<message>\S.*)'
    category: configuration
    title: Jest's configuration is invalid
    examples:
      match: ["● Validation Error:\n\n  Preset shop-preset not found."]

  - id: totals
    role: wrapper
    match: '^(?:(?:Test Suites|Tests|Snapshots): +\d+ failed| › \d+ snapshots? failed| ?FAIL +\S+\.[cm]?[jt]sx?\b)'
    examples:
      match: ["Tests:       3 failed, 2 passed, 5 total"]

  - id: epilogue
    role: noise
    match: '^(?:Ran all test suites|Time: +[\d.]+ ?m?s|Snapshots: +\d+ (?:total|passed)|A worker process has failed to exit gracefully|Force exiting Jest)'
    examples:
      match: ["Ran all test suites."]

  - id: all-passed
    role: success
    match: '^Test Suites: (?:\d+ skipped, )?\d+ passed'
    examples:
      match: ["Test Suites: 4 passed, 4 total"]
