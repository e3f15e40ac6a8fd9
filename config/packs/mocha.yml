# Mocha, whose reports Cypress prints too.
rules:
  # A quoted name is a hook's, which `--fgrep` cannot select.
  - id: report
    role: test-report
    match: '^ {2,3}\d+\) (?P<test>".*|(?P<title>\S.*)):$'
    followed_by: &error '^ {5,6}(?P<message>(?:Uncaught )?[\w.]*(?:Error|Exception)\b.*|[A-Za-z]\w*: .*|[Ee]xpected .*)|^  (?P<message>\w*Error\b.*)'
    within: 2
    reproduce: npx mocha --fgrep {title}
    examples:
      match: ["  1) drains the queue:\n     Error: the queue is locked"]

  # Since version 4, each enclosing suite has a line of its own.
  - id: nested-report
    role: test-report
    match: '^ {7}(?P<test>".*|(?P<title>\S.*)):$'
    unless: ['^\s+\S*Error(?: \[\w+\])?:']
    preceded_by: &outermost '^ {2,3}\d+\) (?P<outer>.+)'
    followed_by: *error
    within: 3
    name: "{outer} › {test}"
    reproduce: npx mocha --fgrep {title}
    examples:
      match: ["  1) tax\n       rounds half up:\n\n      AssertionError: expected 2 to equal 3"]
      no_match: ["       rounds half up:\n     Error: boom"]

  # The report's first line, which has only the outermost suite, ends the report above it.
  - id: next-report
    role: boundary
    match: '^ {2,3}\d+\) .*[^:]$'
    followed_by: '^ {7}\S'
    within: 1
    examples:
      match: ["  2) tax\n       rounds half up:"]

  - id: twice-nested-report
    role: test-report
    match: '^ {7}(?P<inner>\S.*)'
    preceded_by: *outermost
    followed_by: '^ {9}(?P<test>".*|(?P<title>\S.*)):$'
    within: 1
    name: "{outer} › {inner} › {test}"
    reproduce: npx mocha --fgrep {title}
    examples:
      match: ["  1) tax\n       rounding\n         rounds half up:"]

  - id: deep-report
    role: test-report
    match: '^ {11,}(?P<test>".*|(?P<title>\S.*)):$'
    unless: ['^\s+\S*Error(?: \[\w+\])?:']
    preceded_by: *outermost
    followed_by: *error
    within: 7
    name: "{outer} › … › {test}"
    reproduce: npx mocha --fgrep {title}
    examples:
      match: ["  1) tax\n       in the EU\n         rounding\n           rounds half up:\n     Error: boom"]

  # Outside any suite, the number stands alone.
  - id: bare-report
    role: test-report
    match: '^ {2,3}\d+\)$'
    followed_by: '^ {7,}(?P<test>".*|(?P<title>\S.*)):$'
    within: 5
    reproduce: npx mocha --fgrep {title}
    examples:
      match: ["  1)\n       rounds half up:"]

  - id: error
    match: '^ {9}\S.*:$'
    preceded_by: '^ {2,3}\d+\) '
    followed_by: *error
    within: 2
    generic: true
    examples:
      match: ["  1) tax\n       rounding\n         rounds half up:\n     Error: boom"]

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
