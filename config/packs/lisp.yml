# Common Lisp, as SBCL runs it.
rules:
  - id: unhandled
    match: '^(?:Unhandled|debugger invoked on an?) [A-Z][\w:/-]+ in thread'
    followed_by: '^ {2,4}(?P<message>[^\s{#].*)'
    within: 3
    generic: true
    examples:
      match: ["Unhandled UNBOUND-VARIABLE in thread #<SB-THREAD:THREAD>:\n  The variable LEDGER is unbound."]

  - id: backtrace
    role: noise
    match: '^Backtrace for: #<'
    until: '^unhandled condition in '
    examples:
      match: ["Backtrace for: #<SB-THREAD:THREAD \"main thread\" RUNNING>"]
