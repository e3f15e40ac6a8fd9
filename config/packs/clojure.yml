# Clojure, with clojure.test, Kaocha, Midje and Leiningen.
rules:
  - id: report
    role: test-report
    match: '^FAIL in \(?(?P<test>[^\s()]+)\)? \((?:(?P<file>[^\s:]+\.clj[cs]?):(?P<line>\d+)|[^)]*)\)$'
    followed_by: '^\s*(?P<message>[Ee]xpected:.*)'
    within: 4
    examples:
      match: ["FAIL in (german-rate) (tax_test.clj:7)\nexpected: (= 16 (rate :de))\n  actual: (not (= 16 19))"]

  - id: error-report
    role: test-report
    match: '^ERROR in \(?(?P<test>[^\s()]+)\)? \([^)]*\)$'
    followed_by: '^\s*(?:actual|Exception): (?P<message>.+)'
    examples:
      match: ["ERROR in (dutch-rate) (Numbers.java:190)\n  actual: java.lang.ArithmeticException: Divide by zero"]

  - id: midje-report
    role: test-report
    match: '^FAIL "?(?P<test>.+?)"? at \((?P<file>[^\s:]+\.clj):(?P<line>\d+)\)$'
    examples:
      match: ['FAIL "knows the rate" at (tax_test.clj:7)']

  - id: next-namespace
    role: boundary
    match: '^(?:lein test [a-z][\w.-]+|Testing [a-z][\w.-]+-test|Ran \d+ tests containing \d+ assertions\.)$'
    examples:
      match: ["Ran 4 tests containing 9 assertions."]

  - id: compile-error
    match: '^Syntax error .*at \((?P<file>[^\s:]+):(?P<line>\d+)[:\d]*\)\.$'
    followed_by: &next-line '^(?P<message>\S.*)'
    within: 1
    category: build
    title: Compile error
    examples:
      match: ["Syntax error compiling at (store/cart.clj:3:1).\nUnable to resolve symbol: rat in this context"]

  - id: old-compile-error
    match: '^(?:Exception in thread "main" |\S*CompilerException:? )(?P<message>.+), compiling:\((?P<file>[^\s:]+):(?P<line>\d+)'
    category: build
    title: Compile error
    examples:
      match: ['Exception in thread "main" java.lang.RuntimeException: No such var: tax/rat, compiling:(store/cart.clj:3:5)']

  - id: exception
    match: '^Execution error .*at \S+ \((?P<file>[^\s:]+):(?P<line>\d+)\)\.$'
    followed_by: *next-line
    within: 1
    generic: true
    title: Unhandled exception
    examples:
      match: ["Execution error (ArithmeticException) at store.cart/total (cart.clj:4).\nDivide by zero"]

  - id: unresolved
    match: '^(?:Error building classpath\. |Could not (?:find|transfer) artifact \S+ (?:in|from/to) )'
    category: dependency
    title: A dependency cannot be resolved
    examples:
      match: ["Could not find artifact ledger:ledger:jar:2.0 in central (https://example.org/maven2/)"]

  - id: totals
    role: wrapper
    match: '^(?:Tests failed\.$|Subprocess failed|Error encountered performing task |\d+ failures, \d+ errors\.$)'
    unless: ['^0 failures, 0 errors']
    examples:
      match: ["1 failures, 0 errors."]
