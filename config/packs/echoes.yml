# How a task runner or a shell says what it runs next: a whole `chain` of a package's script, one `command`, or a `task`.
rules:
  - id: npm
    role: echo
    match: '^> (?:\S+@\S* )?(?P<script>[\w:.-]+)(?: (?:/|\w:\\)\S*)?$'
    unless: [' (?:(?:pre|post)?install|prepare)(?: |$)']
    followed_by: '^> (?P<chain>.+)'
    within: 1
    examples:
      match: ["> shop@1.0.0 test\n> tsc && node --test", "> shop@1.0.0 lint /app\n> eslint ."]
      no_match: ["> shop@1.0.0 prepare\n> husky"]

  - id: yarn
    role: echo
    match: '^\$ (?P<chain>\S.*)'
    unless: ['^\$ \S+/node_modules/\.bin/']
    examples:
      match: ["$ tsc && jest"]

  - id: command
    role: echo
    match: '^(?:\+ |[\w.-]+: commands(?:_post)?\[\d+\]> |nox > )(?P<command>(?:[a-z][\w-]*[\d.]*|\.?/\S+|\. \S+|\w+=\d+)(?: .*)?)$'
    examples:
      match: ["+ pytest -x", "py311: commands[1]> mypy shop", "nox > pytest", "+ status=1"]
      no_match: ["+ 20", "+ pytest==9.0.1"]

  - id: task
    role: echo
    match: '^(?:> Task (?P<task>:\S+)|\[INFO\] --- (?:maven-)?(?P<task>\S+?)(?:-maven-plugin|-plugin)?:[\d.]+\S*:\S+ .*@ \S+ ---$)'
    examples:
      match: ["> Task :api:test FAILED", "[INFO] --- failsafe:3.2.5:integration-test (default) @ shop ---"]
