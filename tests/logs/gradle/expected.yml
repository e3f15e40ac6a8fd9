compile.log:
  recorded: Gradle 9.3.1
  causes:
    - rule: java/compile-error
      category: build
      message: cannot find symbol
      location: src/main/java/store/Cart.java:3

full.log:
  recorded: Gradle 9.3.1
  causes:
    - rule: java/exception
      category: test
      message: 'java.lang.NumberFormatException: For input string: "n/a"'
      location: store/Tax.java:5
      tests: [TaxTest > french(), TaxTest > dutch()]
      reproduce: ./gradlew test --tests TaxTest.french
    - rule: java/assertion
      category: test
      message: 'org.opentest4j.AssertionFailedError: expected: <16> but was: <19>'
      location: store/TaxTest.java:7
      tests: [TaxTest > german()]
      reproduce: ./gradlew test --tests TaxTest.german

missing-dependency.log:
  recorded: Gradle 9.3.1
  causes:
    - rule: gradle/unresolved
      category: dependency
      message: Could not find org.example:ledger:2.0.

script.log:
  recorded: Gradle 9.3.1
  causes:
    - rule: gradle/script-failed
      category: configuration
      message: Could not find method jav() for arguments
      location: build.gradle:5

short.log:
  recorded: Gradle 9.3.1
  causes:
    - rule: gradle/short-exception
      category: test
      message: java.lang.IllegalStateException
      location: TaxTest.java:6
      tests: [TaxTest > french()]
      reproduce: ./gradlew test --tests TaxTest.french
    - rule: gradle/short-exception
      category: test
      message: org.opentest4j.AssertionFailedError
      location: TaxTest.java:7
      tests: [TaxTest > german()]
      reproduce: ./gradlew test --tests TaxTest.german
    - rule: gradle/short-exception
      category: test
      message: java.lang.IllegalStateException
      location: TaxTest.java:5
      tests: [TaxTest > dutch()]
      reproduce: ./gradlew test --tests TaxTest.dutch

unreachable.log:
  recorded: Gradle 9.3.1
  causes:
    - rule: gradle/unreachable
      category: infrastructure
      message: Could not GET 'http://127.0.0.1:59981/m2/org/example/ledger/2.0/ledger-2.0.pom'.

old-java-exec.log:
  recorded: Gradle 4.4, long runs of frameworks' frames cut
  causes:
    - rule: java/caused-by
      category: runtime
      message: 'java.lang.NumberFormatException: For input string: "n/a"'
      location: shop/Rates.java:4

old-script-throws.log:
  recorded: Gradle 4.4
  causes:
    - rule: gradle/script-threw
      category: build
      message: version is a snapshot
      location: build.gradle:5
      reproduce: ./gradlew :gate
