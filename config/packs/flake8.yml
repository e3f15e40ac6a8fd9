# flake8 and what prints like it (pycodestyle, Ruff's short formats), with pydocstyle and Bandit.
rules:
  - id: violation
    match: '^(?:Error: |::error .*?::)?(?P<file>[^\s:]+\.(?:pyi?|pyx|ipynb)):(?:cell \d+:)?(?P<line>\d+):\d+: (?P<message>(?:[A-Z]\d{3}|[A-Z]{2,5}\d{3,4}|SyntaxError:|invalid-syntax:) .*)'
    category: lint
    title: The linter found problems
    examples:
      match: ["shop/tax.py:1:1: F401 'sys' imported but unused"]
      no_match: ["shop/tax.py:1:0: W0611: Unused import sys (unused-import)"]

  - id: pyflakes
    match: '^(?P<file>[^\s:]+\.py):(?P<line>\d+):(?:\d+:?)? (?P<message>(?:''.*'' imported but unused|undefined name ''|local variable ''\w+'' is assigned|redefinition of unused|f-string is missing).*)'
    category: lint
    title: Pyflakes found problems
    reproduce: pyflakes {file}
    examples:
      match: ["shop/tax.py:1:1: 'os' imported but unused"]

  - id: docstring
    match: '^\s+(?P<message>D\d{3}: .*)'
    preceded_by: '^(?P<file>\S+\.py):(?P<line>\d+) '
    within: 1
    before: 1
    category: lint
    title: pydocstyle found problems
    reproduce: pydocstyle {file}
    examples:
      match: ["shop/tax.py:1 at module level:\n        D100: Missing docstring in public module"]

  - id: bandit
    match: '^>> Issue: (?P<message>\[B\d+.*)'
    followed_by: '^\s+Location: (?P<file>[^\s:]+):(?P<line>\d+)'
    category: lint
    title: Bandit found a security risk
    reproduce: bandit {file}
    examples:
      match: [">> Issue: [B307:blacklist] Use of possibly insecure function.\n   Location: shop/tax.py:2:11"]

  - id: bandit-source
    role: noise
    match: '^\d+\t'
    preceded_by: '^   Location: \S+:\d+'
    within: 12
    examples:
      match: ["   Location: shop/tax.py:2:11\n1\timport os"]
