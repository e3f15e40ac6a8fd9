# Perl, Test::More, prove and cpanm.
rules:
  - id: died
    match: '^(?P<message>[^#\s].*) at (?P<file>\S+\.(?:p[lm]|t|PL)) line (?P<line>\d+)(?:, <\S*> \w+ \d+)?\.$'
    unless: ['^(?:BEGIN failed|Compilation failed|Use of uninit|Subroutine \S+ redefined|Wide character)', 'deprecated|experimental']
    weight: hint
    generic: true
    examples:
      match: ["no rate for country at lib/Tax.pm line 4."]

  # `warn` and `die` print alike. Only what follows tells them apart.
  - id: test-died
    match: '^(?P<message>[^#\s].*) at (?P<file>\S+) line (?P<line>\d+)(?:, <\S*> \w+ \d+)?\.$'
    followed_by: '^# (?:Looks like your test exited|Tests were run but no plan)'
    within: 1
    unless: ['^(?:BEGIN failed|Compilation failed)']
    generic: true
    category: test
    title: A test script died
    examples:
      match: ["no rates at lib/Tax.pm line 2.\n# Looks like your test exited with 255 just after 1."]

  - id: compile-error
    match: '^(?P<message>(?:Global symbol|syntax error|Bareword .* not allowed|Missing right curly).*?) at (?P<file>\S+) line (?P<line>\d+)'
    category: build
    title: Compile error
    examples:
      match: ['Global symbol "$total" requires explicit package name at bin/r.pl line 3.']

  - id: missing-module
    match: '^[#\s]*(?:Error: +)?(?P<message>Can''t locate (?P<module>\S+\.pm) in @INC)'
    category: dependency
    title: Perl cannot find `{module}`
    examples:
      match: ["Can't locate Till/Ledger.pm in @INC (you may need to install the Till::Ledger module)"]

  - id: report
    role: test-report
    match: '^(?:\S+\.t \.+ \S* ?)?\s*#\s+(?P<message>Failed test ''(?P<test>.*?)''?)$'
    followed_by: '^\s*#\s+(?:at|in) (?P<file>\S+) (?:at )?line (?P<line>\d+)'
    within: 4
    category: test
    reproduce: prove -lv {file}
    examples:
      match: ["#   Failed test 'knows the rate'\n#   at t/tax.t line 7."]

  - id: unnamed-report
    role: test-report
    match: '^\s*#\s+(?P<message>Failed test at (?P<file>\S+) line (?P<line>\d+))\.$'
    name: "{file}:{line}"
    category: test
    title: Assertion failed
    reproduce: prove -lv {file}
    examples:
      match: ["#   Failed test at t/tax.t line 3."]

  # Where a script's own output is not shown, the harness only names it.
  - id: script-failed
    role: symptom
    match: '^(?P<message>(?P<test>\S+) +\(Wstat: .*Failed: [1-9]\d*\))'
    category: test
    reproduce: prove -lv {test}
    examples:
      match: ["t/tax.t (Wstat: 256 Tests: 9 Failed: 1)"]

  - id: critic
    match: '^(?:# +)?(?:(?P<file>\S+): )?(?P<message>\S.*) at line (?P<line>\d+), column \d+\..*\(Severity: \d\)$'
    category: lint
    title: Perl::Critic found a violation
    examples:
      match: ["lib/Tax.pm: Bareword file handle opened at line 7, column 1.  See page 202 of PBP.  (Severity: 5)"]

  - id: install-failed
    match: '^! (?:Installing \S+ failed|Couldn''t find module or a distribution|Configure failed for )'
    category: dependency
    title: cpanm cannot install a module
    examples:
      match: ["! Couldn't find module or a distribution Till::Ledger"]

  - id: end-of-file
    role: boundary
    match: '^(?:# Looks like you |Test Summary Report$|\S+\.t \.+ ok$)'
    examples:
      match: ["# Looks like you failed 1 test of 2."]

  - id: totals
    role: wrapper
    match: '^(?:Dubious, test returned |Failed \d+/\d+ (?:subtests|test programs)|Result: FAIL$|# Looks like you|  Non-zero (?:exit|wait) status|  Failed tests?: +\d|  Parse errors: |\S+ +\(Wstat: |BEGIN failed--|Compilation failed in require|Execution of \S+ aborted)'
    examples:
      match: ["Result: FAIL"]

  - id: all-passed
    role: success
    match: '^Result: PASS$'
    examples:
      match: ["Result: PASS"]
