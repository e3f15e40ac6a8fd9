two-causes.log:
  recorded: karma 6.4, `karma start`
  causes:
    - rule: node/exception
      category: test
      message: 'TypeError: Cannot read properties of undefined (reading ''percent'')'
      location: src/tax.js:3
      tests: [tax knows the Netherlands, tax knows France]
    - rule: jasmine/expectation
      category: test
      message: Expected 2 to be 3.
      location: spec/tax.spec.js:6
      tests: [tax rounding rounds half up]

mocha-reporter.log:
  recorded: Karma 6 with Jasmine, karma-mocha-reporter and headless Chromium
  causes:
    - rule: jasmine/expectation
      category: test
      message: Expected 1 to be 2.
      location: spec/cart.spec.js:2
      tests: [adds up]
    - rule: node/exception
      category: test
      message: 'TypeError: no rate for FR'
      location: spec/cart.spec.js:3
      tests: [knows France]
