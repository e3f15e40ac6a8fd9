# Emacs Lisp's byte compiler and ERT.
rules:
  - id: compile-error
    match: '^(?P<file>[^\s:]+\.el):(?P<line>\d+):\d+: ?Error: (?P<message>.+)'
    category: build
    title: Compile error
    examples:
      match: ["cart.el:3:2: Error: reference to free variable ‘totl’"]

  - id: report
    role: test-report
    match: '^Test (?P<test>\S+) condition:$'
    followed_by: '^\s+(?P<message>\(.*)'
    within: 1
    examples:
      match: ["Test tax-german condition:\n    (ert-test-failed"]

  - id: end-of-report
    role: boundary
    match: '^ +(?:FAILED|passed) +\d+/\d+ '
    examples:
      match: ["   FAILED  1/2  tax-german (0.000135 sec)"]
