console.log:
  recorded: JUnit's console launcher
  causes:
    - rule: java/assertion
      category: test
      message: 'org.opentest4j.AssertionFailedError: expected: <16> but was: <19>'
      location: store/TaxTest.java:7
      tests: [store.TaxTest.german]
    - rule: java/caused-by
      category: test
      message: 'java.lang.NumberFormatException: For input string: "n/a"'
      location: store/Tax.java:5
      tests: [store.TaxTest.dutch]

junit4.log:
  recorded: JUnit 4.13.2
  causes:
    - rule: java/assertion
      category: test
      message: 'java.lang.AssertionError: expected:<16> but was:<19>'
      location: store/TaxTest.java:6
      tests: [store.TaxTest.german]
    - rule: java/caused-by
      category: test
      message: 'java.lang.NumberFormatException: For input string: "n/a"'
      location: store/Tax.java:5
      tests: [store.TaxTest.dutch]

testng.log:
  recorded: TestNG 6.9.12
  causes:
    - rule: java/caused-by
      category: test
      message: 'java.lang.NumberFormatException: For input string: "n/a"'
      location: store/Tax.java:5
      tests: [dutch]
    - rule: java/assertion
      category: test
      message: 'java.lang.AssertionError: expected [19] but found [16]'
      location: store/TaxTest.java:6
      tests: [german]
