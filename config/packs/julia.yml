# Julia, with its Test and Pkg libraries.
rules:
  - id: test-failed
    role: test-report
    match: '^(?P<test>\S.*): (?:Test Failed|Error During Test) at (?P<file>\S+\.jl):(?P<line>\d+)$'
    followed_by: '^\s+(?:Test threw exception$|Got exception outside |(?P<message>\S.*))'
    within: 1
    examples:
      match: ["German rate: Test Failed at /app/test/runtests.jl:7\n  Expression: rate(:de) == 16"]

  - id: test-threw
    match: '^\s+(?:Expression: |Got exception outside )'
    preceded_by: '^\s+Test threw exception$|: Error During Test at '
    followed_by: '^\s+(?P<message>\S.*)'
    within: 1
    title: A test threw an exception
    examples:
      match: ["  Test threw exception\n  Expression: rate(:fr) == 20\n  KeyError: key :fr not found"]

  - id: exception
    match: '^ERROR: (?:LoadError: )*(?P<message>.+)'
    followed_by: '^Stacktrace:$'
    generic: true
    title: Unhandled exception
    examples:
      match: ["ERROR: LoadError: UndefVarError: `rat` not defined\nStacktrace:"]

  - id: frame
    role: frame
    match: '^\s+@ (?:\w+ )?(?P<file>[^\s.]\S*\.jl):(?P<line>\d+)'
    unless: ['/(?:stdlib|\.julia)/']
    examples:
      match: ["   @ Store /app/src/tax.jl:4"]

  - id: unresolved
    match: '^ERROR: (?:LoadError: )?(?P<message>Unsatisfiable requirements detected.*)'
    category: dependency
    title: Pkg cannot resolve the packages
    examples:
      match: ["ERROR: Unsatisfiable requirements detected for package Ledger [1a2b3c4d]:"]

  - id: totals
    role: wrapper
    match: '^ERROR: (?:LoadError: )?(?:Some tests did not pass|Package \S+ errored during testing)'
    examples:
      match: ["ERROR: LoadError: Some tests did not pass: 3 passed, 1 failed, 0 errored, 0 broken."]
