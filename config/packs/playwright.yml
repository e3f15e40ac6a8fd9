# Playwright Test.
rules:
  - id: report
    role: test-report
    match: '^  \d+\) (?P<test>(?:\[.+?\] › )?(?P<spec>\S+\.[cm]?[jt]sx?:\d+):\d+ › .*?)(?: ─*)?$'
    followed_by: '^    (?P<message>\S.*)'
    within: 3
    reproduce: npx playwright test {spec}
    examples:
      match: ["  1) [chromium] › e2e/cart.spec.js:3:3 › cart › pays ─────\n\n    Error: page.goto: the page crashed"]

  - id: flaky
    role: test-pass
    match: '^    (?P<test>(?:\[.+?\] › )?\S+\.[cm]?[jt]sx?:\d+:\d+ › .*?)(?: ─*)?$'
    preceded_by: '^  \d+ (?P<retries>flaky)$'
    within: 100
    examples:
      match: ["  1 flaky\n    [chromium] › e2e/cart.spec.js:7:3 › cart › syncs ─────"]
      no_match: ["  1 failed\n    [chromium] › e2e/cart.spec.js:7:3 › cart › syncs ─────"]

  - id: timeout
    match: '^    (?P<message>(?:Test|"\w+" hook) timeout of \d+ms exceeded.*|TimeoutError: \w+\.\w+: Timeout \d+ms exceeded.*)'
    category: timeout
    title: A test timed out
    examples:
      match: ["    Test timeout of 30000ms exceeded."]

  - id: no-browser
    match: '(?P<message>browserType\.launch\w*: (?:Executable doesn''t exist|Host system is missing dependencies).*)'
    category: dependency
    title: Playwright's browser is not installed
    advice: Run `npx playwright install --with-deps` before the tests.
    examples:
      match: ["    Error: browserType.launch: Executable doesn't exist at /ms-playwright/chromium-1140/chrome"]

  - id: no-server
    role: symptom
    match: '^Error: (?:Timed out waiting \d+ms from config\.webServer|Process from config\.webServer )'
    category: runtime
    title: The server under test did not start
    examples:
      match: ["Error: Timed out waiting 60000ms from config.webServer."]

  - id: server-error
    match: '^\[WebServer\] +(?:⨯ )?(?P<message>(?:[\w.]*(?:Error|Exception)(?: \[\w+\])?|error|panic|FATAL|ERROR): \S.*|\S+: (?:\d+: )?\S+: (?:command )?not found)'
    followed_by: '^Error: (?:Timed out waiting \d+ms from config\.webServer|Process from config\.webServer )'
    within: 60
    generic: true
    category: runtime
    title: The server under test did not start
    examples:
      match: ["[WebServer] Error: no currency\nError: Process from config.webServer was not able to start. Exit code: 1"]

  - id: section
    role: boundary
    match: '^  \d+ (?:failed|flaky|interrupted)$'
    examples:
      match: ["  1 failed"]
