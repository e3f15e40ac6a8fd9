conflict.log:
  recorded: poetry 2.5, `poetry lock`
  causes:
    - rule: poetry/conflict
      category: dependency
      message: So, because shop depends on idna (2.0), version solving failed.

stale-lock.log:
  recorded: poetry 2.5, `poetry install`
  causes:
    - rule: poetry/stale-lock
      category: dependency
      message: pyproject.toml changed significantly since poetry.lock was last generated. Run `poetry
      reproduce: "poetry lock\npoetry check --lock"
