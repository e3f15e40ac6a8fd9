cause.log:
  recorded: node 20.20, `node build.js`
  causes:
    - rule: node/cause
      category: runtime
      message: 'Error: ENOENT: no such file or directory, open ''prices.json'''
      location: build.js:1

heap.log:
  recorded: node 20.20, `node --max-old-space-size=24 build.js`
  causes:
    - rule: node/out-of-memory
      category: resource
      message: 'FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory'

missing-esm.log:
  recorded: node 20.20, `node build.mjs`
  causes:
    - rule: node/missing-module
      category: dependency
      message: 'Error [ERR_MODULE_NOT_FOUND]: Cannot find package ''left-padder'' imported from'

missing-module.log:
  recorded: node 20.20, `node build.js`
  causes:
    - rule: node/missing-module
      category: dependency
      message: 'Error: Cannot find module ''left-padder'''
      location: build.js:1

refused.log:
  recorded: node 20.20, `node build.js`
  causes:
    - rule: network/own-server
      category: runtime
      message: 'Error: connect ECONNREFUSED 127.0.0.1:19099'

syntax.log:
  recorded: node 20.20, `node build.js`
  causes:
    - rule: node/syntax-error
      category: build
      message: 'SyntaxError: Unexpected token '';'''
      location: build.js:2

uncaught.log:
  recorded: node 20.20, `node build.js`
  causes:
    - rule: node/exception
      category: runtime
      message: 'TypeError: Cannot read properties of undefined (reading ''percent'')'
      location: src/tax.js:3

logged-then-thrown.log:
  recorded: Node.js 20.20, `node b.js`, framed as an Actions step
  causes:
    - rule: node/exception
      category: runtime
      message: 'TypeError: Cannot read properties of null (reading ''x'')'
      location: b.js:2

thrown-value.log:
  recorded: Node.js 20.20, `node b.mjs`, framed as an Actions step
  causes:
    - rule: node/thrown-value
      category: runtime
      message: no entry point
child-stderr.log:
  recorded: Node.js 20.20.2, with execa 2
  causes:
  - rule: node/child-said
    message: 'error: src refspec release does not match any'
    location: tag.js:4
server-gone.log:
  recorded: start-server-and-test 2.1.5
  causes:
  - rule: node/exception
    message: 'TypeError: Cannot read properties of undefined (reading ''trim'')'
    location: server.js:1
    reproduce: npm test

python-child.log:
  recorded: Node 20, whose `execSync` runs a Python script that raises, framed as an Actions step
  causes:
    - rule: node/exception
      message: "KeyError: 'version'"
      location: gen.py:2

stackless.log:
  recorded: Node 20, with `Error.stackTraceLimit` set to 0, framed as an Actions step
  causes:
    - rule: node/stackless-exception
      message: "ReferenceError: txt is not defined"
      location: parse.js:3
