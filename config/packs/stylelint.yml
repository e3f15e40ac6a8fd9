# Stylelint.
rules:
  - id: error
    match: '^\s+(?P<line>\d+):\d+ +[✖×] +(?P<message>\S.*)'
    preceded_by: '^(?P<file>[^\s:]+\.\w+)$'
    within: 300
    before: 1
    category: lint
    title: The linter found problems
    reproduce: npx stylelint {file}
    examples:
      match: ["src/cart.css\n  1:12  ✖  Unexpected invalid hex color \"#ggg\"  color-no-invalid-hex"]
