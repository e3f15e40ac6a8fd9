# R, R CMD check, testthat and lintr.
rules:
  - id: error
    match: '^Error(?: in .*?)? ?:(?: |$)'
    followed_by: '^Execution halted$'
    within: 8
    generic: true
    title: R stopped with an error
    examples:
      match: ["Error in rate(\"NL\") : no rate for country\nExecution halted"]

  - id: missing-package
    match: '^(?:Error.*there is no package called|Packages? (?:required|suggested) but not available:|Package required and available but unsuitable|ERROR: dependenc(?:y|ies) .* not available)'
    category: dependency
    title: An R package is missing
    examples:
      match: ["Error in library(ledger) : there is no package called ‘ledger’", "Package suggested but not available: ‘ledger’"]

  - id: check-failed
    match: '^[*❯] (?P<message>checking (?P<check>.+?) \.\.\. (?:\[\S+\] )?ERROR)$'
    until: &next-check '^(?:\* |❯ |Status: )'
    generic: true
    category: build
    title: R CMD check failed on {check}
    examples:
      match: ["* checking examples ... ERROR"]

  - id: check-warning
    match: '^[*❯] (?P<message>checking (?P<check>.+?) \.\.\. (?:\[\S+\] )?WARNING)$'
    until: *next-check
    weight: hint
    category: lint
    title: R CMD check warns about {check}
    examples:
      match: ["* checking for missing documentation entries ... WARNING"]

  - id: tests-failed
    match: '^\s*Running the tests in ‘.+’ failed\.$'
    until: *next-check
    category: test
    title: The package's tests failed
    examples:
      match: ["Running the tests in ‘tests/testthat.R’ failed."]

  - id: report
    role: test-report
    match: '^\s*(?:(?:──|--) )?(?:Failure|Error) \(''?(?P<file>[^\s:'']+\.[Rr]):(?P<line>\d+)[:\d]*''?\): (?P<test>.+?)(?: [─-]+)?$'
    followed_by: &first-line '^\s*(?P<message>[^\s<].*)'
    within: 2
    examples:
      match: ["── Failure ('test-tax.R:2:3'): knows the German rate ──────\nrate(\"DE\") not equal to 16."]

  - id: old-report
    role: test-report
    match: '^\s*(?:(?:──|--) \d+\. (?:Failure|Error): (?P<test>.+?)(?: \(@(?P<file>[^#]+)#(?P<line>\d+)\))? *[─-]*|\d+\. (?:Failure|Error) ?(?:\(@(?P<file>[^#]+)#(?P<line>\d+)\))?: (?P<test>.+?) -{2,})$'
    followed_by: *first-line
    within: 2
    examples:
      match: ["  ── 1. Failure: knows the rate (@test-tax.R#2)  ──────\n  rate(\"DE\") not equal to 16."]

  - id: end-of-tests
    role: boundary
    match: '^\s*(?:\[ FAIL \d+ \| WARN|\S* ?testthat results )'
    examples:
      match: ["[ FAIL 2 | WARN 0 | SKIP 0 | PASS 0 ]"]

  - id: lintr
    match: '^(?P<file>[^\s:]+\.(?:[Rr]|Rmd)):(?P<line>\d+):\d+: (?:style|warning|error): (?P<message>.+)'
    category: lint
    title: lintr found a fault
    examples:
      match: ["R/tax.R:2:6: style: [assignment_linter] Use <-, not =, for assignment."]

  - id: halted
    role: wrapper
    match: '^\s*(?:Execution halted$|Error: (?:Test failures|testthat unit tests failed|R CMD check found)|Status: \d+ (?:ERROR|WARNING)|R CMD check failed|\d+ errors? ✖)'
    examples:
      match: ["Execution halted"]
