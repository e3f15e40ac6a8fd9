format.log:
  recorded: biome 2.6, `biome format src`
  causes:
    - rule: biome/error
      category: lint
      message: 'Formatter would have printed the following content:'
      location: src/cart.js
      reproduce: npx biome check src/cart.js

lint.log:
  recorded: biome 2.6, `biome lint src`
  causes:
    - rule: biome/error
      category: lint
      message: This is an unexpected use of the debugger statement.
      location: src/tax.js:2
      reproduce: npx biome check src/tax.js
