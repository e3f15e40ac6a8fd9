# Ruff. Its one-line format is flake8's.
rules:
  - id: check
    match: '^(?P<message>(?:[A-Z]{1,5}\d{3,4}|invalid-syntax:) .*)'
    followed_by: &place '^\s*--> (?P<file>\S+?):(?:cell \d+:)?(?P<line>\d+):\d+$'
    within: 1
    category: lint
    title: Ruff found problems
    reproduce: ruff check {file}
    examples:
      match: ["F401 [*] `sys` imported but unused\n --> shop/tax.py:1:8"]

  - id: unformatted
    match: '^Would reformat: (?P<file>.*)'
    category: lint
    title: &unformatted Files are not formatted
    advice: &format Run `ruff format` and commit the result.
    reproduce: ruff format --check {file}
    examples:
      match: ["Would reformat: shop/tax.py"]

  - id: unformatted-snippet
    match: '^unformatted: File would be reformatted'
    followed_by: *place
    within: 1
    category: lint
    title: *unformatted
    advice: *format
    reproduce: ruff format --check {file}
    examples:
      match: ["unformatted: File would be reformatted\n  --> shop/tax.py:3:1"]

  - id: unformatted-diff
    match: '^--- (?P<file>\S+\.pyi?)$'
    followed_by: '^\d+ files? would be reformatted'
    within: 1000
    category: lint
    title: *unformatted
    advice: *format
    reproduce: ruff format --diff {file}
    examples:
      match: ["--- shop/tax.py\n+++ shop/tax.py\n@@ -1 +1 @@\n-a=1\n+a = 1\n\n1 file would be reformatted"]

  - id: configuration
    match: '^ruff failed$'
    followed_by: '^\s+Cause: (?P<message>.*)'
    generic: true
    category: configuration
    title: Ruff could not run
    examples:
      match: ["ruff failed\n  Cause: Failed to parse /app/pyproject.toml"]

  - id: totals
    role: noise
    match: '^(?:\[\*\] \d+ fixable with|No fixes available|Found \d+ errors? \(\d+ fixed)'
    examples:
      match: ["[*] 2 fixable with `--fix`."]

  - id: clean
    role: success
    match: '^(?:All checks passed!|\d+ files? already formatted)$'
    examples:
      match: ["All checks passed!"]
