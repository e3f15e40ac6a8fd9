bad-pom.log:
  recorded: Maven
  causes:
    - rule: maven/bad-pom
      category: configuration
      message: '''dependencies.dependency.version'' for org.example:ledger:jar is missing. @ line'

compile-with-trace.log:
  recorded: Maven 3.8.7, `mvn -e`
  causes:
    - rule: maven/compile-error
      category: build
      message: cannot find symbol
      location: src/main/java/store/Cart.java:3

compile.log:
  recorded: Maven
  causes:
    - rule: maven/compile-error
      category: build
      message: cannot find symbol
      location: src/main/java/store/Cart.java:3

flaky.log:
  recorded: Maven 3.8.7, Surefire 3.2.5, JUnit 5.11.4
  causes:
    - rule: java/assertion
      category: test
      message: 'org.opentest4j.AssertionFailedError: expected: <16> but was: <19>'
      location: store/TaxTest.java:8
      tests: [store.TaxTest.german]
      reproduce: mvn test -Dtest=store.TaxTest#german
  flaky: [store.TaxTest.shaky]

fork-exit.log:
  recorded: Maven 3.8.7, Surefire 3.2.5, JUnit 5.11.4
  causes:
    - rule: maven/fork-died
      category: crash
      message: The forked VM terminated without properly saying goodbye. VM crash or

missing-dependency.log:
  recorded: Maven
  causes:
    - rule: maven/unresolved
      category: dependency
      message: 'Could not resolve dependencies for project org.example:store:jar:1.0: Cannot'

missing-plugin.log:
  recorded: Maven
  causes:
    - rule: maven/unresolved
      category: dependency
      message: Plugin org.apache.maven.plugins:maven-surefire-plugin:3.5.2 or one of its

parameters.log:
  recorded: Maven 3.8.7, Surefire 3.2.5, JUnit 5.11.4, `mvn -e`
  causes:
    - rule: java/assertion
      category: test
      message: 'org.opentest4j.AssertionFailedError: expected: <16> but was: <19>'
      location: store/RateTest.java:7
      tests: ['store.RateTest.isGerman(int)[2]', 'store.RateTest.isGerman(int)[3]']
      reproduce: mvn test -Dtest=store.RateTest#isGerman

passing.log:
  recorded: Maven 3.8.7, Surefire 3.2.5, JUnit 5.11.4
  causes: []

quiet.log:
  recorded: Maven 3.8.7, Surefire 3.2.5, JUnit 5.11.4
  causes:
    - rule: java/assertion
      category: test
      message: 'org.opentest4j.AssertionFailedError: expected: <16> but was: <19>'
      location: store/TaxTest.java:8
      tests: [store.TaxTest.german]
      reproduce: mvn test -Dtest=store.TaxTest#german

timeout.log:
  recorded: Maven 3.8.7, Surefire 3.2.5, JUnit 5.11.4
  causes:
    - rule: junit/timeout
      category: timeout
      message: 'java.util.concurrent.TimeoutException: slow() timed out after 1 second'
      location: store/TaxTest.java:11
      tests: [store.TaxTest.slow]
      reproduce: mvn test -Dtest=store.TaxTest#slow

two-causes.log:
  recorded: Maven 3.8.7, Surefire 3.2.5, JUnit 5.11.4
  causes:
    - rule: java/caused-by
      category: test
      message: 'java.lang.NumberFormatException: For input string: "n/a"'
      location: store/Tax.java:5
      tests: [store.TaxTest.french, store.TaxTest.dutch]
      reproduce: mvn test -Dtest=store.TaxTest#french
    - rule: java/assertion
      category: test
      message: 'org.opentest4j.AssertionFailedError: expected: <16> but was: <19>'
      location: store/TaxTest.java:8
      tests: [store.TaxTest.german]
      reproduce: mvn test -Dtest=store.TaxTest#german

unreachable.log:
  recorded: Maven
  causes:
    - rule: maven/unreachable
      category: infrastructure
      message: Could not transfer artifact org.example:ledger:pom:2.0 from/to central

modules-shared.log:
  recorded: Maven 3.8, Surefire 3.2.5, three modules, long runs of frameworks' frames cut
  causes:
    - rule: java/caused-by
      category: test
      message: 'java.lang.NumberFormatException: For input string: "n/a"'
      location: shop/Rates.java:3
      tests:
      - shop.SharedTest$Abroad.swiss
      - shop.SharedTest.french
      - shop.SharedTest.german
      reproduce: mvn test -Dtest='shop.SharedTest$Abroad'#swiss

fork-out-of-memory.log:
  recorded: Maven 3.8, Surefire 3.2.5, three modules, long runs of frameworks' frames cut
  causes:
    - rule: maven/out-of-memory
      category: resource
      message: Java heap space

class-set-up.log:
  recorded: Maven 3.8, Surefire 3.2.5, three modules, long runs of frameworks' frames cut
  causes:
    - rule: network/refused
      category: infrastructure
      message: 'java.net.ConnectException: Connection refused'
      location: shop/Rates.java:7
      tests:
      - shop.SetupTest
      reproduce: mvn test -Dtest=shop.SetupTest

several-assertions.log:
  recorded: Maven 3.8, Surefire 3.2.5, three modules, long runs of frameworks' frames cut
  causes:
    - rule: java/several-assertions
      category: test
      message: 'org.opentest4j.MultipleFailuresError:'
      location: shop/AllTest.java:3
      tests:
      - shop.AllTest.fields
      reproduce: mvn test -Dtest=shop.AllTest#fields

fail-at-end.log:
  recorded: Maven 3.8, Surefire 3.2.5, three modules, `-fae`, long runs of frameworks' frames cut
  causes:
    - rule: java/several-assertions
      category: test
      message: 'org.opentest4j.MultipleFailuresError:'
      location: shop/AllTest.java:3
      tests:
      - shop.AllTest.fields
      reproduce: mvn test -Dtest=shop.AllTest#fields
    - rule: maven/compile-error
      category: build
      message: 'incompatible types: java.lang.String cannot be converted to int'
      location: web/src/main/java/shop/Page.java:1

preemptive-timeout.log:
  recorded: Maven 3.8, Surefire 3.2.5, three modules, long runs of frameworks' frames cut
  causes:
    - rule: junit/timeout
      category: timeout
      message: 'org.opentest4j.AssertionFailedError: execution timed out after 200 ms'
      location: shop/SlowTest.java:3
      tests:
      - shop.SlowTest.waits
      reproduce: mvn test -Dtest=shop.SlowTest#waits

noisy-fork-exit.log:
  recorded: Maven 3.8, Surefire 2.22, long runs of frameworks' frames cut
  causes:
    - rule: maven/fork-died
      category: crash
      message: The forked VM terminated without properly saying goodbye. VM crash or

junit4-flaky.log:
  recorded: Maven 3.8, Surefire 2.22, long runs of frameworks' frames cut
  causes:
    - rule: java/assertion
      category: test
      message: 'java.lang.AssertionError: expected:<3> but was:<2>'
      location: shop/ShakyTest.java:4
      tests:
      - shop.ShakyTest.totals
      reproduce: mvn test -Dtest=shop.ShakyTest#totals
  flaky:
    - shop.ShakyTest.locks

static-initialiser.log:
  recorded: Maven 3.8, `mvn -B -o -q test`, framed as an Actions step
  causes:
    - rule: java/caused-by
      category: test
      message: 'java.lang.NumberFormatException: For input string: "n/a"'
      location: shop/Rates.java:3
      tests: [shop.RatesTest.second, shop.RatesTest.first]
      reproduce: mvn -B -o -q test -Dtest=shop.RatesTest#second -Dsurefire.failIfNoSpecifiedTests=false
no-version.log:
  recorded: Maven 3.8
  causes:
  - rule: maven/bad-pom
    message: '''dependencies.dependency.version'' for a:ledger:jar is missing. @ line 3, column 27'
    location: pom.xml:3
    reproduce: mvn -B -o verify

junit5-surefire-2.log:
  recorded: Maven 3.8, Surefire 2.22, JUnit 5
  causes:
    - rule: java/assertion
      category: test
      message: 'org.opentest4j.AssertionFailedError: expected: <16> but was: <19>'
      location: store/TaxTest.java:6
      tests: [store.TaxTest.german]
