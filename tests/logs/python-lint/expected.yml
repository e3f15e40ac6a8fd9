bandit.log:
  recorded: bandit 1.9, `bandit -q -r shop`
  causes:
    - rule: flake8/bandit
      category: lint
      message: '[B307:blacklist] Use of possibly insecure function - consider using safer'
      location: shop/a.py:2
      reproduce: bandit shop/a.py

black-diff.log:
  recorded: black 26.12, `black --check --diff .`
  causes:
    - rule: black/unformatted
      category: lint
      message: would reformat /home/runner/work/shop/shop/shop/tax.py
      location: shop/tax.py
      reproduce: black --check --diff shop/tax.py

black.log:
  recorded: black 26.12, `black --check .`
  causes:
    - rule: black/unformatted
      category: lint
      message: would reformat /home/runner/work/shop/shop/shop/tax.py
      location: shop/tax.py
      reproduce: black --check --diff shop/tax.py

flake8.log:
  recorded: flake8 7.5, `flake8 shop`
  causes:
    - rule: flake8/violation
      category: lint
      message: F401 'sys' imported but unused
      location: shop/tax.py:1

isort.log:
  recorded: isort 9.0, `isort --check .`
  causes:
    - rule: black/unsorted-imports
      category: lint
      message: 'ERROR: /home/runner/work/shop/shop/shop/tax.py Imports are incorrectly sorted and/or'
      location: shop/tax.py
      reproduce: isort --check --diff shop/tax.py

pydocstyle.log:
  recorded: pydocstyle 6.3, `pydocstyle shop/tax.py`
  causes:
    - rule: flake8/docstring
      category: lint
      message: 'D100: Missing docstring in public module'
      location: shop/tax.py:1
      reproduce: pydocstyle shop/tax.py

pylint.log:
  recorded: pylint 4.2, `pylint shop`
  causes:
    - rule: pylint/message
      category: lint
      message: 'C0114: Missing module docstring (missing-module-docstring)'
      location: shop/tax.py:1
      reproduce: pylint shop/tax.py
black-cannot-parse.log:
  recorded: Black 26.12.0
  causes:
  - rule: black/syntax-error
    message: 'error: cannot parse: /home/runner/work/shop/shop/shop/tax.py:2:6'
    location: shop/tax.py:2
    reproduce: black --check .

vulture.log:
  recorded: vulture 2.16, `vulture till.py`
  causes:
    - rule: unknown/best-guess
      location: till.py:1
      whole_message: 'till.py:1: unused import ''os'' (90% confidence)'
