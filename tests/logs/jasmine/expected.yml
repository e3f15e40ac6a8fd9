two-causes.log:
  recorded: jasmine 5.13, `jasmine --random=false spec/tax.spec.js`
  causes:
    - rule: node/exception
      category: test
      message: 'TypeError: Cannot read properties of undefined (reading ''percent'')'
      location: src/tax.js:3
      tests: [tax knows the Netherlands, tax knows France]
      reproduce: npx jasmine --filter='tax knows the Netherlands'
    - rule: jasmine/expectation
      category: test
      message: Expected 2 to be 3.
      location: spec/tax.spec.js:7
      tests: [tax rounding rounds half up]
      reproduce: npx jasmine --filter='tax rounding rounds half up'

spec-reporter.log:
  recorded: Jasmine 5 with jasmine-spec-reporter 7
  causes:
    - rule: jasmine/spec-report
      category: test
      message: Expected 1 to be 2.
      tests: [cart adds up]
    - rule: jasmine/spec-report
      category: test
      message: 'TypeError: no rate for FR'
      tests: [cart knows France]
