# Cypress. Its reports of failed tests are Mocha's.
rules:
  - id: attempt
    role: test-retry
    match: '^\s+\(Attempt \d+ of \d+\) (?P<test>.+)'
    examples:
      match: ["    (Attempt 1 of 3) pays by card"]

  - id: spec
    role: boundary
    match: '^  (?:Running: +(?P<suite>\S+) |\((?:Results|Run Finished)\)$)'
    examples:
      match: ["  Running:  cart.cy.js                  (1 of 4)", "  (Results)"]

  - id: command
    match: '^\s+(?P<message>(?:Assertion|Cypress)Error: Timed out retrying.*|CypressError: .*)'
    category: test
    title: A Cypress command failed
    reproduce: npx cypress run --spec **/{suite}
    examples:
      match: ["     AssertionError: Timed out retrying after 4000ms: Expected to find element: `#pay`, but never found it."]

  - id: frame
    role: frame
    match: '^\s+at .*\(webpack://[^/]*/(?:\./)?(?P<file>[^\s:]+):(?P<line>\d+):\d+\)$'
    examples:
      match: ["      at Context.eval (webpack://shop/./cypress/e2e/cart.cy.js:7:8)"]

  - id: no-binary
    match: '^(?:The cypress npm package is installed, but the Cypress binary is missing|No version of Cypress is installed in)'
    category: dependency
    title: The Cypress binary is missing
    advice: Run `npx cypress install`, or cache `~/.cache/Cypress` along with `node_modules`.
    examples:
      match: ["The cypress npm package is installed, but the Cypress binary is missing."]

  - id: no-server
    match: '^(?:Cypress failed to verify that your server is running|(?:Error: )?Timed out waiting for: (?:https?|tcp))'
    category: timeout
    title: The server under test did not start
    examples:
      match: ["Cypress failed to verify that your server is running.", "Error: Timed out waiting for: http://localhost:3000"]

  - id: totals
    role: wrapper
    match: '^\s+(?:✖ +\d+ of \d+ failed|│ (?:✖ |Failing: ))'
    examples:
      match: ["    ✖  1 of 4 failed (25%)       00:41       12       11        1        -        -"]
