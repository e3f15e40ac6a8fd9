# System package managers: apt, apk, dnf, Homebrew and Chocolatey.
rules:
  - id: unknown-package
    match: '^(?:E: (?:Unable to locate package|Package \S+ has no installation candidate|Version \S+ for \S+ was not found)|ERROR: (?:unable to select packages|unsatisfiable constraints)|Error: (?:Unable to find a match|No available formula|No formulae (?:or casks )?found|\S+ has been disabled because))'
    category: dependency
    title: A system package is not available
    advice: Check its name for this release of the system, and update the package lists first.
    examples:
      match: ["E: Unable to locate package libshop-dev"]

  - id: conflict
    match: '^The following packages have unmet dependencies'
    followed_by: '^\s+(?P<message>\S.*)'
    within: 1
    category: dependency
    title: System packages conflict
    examples:
      match: ["The following packages have unmet dependencies:\n postfix : Conflicts: mail-transport-agent"]

  - id: stale-lists
    match: '^E: Failed to fetch \S+\.deb +404'
    category: dependency
    title: apt's package lists are out of date
    advice: Run `apt-get update` first.
    examples:
      match: ["E: Failed to fetch http://mirror.example.org/pool/main/c/curl_8.5.deb  404  Not Found"]

  - id: mirror
    match: '^E: (?:Failed to fetch|Could not get lock|Release file for)'
    unless: [' 40[134] ']
    generic: true
    category: infrastructure
    title: apt cannot fetch packages
    examples:
      match: ["E: Failed to fetch http://mirror.example.org/dists/noble/Packages.gz  Hash Sum mismatch"]

  - id: missing-file
    match: '^E: Failed to fetch \S+ +40[134] '
    category: dependency
    title: The mirror does not offer what apt asked for
    advice: Run `apt-get update` first, and check the source's address.
    examples:
      match: ["E: Failed to fetch http://mirror.example.org/pool/main/libpq5_15.3_amd64.deb  404  Not Found"]

  - id: repository
    match: '^E: (?:The repository .* (?:Release file|signed)|Repository .* changed its|There (?:are problems and -y|were unauthenticated packages))'
    category: dependency
    title: An apt repository cannot be used
    examples:
      match: ["E: The repository 'http://mirror.example.org stable Release' does not have a Release file."]

  - id: dpkg
    match: '^dpkg: error processing (?:package|archive) '
    category: dependency
    title: A system package failed to install
    examples:
      match: ["dpkg: error processing package shopdb (--configure):"]

  - id: brew-link
    match: '^(?:Error: )?The `brew link` step did not complete'
    weight: hint
    category: dependency
    title: Homebrew cannot link a formula
    advice: The runner already has a file of that name. Use `brew link --overwrite`.
    examples:
      match: ["Error: The `brew link` step did not complete successfully"]

  - id: failed
    role: wrapper
    match: '^E: (?:Unable to (?:correct problems|fetch some archives)|Some index files failed|Sub-process \S+ returned an error|Couldn''t find any package by)'
    examples:
      match: ["E: Unable to correct problems, you have held broken packages."]

  - id: chatter
    role: noise
    match: '^(?:debconf: |dpkg-preconfigure: |update-alternatives: |invoke-rc\.d: |W: )'
    examples:
      match: ["debconf: unable to initialize frontend: Dialog"]

  - id: fact-installed
    role: fact
    category: dependency
    match: '^(?:Setting up (?P<name>[a-z0-9][a-z0-9.+-]+)(?::\w+)? \(|(?P<name>[a-z0-9][a-z0-9.+-]+) is already the newest version \()(?P<version>\d[^\s)]*)\) ?\.'
    examples:
      match: ["Setting up libyaml-dev:amd64 (0.2.5-1) ...", "make is already the newest version (4.3-4.1)."]
