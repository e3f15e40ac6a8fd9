# Pyright and ty.
rules:
  - id: error
    match: '^\s*(?P<file>\S+\.pyi?):(?P<line>\d+):\d+ - error: (?P<message>.*)'
    category: lint
    title: Pyright found type errors
    reproduce: pyright {file}
    examples:
      match: ['  /app/shop/tax.py:4:12 - error: "rates" is not defined (reportUndefinedVariable)']

  - id: ty
    match: '^(?P<message>error\[[a-z]+(?:-[a-z]+)+\]:? .*)'
    followed_by: '^\s*--> (?P<file>\S+\.pyi?):(?P<line>\d+):\d+$'
    within: 1
    category: lint
    title: ty found type errors
    reproduce: ty check {file}
    examples:
      match: ["error[unresolved-reference]: Name `rates` used when not defined\n --> shop/tax.py:4:12"]

  - id: totals
    role: wrapper
    match: '^(?:[1-9]\d* errors?, \d+ warnings?, \d+ (?:information|note)s?|Found \d+ diagnostics?)$'
    examples:
      match: ["2 errors, 0 warnings, 0 informations"]
