dot.log:
  recorded: Playwright 1.66, `playwright test --retries=1 --reporter=dot`
  causes:
    - rule: jest/assertion
      category: test
      message: 'Error: expect(locator).toHaveText(expected) failed'
      location: e2e/cart.spec.js:5
      tests: ['[chromium] › e2e/cart.spec.js:3:3 › cart › shows the total']
      reproduce: npx playwright test e2e/cart.spec.js:3
      shows: ['Received: "Total: 4"']
  flaky: ['[chromium] › e2e/cart.spec.js:7:3 › cart › syncs']

flaky-and-failed.log:
  recorded: Playwright 1.66, `playwright test --retries=1 --reporter=list`
  causes:
    - rule: jest/assertion
      category: test
      message: 'Error: expect(locator).toHaveText(expected) failed'
      location: e2e/cart.spec.js:5
      tests: ['[chromium] › e2e/cart.spec.js:3:3 › cart › shows the total']
      reproduce: npx playwright test e2e/cart.spec.js:3
  flaky: ['[chromium] › e2e/cart.spec.js:7:3 › cart › syncs']

no-browser.log:
  recorded: Playwright 1.66, `playwright test --reporter=list`
  causes:
    - rule: playwright/no-browser
      category: dependency
      message: 'browserType.launch: Executable doesn''t exist at'
      tests: ['e2e/cart.spec.js:2:1 › pays']
      reproduce: npx playwright test e2e/cart.spec.js:2

timeout.log:
  recorded: Playwright 1.66, `playwright test --reporter=line`
  causes:
    - rule: playwright/timeout
      category: timeout
      message: Test timeout of 8000ms exceeded.
      tests: ['[chromium] › e2e/cart.spec.js:2:1 › pays']
      reproduce: npx playwright test e2e/cart.spec.js:2

server-threw.log:
  recorded: Playwright, `playwright test` with a `webServer`
  causes:
    - rule: playwright/server-error
      category: runtime
      message: the catalogue has no currency
