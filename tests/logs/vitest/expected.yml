missing-module.log:
  recorded: vitest 4.1, `vitest run`
  causes:
    - rule: node/missing-module
      category: dependency
      message: 'Error: Cannot find module ''../src/cart.js'' imported from'
      location: test/a.test.js:2
      reproduce: npx vitest run test/a.test.js

retry.log:
  recorded: vitest 4.1, `vitest run --reporter=verbose --retry=1`
  causes:
    - rule: node/assertion
      category: test
      message: 'AssertionError: expected [ 1, 2 ] to deeply equal [ 1, 3 ]'
      location: test/a.test.js:4
      tests: [test/a.test.js > totals]
      reproduce: npx vitest run test/a.test.js -t totals
  flaky: [test/a.test.js > syncs]

shared-error.log:
  recorded: vitest 4.1, `vitest run`
  causes:
    - rule: node/missing-module
      category: dependency
      message: 'Error: Cannot find module ''./gone.js'' imported from'
      location: test/b.test.js:1
      tests: [test/b.test.js]
      reproduce: npx vitest run test/b.test.js
    - rule: node/exception
      category: test
      message: 'TypeError: Cannot read properties of undefined (reading ''percent'')'
      location: src/tax.js:3
      tests: [test/a.test.js > knows NL, test/a.test.js > knows FR, test/a.test.js > knows BE]
      reproduce: npx vitest run test/a.test.js -t 'knows NL'

timeout.log:
  recorded: vitest 4.1, `vitest run`
  causes:
    - rule: vitest/timeout
      category: timeout
      message: 'Error: Test timed out in 100ms.'
      location: test/a.test.js:2
      tests: [test/a.test.js > waits for the queue]
      reproduce: npx vitest run test/a.test.js -t 'waits for the queue'

two-causes.log:
  recorded: vitest 4.1, `vitest run`
  causes:
    - rule: node/exception
      category: test
      message: 'TypeError: Cannot read properties of undefined (reading ''percent'')'
      location: src/tax.js:3
      tests: [test/tax.test.js > tax > knows the Netherlands, test/tax.test.js > tax > knows France]
      reproduce: npx vitest run test/tax.test.js -t 'knows the Netherlands'
    - rule: node/assertion
      category: test
      message: 'AssertionError: expected 2 to be 3 // Object.is equality'
      location: test/tax.test.js:8
      tests: [test/tax.test.js > tax > rounding > rounds half up]
      reproduce: npx vitest run test/tax.test.js -t 'rounds half up'
      shows: ['- 3']

unhandled.log:
  recorded: vitest 4.1, `vitest run`
  causes:
    - rule: vitest/unhandled
      category: test
      message: 'RangeError: quantity below zero'
      location: test/a.test.js:2

verbose-actions.log:
  recorded: vitest 4.1, `vitest run --reporter=verbose --reporter=github-actions`
  causes:
    - rule: node/exception
      category: test
      message: 'TypeError: Cannot read properties of undefined (reading ''percent'')'
      location: src/tax.js:3
      tests: [test/tax.test.js > tax > knows the Netherlands, test/tax.test.js > tax > knows France]
      reproduce: npx vitest run test/tax.test.js -t 'knows the Netherlands'
    - rule: node/assertion
      category: test
      message: 'AssertionError: expected 2 to be 3 // Object.is equality'
      location: test/tax.test.js:8
      tests: [test/tax.test.js > tax > rounding > rounds half up]
      reproduce: npx vitest run test/tax.test.js -t 'rounds half up'
working-directory.log:
  recorded: Vitest 3.2, started in web/
  causes:
  - rule: node/assertion
    message: 'AssertionError: expected { a: 1 } to deeply equal { a: 2 }'
    location: web/src/a.test.ts:3
    tests:
    - src/a.test.ts > adds
    reproduce: cd web && npx vitest run src/a.test.ts -t adds
checkout-path.log:
  recorded: Vitest 3.2, under lines written as actions/checkout prints them
  causes:
  - rule: node/assertion
    location: src/a.test.js:2
    reproduce: npx vitest run src/a.test.js -t adds

unhandled-in-dependency.log:
  recorded: Vitest
  causes:
    - rule: vitest/unhandled
      category: test
      message: 'ReferenceError: document is not defined'
      location: test/receipt.test.js
