# RSpec, and Cucumber for Ruby.
rules:
  - id: report
    role: test-report
    match: '^ {2,4}\d+\) (?P<test>\S.*)'
    followed_by: '^\s+(?:Failure/Error:|Got \d+ failures?|Expected pending)'
    within: 2
    unless: ['^\s+\d+\) \w+:\w+/\d']
    examples:
      match: ["  1) Tax knows the Dutch rate\n     Failure/Error: RATES.fetch(country)"]

  - id: exception
    match: '^ {5,}(?P<exception>(?:[A-Z]\w*::)*[A-Z]\w*(?:Error|Exception|::[A-Z]\w+)):$'
    followed_by: '^\s+(?P<message>\S.*)'
    within: 2
    generic: true
    title: "`{exception}` was raised"
    examples:
      match: ["     KeyError:\n       key not found: \"NL\""]

  - id: expectation
    match: '^ {5,}(?P<message>expected:? .*|Expected .*|\(.+\)\.\w+[?!]?\(.*\)|#<.*> received .*)'
    preceded_by: '^\s+(?:[\d.]+\) )?Failure/Error:'
    within: 12
    until: '^(?:\S|  \d+\) )'
    generic: true
    category: test
    title: An expectation failed
    examples:
      match: ["     Failure/Error: expect(rate).to eq(16)\n\n       expected: 16"]

  - id: other-failure
    match: '^\s+Failure/Error: .'
    followed_by: '^ {7,}(?P<message>\S.*)'
    within: 2
    weight: hint
    generic: true
    examples:
      match: ["     Failure/Error: check(tax)\n       Germany has no rate"]

  - id: mspec-report
    role: test-report
    match: '^\d+\)$'
    followed_by: '^(?P<test>\S.*) (?:FAILED|ERROR)$'
    within: 1
    examples:
      match: ["1)\nTax#rate knows Germany FAILED"]

  - id: rerun
    role: reproduce
    match: '^(?P<command>rspec \S+) # (?P<test>.+)'
    examples:
      match: ["rspec ./spec/tax_spec.rb:3 # Tax knows the Dutch rate"]

  - id: listed
    role: test-fail
    match: '^rspec ''?(?P<file>[^\s:\[]+)(?::(?P<line>\d+)|\[\S+) # (?P<test>.+)'
    examples:
      match: ["rspec ./spec/tax_spec.rb:3 # Tax knows the Dutch rate"]

  - id: outside-examples
    match: '^(?:(?:[A-Z]\w*::)+[A-Z]\w*|[A-Z]\w*(?:Error|Exception)):$'
    preceded_by: '^(?:An error occurred (?:while loading|in an? `)|While loading \S+ a `)'
    followed_by: '^  (?P<message>[^\s#].*)'
    within: 20
    generic: true
    category: test
    title: RSpec cannot load the specs
    examples:
      match: ["An error occurred while loading ./spec/a_spec.rb.\n\nNameError:\n  uninitialized constant Ledger"]

  - id: pending
    role: noise
    match: '^Pending: \(Failures listed here are expected'
    until: '^(?:Failures:|Finished in )'
    examples:
      match: ["Pending: (Failures listed here are expected and do not affect your suite's status)"]

  - id: finished
    role: boundary
    match: '^Finished in \d'
    examples:
      match: ["Finished in 0.06231 seconds (files took 0.44505 seconds to load)"]

  - id: totals
    role: wrapper
    match: '^(?:\d+ examples?, (?:[1-9]\d* failures?|.* occurred outside)|Failed examples:$|Failing Scenarios:$|\d+ (?:scenario|step)s? \(.*failed)'
    examples:
      match: ["5 examples, 3 failures, 1 pending"]

  - id: all-passed
    role: success
    match: '^\d+ examples?, 0 failures(?:, \d+ pending)?$'
    examples:
      match: ["2 examples, 0 failures, 1 pending"]

  - id: step-failed
    match: '^ *(?P<message>\S.* \((?:\w+::)*[A-Z]\w+\))$'
    followed_by: '^\s*\S+\.feature:\d+:in '
    within: 15
    generic: true
    category: test
    title: A step failed
    examples:
      match: ["      the total is 6 (RuntimeError)\n      features/cart.feature:3:in `Then the total is 5'"]

  - id: scenario-failed
    role: test-fail
    match: '^cucumber (?:-p \S+ )?(?P<scenario>(?P<file>\S+\.feature):(?P<line>\d+)) # Scenario(?: Outline)?: (?P<test>.+)'
    reproduce: cucumber {scenario}
    examples:
      match: ["cucumber features/cart.feature:2 # Scenario: Adding up prices"]
