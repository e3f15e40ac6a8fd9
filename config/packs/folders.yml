# What says which folder, or which package of a monorepo, a tool ran in. See "Monorepos" in docs/rules.md.
# For speed these are first tried on many lines at once, so start each with `^`.
rules:
  # npm and pnpm, also under turbo, Nx and Lerna. Only pnpm gives the folder here.
  - id: script
    role: folder-start
    match: '^> (?P<package>(?:@[\w.-]+/)?[\w.-]+)@\S* [\w:.-]+(?: (?P<folder>(?:/|\w:\\).*))?$'
    examples:
      match: ["> @shop/web@1.0.0 typecheck", "> web@ test /home/runner/work/shop/shop/packages/web"]
      no_match: ["> tsc --noEmit"]

  - id: npm-failed
    role: folder-end
    match: '^npm (?:error|ERR!) +(?:location|at location:) (?P<folder>.+)'
    examples:
      match: ["npm error location /app/packages/web", "npm ERR!   at location: /app/packages/web"]

  - id: pnpm-failed
    role: folder-end
    match: '^[^\w\n]*(?:ELIFECYCLE|ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL)\b'
    examples:
      match: [" ELIFECYCLE  Command failed with exit code 2."]

  - id: pnpm-task
    role: folder-start
    match: '^(?P<task>(?P<folder>[\w@./-]+) [\w:.-]+)\$ '
    examples:
      match: ["packages/web build$ tsc"]

  # Yarn 1 names a workspace as it starts, and its folder once it has failed.
  - id: yarn-workspace
    role: folder-start
    match: '^> (?P<package>(?:@[\w.-]+/)?[\w.-]+)$'
    followed_by: '^yarn run v1\.'
    within: 1
    examples:
      match: ["> @shop/web\nyarn run v1.22.22"]
      no_match: ["> tsc\nsrc/index.ts(1,1): error"]

  - id: yarn-failed
    role: folder-end
    match: '^Directory: (?P<folder>(?:/|\w:\\).*)'
    followed_by: '^Output:'
    within: 1
    examples:
      match: ["Directory: /app/packages/web\nOutput:"]

  # On GitHub, turbo heads each task's output instead of labelling its lines.
  - id: turbo-task
    role: folder-start
    match: '^(?:##\[group\]|::group::)?(?P<package>(?:@[\w.-]+/)?[\w.-]+):[\w:.-]+$'
    followed_by: '^cache (?:miss|hit|bypass)'
    within: 1
    examples:
      match: ["##[group]@shop/web:build\ncache miss, executing 7ce7aedb59fe25f2"]
      no_match: ["localhost:8080\nis up"]

  - id: turbo-failed
    role: folder-end
    match: '^(?P<package>[\w@./-]+)#\S+ +(?:ERROR +)?command \((?P<folder>[^)\n]+)\) '
    examples:
      match: ["web#build:  ERROR  command (/app/packages/web) /usr/bin/npm run build exited (2)"]

  - id: nx-task
    role: folder-start
    match: '^(?:##\[group\]|::group::)?[^\w\n]*> nx run (?P<package>[\w@./-]+):'
    examples:
      match: ["> nx run web:build", "##[group]❌ > nx run @shop/web:test"]

  - id: make-enters
    role: folder-start
    match: '^(?:\w+-)?g?make(?:\[\d+\])?: Entering directory [`''‘](?P<folder>.+)[''’]$'
    inner: true
    examples:
      match: ["make[1]: Entering directory '/app/lib'"]

  - id: make-leaves
    role: folder-end
    match: '^(?:\w+-)?g?make(?:\[\d+\])?: Leaving directory [`''‘](?P<folder>.+)[''’]$'
    examples:
      match: ["make[1]: Leaving directory '/app/lib'"]

  # Cargo's paths start at its workspace, which is the crate's own folder only where they start with `src/`.
  - id: cargo-crate
    role: folder-start
    match: '^ +(?:Compiling|Checking) [\w-]+ v\S+ \((?P<folder>(?:/|\w:\\).*)\)$'
    followed_by: '(?:^ *--> |panicked at )(?:src|tests|benches)[/\\]'
    within: 1000
    weight: hint
    examples:
      match: ["    Checking api v0.1.0 (/app/api)\nerror[E0308]: mismatched types\n --> src/lib.rs:1:24"]
      no_match: ["    Checking api v0.1.0 (/app/api)\nerror[E0308]: mismatched types\n --> api/src/lib.rs:1:24"]

  # pytest prints paths from where it was started. That is its root directory if they start as a project's own do.
  # Only tests' names count: under `-c` or `--rootdir`, a traceback's paths may start so from elsewhere.
  - id: pytest-root
    role: folder-start
    match: '^rootdir: (?P<folder>(?:/(?:home|Users)/runner/work|/__w|\w:\\a)(?:[/\\][^/\\,\n]+){3,})(?:,.*)?$'
    unless: ['[/\\](?:tests?|src)(?:[/\\,]|$)']
    followed_by: '^(?:FAILED |ERROR )?(?:(?:tests?|src)[/\\][^\s:]+|test_\w+\.py)(?:::| |$)'
    within: 1000
    until: '^=+ .* in [\d.]+s'
    examples:
      match: ["rootdir: /home/runner/work/shop/shop/backend\ntests/test_tax.py F"]
      no_match: ["rootdir: /home/runner/work/shop/shop/backend\nbackend/tests/test_tax.py F"]

  - id: vitest-root
    role: folder-start
    match: '^ RUN  v[\d.]+ (?P<folder>(?:/(?:home|Users)/runner/work|/__w|\w:/a)(?:/[^/\n]+){3,})$'
    until: '^ +Duration '
    examples:
      match: [" RUN  v3.2.7 /home/runner/work/shop/shop/web"]
      no_match: [" RUN  v3.2.7 /home/runner/work/shop/shop"]

  - id: preparation
    role: set-up
    match: '^(?:set|export|source|\.|echo|mkdir|cp|mv|rm|ls|chmod|sudo apt(?:-get)?|pip3? install|npm (?:ci|install)|(?:pnpm|yarn) install|(?:conda|nvm) \w+)(?: |$)|^\w+=\S*$'
    examples:
      match: ["set -e", "mkdir build", "npm ci"]
      no_match: ["npm run lint"]

  - id: folder-option
    role: set-up
    match: '^(?:go(?: \w+)? -C|(?:npm|yarn|bun|pnpm|uv|poetry|composer)\b.*? (?:--prefix|--cwd|--dir|-C|--directory|--working-dir))[ =](?P<folder>[\w./@-]+)(?: |$)'
    unless: [' -- .*(?:--prefix|--cwd|--dir|-C)', '^(?:npm|yarn|bun|pnpm) (?:exec|x|dlx) ', '^(?:uv|poetry) run [^-]']
    examples:
      match: ["go -C services/tax test ./...", "npm --prefix web test", "yarn --cwd web lint"]
      no_match: ["go test ./...", "npm test -- --dir specs", "uv run pytest --dir specs"]
