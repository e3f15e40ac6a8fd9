# Composer.
rules:
  - id: unresolved
    match: '^\s*Problem 1$'
    followed_by: '^\s+- (?P<message>.+)'
    within: 1
    category: dependency
    title: Composer cannot resolve the packages
    examples:
      match: ["  Problem 1\n    - Root composer.json requires acme/ledger, it could not be found in any version"]

  - id: platform
    match: '^(?:PHP )?(?:Fatal error: +(?:Uncaught \w+: )?)?(?P<message>Composer detected issues in your platform.*)'
    category: dependency
    title: The dependencies need another PHP
    examples:
      match: ["PHP Fatal error:  Composer detected issues in your platform: Your Composer dependencies require PHP 8.1."]

  - id: stale-lock
    match: '^\s*- (?P<message>The lock file is not up to date.*|Required .*package ".*" is (?:not present )?in the lock file.*)'
    category: dependency
    title: "`composer.lock` is out of date"
    advice: Run `composer update` for the packages that changed, and commit `composer.lock`.
    examples:
      match: ['- Required package "acme/ledger" is not present in the lock file.']

  # Symfony's console, which Composer and many other tools use, draws a box around an exception.
  - id: exception
    match: '^(?:  \[[\w\\]*(?:Exception|Error)\]|In \w+\.php line \d+:)$'
    followed_by: '^  (?P<message>[^\s\[].*)'
    within: 3
    generic: true
    title: Unhandled exception
    examples:
      match: ["In Factory.php line 317:\n\n  \"./composer.json\" does not contain valid JSON"]

  - id: bad-manifest
    match: '^\s*(?P<message>"(?:\./)?(?P<file>\S*composer\.(?:json|lock))" does not (?:contain valid JSON|match the expected JSON schema))'
    category: configuration
    title: Composer cannot read `{file}`
    examples:
      match: ['  "./composer.json" does not contain valid JSON']

  - id: failed
    role: wrapper
    match: '^(?:Script .* (?:handling the \S+ event returned with error code|was called via)|Your requirements could not be resolved|Your lock file does not contain a compatible|Installation failed, reverting)'
    examples:
      match: ["Script phpunit handling the test event returned with error code 1"]

  - id: potential-causes
    role: noise
    match: '^Potential causes:$'
    until: '^Read <'
    examples:
      match: ["Potential causes:"]
