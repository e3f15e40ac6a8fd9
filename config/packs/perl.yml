# Perl, Test::More, prove and cpanm.
rules:
  - id: died
    match: '^(?P<message>[^#\s].*) at (?P<file>\S+\.(?:p[lm]|t|PL)) line (?P<line>\d+)(?:, <\S*> \w+ \d+)?\.$'
    unless: ['^(?:BEGIN failed|Compilation failed|Use of uninit|Subroutine \S+ redefined|Wide character)', 'deprecated|experimental']
    weight: hint
    generic: true
    examples:
      match: ["no rate for country at lib/Tax.pm line 4."]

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
    match: '^\s*#\s+(?P<message>Failed test ''(?P<test>.*)'')$'
    followed_by: '^\s*#\s+(?:at|in) (?P<file>\S+) (?:at )?line (?P<line>\d+)'
    within: 2
    category: test
    title: Assertion failed
    reproduce: prove -lv {file}
    examples:
      match: ["#   Failed test 'knows the German rate'\n#   at t/tax.t line 3."]

  - id: unnamed-report
    role: test-report
    match: '^\s*#\s+(?P<message>Failed test at (?P<file>\S+) line (?P<line>\d+))\.$'
    name: "{file}:{line}"
    category: test
    title: Assertion failed
    reproduce: prove -lv {file}
    examples:
      match: ["#   Failed test at t/tax.t line 3."]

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
