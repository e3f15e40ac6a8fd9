dot.log:
  recorded: mocha 11.8, `mocha -R dot`
  causes:
    - rule: node/exception
      category: test
      message: 'TypeError: Cannot read properties of undefined (reading ''percent'')'
      location: src/tax.js:3
      tests: [tax › knows the Netherlands, tax › knows France]
      reproduce: npx mocha --fgrep 'knows the Netherlands'
    - rule: node/assertion
      category: test
      message: 'AssertionError: expected 2 to equal 3'
      location: test/tax.js:8
      tests: [tax › rounding › rounds half up]
      reproduce: npx mocha --fgrep 'rounds half up'

hook.log:
  recorded: mocha 11.8, `mocha`
  causes:
    - rule: node/exception
      category: test
      message: 'Error: fixtures are missing'
      location: test/a.js:2
      tests: [orders › "before all" hook for "lists"]

load-error.log:
  recorded: mocha 11.8, `mocha`
  causes:
    - rule: node/missing-module
      category: dependency
      message: 'Error: Cannot find module ''left-padder'''
      location: test/a.js:1

timeout.log:
  recorded: mocha 11.8, `mocha -t 100`
  causes:
    - rule: mocha/timeout
      category: timeout
      message: 'Error: Timeout of 100ms exceeded. For async tests and hooks, ensure "done()" is called;'
      tests: [drains the queue]
      reproduce: npx mocha --fgrep 'drains the queue'

two-causes.log:
  recorded: mocha 11.8, `mocha`
  causes:
    - rule: node/exception
      category: test
      message: 'TypeError: Cannot read properties of undefined (reading ''percent'')'
      location: src/tax.js:3
      tests: [tax › knows the Netherlands, tax › knows France]
      reproduce: npx mocha --fgrep 'knows the Netherlands'
    - rule: node/assertion
      category: test
      message: 'AssertionError: expected 2 to equal 3'
      location: test/tax.js:8
      tests: [tax › rounding › rounds half up]
      reproduce: npx mocha --fgrep 'rounds half up'

version-2.log:
  recorded: mocha 2.5, `node node_modules/mocha2/bin/_mocha`, framed as an Actions step
  causes:
    - rule: node/assertion
      category: test
      message: 'AssertionError: expected 4 to equal 5'
      location: test/q.js:3
      tests: [cart sums nets]
      reproduce: node node_modules/mocha2/bin/_mocha --fgrep 'cart sums nets'
    - rule: node/exception
      category: test
      message: 'TypeError: Cannot read properties of undefined (reading ''v'')'
      location: src/tax.js:2
      tests: [tax rates]
      reproduce: node node_modules/mocha2/bin/_mocha --fgrep 'tax rates'
    - rule: node/exception
      category: test
      message: 'Error: done() invoked with non-Error: nope'
      location: test/q.js:5
      tests: [tax rejects]
      reproduce: node node_modules/mocha2/bin/_mocha --fgrep 'tax rejects'

cause.log:
  recorded: mocha 11.8, `mocha`, framed as an Actions step
  causes:
    - rule: network/own-server
      category: test
      message: 'Error: connect ECONNREFUSED 127.0.0.1:50073'
      location: test/q.js:2
      tests: [api › is up]
      reproduce: npx mocha --fgrep 'is up'

deep.log:
  recorded: Mocha 10, with suites nested three deep
  causes:
    - rule: node/assertion
      category: test
      message: 'AssertionError [ERR_ASSERTION]: Expected values to be strictly equal: 19 !== 20'
      location: test/deep.js:3
      tests: [tax › … › rounds half up]

unnamed-suite.log:
  recorded: Mocha 10, with a suite that has no name
  causes:
    - rule: node/assertion
      category: test
      message: 'AssertionError [ERR_ASSERTION]: Expected values to be strictly equal: 19 !== 20'
      location: test/bare.js:3
      tests: [rounds half up]
