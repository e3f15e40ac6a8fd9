two-causes.log:
  recorded: ava 6.4, `ava`
  causes:
    - rule: node/exception
      category: test
      message: 'TypeError: Cannot read properties of undefined (reading ''percent'')'
      location: src/tax.js:3
      tests: [knows France]
      reproduce: npx ava --match 'knows France'
    - rule: ava/assertion
      category: test
      message: 'Difference (- actual, + expected):'
      location: test/tax.js:5
      tests: [rounds half up]
      reproduce: npx ava --match 'rounds half up'
