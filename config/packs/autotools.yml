# configure scripts, Automake's test harness and pkg-config.
rules:
  - id: configure
    match: '^\s*configure: error: (?P<message>.+)'
    unless: ['error: in [`'']', 'error: \S+configure failed for']
    category: configuration
    title: configure failed
    examples:
      match: ["configure: error: libledger is required"]

  - id: autoconf
    match: '^(?P<file>configure\.(?:ac|in)|\S*Makefile\.am):(?P<line>\d+): error: (?P<message>.+)'
    category: configuration
    title: The build system cannot be generated
    examples:
      match: ["configure.ac:9: error: possibly undefined macro: AC_PROG_LIBTOOL"]

  - id: probe
    role: noise
    match: '^checking .*\.\.\. '
    examples:
      match: ["checking for strerror... yes"]

  - id: missing-package
    match: '^\s*(?:No package ''(?P<dependency>\S+)'' found|Package ''?(?P<dependency>[^\s'']+)''?,? (?:was not found in the pkg-config|required by .* not found))'
    weight: hint
    category: dependency
    title: pkg-config cannot find `{dependency}`
    advice: Install its development package.
    examples:
      match: ["No package 'libpq' found"]

  - id: report
    role: test-report
    match: '^(?:FAIL|ERROR): (?P<test>[\w./-]+)$'
    preceded_by: '^$'
    followed_by: '^====+$'
    within: 1
    reproduce: make check TESTS={test}
    examples:
      match: [".. contents::\n\nFAIL: refunds.sh\n================"]

  - id: failed
    role: test-fail
    match: '^FAIL: (?P<test>[\w./-]+)$'
    followed_by: '^(?:(?:PASS|SKIP|XFAIL): |Testsuite summary for |# TOTAL: |\d+ of \d+ tests? failed)'
    within: 8
    examples:
      match: ["FAIL: refunds.sh\nPASS: totals.sh"]

  - id: end-of-report
    role: boundary
    match: '^(?:(?:FAIL|ERROR) \S+ \(exit status: \d+\)$|Testsuite summary for )'
    examples:
      match: ["FAIL refunds.sh (exit status: 1)"]

  - id: totals
    role: noise
    match: '^# (?:TOTAL|X?PASS|SKIP|X?FAIL|ERROR): +\d+$'
    examples:
      match: ["# ERROR: 0"]
