linter.log:
  recorded: pre-commit 4.7, `pre-commit run -a`
  causes:
    - rule: flake8/violation
      category: lint
      message: F821 undefined name 'rates'
      location: shop/tax.py:4

modified.log:
  recorded: pre-commit 4.7, `pre-commit run -a --show-diff-on-failure`
  causes:
    - rule: pre-commit/modified
      category: lint
      message: black....................................................................Failed
      reproduce: pre-commit run --all-files
bad-config.log:
  recorded: pre-commit 4.7.0
  causes:
  - rule: pre-commit/configuration
    message: 'Missing required key: entry'
    location: null
    reproduce: pre-commit run --all-files

patch-after-passes.log:
  recorded: pre-commit 4.7.0, `pre-commit run --all-files --show-diff-on-failure`
  causes:
    - rule: pre-commit/modified
      location: till.py
      whole_message: isort....................................................................Failed
      occurrences: 1
      shows:
        - +import sys
