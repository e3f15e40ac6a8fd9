# Checkstyle, PMD, SpotBugs, ktlint, detekt and Android Lint, under any build tool.
rules:
  - id: checkstyle
    match: '^(?:\S*\[ant:checkstyle\] )?\[ERROR\] (?P<file>(?:\w:)?[^\s:]+\.\w+):(?P<line>\d+)(?::\d+)?: (?P<message>.+ \[[A-Z]\w+\])$'
    category: lint
    title: Checkstyle found a violation
    examples:
      match: ["[ant:checkstyle] [ERROR] /app/src/main/java/store/Cart.java:3:8: Unused import - java.util.List. [UnusedImports]"]

  - id: checkstyle-warning
    match: '^(?:\[ant:checkstyle\] )?\[WARN\] (?P<file>(?:\w:)?[^\s:]+\.\w+):(?P<line>\d+)(?::\d+)?: (?P<message>.+ \[[A-Z]\w+\])$'
    followed_by: 'Checkstyle (?:rule )?violations?'
    within: 50
    category: lint
    title: Checkstyle found a violation
    examples:
      match: ["[WARN] /app/Cart.java:3: Line is longer than 100 characters. [LineLength]\n[ERROR] You have 1 Checkstyle violation."]

  - id: checkstyle-maven
    match: '^\[(?:ERROR|WARNING)\] (?P<file>[^\s:]+):?\[(?P<line>\d+)(?:[,:]\d+)?\] \(\w+\) (?P<message>\w+: .+)'
    category: lint
    title: Checkstyle found a violation
    examples:
      match: ["[ERROR] src/main/java/store/Cart.java:[3,8] (imports) UnusedImports: Unused import - java.util.List."]

  - id: old-checkstyle
    match: '^(?:(?::[\w:-]+)?\[ant:checkstyle\] | *\[checkstyle\] )?(?P<file>/\S+\.java):(?P<line>\d+):(?:\d+:)? (?P<message>[A-Z''].+)'
    followed_by: '^(?:Audit done\.|> Checkstyle rule violations were found)'
    within: 30
    unless: ['\]$']
    category: lint
    title: Checkstyle found a violation
    examples:
      match: ["/app/Cart.java:3:5: Missing a Javadoc comment.\nAudit done."]

  - id: pmd
    match: '^\[\w+\] PMD Failure: (?P<message>.+)'
    category: lint
    title: PMD found a violation
    examples:
      match: ["[WARNING] PMD Failure: store.Cart:3 Rule:UnusedPrivateField Priority:3 Avoid unused private fields."]

  - id: spotbugs
    match: '^\[(?:ERROR|INFO)\] (?P<message>.+) At (?P<file>\w+\.\w+):\[lines? (?P<line>\d+)[\d-]*\].* [A-Z]+_[A-Z_0-9]+$'
    category: lint
    title: SpotBugs found a bug pattern
    examples:
      match: ["[ERROR] Medium: Dead store to spare in store.Cart.total() [store.Cart] At Cart.java:[line 4] DLS_DEAD_LOCAL_STORE"]

  - id: spotbugs-text
    match: '^[HML] [A-Z] (?P<message>\w+: .+?) +(?:\w+ )*[Aa]t (?P<file>\w+\.\w+):\[lines? (?P<line>\d+)'
    followed_by: &gradle-gave-up '^Execution failed for task \S*(?:[Bb]ugs|pmd|checkstyle)'
    within: 100
    category: lint
    title: SpotBugs found a bug pattern
    examples:
      match: ["M D DLS: Dead store to spare  At Cart.java:[line 4]\nExecution failed for task ':spotbugsMain'."]
      no_match: ["M D DLS: Dead store to spare  At Cart.java:[line 4]\nBUILD SUCCESSFUL in 3s"]

  - id: pmd-text
    match: '^(?P<file>\S+\.java):(?P<line>\d+):\t(?P<message>.+)'
    followed_by: *gradle-gave-up
    within: 100
    category: lint
    title: PMD found a violation
    examples:
      match: ["/app/Cart.java:3:\tUnusedPrivateField:\tAvoid unused fields.\nExecution failed for task ':pmdMain'."]

  - id: scalastyle
    match: '^error file=(?P<file>\S+) message=(?P<message>.+?)(?: line=(?P<line>\d+).*)?$'
    category: lint
    title: Scalastyle found a violation
    examples:
      match: ["error file=/app/Cart.scala message=File line length exceeds 100 characters line=3"]

  - id: licence-header
    match: '^\[WARNING\] (?P<message>Missing header in: (?P<file>\S+))$'
    category: lint
    title: A file lacks the licence header
    advice: Run `mvn license:format` and commit the result.
    examples:
      match: ["[WARNING] Missing header in: /app/src/main/java/store/Cart.java"]

  - id: spotless
    match: '(?P<message>The following files had format violations:)$'
    followed_by: '^(?:\[ERROR\])?\s+(?P<file>[\w./\\-]+\.\w+)$'
    within: 1
    category: lint
    title: Files are not formatted
    advice: Run `./gradlew spotlessApply` or `mvn spotless:apply`, and commit the result.
    examples:
      match: ["> The following files had format violations:\n      src/main/java/store/Cart.java"]

  # The violations themselves may only be in a report file.
  - id: totals
    role: symptom
    match: '^(?:\[ERROR\] Failed to execute goal .*?: |\s*> )(?P<message>(?:You have \d+ .*violation|Failed during checkstyle execution: There|failed with \d+ bugs|PMD \S+ has found|(?:Checkstyle|\d+ PMD) rule violations were found|Verification failed: SpotBugs|Some files do not have the expected license|Lint found errors|Analysis failed with \d+|KtLint found code style).*?)(?: -> \[Help \d+\])?$'
    category: lint
    title: A code check failed
    examples:
      match: ["   > Checkstyle rule violations were found. See the report at: file:///app/main.html"]

  - id: kotlin-style
    match: '^\s*(?P<file>(?:\w:)?[^\s:]+\.kts?):(?P<line>\d+):\d+:? (?P<message>.+ (?:\((?:standard:[\w-]+|[a-z-]+|cannot be auto-corrected)\)|\[[A-Z]\w+\]))$'
    category: lint
    title: A Kotlin style check failed
    examples:
      match: ["/app/Cart.kt:3:1: Unused import (standard:no-unused-imports)", "/app/Cart.kt:9:20: This is a magic number. [MagicNumber]"]

  - id: android-lint
    match: '^(?P<file>[^\s:]+):(?P<line>\d+): Error: (?P<message>.+ \[\w+(?: from \S+)?\])$'
    category: lint
    title: Android Lint found an error
    examples:
      match: ["/app/src/main/java/store/Cart.java:9: Error: Call requires API level 26 [NewApi]"]
