summary-only.log:
  recorded: node 26.10, `node --test`
  causes:
    - rule: node/exception
      category: test
      message: 'TypeError [Error]: Cannot read properties of undefined (reading ''percent'')'
      location: src/tax.js:3
      tests: [knows the Netherlands, knows France]
      reproduce: node --test --test-name-pattern 'knows the Netherlands'
    - rule: node/assertion
      category: test
      message: 'AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:'
      location: test/tax.test.js:9
      tests: [rounds half up]
      reproduce: node --test --test-name-pattern 'rounds half up'

timeout.log:
  recorded: node 20.20, `node --test --test-reporter=spec`
  causes:
    - rule: node-test/timeout
      category: timeout
      message: test timed out after 50ms
      tests: [drains the queue]
      reproduce: node --test --test-name-pattern 'drains the queue'

two-causes.log:
  recorded: node 20.20, `node --test --test-reporter=spec`
  causes:
    - rule: node/exception
      category: test
      message: 'TypeError [Error]: Cannot read properties of undefined (reading ''percent'')'
      location: src/tax.js:3
      tests: [knows the Netherlands, knows France]
      reproduce: node --test --test-name-pattern 'knows the Netherlands'
    - rule: node/assertion
      category: test
      message: 'AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:'
      location: test/tax.test.js:9
      tests: [rounds half up]
      reproduce: node --test --test-name-pattern 'rounds half up'

load-error.log:
  recorded: Node.js 20.20, `node --test`, framed as an Actions step
  causes:
    - rule: node/missing-module
      category: dependency
      message: 'Error: Cannot find module ''left-padder'''
      location: test/q.test.js:1
      tests: [/home/runner/work/shop/shop/test/q.test.js]
      reproduce: node --test

load-error-spec.log:
  recorded: Node.js 26.10, `node --test`, framed as an Actions step
  causes:
    - rule: node/missing-module
      category: dependency
      message: 'Error: Cannot find module ''left-padder'''
      location: test/q.test.js:1
      tests: [test/q.test.js]
      reproduce: node --test
