# ESLint, and the linters that print as it does: standard, TSLint and Next.js; also Oxlint and Knip.
rules:
  - id: error
    match: '^\s*(?P<line>\d+):\d+ +(?:error|Error:) +(?P<message>\S.*)'
    unless: ['  \([a-z-]+\)$']
    preceded_by: &file '^\s*(?P<file>(?:\w:)?[^\s:]+\.\w+)$'
    within: 300
    before: 1
    category: lint
    title: ESLint found problems
    reproduce: npx eslint {file}
    examples:
      match: ["/app/src/cart.js\n  1:7  error  'unused' is assigned a value but never used  no-unused-vars"]
      no_match: ["./ci.yml\n  3:5       error    trailing spaces  (trailing-spaces)"]

  - id: too-many-warnings
    match: '^(?:##\[warning\])?\s*(?P<line>\d+):\d+ +warning +(?P<message>\S.*)'
    preceded_by: *file
    followed_by: '^ESLint found too many warnings'
    within: 100
    before: 1
    category: lint
    title: ESLint found more warnings than are allowed
    reproduce: npx eslint --max-warnings 0 {file}
    examples:
      match: ["/app/a.js\n  1:7  warning  Unexpected console statement  no-console\nESLint found too many warnings (maximum: 0)."]
      no_match: ["/app/a.js\n  1:7  warning  Unexpected console statement  no-console"]

  - id: warning-limit
    match: '^ESLint found too many warnings'
    weight: hint
    before: 12
    category: lint
    title: ESLint found more warnings than are allowed
    examples:
      match: ["ESLint found too many warnings (maximum: 0)."]

  - id: warning
    role: noise
    generic: true
    match: '^\s*\d+:\d+ +(?:warning|Warning:) '
    examples:
      match: ["  2:7  warning  Expected '===' and instead saw '=='  eqeqeq"]

  - id: one-line
    match: '^\s*(?:ERROR: (?:\(\S+\) )?(?P<file>\S+\.tsx?)[\[:](?P<line>\d+)[,:] ?\d+(?:\]:)? |(?P<file>\S+\.[cm]?[jt]sx?)(?:: line (?P<line>\d+), col \d+, (?:Error - |[A-Z''])|:(?P<line>\d+):\d+: .*(?:\[Error/\S+\]|\([\w@/-]+\))$))'
    unless: [', Warning - ']
    category: lint
    title: The linter found problems
    examples:
      match:
        - "src/cart.js: line 1, col 7, Error - 'unused' is assigned a value but never used. (no-unused-vars)"
        - "  /app/src/cart.js:1:7: Extra semicolon. (semi)"
        - "ERROR: src/cart.ts:12:1 - Exceeds maximum line length of 120"

  # XO and awesome-lint.
  - id: pretty
    match: '^  ✖ +(?P<line>\d+):\d+ +(?P<message>\S.*)'
    preceded_by: '^  (?P<file>[^\s:]+\.\w+)(?::\d+:\d+)?$'
    within: 100
    before: 1
    category: lint
    title: ESLint found problems
    examples:
      match: ["  index.js:3:7\n  ✖   3:7  rate is assigned a value but never used.  no-unused-vars"]

  - id: react-scripts
    match: '^  Line (?P<line>\d+)(?::\d+)?: +(?P<message>\S.*)'
    preceded_by: *file
    followed_by: '^(?:Process completed with exit code|(?:\W*Error: )?The command .*exited with (?:status )?[1-9]|Exited with code|error Command failed|npm (?:ERR!|error) )'
    within: 50
    before: 1
    category: lint
    title: ESLint found problems
    examples:
      match: ["src/App.js\n  Line 3:8:  'rate' is defined but never used  no-unused-vars\nnpm error code 1"]

  - id: standard
    match: '^  (?P<file>\S+\.[cm]?[jt]sx?):(?P<line>\d+):\d+: (?P<message>.*)'
    preceded_by: '^(?:semi|ts-)?standard: '
    within: 100
    category: lint
    title: The code does not follow the standard style
    examples:
      match: ["standard: Use JavaScript Standard Style\n  /app/src/tax.js:1:10: Extra semicolon."]

  - id: jshint
    match: '^\s+\^ (?P<message>[A-Z''].*\.)$'
    preceded_by: '^\s+(?P<line>\d+) \|'
    within: 1
    before: 2
    category: lint
    title: JSHint found problems
    examples:
      match: ["      1 |var rate = 19\n                  ^ Missing semicolon."]

  - id: oxlint
    match: '^  [×x] (?P<message>[\w-]+\([\w/-]+\): .*)'
    followed_by: '\[(?P<file>[^\s\]]+):(?P<line>\d+):\d+\]'
    within: 3
    category: lint
    title: Oxlint found problems
    reproduce: npx oxlint {file}
    examples:
      match: ["  × eslint(no-debugger): `debugger` statement is not allowed\n   ╭─[src/tax.js:2:1]"]

  - id: knip
    match: '^(?:Unused (?:files|(?:dev)?[dD]ependencies|exports|exported \w+)|Unlisted (?:dependencies|binaries)|Unresolved imports) \(\d+\)$'
    category: lint
    title: Knip found unused or unlisted code
    reproduce: npx knip
    examples:
      match: ["Unused exports (3)"]

  - id: configuration
    match: '^ESLint: \d+\.\d+'
    followed_by: '^(?P<message>\S.*)'
    within: 3
    category: configuration
    title: ESLint could not run
    examples:
      match: ["ESLint: 9.9.0\n\nESLint couldn't find an eslint.config.(js|mjs|cjs) file."]

  - id: totals
    role: wrapper
    match: '^(?:[✖⚠] \d+ problems? \((?:[1-9]\d* errors?|\d+ error)|Oops! Something went wrong|  \d+ errors? and \d+ warnings? potentially fixable)'
    unless: ['\b0 errors']
    examples:
      match: ["✖ 4 problems (3 errors, 1 warning)"]

  - id: only-warnings
    role: success
    match: '^[✖⚠] \d+ problems? \(0 errors'
    examples:
      match: ["✖ 1 problem (0 errors, 1 warning)"]

  - id: warning-totals
    role: noise
    match: '^(?:[✖⚠] \d+ problems? \(|  )0 errors\b'
    examples:
      match: ["  0 errors and 1 warning potentially fixable with the `--fix` option."]
