# Pylint.
rules:
  - id: message
    match: '^(?P<file>[^\s:]+\.py):(?P<line>\d+):(?:\d+:)? (?P<message>(?:[CRWEF]\d{4}: |\[[CRWEF]\d{4}).*)'
    category: lint
    title: Pylint found problems
    reproduce: pylint {file}
    examples:
      match: ["shop/tax.py:4:11: E0602: Undefined variable 'rates' (undefined-variable)"]

  - id: old-message
    match: '^[CRWEF]: *\d+, *\d+: .* \([a-z-]+\)$'
    before: 1
    category: lint
    title: Pylint found problems
    examples:
      match: ["W: 12, 0: Unused import sys (unused-import)"]

  - id: rating
    role: wrapper
    match: '^Your code has been rated at -?\d\.'
    examples:
      match: ["Your code has been rated at 9.12/10"]
