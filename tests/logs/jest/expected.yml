bad-config.log:
  recorded: jest 30.5, `jest`
  causes:
    - rule: jest/configuration
      category: configuration
      message: Preset shop-preset not found relative to rootDir /home/runner/work/shop/shop.

coverage.log:
  recorded: jest 30.5, `jest -i --coverage`
  causes:
    - rule: coverage/too-low
      category: test
      message: 'Jest: Coverage for lines (75%) does not meet "global" threshold (95%)'

esm.log:
  recorded: jest 30.5, `jest -i --transform={}`
  causes:
    - rule: node/module-system
      category: dependency
      message: 'Must use import to load ES Module: /home/runner/work/shop/shop/test/a.test.js'

missing-module.log:
  recorded: jest 30.5, `jest -i`
  causes:
    - rule: node/missing-module
      category: dependency
      message: Cannot find module 'left-padder' from 'test/a.test.js'
      location: test/a.test.js:1

no-tests.log:
  recorded: jest 30.5, `jest`
  causes:
    - rule: jest/no-tests
      category: configuration
      message: No tests found, exiting with code 1

passing.log:
  recorded: jest 30.5, `jest -i --verbose`
  causes: []

retry.log:
  recorded: jest 30.5, `jest -i --verbose`
  causes:
    - rule: jest/assertion
      category: test
      message: expect(received).toEqual(expected) // deep equality
      location: test/a.test.js:4
      tests: [totals]
      reproduce: npx jest test/a.test.js -t totals
  flaky: [syncs]

snapshot.log:
  recorded: jest 30.5, `jest --ci -i`
  causes:
    - rule: jest/snapshot
      category: test
      message: expect(received).toMatchSnapshot()
      location: test/a.test.js:2
      tests: [renders a price]
      reproduce: npx jest test/a.test.js -t 'renders a price'
      shows: ['+   "price": 4,']

suite-and-test.log:
  recorded: jest 30.5, `jest -i`
  causes:
    - rule: node/missing-module
      category: dependency
      message: Cannot find module 'left-padder' from 'test/a.test.js'
      location: test/a.test.js:1
      tests: [test/a.test.js]
      reproduce: npx jest test/a.test.js
    - rule: jest/assertion
      category: test
      message: expect(received).toBe(expected) // Object.is equality
      location: test/b.test.js:1
      tests: [totals]
      reproduce: npx jest test/b.test.js -t totals

syntax.log:
  recorded: jest 30.5, `jest -i`
  causes:
    - rule: bundlers/babel
      category: build
      message: Unexpected token (2:12)
      location: test/a.test.js:2

timeout.log:
  recorded: jest 30.5, `jest -i`
  causes:
    - rule: jest/timeout
      category: timeout
      message: Exceeded timeout of 100 ms for a test.
      location: test/a.test.js:1
      tests: [waits for the queue]
      reproduce: npx jest test/a.test.js -t 'waits for the queue'

ts-jest.log:
  recorded: jest 30.5, `jest -i`
  causes:
    - rule: tsc/error
      category: build
      message: 'error TS2322: Type ''string'' is not assignable to type ''number''.'
      location: test/a.test.ts:1

two-causes.log:
  recorded: jest 30.5, `jest --ci -i`
  causes:
    - rule: node/exception
      category: test
      message: 'TypeError: Cannot read properties of undefined (reading ''percent'')'
      location: src/tax.js:3
      tests: [tax › knows the Netherlands, tax › knows France]
      reproduce: npx jest test/tax.test.js -t 'knows the Netherlands'
    - rule: jest/assertion
      category: test
      message: expect(received).toBe(expected) // Object.is equality
      location: test/tax.test.js:7
      tests: [tax › rounding › rounds half up]
      reproduce: npx jest test/tax.test.js -t 'rounds half up'
      shows: ['Received: 2']

verbose-colour.log:
  recorded: jest 30.5, `jest --ci -i --verbose`
  causes:
    - rule: node/exception
      category: test
      message: 'TypeError: Cannot read properties of undefined (reading ''percent'')'
      location: src/tax.js:3
      tests: [tax › knows the Netherlands, tax › knows France]
      reproduce: npx jest test/tax.test.js -t 'knows the Netherlands'
    - rule: jest/assertion
      category: test
      message: expect(received).toBe(expected) // Object.is equality
      location: test/tax.test.js:7
      tests: [tax › rounding › rounds half up]
      reproduce: npx jest test/tax.test.js -t 'rounds half up'

flaky-and-failed.log:
  recorded: jest 30.5, `jest`, framed as an Actions step
  causes:
    - rule: jest/assertion
      category: test
      message: expect(received).toBe(expected) // Object.is equality
      location: test/q.test.js:4
      tests: [queue › nets]
      reproduce: npx jest test/q.test.js -t nets
  flaky: [queue syncs]

exit.log:
  recorded: jest 30.5, `jest -i`, framed as an Actions step
  causes:
    - rule: jest/exit
      category: test
      message: process.exit called with "1"
      location: test/q.test.js:2

version-21.log:
  recorded: jest 21.2, `jest -i`, framed as an Actions step
  causes:
    - rule: jest/assertion
      category: test
      message: expect(received).toBe(expected)
      location: test/q.test.js:2
      tests: [cart › nets]
      reproduce: npx jest test/q.test.js -t nets -i
    - rule: jest/timeout
      category: timeout
      message: Timeout - Async callback was not invoked within timeout specified by
      location: test/q.test.js:1
      tests: [cart › slow]
      reproduce: npx jest test/q.test.js -t slow -i

cause.log:
  recorded: jest 30.5, `jest -i`, framed as an Actions step
  causes:
    - rule: network/own-server
      category: test
      message: connect ECONNREFUSED 127.0.0.1:50073
      location: test/a.test.js:2
      tests: [works]
      reproduce: npx jest test/a.test.js -t works -i

same-name.log:
  recorded: jest 29.7, three files that each have a test called "renders"
  causes:
    - rule: node/exception
      location: src/ui.js:1
      tests: [test/c.test.js › renders, test/b.test.js › renders, test/a.test.js › renders]
      reproduce: npx jest test/c.test.js -t renders
light-runner.log:
  recorded: Jest 29, with jest-light-runner 0.6
  causes:
  - rule: jest/snapshot
    tests: ['price > in euros']
    reproduce: npx jest test/price.test.js
  - rule: jest/assertion
    tests: ['tax > is rounded']
    location: test/tax.test.js:1
long-diff.log:
  recorded: Jest 29, with --expand
  causes:
  - rule: jest/assertion
    shows: ['"total": 5', '"total": 4']
  - rule: jest/assertion
suite-and-coverage.log:
  recorded: Jest 30.5.2
  causes:
  - rule: node/module-system
    message: 'Must use import to load ES Module: /home/runner/work/shop/shop/test/tax.test.js'
    location: test/tax.test.js
    tests:
    - test/tax.test.js
    reproduce: npx jest test/tax.test.js --coverage
config-of-another-script.log:
  recorded: Jest 30.5
  causes:
  - rule: jest/assertion
    location: src/b.test.js:1
    reproduce: npm test -- src/b.test.js -t adds
config-of-another-run.log:
  recorded: Jest 30.5
  causes:
  - rule: jest/assertion
    location: src/b.test.js:1
    reproduce: npm test -- src/b.test.js -t adds
script-then-direct.log:
  recorded: Jest 30.5
  causes:
  - rule: jest/assertion
    location: src/b.test.js:1
    reproduce: npm run test:unit && npx jest src/b.test.js -t adds src
root-dir.log:
  recorded: Jest 30.5, with its rootDir in test/
  causes:
  - rule: jest/assertion
    location: test/b.test.js:1
    reproduce: npm test -- test/b.test.js -t adds

one-edit.log:
  recorded: Jest 30.5.2, `jest --ci`
  causes:
    - rule: jest/snapshot
      location: tag.test.js:2
      whole_message: |-
        expect(received).toMatchSnapshot()
        Snapshot: "pear costs EUR;"
        Received: "pear costs EUR."
      tests:
        - tags a pear
        - tags a fig
        - prints a plum's card
        - prints a lime's card

two-edits.log:
  recorded: Jest 30.5.2, `jest --ci`
  causes:
    - rule: jest/snapshot
      location: tag.test.js:2
      whole_message: |-
        expect(received).toMatchSnapshot()
        Snapshot: "pear costs EUR;"
        Received: "pear costs EUR."
      tests:
        - tags a pear
        - tags a fig
        - prints a plum's card
        - prints a lime's card
    - rule: jest/snapshot
      location: tag.test.js:6
      whole_message: |-
        expect(received).toMatchSnapshot()
        -   "kind": "high",
        +   "kind": "low",
      tests:
        - knows the rate
