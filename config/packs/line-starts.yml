# What tools start a line with, and seldom print in the middle of one. A paste that lost its line breaks is split there.
# These run in Python's `re`: write what both it and RE2 read alike.
rules:
  - id: iso-time
    role: line-start
    match: "(?:\ufeff)?\\[?\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d\\.\\d{3,7}(?:Z|[+-]\\d\\d:?\\d\\d)\\]? "
    weight: decisive
    examples:
      match: ["2026-03-04T10:00:05.1234567Z make"]

  - id: github-page
    role: line-start
    match: '[A-Z][a-z]{2}, \d\d [A-Z][a-z]{2} \d{4} \d\d:\d\d:\d\d GMT '
    weight: decisive
    examples:
      match: ["Wed, 04 Mar 2026 10:00:05 GMT make"]

  - id: torchrun
    role: line-start
    match: '\[(?:rank|default)(?P<rank>\d+)\]:'
    examples:
      match: ["[rank3]: loss 0.4"]

  - id: glog
    role: line-start
    match: '[IWEF]\d{4} \d\d:\d\d:\d\d\.\d+ '
    examples:
      match: ["E0304 10:00:05.120000 4242 api.py:8] failed"]

  - id: python-traceback
    role: line-start
    match: 'Traceback \(most recent call last\):'
    examples:
      match: ["Traceback (most recent call last):"]

  - id: python-frame
    role: line-start
    match: 'File "[^"\n]{1,200}", line \d'
    examples:
      match: ["File \"tax.py\", line 4"]

  - id: exception
    role: line-start
    match: '(?:[a-z_][\w.]{0,120}\.)?[A-Z]\w{0,60}(?:Error|Exception)(?::|\s{2})'
    examples:
      match: ["KeyError: 'NL'"]

  - id: chained-exception
    role: line-start
    match: 'During handling of the above|The above exception was|Caused by: '
    examples:
      match: ["Caused by: java.io.IOException"]

  - id: pytorch-repro
    role: line-start
    match: 'To execute this test|This message can be'
    examples:
      match: ["To execute this test, run the following"]

  - id: at-frame
    role: line-start
    match: 'at (?:async |new )?[\w$.<>/]{1,150} ?\([^()\s]{1,200}:\d+(?::\d+)?\)'
    examples:
      match: ["at shop.Tax.rate(Tax.java:4)"]

  - id: actions
    role: line-start
    match: '##\[\w+\]'
    examples:
      match: ["##[group]Run make"]

  - id: maven
    role: line-start
    match: '\[(?:INFO|WARN|WARNING|ERROR)\] '
    examples:
      match: ["[INFO] BUILD FAILURE"]

  - id: npm
    role: line-start
    match: 'npm (?:ERR!|error|warn) '
    examples:
      match: ["npm error code 1"]

  - id: make
    role: line-start
    match: 'make(?:\[\d+\])?: '
    examples:
      match: ["make[1]: *** [all] Error 2"]

  - id: pytest-summary
    role: line-start
    match: '(?:FAILED|ERROR) [\w/.-]{1,200}\.py'
    examples:
      match: ["FAILED tests/test_tax.py::test_rate"]

  - id: unittest-report
    role: line-start
    match: '(?:FAIL|ERROR): \w'
    examples:
      match: ["FAIL: test_rate (tests.Tax)"]

  - id: go-test
    role: line-start
    match: '--- (?:FAIL|PASS|SKIP): |=== RUN '
    examples:
      match: ["--- FAIL: TestRate (0.00s)"]

  - id: rustc
    role: line-start
    match: 'error\[E\d+\]: '
    examples:
      match: ["error[E0308]: mismatched types"]

  - id: file-and-line
    role: line-start
    match: '[\w/.-]{1,200}\.\w{1,5}(?::\d+:|\(\d+,\d+\):)'
    examples:
      match: ["tax.c:4:1: error: no", "tax.ts(4,1): error TS2304"]

  - id: pytest-error
    role: line-start
    match: 'E   '
    examples:
      match: ["E   KeyError: 'NL'"]

  - id: heading
    role: line-start
    match: '[=_]{3,200} \S[^\n]{0,200}? [=_]{3,200}'
    followed_by: ' |$'
    examples:
      match: ["=== FAILURES === ___ test_rate ___"]

  - id: ruler
    role: line-start
    match: '[=-]{20,200}'
    followed_by: ' '
    examples:
      match: ["------------------------ Ran 1 test"]

  - id: unittest-summary
    role: line-start
    match: 'Ran \d+ tests? in |FAILED \('
    examples:
      match: ["Ran 3 tests in 0.1s"]

  - id: go
    role: line-start
    match: '(?:FAIL|ok  )\t|panic: |goroutine \d+ \[|exit status \d'
    examples:
      match: ["panic: no rate"]

  - id: error
    role: line-start
    match: 'error: '
    followed_by: '[a-z`]'
    unless: [': ', 'fatal ']
    examples:
      match: ["error: could not compile"]

  - id: cargo-test
    role: line-start
    match: 'test [\w:]+ \.\.\. |test result: |thread '''
    examples:
      match: ["test tax::rate ... FAILED"]

  - id: gradle
    role: line-start
    match: '> Task :|\* What went wrong:|\* Try:|BUILD (?:FAILED|FAILURE)'
    examples:
      match: ["> Task :test FAILED"]

  - id: jest
    role: line-start
    match: 'Test Suites: |(?:PASS|FAIL) \S+\.[jt]sx?\b'
    examples:
      match: ["FAIL src/tax.test.ts"]

  - id: torchrun-summary
    role: line-start
    match: '(?:time|host|rank|exitcode|error_file|traceback) {1,10}: '
    examples:
      match: ["exitcode  : 1 (pid: 4242)"]

  - id: torchrun-failure
    role: line-start
    match: '\[\d+\]:'
    followed_by: ' '
    examples:
      match: ["[0]: time : now"]

  # After these the line goes on, whatever comes next.
  - id: after-dash
    role: line-middle
    contains: ' -'
    examples:
      match: ["FAILED test_tax.py::test_rate - KeyError: 'NL'"]

  - id: after-arrow
    role: line-middle
    contains: '-->'
    examples:
      match: ["--> src/tax.rs:4:1"]

  - id: after-maven-error
    role: line-middle
    contains: 'ERROR]'
    examples:
      match: ["[ERROR] Tax.java:4: no symbol"]

  - id: after-maven-info
    role: line-middle
    contains: 'INFO]'
    examples:
      match: ["[INFO] BUILD FAILURE"]

  - id: after-caused-by
    role: line-middle
    contains: 'Caused by:'
    examples:
      match: ["Caused by: java.io.IOException: closed"]

  - id: after-old-npm
    role: line-middle
    contains: 'ERR!'
    examples:
      match: ["npm ERR! TypeError: no"]

  - id: after-npm
    role: line-middle
    contains: ' error'
    examples:
      match: ["npm error TypeError: no"]
