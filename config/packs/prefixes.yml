# What CI systems and launchers put before a program's own lines. The first rule that fits is taken.
# For speed these run on many lines at once, in Python's `re`: write what both it and RE2 read alike, keep `\n` out of
# every class, and put no group inside the capture of a hint. A rule with no capture that is not a hint must start
# with a digit or `[`.
rules:
  # Times
  - id: gitlab
    role: prefix
    match: '^\d{4}-\d\d-\d\dT[\d:.]{8,20}Z [0-9a-f]{2}[OE](?:[ +]|$)'
    weight: hint
    examples:
      match: ["2026-03-04T10:00:05.123456Z 01O $ make", "2026-03-04T10:00:05.123456Z 00E+done"]
      no_match: ["2026-03-04T10:00:05.123456Z 01Other"]

  - id: iso-time
    role: prefix
    match: '^\d{4}-\d\d-\d\dT[\d:.,]{8,20}(?:Z|[+-]\d\d:?\d\d) ?'
    examples:
      match: ["2026-03-04T10:00:05.1234567Z make", "2026-03-04T10:00:05+01:00 make", "2026-03-04T10:00:05,120-0800 make"]

  - id: time-and-offset
    role: prefix
    match: '^\[?\d{4}-\d\d-\d\d [\d:.,]{8,20} ?(?:Z|UTC|[+-]\d\d:?\d\d)\]?:?(?: |$)'
    weight: hint
    examples:
      match: ["2026-03-04 10:00:05 +0100 make", "[2026-03-04 10:00:05.120+01:00] make"]

  - id: jenkins-iso-time
    role: prefix
    match: '^\[\d{4}-\d\d-\d\dT[\d:.,]{8,20}(?:Z|[+-]\d\d:?\d\d)\] ?'
    examples:
      match: ["[2026-03-04T10:00:05.120Z] + make", "[2026-03-04T10:00:05+01:00] + make"]

  - id: teamcity
    role: prefix
    match: '^\[\d\d:\d\d:\d\d\](?:[ iWEF]:(?:[\t ]+\[Step \d+/\d+\]|\t+ \[[^\]\n]+\]|\t*)|[\t ]*\[Step \d+/\d+\]) ?'
    weight: hint
    examples:
      match: ["[10:00:05]W:\t [Step 1/2] make", "[10:00:05] : Step 1/2: Test", "[10:00:05][Step 1/2] make"]
      no_match: ["[10:00:05] Starting 'build'..."]

  # gulp and AppVeyor
  - id: bracketed-clock
    role: prefix
    match: '^\[\d\d:\d\d:\d\d(?:\.\d+)?\] '
    examples:
      match: ["[10:00:05] Starting 'build'..."]

  - id: jenkins-clock
    role: prefix
    match: '^\d\d:\d\d:\d\d  '
    followed_by: '[^ ]|$'
    examples:
      match: ["10:00:05  + make"]

  - id: jenkins-clock-and-command
    role: prefix
    match: '^\d\d:\d\d:\d\d '
    followed_by: '\[|\+ '
    examples:
      match: ["10:00:05 [Pipeline] sh"]
      no_match: ["10:00:05 up 3 days"]

  - id: maven-time
    role: prefix
    match: '^(?:\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d[.,:]\d{3}|\d\d:\d\d:\d\d[.,:]\d{3}|\d{3,8}) '
    followed_by: '\[(?:INFO|WARNING|ERROR)\]'
    examples:
      match: ["10:00:05,120 [INFO] BUILD FAILURE", "5120 [ERROR] Tests run: 1"]

  - id: maven-thread
    role: prefix
    match: '^\[(?:main|builder-\d+|BuilderThread \d+)\] '
    followed_by: '\[(?:INFO|WARNING|ERROR)\]'
    examples:
      match: ["[main] [INFO] BUILD FAILURE"]

  # A job's page, copied with "Show timestamps" on.
  - id: github-page
    role: prefix
    match: '^[A-Z][a-z]{2}, \d\d? [A-Z][a-z]{2} \d{4} \d\d:\d\d:\d\d GMT[ \t]?'
    weight: hint
    examples:
      match: ["Wed, 04 Mar 2026 10:00:05 GMT Run make"]

  # What is left of Buildkite's time once a viewer has dropped, or spelt out, the control characters around it.
  - id: buildkite
    role: prefix
    match: '^(?:\^\[|␛)?_bk;t=\d{13}(?:\x07|\^G|␇)?'
    weight: hint
    examples:
      match: ["_bk;t=1772618405000$ make", "^[_bk;t=1772618405000^G$ make"]

  # `ts`, and `journalctl`, which adds the host and the program.
  - id: syslog
    role: prefix
    match: '^[A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d(?: [\w.-]+ [\w.-]+\[\d+\]:)?(?: |$)'
    weight: hint
    examples:
      match: ["Mar 04 10:00:05 make", "Mar 04 10:00:05 ci-1 bash[4242]: make"]

  # `gh run view --log` starts each line with its job and step.
  - id: gh
    role: prefix
    match: '^[^\t\n]+\t[^\t\n]+\t'
    followed_by: '\d{4}-\d\d-\d\dT[\d:.]{8,20}Z'
    weight: hint
    examples:
      match: ["test (3.12)\tRun tests\t2026-03-04T10:00:05.1234567Z make"]
      no_match: ["ok\texample.org/shop\t0.01s"]

  - id: gh-with-spaces
    role: prefix
    match: '^[^\t\n ][^\t\n]+? '
    followed_by: '\d{4}-\d\d-\d\dT[\d:]{8}\.\d{7}Z'
    weight: hint
    examples:
      match: ["test (3.12)    Run tests    2026-03-04T10:00:05.1234567Z make"]

  # Ranks and processes
  - id: torchrun
    role: prefix
    match: '^\[(?:rank|default)(?P<rank>\d+)\]: ?(?:[IWEF]\d{4} [\d:.]+ +\d+ [^ \]\n]+\] ?)?'
    examples:
      match: ["[rank3]: Traceback (most recent call last):", "[default0]:loss 0.4"]

  - id: pytorch-logger
    role: prefix
    match: '^[IWEF]\d{4} [\d:.]+ +(?P<process>\d+) [^ \]\n]+\.py:\d+\] ?'
    examples:
      match: ["E0304 10:00:05.120000 4242 torch/testing/common.py:741] Caught exception:"]

  - id: mpirun
    role: prefix
    match: '^\[\d+,(?P<rank>\d+)\]<std(?:out|err)>: ?'
    examples:
      match: ["[1,3]<stderr>:Traceback (most recent call last):"]

  # `srun --label` and `ctest -V` print this, but so does a listing of source code.
  - id: srun
    role: prefix
    match: '^ {0,3}(?P<rank>\d{1,4}):(?: |$)'
    weight: hint
    examples:
      match: [" 3: Traceback (most recent call last):"]

  # Tasks
  - id: buildkit
    role: prefix
    match: '^#(?P<task>\d+) \d+\.\d+(?: |$)'
    examples:
      match: ["#12 3.412 npm error code 1"]
      no_match: ["#12 DONE 3.4s"]

  - id: compose
    role: prefix
    match: '^(?P<task>[a-z][a-zA-Z\d.]{0,40}[_-](?:[\w.-]{0,40}[_-])?\d\d?) +\| ?'
    examples:
      match: ["web-1  | Traceback (most recent call last):"]
      no_match: ["total | 12"]

  - id: ant
    role: prefix
    match: '^ {0,10}\[(?P<task>junit|javac|java|exec|testng|junitlauncher|apply)\] ?'
    examples:
      match: ["    [javac] 1 error"]

  # turbo and `pnpm --recursive`
  - id: turbo
    role: prefix
    match: '^(?P<task>[@a-z][\w@./-]{0,80}[: ](?:build|test|lint|typecheck|type-check|check|e2e|format|compile|postinstall|install|prepare)[\w:-]{0,30}?):(?: |$)'
    examples:
      match: ["web:test: FAIL src/tax.test.ts", "packages/api build: error TS2304"]

  # concurrently and `mpiexec -l`
  - id: concurrently
    role: prefix
    match: '^\[(?P<task>\d{1,4})\](?: |$)'
    weight: hint
    examples:
      match: ["[0] FAIL src/tax.test.ts"]

  - id: scoped-package
    role: prefix
    match: '^(?P<task>@[\w.-]+/[\w.-]+):(?: |$)'
    weight: hint
    examples:
      match: ["@shop/web: FAIL src/tax.test.ts"]

  - id: nx
    role: prefix
    match: '^(?P<task>[\w@/.-]{1,80}):(?: |$)'
    preceded_by: '> nx run (?P<task>[\w@/.-]{1,80}):'
    examples:
      match: ["> nx run web:test\nweb: FAIL src/tax.test.ts"]

  # The gutter that clack draws for Storybook and many other programs in Node.js. The capture is only its padding.
  - id: clack
    role: prefix
    match: '^(?:│|■|▲|●|◇|◆|└)(?P<process>  )'
    preceded_by: '(?:┌|■)(?P<process>  )[^ ]'
    examples:
      match: ["┌  Building\n■  Could not resolve \"./cart.css\""]
