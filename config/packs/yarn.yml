# Yarn, classic and modern.
rules:
  - id: stale-lock
    match: '^(?:error|➤ YN0028: │?) ?(?P<message>(?:Your lockfile needs to be updated|The lockfile would have been (?:modified|created)).*)'
    category: dependency
    title: '`yarn.lock` is out of date'
    advice: Run `yarn install` and commit `yarn.lock`.
    examples:
      match: ["error Your lockfile needs to be updated, but yarn was run with `--frozen-lockfile`."]

  - id: no-version
    match: '^(?:error (?:Error: )?(?P<message>Couldn''t find (?:any versions for|package) .*)|➤ YN0082: │ (?P<message>.*))'
    category: dependency
    title: No published version fits
    examples:
      match: ["error Couldn't find any versions for \"is-number\" that matches \"^99.0.0\""]

  - id: engine
    match: '^error (?P<message>\S+: The (?:engine|platform) "\w+" is incompatible.*)'
    category: dependency
    title: A package does not support this Node.js or platform
    examples:
      match: ['error shop@1.0.0: The engine "node" is incompatible with this module. Expected version ">=22". Got "20.1.0"']

  - id: missing-script
    match: '^(?:error Command "\S+" not found|Usage Error: Couldn''t find a script named)'
    category: configuration
    title: '`package.json` has no such script'
    examples:
      match: ['error Command "lint" not found.']

  - id: wrong-version
    match: '^error This project''s package\.json defines "packageManager'
    category: configuration
    title: The project needs another Yarn
    advice: Run `corepack enable` before the first `yarn` command.
    examples:
      match: ["error This project's package.json defines \"packageManager\": \"yarn@4.1.0\"."]

  - id: error
    match: '^(?:error (?P<message>(?:An unexpected error occurred|Error|https?://\S+): .*)|➤ YN00(?:01|09|18|35): (?:│ )?(?P<message>\S.*))'
    generic: true
    category: dependency
    title: Yarn failed
    examples:
      match: ['error An unexpected error occurred: "https://registry.example.org/a.tgz: Request failed \"404 Not Found\"".']

  - id: failed
    role: wrapper
    generic: true
    match: '^(?:error (?:Command failed|Found incompatible module|\S+: Command failed)|info Visit https://\S+ for documentation|➤ YN0000: (?:· )?Failed with errors)'
    examples:
      match: ["error Command failed with exit code 2."]

  - id: warning
    role: noise
    match: '^(?:warning (?:"| ?\S+ > |\S+@\S+: |package\.json)|info (?:There appears to be trouble|"?\S+@\S+ )|➤ YN00(?:02|60|86): )'
    examples:
      match: ['warning " > react-dom@18.2.0" has unmet peer dependency "react@^18.2.0".']

  # `yarn add`, `yarn list` and `npm ls`. A plain install of Yarn 1 or npm names no package.
  - id: fact-added
    role: fact
    category: dependency
    match: '^(?:[├└]─[─┬]?|[+`]--) (?P<name>@?[\w./-]+)@(?P<version>\d\S*)$'
    examples:
      match: ["├─ debug@4.3.4", "└── uuid@9.0.1", "+-- ms@2.1.2"]

  - id: fact-fetched
    role: fact
    category: dependency
    match: '^➤ YN00(?:13|07): │ (?P<name>@?[\w./-]+)@npm:(?P<version>\d\S*) '
    examples:
      match: ["➤ YN0013: │ ms@npm:2.1.2 can't be found in the cache and will be fetched from the remote registry"]

  - id: fact-resolved
    role: fact
    category: dependency
    match: '^➤ YN0085: │ \+ (?P<packages>\S+@npm:.+)'
    examples:
      match: ["➤ YN0085: │ + debug@npm:4.3.4, ms@npm:2.1.2"]
