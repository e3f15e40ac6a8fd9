# pre-commit. A hook's own errors are known to that tool's pack.
rules:
  - id: modified
    match: '^\S.*\.{3}Failed$'
    followed_by: '^- files were modified by this hook'
    within: 4
    category: lint
    title: A pre-commit hook changed files
    advice: Run `pre-commit run --all-files` and commit the result.
    reproduce: pre-commit run --all-files
    examples:
      match: ["black........Failed\n- hook id: black\n- files were modified by this hook"]
      no_match: ["mypy........Failed\n- hook id: mypy\n- exit code: 1"]

  - id: failed
    match: '^\S.*\.{3}Failed$'
    followed_by: '^- hook id: (?P<hook>\S+)'
    within: 1
    weight: hint
    category: lint
    title: The `{hook}` hook failed
    reproduce: pre-commit run --all-files {hook}
    examples:
      match: ["check yaml........Failed\n- hook id: check-yaml"]

  - id: changes
    match: '^All changes made by hooks:'
    until: '^(?:Error: )?Process completed'
    category: lint
    title: A pre-commit hook changed files
    examples:
      match: ["All changes made by hooks:"]

  - id: configuration
    match: '^An error has occurred: Invalid(?:Config|Manifest)Error'
    followed_by: '^=====> (?P<message>.+)'
    within: 12
    category: configuration
    title: pre-commit's configuration is invalid
    examples:
      match: ["An error has occurred: InvalidConfigError:\n==> At key: repos\n=====> Missing required key: entry"]

  - id: chatter
    role: noise
    match: '^(?:\S.*\.{3}(?:Passed|(?:\(no files to check\))?Skipped)$|- (?:hook id|duration|exit code): |If you are seeing this message in CI|To run `pre-commit` as part)'
    examples:
      match: ["check for merge conflicts........Passed"]
