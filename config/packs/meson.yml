# Meson.
rules:
  - id: error
    match: '^\s*(?P<file>\S*meson(?:\.build|_options\.txt|\.options)):(?P<line>\d+):\d+: ERROR: (?P<message>.+)'
    generic: true
    category: configuration
    title: Meson cannot configure the project
    examples:
      match: ["meson.build:4:0: ERROR: File src/gone.c does not exist."]

  - id: missing-dependency
    match: '^\s*\S*meson\.build:\d+:\d+: ERROR: (?:Dependency|Program|C\S* (?:shared or static )?library) ["''](?P<dependency>[^"'']+)["''] not found'
    category: dependency
    title: Meson cannot find `{dependency}`
    examples:
      match: ['meson.build:2:0: ERROR: Dependency "ledger" not found, tried pkgconfig and cmake']

  - id: report
    role: test-report
    match: '^ *\d+/\d+ (?P<test>\S.*?) +(?:FAIL|ERROR) +[\d.]+s\b'
    followed_by: '^>>> '
    within: 1
    examples:
      match: ["2/2 totals  FAIL            0.03s   exit status 1\n>>> MALLOC_PERTURB_=26 /app/build/t"]

  - id: timeout
    role: test-fail
    match: '^ *\d+/\d+ (?P<test>\S.*?) +(?P<message>TIMEOUT +[\d.]+s)'
    category: timeout
    title: A test timed out
    examples:
      match: ["2/2 slow  TIMEOUT        30.01s   killed by signal 15 SIGTERM"]

  - id: passed
    role: test-pass
    match: '^ *\d+/\d+ (?P<test>\S.*?) +OK +[\d.]+s'
    examples:
      match: ["1/2 retries OK              0.04s"]

  - id: summary
    role: boundary
    match: '^(?:Summary of Failures:|Ok: +\d+)$'
    examples:
      match: ["Summary of Failures:"]
