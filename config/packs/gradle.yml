# Gradle, with its test logging and the Android plugin.
rules:
  - id: report
    role: test-report
    match: '^(?P<test>(?:[\w.$]+\.)?(?P<class>[A-Z][\w$]*) > (?P<method>[\w$]+)(?:[(\[].*)?|[^\s>].* > .+|(?:\w+\.)+[A-Z]\w*\.\w.*) FAILED(?: \([\d.]+m?s\))?$'
    followed_by: '^(?: {4}|\t)\s*(?P<message>\S.*)'
    within: 2
    reproduce: ./gradlew test --tests {class}.{method}
    examples:
      match:
        - "TaxTest > german() FAILED\n    org.opentest4j.AssertionFailedError at TaxTest.java:7"
        - "store.TaxTest.german[js, node] FAILED\n    AssertionError: Expected <16>, actual <19>."
        - "CartTest > mails() FAILED\n    Wanted but not invoked:"

  - id: failed
    role: test-fail
    match: '^(?P<test>[^\s>].* > .+) FAILED(?: \([\d.]+m?s\))?$'
    examples:
      match: ["TaxTest > german() FAILED"]
      no_match: ["> Task :test FAILED"]

  - id: test-logger-report
    role: test-report
    match: '^ +(?:Test (?P<test>.+) FAILED|✘ (?P<test>.+?))(?: \([\d.]+m?s\))?$'
    followed_by: '^\s+(?P<message>(?:[a-z]\w*\.)+[A-Z].*)'
    within: 2
    examples:
      match: ["  Test german() FAILED\n\n  java.lang.AssertionError: 19"]

  - id: passed
    role: test-pass
    match: '^(?:(?P<test>[^\s>].* > .+)| +Test (?P<test>\S+\(\))) PASSED(?: \([\d.]+m?s\))?$'
    examples:
      match: ["TaxTest > logsOutage() PASSED"]

  # A failed test has a report that says more, and Gradle is mostly silent about one that passed.
  - id: output
    role: noise
    match: '^[^\s>].* STANDARD_(?:OUT|ERROR)$'
    until: '^\S'
    examples:
      match: ["TaxTest > logsOutage() STANDARD_ERROR"]

  - id: short-exception
    match: '^ +(?P<message>(?:[a-z]\w*\.)+[A-Z][\w$]*) at (?P<file>[\w$]+\.\w+):(?P<line>\d+)$'
    generic: true
    advice: Gradle hides the message. Set `testLogging.exceptionFormat` to `full` to see it.
    examples:
      match: ["    org.opentest4j.AssertionFailedError at TaxTest.java:7"]

  - id: caused-by
    match: '^ +Caused by:$'
    followed_by: '^ +(?P<message>(?:[a-z]\w*\.)+[A-Z].*)'
    within: 1
    inner: true
    generic: true
    title: Unhandled exception
    examples:
      match: ["        Caused by:\n        java.lang.NumberFormatException: n/a"]

  - id: next-task
    role: boundary
    match: '^(?:> Task :|\d+ tests? completed, |\* What went wrong:|[^\s>].* (?:STANDARD_(?:OUT|ERROR)|STARTED)$)'
    examples:
      match: ["> Task :test", "4 tests completed, 3 failed"]

  - id: task-failed
    match: '^Execution failed for task ''(?P<task>[^'']+)'''
    followed_by: &reason '^\s*> (?P<message>(?:[^T]|T[^a]|Ta[^s]).*)' # Not "> Task", which stdout may put between.
    unless: ['(?i)task ''[^'']*(?:checkstyle|pmd|spotbugs|spotless|lint|detekt|format|license|codenarc|apiCheck)[^'':]*''']
    until: &advice '^(?:\* Try:|\* Exception is:|BUILD FAILED|=====)'
    generic: true
    category: build
    title: The task `{task}` failed
    reproduce: ./gradlew {task}
    examples:
      match: ["Execution failed for task ':jar'.\n> Entry LICENSE is a duplicate"]

  - id: check-failed
    match: '^Execution failed for task ''(?P<task>[^'']*(?i:checkstyle|pmd|spotbugs|spotless|lint|detekt|format|license|codenarc|apiCheck)[^'':]*)'''
    followed_by: *reason
    until: *advice
    generic: true
    category: lint
    title: The check `{task}` failed
    reproduce: ./gradlew {task}
    examples:
      match: ["Execution failed for task ':spotlessJavaCheck'.\n> The following files had format violations:"]

  - id: worker-failed
    match: '^\s*> A failure occurred while executing '
    followed_by: *reason
    within: 1
    until: *advice
    generic: true
    category: build
    title: A Gradle task failed
    examples:
      match: ["> A failure occurred while executing store.MergeWork\n   > 2 files found with path 'LICENSE'"]

  - id: test-process-died
    match: '^(?:> |\S+ExecException: )(?P<message>Process ''Gradle Test Executor \d+'' finished with non-zero.*)'
    category: crash
    title: The JVM that ran the tests ended early
    advice: Look for a call to `System.exit`, a native crash or too little memory in the last test that ran.
    examples:
      match: ["> Process 'Gradle Test Executor 3' finished with non-zero exit value 137"]

  - id: coverage
    match: '^(?:> |\[ant:jacocoReport\] )(?P<message>Rule violated for \w+ .*)'
    category: test
    title: Coverage is too low
    examples:
      match: ["> Rule violated for bundle store: lines covered ratio is 0.7, but expected minimum is 0.8"]

  - id: script-threw
    match: '^Execution failed for task ''(?P<task>[^'']+)'''
    followed_by: *reason
    preceded_by: &where '^(?:(?:Build|Settings) file|Script) ''(?P<file>[^'']+)'' line: (?P<line>\d+)'
    until: *advice
    generic: true
    category: build
    title: The task `{task}` failed
    reproduce: ./gradlew {task}
    examples:
      match: ["Build file '/app/build.gradle' line: 5\n\n* What went wrong:\nExecution failed for task ':gate'.\n> No tag"]

  - id: script-failed
    match: '^(?:A problem (?:occurred|was found)|Could not (?:determine the dependencies|compile \w+ file|open \w+ .*cache|create task)|An exception occurred applying plugin)'
    followed_by: *reason
    preceded_by: *where
    until: *advice
    generic: true
    category: configuration
    title: A build script failed
    examples:
      match: ["Build file '/app/build.gradle' line: 5\n\n* What went wrong:\nA problem occurred evaluating root project 'store'.\n> No method jav()"]

  - id: configuration-failed
    match: '^(?:A problem occurred (?:evaluating|configuring) |Could not (?:determine the dependencies of|create service) |An exception occurred applying plugin)'
    followed_by: *reason
    until: *advice
    generic: true
    category: configuration
    title: Gradle cannot configure the build
    examples:
      match: ["A problem occurred configuring project ':app'.\n> SDK location not found."]

  - id: went-wrong
    match: '^\* What went wrong:$'
    followed_by: '^(?P<message>[A-Z].*)'
    within: 1
    until: *advice
    generic: true
    category: configuration
    title: Gradle cannot run the build
    examples:
      match: ["* What went wrong:\nTask 'tset' not found in root project 'store'."]

  - id: reason-follows
    role: wrapper
    match: '^(?:Execution failed for task |A problem occurred (?:evaluating|configuring) |Could not (?:determine the dependencies of|create service) |An exception occurred applying plugin)'
    followed_by: '^\s*> '
    examples:
      match: ["Execution failed for task ':jar'.\n> Entry LICENSE is a duplicate"]

  - id: unresolved
    match: '^\s*(?:> )?(?P<message>Could not find [\w.-]+:[\w.-]+:\S*|Plugin \[id: .*\] was not found.*)$'
    category: dependency
    title: Gradle cannot find a dependency
    examples:
      match: ["   > Could not find org.example:ledger:2.0."]

  - id: conflict
    match: '^\s*> (?P<message>Could not resolve [\w.-]+:[\w.-]+.*)'
    generic: true
    category: dependency
    title: Gradle cannot resolve a dependency
    examples:
      match: ["   > Could not resolve org.example:ledger:2.0."]

  - id: unreachable
    match: '^\s+> (?P<message>Could not (?:GET|HEAD) .*)'
    unless: ['Received status code 40\d']
    category: infrastructure
    title: Gradle cannot download a dependency
    advice: Re-run the job. If it fails again, check the repository's address and credentials.
    examples:
      match: ["            > Could not GET 'https://example.org/ledger-2.0.pom'."]

  - id: repository-refused
    match: '^\s+> (?P<message>Could not (?:GET|HEAD) .*Received status code 40\d.*)'
    category: dependency
    title: A Gradle repository refused the request
    advice: Check the repository's address and credentials. Pull requests from forks get no secrets.
    examples:
      match: ["   > Could not GET 'https://example.org/ledger-2.0.pom'. Received status code 401 from server: Unauthorized"]

  - id: daemon-died
    match: '^Gradle build daemon (?:disappeared unexpectedly|has been stopped)'
    category: crash
    title: The Gradle daemon died
    advice: It was probably killed for its memory. Lower `org.gradle.jvmargs` or the number of workers.
    examples:
      match: ["Gradle build daemon disappeared unexpectedly (it may have been killed or may have crashed)"]

  - id: out-of-memory
    match: '^\s*(?:> )?(?P<message>Java heap space|GC overhead limit exceeded|Metaspace)$'
    category: resource
    title: Gradle ran out of memory
    advice: Raise the limits in `org.gradle.jvmargs`.
    examples:
      match: ["> Java heap space"]

  - id: android-resource
    match: '^\s*(?:ERROR: ?)?(?P<file>\S+\.xml):(?P<line>\d+)[\d:-]* (?P<message>AAPT: error: .*)'
    category: build
    title: An Android resource is wrong
    examples:
      match: ["ERROR: /app/src/main/res/layout/cart.xml:9: AAPT: error: resource string/total not found."]

  - id: reported-above
    role: wrapper
    match: '^(?:\s*> (?:There were failing tests|Could not resolve all |Compilation (?:failed|error)|Javadoc generation failed|Process ''command .* finished with non-zero|A failure occurred while executing |Android resource \w+ failed|Task \S+ FAILED$)|FAILURE: Build (?:failed|completed with)|BUILD FAILED in |\d+ tests? completed, \d+ failed|Gradle build failed: |(?::\S+)? FAILED$|\* What went wrong:$)'
    examples:
      match: ["> There were failing tests. See the report at: file:///app/index.html", "BUILD FAILED in 35s"]

  - id: advice
    role: noise
    match: '^\* (?:Try|Exception is):$'
    until: '^(?:BUILD FAILED|=====|\* Get more help|\d+: Task failed)'
    examples:
      match: ["* Try:"]

  - id: epilogue
    role: noise
    match: '^(?:\d+ actionable tasks?: |Deprecated Gradle features|You can use ''--warning-mode|\* Get more help|\[Incubating\] Problems report|Publishing [Bb]uild [Ss]can|> Task \S+(?: [A-Z-]+)?$)'
    unless: ['FAILED$']
    examples:
      match: ["3 actionable tasks: 3 executed", "> Task :classes UP-TO-DATE"]

  - id: succeeded
    role: success
    match: '^BUILD SUCCESSFUL'
    examples:
      match: ["BUILD SUCCESSFUL in 12s"]
