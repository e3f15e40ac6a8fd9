# pnpm. It pads its labels with thin spaces.
rules:
  - id: stale-lock
    match: '^[\s\x{2009}\[]*ERR_PNPM_(?:OUTDATED_LOCKFILE|LOCKFILE_CONFIG_MISMATCH|NO_LOCKFILE|LOCKFILE_MISSING_DEPENDENCY|BROKEN_LOCKFILE)[\s\x{2009}\]]+(?P<message>.*)'
    category: dependency
    title: '`pnpm-lock.yaml` is out of date'
    advice: Run `pnpm install` and commit `pnpm-lock.yaml`.
    reproduce: pnpm install --frozen-lockfile
    examples:
      match: [' ERR_PNPM_OUTDATED_LOCKFILE  Cannot install with "frozen-lockfile" because pnpm-lock.yaml is not up to date']

  - id: missing-script
    match: '^[\s\x{2009}\[]*ERR_PNPM_\w+[\s\x{2009}\]]+(?P<message>Missing script: .*|Command "\S+" not found)'
    category: configuration
    title: '`package.json` has no such script'
    examples:
      match: [" ERR_PNPM_NO_SCRIPT  Missing script: lint"]

  - id: error
    match: '^[\s\x{2009}\[]*(?P<message>ERR_PNPM_\w+.*)'
    unless: [FIRST_FAIL]
    generic: true
    category: dependency
    title: pnpm failed
    examples:
      match: [" ERR_PNPM_NO_MATCHING_VERSION  No matching version found for is-number@^99.0.0"]

  - id: audit
    match: '^│ (?P<message>(?:low|moderate|high|critical) +│ .*?) *│$'
    followed_by: '^│ (?:Package|Vulnerable versions) '
    within: 6
    category: dependency
    title: A dependency has a known vulnerability
    examples:
      match: ["│ high     │ Prototype pollution in merge │\n├──────────┼───┤\n│ Package  │ merge │"]

  - id: failed
    role: wrapper
    generic: true
    match: '^[\s\x{2009}\[]*(?:ELIFECYCLE\b|ERR_PNPM_RECURSIVE_(?:RUN|EXEC)_FIRST_FAIL|Exit status \d+$)'
    examples:
      match: [" ELIFECYCLE  Command failed with exit code 1."]

  - id: warning
    role: noise
    match: '^\x{2009}WARN\x{2009}'
    examples:
      match: ["\u2009WARN\u2009 deprecated inflight@1.0.6"]

  - id: fact-installed
    role: fact
    category: dependency
    match: '^\+ (?P<name>(?:@[\w.-]+/)?[\w.-]+) (?P<version>\d+\.\d+\.\d\S*)(?: \(\S+ is available\))?(?: deprecated)?$'
    examples:
      match: ["+ debug 4.3.4 (4.4.3 is available)", "+ @types/ms 0.7.34"]
      no_match: ["+ sleep 1.5", "+ nvm use 20.1.0"]
