check.log:
  recorded: ruff 0.17, `ruff check --select F .`
  causes:
    - rule: ruff/check
      category: lint
      message: F401 [*] `sys` imported but unused
      location: shop/tax.py:1
      reproduce: ruff check shop/tax.py

concise.log:
  recorded: ruff 0.17, `ruff check --select F --output-format concise .`
  causes:
    - rule: flake8/violation
      category: lint
      message: F401 [*] `sys` imported but unused
      location: shop/tax.py:1

format-diff.log:
  recorded: ruff 0.17, `ruff format --diff .`
  causes:
    - rule: ruff/unformatted-diff
      category: lint
      message: '--- shop/tax.py'
      location: shop/tax.py
      reproduce: ruff format --diff shop/tax.py

format.log:
  recorded: ruff 0.17, `ruff format --check .`
  causes:
    - rule: ruff/unformatted-snippet
      category: lint
      message: 'unformatted: File would be reformatted'
      location: shop/tax.py:3
      reproduce: ruff format --check shop/tax.py

github.log:
  recorded: ruff 0.17, `ruff check --select F --output-format github .`
  causes:
    - rule: flake8/violation
      category: lint
      message: F401 `sys` imported but unused
      location: shop/tax.py:1

unknown-key.log:
  recorded: ruff, `ruff check .`
  causes:
    - rule: toml/invalid
      category: configuration
      message: unknown field `selekt`
      location: pyproject.toml:4

unknown-rule.log:
  recorded: ruff, `ruff check .`
  causes:
    - rule: ruff/configuration
      category: configuration
      message: Unknown rule selector
