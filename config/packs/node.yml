# Node.js: stack traces, module loading, and the tick that most JavaScript test runners print for a passed test.
rules:
  - id: exception
    match: '^\s*(?:Uncaught |Exception during run: |Unhandled rejection |\(node:\d+\) \w+Warning: |\[!\] |\{ )?(?P<message>(?:[A-Z]\w*)?(?:Error|Exception)(?: \[\w+\])?: .*)'
    followed_by: '^\s+(?:at .*(?:\.[cm]?[jt]sx?:\d|node:|<anonymous>)|❯ .*:\d+:\d+$)'
    within: 15
    generic: true
    title: Unhandled exception
    examples:
      match: ["TypeError: rates is not iterable\n    at total (/app/src/tax.js:3:25)"]
      no_match: ["TypeError: 'NoneType' object is not iterable"]

  # As it is printed while `Error.stackTraceLimit` is 0. Only the source that Node.js quotes above it has its place.
  - id: stackless-exception
    match: '^\[(?P<message>(?:[A-Z]\w*)?Error(?: \[\w+\])?: .*)\](?: \{)?$'
    preceded_by: '^(?:file://)?(?P<file>(?:/|[A-Z]:\\)\S+\.[cm]?js):(?P<line>\d+)$'
    generic: true
    title: Unhandled exception
    examples:
      match: ["/app/parse.js:4\n  return rate\n  ^\n\n[ReferenceError: rate is not defined]"]

  - id: thrown-value
    match: '^\(Use `node --trace-uncaught '
    preceded_by: '^(?P<message>\S.*)'
    within: 1
    generic: true
    title: Unhandled exception
    examples:
      match: ["no entry point\n(Use `node --trace-uncaught ...` to show where the exception was thrown)"]

  # Node.js quotes the source only for the error that ends it, so it outlived any before.
  - id: fatal-source
    role: recovered
    match: '^\s*\^+$'
    preceded_by: '^(?:file://)?/\S+\.[cm]?js:\d+$'
    followed_by: '^(?:Type|Reference|Range)Error\b'
    within: 2
    examples:
      match: ["/app/build.js:2\nnull.rate\n     ^\n\nTypeError: Cannot read properties of null"]

  - id: cause
    match: '^\s*(?:\[cause\]|Caused by): (?P<message>\w*Error\b.*?)(?: \{)?$'
    generic: true
    inner: true
    title: Unhandled exception
    examples:
      match: ["  [cause]: Error: connect ECONNREFUSED 127.0.0.1:5432", "     Caused by: Error: connect ECONNREFUSED 127.0.0.1:5432"]

  # The error for a child process gives only its exit code. Its own words are one of that error's properties.
  - id: child-said
    match: '^  stderr: [''"`](?P<message>.*?(?i:error|fatal|denied|cannot|not found|failed).*?)(?:\\n)?[''"`](?:,| \+)?$'
    preceded_by: 'Error: Command failed with exit code \d+.*?: (?P<program>\S+(?: [a-z]+\b)?)'
    within: 30
    inner: true
    generic: true
    title: The command `{program}` failed
    examples:
      match: ["Error: Command failed with exit code 1: git push origin\n  stderr: 'error: no such branch',"]
      no_match: ["Error: Command failed with exit code 1: git push origin\n  stderr: '',"]

  - id: frame
    role: frame
    match: '^#?\s*at (?:async )?(?:(?P<function>.+?) \()?(?:webpack:///?)?(?P<file>[^()\s]+?):(?P<line>\d+):\d+\)?(?: \{| <- .*)?$'
    unless:
      - '[ (](?:events|module|vm|fs|net|timers|util|child_process|bootstrap_node|node|_\w+)\.js:\d+:\d+\)?$'
      - '[ (](?:https?://|webpack://[^/])'
      - 'node_modules/(?:jest-|@jest/|expect/|@?vitest/|mocha/|chai/|@?playwright|jasmine-core/|tape/|ava/)'
    examples:
      match: ["    at total (/app/src/tax.js:3:25)", "    at file:///app/build.mjs:1:22"]
      no_match: ["    at emitOne (events.js:96:13)"]

  - id: runtime-frame
    role: frame
    match: '^\s*at (?:.*(?:\((?:<anonymous>|native|index \d+)\)|:\d+:\d+\)?)(?: \{)?|<Jasmine>)$'
    examples:
      match: ["    at new Promise (<anonymous>)", "    at emitOne (events.js:96:13)"]

  - id: firefox-frame
    role: frame
    match: '^\s+[\w$./<]*@(?P<file>[\w./@-]+\.[jt]sx?):(?P<line>\d+):\d+'
    examples:
      match: ["\ttotal@src/tax.js:3:25"]

  - id: source-listing
    role: noise
    match: '^\s*(?:> *)?\d+ ?[|│](?: |$)'
    generic: true
    examples:
      match: ['    > 3 |   throw new Error("socket hang up");', '      4| };']

  - id: syntax-error
    match: '^\s*(?P<message>SyntaxError: .*)'
    preceded_by: '^\s*(?P<file>\S+\.[cm]?[jt]sx?):(?P<line>\d+)$'
    before: 4
    category: build
    title: JavaScript syntax error
    examples:
      match: ["/app/build.js:2\nconst b = {;\n           ^\n\nSyntaxError: Unexpected token ';'"]
      no_match: ["SyntaxError: Unexpected end of JSON input"]

  - id: missing-module
    match: '^#?\s*(?:Exception during run: )?(?P<message>(?:Error(?: \[\w+\])?: )?Cannot find (?:module|package) ''(?P<module>[^'']+)''.*)'
    category: dependency
    title: Node.js cannot find `{module}`
    advice: Add it to `package.json`, build it first, or correct the path. On Linux, paths are case-sensitive.
    examples:
      match: ["Error: Cannot find module 'left-padder'", "    Cannot find module './cart' from 'test/cart.test.js'"]

  - id: module-system
    match: '^\s*(?P<message>\w*Error \[ERR_(?:REQUIRE_ESM|UNKNOWN_FILE_EXTENSION|PACKAGE_PATH_NOT_EXPORTED|UNSUPPORTED_DIR_IMPORT)\].*|Must use import to load ES Module.*)'
    category: dependency
    title: Node.js cannot load a module this way
    examples:
      match: ["Error [ERR_REQUIRE_ESM]: require() of ES Module /app/node_modules/chalk/index.js not supported."]

  - id: legacy-openssl
    match: '^\s*Error: error:0308010C:digital envelope routines'
    category: dependency
    title: A build tool is too old for this Node.js
    advice: Upgrade it (usually webpack 4), or set `NODE_OPTIONS=--openssl-legacy-provider`.
    examples:
      match: ["Error: error:0308010C:digital envelope routines::unsupported"]

  - id: assertion
    match: '^\s*(?P<message>AssertionError(?: \[ERR_ASSERTION\])?: (?:[Ee]xpected |The expression evaluated|Missing expected).*)'
    followed_by: '^\s+(?:at|❯) .*:\d+:\d+'
    within: 100
    generic: true
    category: test
    title: Assertion failed
    examples:
      match: ["     AssertionError: expected 2 to equal 3\n      at Context.<anonymous> (test/tax.js:8:56)"]

  - id: out-of-memory
    match: '^\s*(?P<message>FATAL ERROR: .*(?:heap|process) out of memory)'
    weight: decisive
    category: resource
    title: Node.js ran out of memory
    advice: Look for what grows without bound, or raise the limit with `NODE_OPTIONS=--max-old-space-size=4096`.
    examples:
      match: ["FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory"]

  - id: native-build
    match: '^(?:npm (?:ERR!|error) )?(?:gyp|node-pre-gyp) ERR! stack (?P<message>Error: .*)'
    weight: hint
    category: dependency
    title: A native module failed to build
    examples:
      match: ["npm error gyp ERR! stack Error: Could not find any Python installation to use"]

  - id: child-process
    role: wrapper
    match: '^\s*(?:\w*Error: (?:Command failed\b|(?:Process|Command|\S+) exited with (?:error |exit )?code)|(?:npm (?:ERR!|error) )?(?:gyp|node-pre-gyp) ERR! )'
    examples:
      match: ["Error: Command failed: git describe --tags", "gyp ERR! not ok"]

  - id: chatter
    role: noise
    generic: true
    match: '^(?:Node\.js v\d+\.\d+\.\d+$|\(node:\d+\) (?:\[\w+\] )?\w*Warning: |\(Use `node --trace-[dw]|\s+throw err?;|\s+at .*:\d+:\d+\)?(?: \{)?$)'
    examples:
      match: ["Node.js v22.4.0", "(node:2114) [DEP0040] DeprecationWarning: The `punycode` module is deprecated."]

  - id: passed
    role: test-pass
    match: '^\s+[✓✔√] +(?:\d+ (?:\[.+?\] › )?\S+:\d+:\d+ › )?(?P<test>\S.*?)(?: \(?[\d.]+ ?m?s\)?)?(?: \(retry x\d+\))?$'
    examples:
      match: ["    ✓ knows Germany (3 ms)", " ✓ test/tax.test.js > tax > knows Germany 3ms"]
      no_match: ["✓ 5 modules transformed."]

  # As actions/setup-node prints it.
  - id: fact-version
    role: fact
    category: build
    match: '^node: v(?P<version>\d\S*)$'
    name: Node.js
    examples:
      match: ["node: v20.20.2"]
