# tox and nox.
rules:
  - id: environment
    role: boundary
    match: '^(?:(?P<suite>[\w.-]+)(?:: commands\[0\]>| run-?tests?: commands\[0\])|nox > Running session (?P<suite>\S+))'
    examples:
      match: ["py311: commands[0]> pytest", "nox > Running session tests-3.12"]

  - id: no-interpreter
    match: '^(?:\S+: failed with (?:could not find python interpreter|env name conflicting)|ERROR: +(?:\S+: )?InterpreterNotFound: |nox > Session \S+ (?:failed|aborted): Python interpreter \S+ not found)'
    category: configuration
    title: The job lacks the Python that an environment needs
    examples:
      match: ["py35: failed with could not find python interpreter matching any of the specs py35"]

  - id: not-allowed
    match: '^\S+: failed with (?P<message>(?P<program>\S+).* is not allowed, use allowlist_externals.*)'
    category: configuration
    title: tox may not run `{program}`
    advice: Add it to `allowlist_externals`, or install it in the environment.
    examples:
      match: ["docs: failed with make is not allowed, use allowlist_externals to allow it"]

  - id: failed
    role: wrapper
    generic: true
    match: '^(?:ERROR: +(?:InvocationError|\S+: commands failed|\S+: could not install deps|invocation failed)|\s*\S+: (?:exit -?\d+ \([\d.]+ seconds\)|FAIL (?:code|✖))|  evaluation failed :\(|nox > (?:Command .* failed with exit code|Session \S+ failed\.|\* \S+: failed))'
    examples:
      match: ["  py311: FAIL code 1 (1.49=setup[1.38]+cmd[0.11] seconds)", "nox > Session tests failed."]
