# Prettier.
rules:
  - id: unformatted
    match: '^\[warn\] (?P<file>\S+\.\w+)$'
    followed_by: '^\[warn\] Code style issues'
    within: 500
    category: lint
    title: Files are not formatted
    advice: Run `npx prettier --write .` and commit the result.
    reproduce: npx prettier --check {file}
    examples:
      match: ["[warn] src/cart.js\n[warn] Code style issues found in the above file. Run Prettier with --write to fix."]

  - id: syntax-error
    match: '^\[error\] (?P<file>\S+\.\w+): (?P<message>\w*Error: .*?(?:\((?P<line>\d+):\d+\))?)$'
    category: lint
    title: Prettier cannot parse a file
    reproduce: npx prettier --check {file}
    examples:
      match: ["[error] src/cart.js: SyntaxError: Unexpected token (1:12)"]

  - id: totals
    role: wrapper
    match: '^(?:\[warn\] Code style issues|Error occurred when checking code style)'
    examples:
      match: ["[warn] Code style issues found in 2 files. Run Prettier with --write to fix."]

  - id: clean
    role: success
    match: '^All matched files use Prettier code style'
    examples:
      match: ["All matched files use Prettier code style!"]
