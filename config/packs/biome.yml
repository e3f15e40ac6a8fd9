# Biome.
rules:
  - id: error
    match: '^  [×✖] (?P<message>\S.*)'
    preceded_by: '^(?P<file>[^\s:]+)(?::(?P<line>\d+):\d+)? (?:lint/|assist/|format |parse |organizeImports |deserialize )'
    within: 2
    before: 2
    category: lint
    title: Biome found problems
    advice: Run `npx biome check --write`, which fixes formatting and some of the rest.
    reproduce: npx biome check {file}
    examples:
      match: ["src/tax.js:2:1 lint/suspicious/noDebugger ━━━━━━\n\n  × This is an unexpected use of the debugger statement."]
      no_match: ["src/tax.js:1:1 lint/style/useConst ━━━━━━\n\n  ! This let declares a variable that is only assigned once."]

  - id: totals
    role: wrapper
    match: '^  [×✖] Some (?:errors|warnings) were emitted while'
    examples:
      match: ["  × Some errors were emitted while running checks."]
