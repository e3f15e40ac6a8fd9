brief.log:
  recorded: Ant 1.10.13, JUnit 4.13.2
  causes:
    - rule: java/assertion
      category: test
      message: 'junit.framework.AssertionFailedError: expected:<16> but was:<19>'
      location: store/TaxTest.java:6
      tests: [store.TaxTest.german]
    - rule: java/caused-by
      category: test
      message: 'java.lang.NumberFormatException: For input string: "n/a"'
      location: store/Tax.java:5
      tests: [store.TaxTest.dutch]

compile.log:
  recorded: Ant 1.10.13, JUnit 4.13.2
  causes:
    - rule: java/compile-error
      category: build
      message: cannot find symbol
      location: src/store/Cart.java:4

missing-folder.log:
  recorded: Ant 1.10.13, JUnit 4.13.2
  causes:
    - rule: ant/failed
      category: build
      message: /home/runner/work/store/store/lib does not exist.
      location: build.xml:5

plain.log:
  recorded: Ant 1.10.13, JUnit 4.13.2
  causes:
    - rule: java/assertion
      category: test
      message: 'junit.framework.AssertionFailedError: expected:<16> but was:<19>'
      location: store/TaxTest.java:6
      tests: [german]
    - rule: java/caused-by
      category: test
      message: 'java.lang.NumberFormatException: For input string: "n/a"'
      location: store/Tax.java:5
      tests: [dutch]

summary-only.log:
  recorded: Ant 1.10 and JUnit 4, with `printsummary` and no formatter
  causes:
    - rule: unknown/failed-test
      category: test
      message: store.TaxTest failed
      tests: [store.TaxTest]
