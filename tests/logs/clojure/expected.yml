compile.log:
  recorded: Clojure 1.11.1
  causes:
    - rule: clojure/compile-error
      category: build
      message: 'Unable to resolve symbol: rat in this context'
      location: cart.clj:1

two-causes.log:
  recorded: Clojure 1.11.1
  causes:
    - rule: clojure/error-report
      category: test
      message: 'java.lang.ArithmeticException: Divide by zero'
      location: store/tax_test.clj:2
      tests: [dutch-rate]
    - rule: clojure/report
      category: test
      message: 'expected: (= 16 (rate :de))'
      location: tax_test.clj:4
      tests: [german-rate]
