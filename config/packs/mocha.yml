# Mocha, whose reports Cypress prints too.
rules:
  # A quoted name is a hook's, which `--fgrep` cannot select.
  - id: report
    role: test-report
    match: '^ {2,3}\d+\) (?P<test>".*|(?P<title>\S.*)):$'
    followed_by: &error '^ {5,6}(?P<message>(?:Uncaught )?[\w.]*(?:Error|Exception)\b.*|[A-Za-z]\w*: .*|[Ee]xpected .*)'
    within: 2
    reproduce: npx mocha --fgrep {title}
    examples:
      match: ["  1) drains the queue:\n     Error: the queue is locked"]

  - id: nested-report
    role: test-report
    match: '^ {7,}(?P<test>".*|(?P<title>\S.*)):$'
    unless: ['^\s+\S*Error(?: \[\w+\])?:']
    preceded_by: '^ {2,3}\d+\)(?: |$)'
    followed_by: *error
    within: 7
    reproduce: npx mocha --fgrep {title}
    examples:
      match: ["  1) tax\n       rounding\n         rounds half up:\n\n      AssertionError: expected 2 to equal 3"]
      no_match: ["       rounds half up:\n     Error: boom"]

  - id: timeout
    match: '^\s+(?P<message>Error: [Tt]imeout of \d+ms exceeded.*)'
    category: timeout
    title: A test timed out
    examples:
      match: ['     Error: Timeout of 2000ms exceeded. For async tests and hooks, ensure "done()" is called']

  - id: section
    role: boundary
    match: '^(?:  \d+ passing \(|=+ Coverage summary|-{5,}\|-)'
    examples:
      match: ["  12 passing (8ms)"]

  - id: totals
    role: wrapper
    match: '^  \d+ failing$'
    examples:
      match: ["  3 failing"]
