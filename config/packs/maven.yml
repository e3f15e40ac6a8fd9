# Maven, with Surefire and Failsafe.
rules:
  - id: classless-report
    role: test-report
    match: '^\[ERROR\] (?P<test>(?P<method>[\w$]+)(?:\{.*\}|\([\w, \[\]]*\))?(?:\[.*\])?) +Time elapsed: .* <<< '
    preceded_by: '<<< FAILURE! -+ in (?P<class>[\w.$]+)$'
    followed_by: &first-line '^(?P<message>\S.*)'
    within: 200
    name: "{class}.{test}"
    reproduce: &one-test mvn test -Dtest={class}#{method}
    examples:
      match: ["[ERROR] Tests run: 1 <<< FAILURE! - in store.TaxTest\n[ERROR] german  Time elapsed: 0.01 s  <<< ERROR!\njava.lang.Error"]

  - id: class-report
    role: test-report
    match: &whole-class '^(?:\[ERROR\] )?(?P<test>(?:[a-z]\w*\.)+[A-Z][\w$]*)(?: --)? +Time elapsed: .* <<< '
    followed_by: *first-line
    within: 2
    reproduce: mvn test -Dtest={test}
    examples:
      match: ["[ERROR] store.TaxTest -- Time elapsed: 0.01 s <<< ERROR!\njava.lang.IllegalStateException"]

  - id: report
    role: test-report
    match: '^(?:\[ERROR\] )?(?P<test>(?:(?P<class>[\w.$]+)\.)?(?P<method>\[?[^\s.(\[{]+).*?)(?:(?: --)? +Time elapsed: [\d.,]+ s(?:ec)?)? +<<< (?:FAILURE|ERROR)!$'
    unless: ['Tests run: ', *whole-class, '\((?:[a-z]\w*\.)+[A-Z][\w$]*\) +Time elapsed']
    followed_by: *first-line
    within: 2
    reproduce: *one-test
    examples:
      match:
        - "[ERROR] store.TaxTest.german -- Time elapsed: 0.01 s <<< FAILURE!\njava.lang.AssertionError"
        - "[ERROR] [1] DE, 16  Time elapsed: 0.01 s  <<< FAILURE!\njava.lang.AssertionError"
      no_match: ["[ERROR] Tests run: 4, Failures: 1, Time elapsed: 0.1 s <<< FAILURE!\ngerman"]

  - id: junit4-report
    role: test-report
    match: '^(?:\[ERROR\] )?(?P<method>[^\s(\[]+)(?: on .*|(?P<parameters>.*))\((?P<class>(?:[a-z]\w*\.)+[A-Z][\w$]*)\) +Time elapsed: [\d.,]+ s(?:ec)? +<<< (?:FAILURE|ERROR)!$'
    followed_by: *first-line
    within: 2
    name: "{class}.{method}{parameters}"
    reproduce: *one-test
    examples:
      match: ["german(store.TaxTest)  Time elapsed: 0.01 sec  <<< FAILURE!\njava.lang.AssertionError"]

  - id: flake
    role: test-pass
    match: '^\[WARNING\] (?P<test>[\w$]+\.[\w.$]+(?:[(\[].*?)??)(?:\((?:[a-z]\w*\.)+[A-Z][\w$]*\))?$'
    followed_by: '^\[\w+\] +(?P<retries>Run) 1: '
    within: 1
    examples:
      match: ["[WARNING] store.TaxTest.shaky\n[ERROR]   Run 1: TaxTest.shaky:10 lock is held"]

  - id: old-flake
    role: test-pass
    match: '^(?P<test>[\w.$]+(?:\[.*\])?)\([\w.$]+\)$'
    preceded_by: '^Flaked tests:'
    followed_by: '^  (?P<retries>Run) 1: '
    within: 30
    examples:
      match: ["Flaked tests:\nstore.TaxTest.shaky(store.TaxTest)\n  Run 1: TaxTest.shaky:10 lock is held"]

  # The reports say more. This serves when only the log's tail is there.
  - id: listed-test
    match: '^(?:\[ERROR\] )?  (?P<class>[A-Z][\w$]*)(?:>[\w$]+)?\.(?P<method>[\w$]+)(?::\d+\S*)? (?:» )?(?P<message>.+)'
    preceded_by: '^(?:\[ERROR\] (?:Failures|Errors)|Failed tests|Tests in error):'
    within: 100
    name: "{class}.{method}"
    category: test
    examples:
      match: ["[ERROR] Failures:\n[ERROR]   TaxTest.german:8 expected: <16> but was: <19>"]

  - id: old-listed-test
    match: '^(?:Failed tests: )?  (?P<method>[\w$]+(?:\[.*?\])?)\((?P<class>(?:\w+\.)+[A-Z][\w$]*)\)(?:: (?P<message>.+))?$'
    followed_by: '^Tests run: \d+, '
    within: 100
    name: "{class}.{method}"
    category: test
    examples:
      match: ["Failed tests:   german(store.TaxTest): expected:<16> but was:<19>\n\nTests run: 4, Failures: 1"]

  # Surefire names no test that passed, so a class stands for its tests. The `.*` keeps its pass in one module from
  # clearing the failed set-up of a namesake in another.
  - id: class-started
    role: test-start
    match: '^(?:\[INFO\] )?Running (?P<class>(?:\w+\.)+[A-Z][\w$]*|TestSuite)$'
    name: &all-tests "{class}.*"
    examples:
      match: ["[INFO] Running store.TaxTest"]

  - id: class-passed
    role: test-pass
    match: &class-passed '^(?:\[\w+\] )?Tests run: [1-9]\d*, Failures: 0, Errors: 0, .* -+ in (?P<class>.+)'
    name: *all-tests
    examples:
      match: ["[INFO] Tests run: 3, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 0.1 s -- in store.TaxTest"]

  - id: running-class-passed
    role: test-pass
    match: &running-class-passed '^Tests run: [1-9]\d*, Failures: 0, Errors: 0, .*Time elapsed: \S+ sec$'
    examples:
      match: ["Tests run: 3, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 0.1 sec"]

  - id: class-ended
    role: boundary
    match: '^(?:\[\w+\] )?(?:Tests run: \d+, |Results ?:$|BUILD FAILURE$)'
    unless: [*class-passed, *running-class-passed]
    examples:
      match: ["[ERROR] Tests run: 3, Failures: 1, Errors: 0, Skipped: 0", "Results :"]

  # Maven starts a goal only when the module's last one went well.
  - id: goal-passed
    role: success
    match: '^\[INFO\] (?:--- \S+:\S+ .*@ \S+ ---|BUILD SUCCESS)$'
    examples:
      match: ["[INFO] --- compiler:3.13.0:compile (default-compile) @ store ---", "[INFO] BUILD SUCCESS"]

  - id: fork-died
    match: '^\[ERROR\] .*(?P<message>The forked VM terminated without properly saying goodbye.*)'
    until: '^\[ERROR\] -> \[Help'
    category: crash
    title: The JVM that ran the tests ended early
    advice: Look for a call to `System.exit`, a native crash or too little memory in the last test that ran.
    examples:
      match: ["[ERROR] The forked VM terminated without properly saying goodbye. VM crash or System.exit called?"]

  - id: fork-failed
    match: '^\[ERROR\] (?:Failed to execute goal .*: )?There was an error in the forked process$'
    followed_by: '^\[ERROR\] (?P<message>\S.*)'
    within: 1
    until: '^\[ERROR\] -> \[Help'
    generic: true
    category: crash
    title: The JVM that ran the tests failed
    examples:
      match: ["[ERROR] There was an error in the forked process\n[ERROR] Unable to load the test engine"]

  - id: out-of-memory
    match: '^\[ERROR\] (?P<message>(?:Java heap space|GC overhead limit exceeded|Metaspace|PermGen space)\b.*)'
    category: resource
    title: The JVM ran out of memory
    advice: Raise `-Xmx`, in Surefire's `argLine` for tests and in `MAVEN_OPTS` for Maven itself.
    examples:
      match: ["[ERROR] Java heap space -> [Help 1]"]

  - id: fork-timed-out
    match: '^\[ERROR\] Failed to execute goal .*: (?P<message>There was a timeout.*?)(?: -> \[Help \d\])?$'
    category: timeout
    title: The tests timed out
    examples:
      match: ["[ERROR] Failed to execute goal a:b:1:test on project store: There was a timeout in the fork -> [Help 1]"]

  - id: compile-error
    match: '^\[ERROR\] (?:\[Error\] )?(?P<file>(?:/?\w:)?[^\s:]+\.(?:java|groovy|scala)):(?:\[(?P<line>\d+)(?:,\d+)?\]|(?P<line>\d+):) (?:error: )?(?P<message>.+)'
    unless: ['\[[A-Z]\w+\]$', ':\[[\d,]+\] \(\w+\) \w+: ', '\.java:\d+: error: ', ':\d+: warning: ']
    category: build
    title: Compile error
    examples:
      match:
        - "[ERROR] /app/src/main/java/store/Cart.java:[3,29] cannot find symbol"
        - "[ERROR] [Error] /app/src/main/scala/Cart.scala:3: not found: value ledger"

  - id: eclipse-compile-error
    match: '^\[ERROR\] (?P<file>\S+\.java):\[(?P<line>\d+)(?:,\d+)?\]$'
    followed_by: '^(?:\[ERROR\] )?(?P<message>[A-Z].*[^;{])$'
    within: 4
    category: build
    title: Compile error
    examples:
      match: ["[ERROR] /app/Cart.java:[3]\n[ERROR] \tLedger ledger;\n[ERROR] \t^^^^^^\n[ERROR] Ledger cannot be resolved to a type"]

  - id: unplaced-compile-error
    match: '^\[ERROR\] COMPILATION ERROR :$'
    followed_by: '^\[ERROR\] (?P<message>\S.*)'
    within: 2
    generic: true
    category: build
    title: Compile error
    examples:
      match: ["[ERROR] COMPILATION ERROR :\n[INFO] -----\n[ERROR] No compiler is provided in this environment."]

  - id: warning-as-error
    match: '^\[WARNING\] (?P<file>\S+\.java):\[(?P<line>\d+),\d+\] (?P<message>.+)'
    followed_by: 'warnings found and -Werror specified'
    within: 30
    category: build
    title: A warning counts as an error
    examples:
      match: ["[WARNING] /app/Cart.java:[3,5] found raw type\n[ERROR] /app/Cart.java: warnings found and -Werror specified"]

  - id: goal-failed
    match: '^\[ERROR\] Failed to execute goal (?:[^\s:]+:(?P<plugin>[^\s:]+):\S+ (?:\(.*?\) )?)?on project \S+ (?P<message>.+?)(?: -> \[Help \d+\])?$'
    until: &help '^\[ERROR\] (?:-> \[Help|To see the full|Re-run Maven)'
    generic: true
    category: build
    title: "`{plugin}` failed"
    examples:
      match: ["[ERROR] Failed to execute goal a:maven-jar-plugin:3.4.1:jar (default-jar) on project store: No manifest -> [Help 1]"]

  - id: reason-below
    match: '^\[ERROR\] Failed to execute goal [^\s:]+:(?P<plugin>[^\s:]+):.* on project \S+$'
    followed_by: '^(?:\[ERROR\])? *(?P<message>[^\s\[].*)'
    within: 3
    generic: true
    category: build
    title: "`{plugin}` failed"
    examples:
      match: ["[ERROR] Failed to execute goal a:exec-maven-plugin:3.1.0:java (run) on project store:\n[ERROR] No main class"]

  - id: check-failed
    match: '^\[ERROR\] Failed to execute goal \S*(?:checkstyle|pmd|spotbugs|findbugs|spotless|format|fmt|license|rat-|sortpom|impsort|ktlint|detekt|forbiddenapis|revapi|japicmp)\S* .*?on project \S+ (?P<message>.+?)(?: -> \[Help \d+\])?$'
    until: *help
    generic: true
    category: lint
    title: A code check failed
    examples:
      match: ["[ERROR] Failed to execute goal a:maven-pmd-plugin:3.21.0:check (default) on project store: You have 1 PMD violation."]

  - id: enforcer
    match: '^\[(?:ERROR|WARNING)\] (?P<message>Rule \d+: \S+ failed with message:)'
    category: configuration
    title: An Enforcer rule failed
    examples:
      match: ["[ERROR] Rule 0: org.apache.maven.enforcer.rules.version.RequireJavaVersion failed with message:"]

  - id: coverage
    match: '^\[WARNING\] (?P<message>Rule violated for \w+ .*)'
    followed_by: 'Coverage checks have not been met'
    within: 50
    category: test
    title: Coverage is too low
    examples:
      match: ["[WARNING] Rule violated for bundle store: lines covered ratio is 0.7\n[ERROR] Coverage checks have not been met."]

  - id: unresolved
    match: '^\[(?:ERROR|FATAL)\] .*?(?P<message>(?:Could not resolve dependencies|Non-resolvable \w+ POM|Plugin \S+ or one of its dependencies could not be resolved|No plugin found for prefix).*?)(?: -> \[Help \d+\])?$'
    unless: ['Could not transfer (?:artifact|metadata) .*(?:[Cc]onnect|timed out|Unknown host|status(?: code)?: (?:5\d\d|429)|Return code is: 5)']
    category: dependency
    title: Maven cannot resolve a dependency
    examples:
      match: ["[ERROR] Failed to execute goal on project store: Could not resolve dependencies for project a:store:jar:1.0"]

  - id: unreachable
    match: '^\[(?:ERROR|FATAL)\] .*?(?P<message>Could not transfer (?:artifact|metadata) .*(?:[Cc]onnect|timed out|Unknown host|status(?: code)?: (?:5\d\d|429)|Return code is: 5).*?)(?: -> \[Help \d+\])?$'
    category: infrastructure
    title: Maven cannot reach a repository
    advice: Re-run the job. If it fails again, check the repository's address.
    examples:
      match: ["[ERROR] Could not transfer artifact a:ledger:pom:2.0 from/to central (https://example.org): Connection reset"]

  - id: unauthorised
    match: '^\[ERROR\] Failed to execute goal .*?(?P<message>Failed to deploy artifacts: .*\b40[13]\b.*?)(?: -> \[Help \d+\])?$'
    category: configuration
    title: The repository refused the upload
    advice: Check the credentials in `settings.xml`. Jobs for pull requests from forks get no secrets.
    examples:
      match: ["[ERROR] Failed to execute goal a:b:1:deploy on project store: Failed to deploy artifacts: status: 401 Unauthorized"]

  - id: bad-pom
    match: '^\[(?:ERROR|FATAL)\] +(?P<message>(?:''[\w.]+.*'' .*|Non-parseable POM .*|Malformed POM .*) @ .*line \d+, column \d+|Unknown lifecycle phase .*|The goal you specified requires a project.*|Child module .* does not exist.*|Could not find (?:goal|the selected project).*)'
    category: configuration
    title: Maven cannot read the project
    examples:
      match: ["[ERROR] 'dependencies.dependency.version' for a:ledger:jar is missing. @ line 4, column 170"]

  # The same fault is listed again, under the file that has it.
  - id: bad-pom-place
    match: '^\[(?:ERROR|FATAL)\] +(?P<message>.* @ line (?P<line>\d+), column \d+)$'
    followed_by: '^\[ERROR\] +The project .*\((?P<file>\S+\.xml)\) has \d+ error'
    within: 6
    generic: true
    examples:
      match: ["[ERROR] 'version' is missing. @ line 3, column 27\n[ERROR]   The project a:b:1 (/app/pom.xml) has 1 error"]

  - id: reported-above
    role: wrapper
    match: '^\[ERROR\] Failed to execute goal .*: (?:There (?:(?:are|were) test failures|was an error in the forked)|Compilation failure|Command execution failed|Failed to run task|Some Enforcer rules|Coverage checks have|An Ant BuildException has occured: \w+ returned|\d+ builds? failed|Exit code: \d+ ->|.*Process exited with an error|(?:Error while generating Javadoc|An error has occurred in Java[dD]oc.*):$)'
    examples:
      match: ["[ERROR] Failed to execute goal a:b:1:test (default-test) on project store: There are test failures."]

  - id: totals
    role: wrapper
    match: '^(?:\[(?:ERROR|INFO)\] (?:BUILD FAILURE|COMPILATION ERROR|\d+ errors?$|(?:Failures|Errors):$|.* (?:FAILURE \[.*\]|SKIPPED)$|The build could not read)|(?:\[ERROR\] )?Tests run: \d+, Failures: )'
    unless: ['Failures: 0, Errors: 0']
    examples:
      match: ["[INFO] BUILD FAILURE", "[ERROR] Tests run: 4, Failures: 1, Errors: 2, Skipped: 0"]

  - id: own-trace
    role: noise
    match: '^org\.apache\.maven\.lifecycle\.LifecycleExecutionException: '
    until: '^\[(?:ERROR|INFO)\]'
    examples:
      match: ["org.apache.maven.lifecycle.LifecycleExecutionException: Failed to execute goal"]

  - id: epilogue
    role: noise
    match: '^\[(?:ERROR\](?:$| (?:-> )?\[Help \d| To see the full stack| Re-run Maven| For more information about| After correcting| +mvn .*-rf | (?:Please refer to|See) .*(?:test results|dump files)| urls\[\d| around Ant part)|INFO\] (?:Total time|Finished at|Final Memory|Reactor Summary|.* SUCCESS \[))'
    examples:
      match: ["[ERROR] Re-run Maven using the -X switch to enable full debug logging.", "[INFO] Total time:  1.794 s"]
