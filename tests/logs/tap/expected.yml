bats.log:
  recorded: bats 1, `bats --tap test`
  causes:
    - rule: tap/bats
      category: test
      message: '`[ "$status" -eq 0 ]'' failed'
      location: test/cli.bats:6
      tests: [prints the version]

mocha.log:
  recorded: mocha 11.8, `mocha -R tap`
  causes:
    - rule: node/exception
      category: test
      message: 'TypeError: Cannot read properties of undefined (reading ''percent'')'
      location: src/tax.js:3
      tests: [tax knows the Netherlands, tax knows France]
    - rule: node/assertion
      category: test
      message: 'AssertionError: expected 2 to equal 3'
      location: test/tax.js:8
      tests: [tax rounding rounds half up]

node-tap.log:
  recorded: tap 18.8, `tap --disable-coverage -R tap test/a.js`
  causes:
    - rule: tap/comparison
      category: test
      message: rounds half up
      location: test/a.js:4
      tests: [rounds half up]

node-test.log:
  recorded: node 20.20, `node --test --test-reporter=tap`
  causes:
    - rule: tap/error
      category: test
      message: Cannot read properties of undefined (reading 'percent')
      location: src/tax.js:3
      tests: [knows the Netherlands, knows France]
    - rule: tap/long-error
      category: test
      message: 'Expected values to be strictly equal:'
      location: test/tax.test.js:9
      tests: [rounds half up]

tape.log:
  recorded: tape 5.11, `tape test/a.js`
  causes:
    - rule: tap/comparison
      category: test
      message: rounds half up
      location: test/a.js:5
      tests: [rounds half up]
qunit.log:
  recorded: QUnit 3.0.0
  causes:
  - rule: tap/qunit-comparison
    message: 'actual  : 19'
    location: test/tax.js:2
    tests:
    - knows France
    reproduce: npx qunit
