# uv.
rules:
  - id: conflict
    match: '^\s*(?:×|error:) No solution found when resolving'
    followed_by: '^\s*(?:╰─▶|cause:) (?P<message>.*)'
    within: 4
    category: dependency
    title: Requirements cannot be satisfied
    examples:
      match: ["  × No solution found when resolving dependencies:\n  ╰─▶ Because there is no version of six==99, we stop."]

  - id: stale-lock
    match: '^(?:error: )?(?P<message>The lockfile at `\S+` needs to be updated.*|Unable to find lockfile at .*)'
    category: dependency
    title: '`uv.lock` is out of date'
    advice: Run `uv lock` and commit `uv.lock`.
    reproduce: uv lock --check
    examples:
      match: ["error: The lockfile at `uv.lock` needs to be updated, but `--locked` was provided."]

  - id: no-command
    match: '^error: Failed to spawn: '
    category: configuration
    title: uv cannot find the command
    advice: Add the package that provides it to the project's dependencies.
    examples:
      match: ["error: Failed to spawn: `pytest`"]

  - id: no-interpreter
    match: '^error: (?:Failed to inspect Python interpreter|No (?:interpreter|virtual environment|download) found|The (?:requested |Python request|project is marked)|Distribution `.*` can''t be installed)'
    category: configuration
    title: uv has no suitable Python
    examples:
      match: ["error: No interpreter found for Python 3.15 in managed installations or search path"]

  - id: download
    match: '^\s*(?:×|error:) Failed to (?:fetch: |download `)'
    until: '^\S|^$'
    generic: true
    category: dependency
    title: uv cannot download a package
    examples:
      match: ["error: Failed to fetch: `https://packages.example.org/simple/six/`"]

  - id: backend-error
    match: '^\s*(?:×|error:) Failed to (?:download and )?build `'
    followed_by: '^\s+(?:cause: |╰─▶ |Error: )(?P<message>(?:Expected |Failed to (?:parse|read)|Invalid |Missing |Package metadata |No such file|`).*)'
    within: 8
    category: dependency
    title: A package failed to build
    examples:
      match: ["error: Failed to build `shop @ file:///app`\n  cause: Expected a Python module at: src/shop/__init__.py"]

  - id: backend-exception
    match: '^\s{6,}(?P<message>(?:[\w.]*(?:Error|Exception)|error): \S.*)'
    preceded_by: '^\s+\[stderr\]$'
    unless: ['error: [Cc]ommand .* (?:failed|returned)']
    within: 150
    generic: true
    weight: hint
    category: dependency
    title: A package failed to build
    examples:
      match: ["      [stderr]\n      ValueError: Unable to determine which files to ship"]

  - id: build-failed
    role: symptom
    match: '^\s*(?:×|error:) Failed to (?:download and )?build `'
    category: dependency
    title: A package failed to build
    examples:
      match: ["  × Failed to build `lxml==4.0.0`"]

  - id: fact-installed
    role: fact
    category: dependency
    match: '^ (?:\+ (?P<name>[\w.-]+)==(?P<version>\d\S*)|- (?P<name>[\w.-]+)==(?P<removed>\d\S*))$'
    examples:
      match: [" + six==1.17.0", " - six==1.16.0"]
      no_match: [" + shop==1.4.0 (from file:///app)", "+ pip install six==1.17.0"]

  - id: fact-python
    role: fact
    category: build
    match: '^Using (?:CPython|Python|PyPy) (?P<version>\d\S+)'
    name: Python
    examples:
      match: ["Using CPython 3.11.7 interpreter at: /usr/bin/python3"]
