# RuboCop and Standard.
rules:
  - id: offence
    match: '^(?P<file>[^\s:]+):(?P<line>\d+):\d+: [CWEF]: (?:\[Correctable\] )?(?P<message>.+)'
    unless: ['\[Corrected\]']
    category: lint
    title: RuboCop found an offence
    reproduce: bundle exec rubocop {file}
    examples:
      match: ["lib/cart.rb:4:3: W: Lint/UselessAssignment: Useless assignment to variable - spare."]

  - id: standard
    match: '^  (?P<file>[^\s:]+):(?P<line>\d+):\d+: (?P<message>[A-Z]\w+/[A-Z]\w+: .+)'
    category: lint
    title: Standard found an offence
    reproduce: bundle exec standardrb {file}
    examples:
      match: ["  lib/cart.rb:5:3: Style/StringLiterals: Prefer double-quoted strings."]

  - id: totals
    role: wrapper
    match: '^(?:\d+ files? inspected, [1-9]\d* offenses? detected|RuboCop failed!)'
    examples:
      match: ["1 file inspected, 2 offenses detected"]

  - id: clean
    role: success
    match: '^\d+ files? inspected, no offenses detected'
    examples:
      match: ["12 files inspected, no offenses detected"]
