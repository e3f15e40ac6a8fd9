# Compilers that need only a rule or two: Crystal, D, Elm, Nim, protoc and Solidity.
rules:
  - id: crystal
    match: '^In (?P<file>\S+\.cr):(?P<line>\d+):\d+$'
    followed_by: '^Error: (?P<message>.+)'
    category: build
    title: Compile error
    examples:
      match: ["In src/tax.cr:3:5\n\n 3 | ledger.add\n     ^\nError: undefined method 'add' for Nil"]

  - id: d-or-nim
    match: '^(?P<file>\S+\.(?:d|nim))\((?P<line>\d+)(?:, ?\d+)?\):? Error: (?P<message>.+)'
    category: build
    title: Compile error
    examples:
      match: ["source/tax.d(3,5): Error: undefined identifier `ledger`", "src/tax.nim(3, 5) Error: type mismatch"]

  - id: elm
    match: '^-- (?P<message>[A-Z][A-Z ]+) -+ (?P<file>\S+\.elm)$'
    category: build
    title: Compile error
    examples:
      match: ["-- NAMING ERROR --------------- src/Tax.elm"]

  - id: protoc-or-solidity
    match: '^(?P<file>[^\s:]+\.(?:proto|sol)):(?P<line>\d+):\d+: (?P<message>.+)'
    unless: ['(?i): warning']
    category: build
    title: Compile error
    examples:
      match: ['store/cart.proto:3:5: "Ledger" is not defined.']
      no_match: ["store/cart.proto:3:1: warning: Import tax.proto is unused."]
