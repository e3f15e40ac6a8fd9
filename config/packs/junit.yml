# JUnit and TestNG on their own. Maven, Gradle and Ant print tests in their own ways.
rules:
  - id: report
    role: test-report
    match: '^  JUnit (?:Jupiter|Vintage):'
    followed_by: 'MethodSource \[className = ''(?P<class>[^'']+)'', methodName = ''(?P<method>[^'']+)'''
    within: 1
    name: "{class}.{method}"
    examples:
      match: ["  JUnit Jupiter:TaxTest:german()\n    MethodSource [className = 'store.TaxTest', methodName = 'german']"]

  - id: text-report
    role: test-report
    match: '^\d+\) (?P<method>[\w$]+(?:\[.*\])?)\((?P<class>(?:\w+\.)*[A-Z][\w$]*)\)$'
    followed_by: '^(?P<message>(?:\w+\.)+[A-Z].*)'
    within: 1
    name: "{class}.{method}"
    examples:
      match: ["1) german(store.TaxTest)\njava.lang.AssertionError: expected:<16> but was:<19>"]

  - id: testng-report
    role: test-report
    match: '^FAILED(?: CONFIGURATION)?: (?:@\w+ )?(?P<test>[\w.$]+)'
    followed_by: '^(?P<message>(?:[a-z]\w*\.)+[A-Z]\w*(?:Error|Exception).*)'
    within: 2
    examples:
      match: ["FAILED: german\njava.lang.AssertionError: expected [16] but found [19]"]

  - id: end
    role: boundary
    match: '^(?:Test run finished after \d+ ms|FAILURES!!!|Total tests run: \d+)'
    examples:
      match: ["Test run finished after 449 ms"]

  - id: totals
    role: wrapper
    match: '^(?:\[ +\d+ (?:tests|containers) \w+ +\]|FAILURES!!!|Total tests run: \d+)'
    examples:
      match: ["[         2 tests failed          ]"]

  - id: timeout
    match: '^\s*(?:=> )?(?P<message>org\.junit\.runners\.model\.TestTimedOutException.*|java\.util\.concurrent\.TimeoutException: \w+\(.*\) timed out after .*|org\.opentest4j\.AssertionFailedError: execution (?:timed out after|exceeded timeout) .*|org\.testng\.internal\.thread\.ThreadTimeoutException.*)'
    category: timeout
    title: A test timed out
    examples:
      match: ["java.util.concurrent.TimeoutException: slow() timed out after 1 second"]
