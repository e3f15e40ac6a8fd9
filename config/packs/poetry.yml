# Poetry and Pipenv.
rules:
  - id: conflict
    match: '^\s*(?:(?:So, b|And b|B)ecause .*version solving failed|The current project''s (?:supported )?Python (?:range|requirement) .* is not compatible)'
    before: 4
    category: dependency
    title: Requirements conflict
    examples:
      match: ["So, because shop depends on idna (2.0), version solving failed."]

  - id: stale-lock
    match: '^(?:Error: )?(?:pyproject\.toml changed significantly since poetry\.lock|poetry\.lock is not consistent with)'
    category: dependency
    title: '`poetry.lock` is out of date'
    advice: Run `poetry lock` and commit `poetry.lock`.
    reproduce: poetry check --lock
    examples:
      match: ["pyproject.toml changed significantly since poetry.lock was last generated."]

  - id: stale-pipfile
    match: '^(?:Your Pipfile\.lock \(\w+\) is out of date|Pipfile\.lock is out-of-date)'
    category: dependency
    title: '`Pipfile.lock` is out of date'
    advice: Run `pipenv lock` and commit `Pipfile.lock`.
    examples:
      match: ["Your Pipfile.lock (1a2b3c) is out of date. Expected: (4d5e6f).", "Pipfile.lock is out-of-date. Run $ pipenv lock to update."]

  - id: unavailable
    match: '^\s*(?:Unable to find installation candidates for |Current Python version \(\S+\) is not allowed by the project)'
    category: dependency
    title: Nothing fits this Python and platform
    examples:
      match: ["  Unable to find installation candidates for torch (2.0.0)"]

  - id: configuration
    match: '^(?:The Poetry configuration is invalid|Poetry could not find a pyproject\.toml|Error: The current project could not be installed)'
    category: configuration
    title: Poetry cannot use the project
    examples:
      match: ["Poetry could not find a pyproject.toml file in /app or its parents"]

  - id: fact-installed
    role: fact
    category: dependency
    match: '^  [-•] (?:Installing|Updating|Downgrading) (?P<name>[\w.-]+) \((?:(?P<removed>\S+) -> )?(?P<version>\d[^\s)]*)\)'
    examples:
      match: ["  - Installing six (1.17.0)", "  • Updating six (1.16.0 -> 1.17.0)"]
      no_match: ["Installing the current project: shop (1.4.0)"]
