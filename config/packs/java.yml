# The JVM's stack traces and launcher, and javac.
rules:
  - id: exception
    match: '^\s*(?:=> |(?::[\w:-]+)?Exception in thread "[^"]*" )?(?P<message>(?:[a-z]\w*\.)+[A-Z][\w$]*(?:Exception|Error|Failure|Throwable)(?::.*)?)$'
    followed_by: '^\s+(?:at )?[\w$./@<>-]+ ?\((?:\w+\.\w+:\d+|Native Method|Unknown Source)'
    within: 12
    generic: true
    title: Unhandled exception
    examples:
      match: ["Exception in thread \"main\" java.lang.IllegalStateException: no rates\n\tat store.Tax.rate(Tax.java:7)"]
      no_match: ["java.io.IOException: gateway is down\nretrying"]

  # Each later use of a class whose initialiser failed quotes the first error, which is the one to tell.
  - id: caused-by
    match: '^ *Caused by: (?:java\.lang\.ExceptionInInitializerError: Exception (?P<message>.*) \[in thread ".*"\]|(?P<message>(?:[a-z]\w*\.)+[A-Z][\w$]*(?::.*)?))$'
    unless: ['ExecutionTimeoutException']
    inner: true
    generic: true
    title: Unhandled exception
    examples:
      match: ['Caused by: java.lang.NumberFormatException: For input string: "n/a"']
      no_match: ["\tCaused by: java.io.IOException: part of a suppressed exception"]

  - id: assertion
    match: '^\s*(?:=> )?(?P<message>(?:[a-z]\w*\.)+(?:Assertion(?:Failed)?Error|\w*ComparisonFailure|verification\.[\w.]+|ConditionNotSatisfiedError)(?::.*)?)$'
    generic: true
    category: test
    title: Assertion failed
    examples:
      match: ["org.opentest4j.AssertionFailedError: expected: <16> but was: <19>", "java.lang.AssertionError"]

  - id: several-assertions
    match: '^\s*(?:=> )?(?P<message>org\.(?:opentest4j|assertj)\.[\w.]*MultipleFailuresError:.*)'
    until: '^\s*Suppressed: |^\[\w+\]|FAILED$'
    category: test
    title: Several assertions failed
    examples:
      match: ["org.opentest4j.MultipleFailuresError: Multiple Failures (2 failures)"]

  - id: frame
    role: frame
    match: '^(?:\[\w+\])?\s+(?:at )?(?:[\w.@-]*/+)?(?:(?P<package>[a-z][\w.]*)\.)?[\w$]+\.(?P<function>[^.(]+?) ?\((?P<file>[\w$-]+\.(?:java|kts?|scala|groovy|clj[cs]?)):(?P<line>\d+)\)'
    unless:
      - &library '^(?:\[\w+\])?\s+(?:at )?(?:[\w.@-]*/+)?(?:javax?|jakarta|jdk|sun|com\.(?:sun|google\.(?:common|inject)|fasterxml)|junit|kotlinx?|scala|groovy|clojure|sbt|munit|android|reactor|io\.(?:netty|kotest|mockk)|net\.bytebuddy|worker|hudson|org\.(?:jenkinsci|eclipse\.aether|junit|opentest4j|testng|assertj|hamcrest|mockito|awaitility|spockframework|scalatest|robolectric|gradle|codehaus|hibernate|springframework|testcontainers|apache\.(?:maven|tools)))\.[^(]+\('
    examples:
      match: ["\tat store.Tax.rate(Tax.java:7)", "        at app//store.TaxTest.knows the rate(TaxTest.kt:7)"]
      no_match: ["\tat java.base/java.lang.Integer.parseInt(Integer.java:668)"]

  - id: library-frame
    role: frame
    match: *library
    examples:
      match: ["\tat org.junit.Assert.fail(Assert.java:88)"]

  - id: trace
    role: noise
    generic: true
    match: '^\s+\.\.\. \d+ (?:more|common frames omitted)$'
    examples:
      match: ["\t... 12 more"]

  - id: out-of-memory
    match: '(?P<message>java\.lang\.OutOfMemoryError(?:: .*|$))'
    unless: ['^\s+at ']
    category: resource
    title: The JVM ran out of memory
    advice: Raise its limit (`-Xmx`, or `-XX:MaxMetaspaceSize` for Metaspace), or find what holds the memory.
    examples:
      match: ['Exception in thread "main" java.lang.OutOfMemoryError: Java heap space']
      no_match: ["java -XX:+HeapDumpOnOutOfMemoryError -jar store.jar"]

  - id: no-native-memory
    match: '^(?:# There is insufficient memory for the Java Runtime|Could not reserve enough space for )'
    category: resource
    title: The machine has too little memory for the JVM
    examples:
      match: ["# There is insufficient memory for the Java Runtime Environment to continue."]

  - id: crashed
    match: '^# A fatal error has been detected by the Java Runtime'
    followed_by: '^# +(?P<message>(?:SIG|EXCEPTION_|Internal Error).*)'
    category: crash
    title: The JVM crashed
    examples:
      match: ["# A fatal error has been detected by the Java Runtime Environment:\n#\n#  SIGSEGV (0xb) at pc=0x7f1c, pid=7"]

  - id: too-old
    match: 'UnsupportedClassVersionError: |Unsupported class file major version \d|(?:invalid (?:target|source) release: \d|release version \d+ not supported|Source option \d+ is no longer supported)'
    weight: hint
    category: configuration
    title: The JDK's version does not fit the code
    advice: Run the job on a JDK that the project and its plugins support.
    examples:
      match: ["error: release version 21 not supported", "java.lang.UnsupportedClassVersionError: store/Main"]

  - id: server-error
    match: 'Server returned HTTP response code: (?:50[234]|429) '
    unless: ['(?i)assert|\bexpect|^\W*warn|\bretrying\b', '://(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])[:/]']
    weight: hint
    category: infrastructure
    admission: true
    title: A server failed to answer
    examples:
      match: ["java.io.IOException: Server returned HTTP response code: 503 for URL: https://example.org/gradle.zip"]

  - id: launcher
    match: '^(?:Error: (?:Could not find or load main class|Unable to access jarfile)|Unrecognized VM option |(?:ERROR|Error): JAVA_HOME is |The JAVA_HOME environment variable is not defined)'
    category: configuration
    title: Java cannot start the program
    examples:
      match: ["Error: Unable to access jarfile store.jar", "Unrecognized VM option 'MaxPermSize=512m'"]

  - id: linkage
    match: '^Error: LinkageError occurred'
    followed_by: '^\s+(?P<message>\S.*)'
    within: 1
    generic: true
    category: configuration
    title: Java cannot start the program
    examples:
      match: ["Error: LinkageError occurred while loading main class Main\n\tjava.lang.ClassFormatError: Truncated class file"]

  - id: launcher-detail
    role: noise
    match: '^Caused by: java\.lang\.ClassNotFoundException'
    preceded_by: '^Error: Could not find or load main class'
    within: 1
    examples:
      match: ["Error: Could not find or load main class store.Main\nCaused by: java.lang.ClassNotFoundException: store.Main"]

  - id: not-started
    role: wrapper
    match: '^Error: (?:Could not create the Java Virtual Machine|A fatal exception has occurred)'
    examples:
      match: ["Error: Could not create the Java Virtual Machine."]

  - id: compile-error
    match: '^(?:\[ERROR\] (?:Exit code: \d - )?|:[\w:-]+)?(?P<file>(?:\w:)?[^\s:]+\.java):(?P<line>\d+): (?:error: (?P<message>.+)|(?P<message>cannot find symbol))'
    category: build
    title: Compile error
    examples:
      match:
        - "src/main/java/store/Cart.java:3: error: cannot find symbol"
        - ":core:compileJava/app/Cart.java:3: error: cannot find symbol"
      no_match: ["src/main/java/store/Cart.java:3: warning: [removal] Integer(int) has been deprecated"]

  - id: groovy-error
    match: '^\s*(?:(?:build file|script) '')?(?P<file>(?:\w:)?[^\s:]+\.(?:groovy|gradle))''?: (?P<line>\d+): (?P<message>.+)'
    category: build
    title: Compile error
    examples:
      match: ["/app/src/main/groovy/Cart.groovy: 3: unable to resolve class Ledger"]

  - id: warning-as-error
    match: '^(?P<file>(?:\w:)?[^\s:]+\.java):(?P<line>\d+): warning: (?P<message>.+)'
    followed_by: '^error: warnings found and -Werror specified'
    within: 50
    category: build
    title: A warning counts as an error
    examples:
      match: ["Cart.java:3: warning: [rawtypes] found raw type: List\nerror: warnings found and -Werror specified"]

  - id: announced-warning
    match: '^(?P<file>(?:\w:)?[^\s:]+\.java):(?P<line>\d+): warning: (?P<message>.+)'
    preceded_by: '^error: warnings found and -Werror specified'
    within: 1
    category: build
    title: A warning counts as an error
    examples:
      match: ["error: warnings found and -Werror specified\nCart.java:3: warning: [rawtypes] found raw type: List"]

  - id: javadoc
    match: '^\[ERROR\] (?:Exit code: \d - )?javadoc: error - (?P<message>.+)'
    category: build
    title: Javadoc failed
    examples:
      match: ["[ERROR] Exit code: 1 - javadoc: error - invalid flag: -Xdoclint:none"]

  - id: spring-boot
    match: '^APPLICATION FAILED TO START$'
    followed_by: '^(?P<message>[A-Z]\S* .*)'
    weight: hint
    category: configuration
    title: The application did not start
    examples:
      match: ["APPLICATION FAILED TO START\n*****\n\nDescription:\n\nFailed to configure a DataSource."]

  - id: totals
    role: wrapper
    match: '^\s*(?:\d+ errors?$|error: warnings found and -Werror specified)'
    examples:
      match: ["2 errors"]

  - id: fact-version
    role: fact
    category: build
    match: '^(?:Resolved Java |Setting Java |openjdk version \")(?P<version>\d[\d.]*)'
    name: Java
    examples:
      match: ["Resolved Java 17.0.4+8 from tool-cache"]
