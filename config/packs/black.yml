# Black, isort and YAPF.
rules:
  - id: unformatted
    match: '^would reformat (?P<file>.*)'
    category: lint
    title: Files are not formatted
    advice: Run `black .` and commit the result.
    reproduce: black --check --diff {file}
    examples:
      match: ["would reformat /app/shop/tax.py"]

  - id: syntax-error
    match: '^error: (?:cannot format (?P<file>\S+): (?P<message>.*)|cannot parse[^:]*: (?P<file>\S+):(?P<line>\d+):\d+)'
    category: lint
    title: Black cannot parse a file
    examples:
      match: ["error: cannot format shop/tax.py: Cannot parse: 3:9: def rate(:", "error: cannot parse: shop/tax.py:2:6"]

  - id: unsorted-imports
    match: '^ERROR: (?P<file>\S+) Imports are incorrectly sorted'
    category: lint
    title: Imports are not sorted
    advice: Run `isort .` and commit the result.
    reproduce: isort --check --diff {file}
    examples:
      match: ["ERROR: /app/shop/tax.py Imports are incorrectly sorted and/or formatted."]

  - id: yapf
    match: '^--- (?P<file>\S+\.py)\s+\(original\)$'
    until: '^[^-+ @]'
    category: lint
    title: Files are not formatted
    reproduce: yapf --diff {file}
    examples:
      match: ["--- shop/tax.py\t(original)"]

  - id: totals
    role: wrapper
    match: '^(?:Oh no! 💥|\d+ files? would (?:be reformatted|fail to reformat))'
    examples:
      match: ["1 file would be reformatted, 1 file would be left unchanged."]
