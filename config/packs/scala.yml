# sbt and scalac, with ScalaTest, MUnit, specs2 and scalafmt.
rules:
  - id: compile-error
    match: '^\[error\] (?P<file>(?:\w:)?[^\s:]+\.(?:scala|java|sbt)):(?P<line>\d+):(?:\d+:)? (?P<message>.+)'
    category: build
    title: Compile error
    examples:
      match: ["[error] /app/src/main/scala/Cart.scala:3:20: not found: value rat"]

  - id: warning-as-error
    match: '^\[warn\] (?P<file>\S+\.scala):(?P<line>\d+):(?:\d+:)? (?P<message>.+)'
    followed_by: '^\[error\] No warnings can be incurred under'
    within: 30
    category: build
    title: A warning counts as an error
    examples:
      match: ["[warn] /app/Cart.scala:3:5: method total is deprecated\n[error] No warnings can be incurred under -Werror."]

  - id: scala3-error
    match: '^(?:\[error\] )?-- (?:\[E\d+\] )?[\w ]*Error: (?P<file>\S+\.scala):(?P<line>\d+):'
    followed_by: '^(?:\[error\])? +\| *(?P<message>[^\s^].*)'
    category: build
    title: Compile error
    examples:
      match: ["[error] -- [E006] Not Found Error: /app/Cart.scala:3:20\n[error] 3 |  rat\n[error]   |  ^^^\n[error]   |  Not found: rat"]

  - id: scalatest-report
    role: test-report
    match: '^(?:\[info\] )?\s*(?:- )?(?P<test>.+?) \*\*\* (?:FAILED|ABORTED) \*\*\*'
    followed_by: '^(?:\[info\])? +(?P<message>\S.*?)(?: \((?P<file>\w+\.scala):(?P<line>\d+)\))?$'
    within: 2
    reproduce: sbt test
    examples:
      match: ["[info] - should know the rate *** FAILED ***\n[info]   19 did not equal 16 (TaxSpec.scala:7)"]

  - id: munit-report
    role: test-report
    match: '^(?:\[error\] )?==> X (?P<test>.+?) +[\d.]+s (?P<message>.+)'
    reproduce: sbt test
    examples:
      match: ["==> X store.TaxSuite.german  0.02s munit.ComparisonFailException: src/test/scala/TaxSuite.scala:7"]

  - id: junit-report
    role: test-report
    match: '^\[error\] Test (?P<test>\S+) failed: (?P<message>.+?)(?:, took [\d.]+ sec)?$'
    examples:
      match: ["[error] Test store.TaxTest.german failed: expected:<16> but was:<19>, took 0.01 sec"]

  - id: specs2-report
    role: test-report
    match: '^\[error\] +[x!] (?P<test>.+)'
    followed_by: '^\[error\] +(?P<message>.+) \((?P<file>\w+\.scala):(?P<line>\d+)\)$'
    within: 2
    examples:
      match: ["[error]   x know the rate\n[error]    19 != 16 (TaxSpec.scala:7)"]

  - id: scalacheck-report
    role: test-report
    match: '^(?:\[info\] )?! (?P<test>.+?): (?P<message>(?:Falsified after|Exception raised on|Gave up after) .*)'
    category: test
    examples:
      match: ["[info] ! Tax.rounds: Falsified after 3 passed tests."]

  - id: listed-suite
    role: symptom
    match: '^\[error\] \t(?P<test>[\w.$]+)$'
    preceded_by: '^\[error\] (?:Failed|Error during) tests:'
    category: test
    examples:
      match: ["[error] Failed tests:\n[error] \tstore.TaxSpec"]

  - id: incompatible
    match: '^\[error\]  \* (?P<message>.+)'
    followed_by: 'filter with: ProblemFilters'
    within: 1
    category: lint
    title: A change breaks binary compatibility
    examples:
      match: ["[error]  * method total()Int in class store.Cart is gone\n[error]    filter with: ProblemFilters.exclude"]

  - id: end-of-tests
    role: boundary
    match: '^(?:\[info\] (?:Run completed in |ScalaTest$|[A-Z]\w*(?:Spec|Suite|Test):$)|\[error\] Failed: Total )'
    examples:
      match: ["[info] Run completed in 1 second, 20 milliseconds."]

  - id: unresolved
    match: '^\[error\] (?:\(.*?\) )?(?P<message>(?:sbt\.|lmcoursier\.|coursier\.)[\w.]*ResolveException: .*)'
    category: dependency
    title: sbt cannot resolve a dependency
    examples:
      match: ["[error] (update) sbt.librarymanagement.ResolveException: Error downloading org.example:ledger_3:2.0"]

  - id: unformatted
    match: '^\[(?:warn|error)\] (?:scalafmt: )?(?P<message>(?P<file>\S+) isn''t formatted properly!|\d+ files must be formatted.*)'
    category: lint
    title: Files are not formatted
    advice: Run `sbt scalafmtAll` and commit the result.
    reproduce: sbt scalafmtCheckAll
    examples:
      match: ["[warn] scalafmt: /app/src/main/scala/Cart.scala isn't formatted properly!"]

  - id: task-failed
    match: '^\[error\] \((?P<task>[\w /:*-]+)\) (?P<message>.+)'
    generic: true
    category: build
    title: The task `{task}` failed
    examples:
      match: ["[error] (core / mimaReportBinaryIssues) Failed binary compatibility check"]

  - id: totals
    role: wrapper
    match: '^\[error\] (?:Total time: |\w+ errors? found|Failed(?: tests)?:|Error during tests:|\(.*\) (?:Compilation failed|sbt\.TestsFailedException|Nonzero exit code))'
    examples:
      match: ["[error] (Compile / compileIncremental) Compilation failed"]

  - id: succeeded
    role: success
    match: '^\[success\] Total time: '
    examples:
      match: ["[success] Total time: 4 s, completed Jan 5, 2026"]
