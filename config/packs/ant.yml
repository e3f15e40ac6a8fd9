# Ant. The engine takes the task's name, such as [junit], off each line.
rules:
  - id: report
    role: test-report
    match: '^Testcase: (?P<test>[^\s(]+)(?: took [\d.,]+ sec$|\([\w.$]+\):\s+(?:FAILED|Caused an ERROR))'
    followed_by: '^\s*(?:FAILED|Caused an ERROR)$'
    within: 1
    examples:
      match: ["Testcase: testGerman took 0.004 sec\n\tFAILED"]
      no_match: ["Testcase: testDutch took 0.004 sec"]

  - id: brief-report
    role: test-report
    match: '^Testcase: (?P<method>[^\s(]+)\((?P<class>[\w.$]+)\):\s+(?:FAILED|Caused an ERROR)'
    name: "{class}.{method}"
    examples:
      match: ["Testcase: testGerman(store.TaxTest):\tFAILED"]

  # Without a formatter on the console, only the class is named.
  - id: class-failed
    role: test-fail
    match: '^(?:Test|TEST) (?P<test>[\w.$]+) FAILED'
    preceded_by: '^Tests run: \d'
    within: 1
    examples:
      match: ["Tests run: 2, Failures: 1, Errors: 0, Time elapsed: 0.1 sec\nTest store.TaxTest FAILED"]

  - id: next
    role: boundary
    match: '^(?:Testsuite: \S+|Test \S+ FAILED|BUILD FAILED)$'
    examples:
      match: ["Testsuite: store.TaxTest"]

  - id: failed
    match: '^BUILD FAILED$'
    followed_by: '^(?:(?P<file>\S+\.xml):(?P<line>\d+): )?(?P<message>\S.*)'
    within: 1
    generic: true
    category: build
    title: The Ant build failed
    examples:
      match: ["BUILD FAILED\n/app/build.xml:12: /app/lib does not exist."]

  - id: task-failed
    role: wrapper
    match: '^\S+\.xml:\d+: (?:Compile failed|The following error occurred|.*(?i:tests?\b.*fail)|\w+ returned: \d)'
    examples:
      match:
        - "/app/build.xml:20: Compile failed; see the compiler error output for details."
        - "/app/build.xml:40: if=test.failed"
