check.log:
  recorded: prettier 3.10, `prettier --check src`
  causes:
    - rule: prettier/unformatted
      category: lint
      message: '[warn] src/cart.js'
      location: src/cart.js
      reproduce: npx prettier --check src/cart.js
      shows: [src/tax.js]

syntax.log:
  recorded: prettier 3.10, `prettier --check src`
  causes:
    - rule: prettier/syntax-error
      category: lint
      message: 'SyntaxError: Unexpected token (1:12)'
      location: src/a.js:1
