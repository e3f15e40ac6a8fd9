# Linters of Markdown, YAML, workflows, Dockerfiles, prose and commit messages, and security scanners.
rules:
  - id: markdown
    match: '^(?:Error: )?(?P<file>[^\s:]+): ?(?P<line>\d+)(?::\d+)?:? (?:error )?(?P<message>MD\d{3}\b.*)'
    category: lint
    title: markdownlint found problems
    reproduce: npx markdownlint-cli {file}
    examples:
      match: ["README.md:3:5 MD009/no-trailing-spaces Trailing spaces [Expected: 0 or 2; Actual: 1]"]

  - id: yaml
    match: '^\s*(?P<line>\d+):\d+ +(?:error +(?P<message>\S.*  \([a-z-]+\))|(?P<message>\[[a-z-]+\] .*))$'
    preceded_by: '^(?:##\[group\])?(?P<file>\S+\.ya?ml)$'
    within: 200
    before: 1
    category: lint
    title: &yamllint yamllint found problems
    reproduce: yamllint {file}
    examples:
      match: ["./ci.yml\n  3:5       error    trailing spaces  (trailing-spaces)"]

  # yamllint exits with 2 when `--strict` makes its warnings count.
  - id: yaml-warning
    match: '^(?:##\[warning\]|\s+)(?P<line>\d+):\d+ +(?:warning +(?P<message>\S.*  \([a-z-]+\))|(?P<message>\[[a-z-]+\] .*))$'
    preceded_by: '^(?:##\[group\])?(?P<file>\S+\.ya?ml)$'
    followed_by: '^(?:Process completed with exit code|The command "yamllint.* exited with) 2\.'
    within: 50
    before: 1
    category: lint
    title: yamllint's warnings fail the job
    reproduce: yamllint --strict {file}
    examples:
      match: ["ci.yml\n##[warning]1:1 [document-start] missing document start\n##[error]Process completed with exit code 2."]

  - id: yaml-one-line
    match: '^(?P<file>[^\s:]+):(?P<line>\d+):\d+: \[error\] (?P<message>.*)'
    category: lint
    title: *yamllint
    reproduce: yamllint {file}
    examples:
      match: ["./ci.yml:3:5: [error] trailing spaces (trailing-spaces)"]

  - id: workflow
    match: '^(?P<file>\.github/\S+\.ya?ml):(?P<line>\d+):\d+: (?P<message>.* \[[a-z-]+\])$'
    category: lint
    title: actionlint found problems
    reproduce: actionlint {file}
    examples:
      match: ['.github/workflows/ci.yml:6:23: property "os" is not defined in object type {} [expression]']

  - id: zizmor
    match: '^(?P<message>(?:error|warning)\[[a-z-]+\]: .*)'
    followed_by: '^\s*--> (?P<file>\S+\.ya?ml):(?P<line>\d+)'
    within: 1
    category: lint
    title: zizmor found a security risk
    reproduce: zizmor {file}
    examples:
      match: ["error[unpinned-uses]: unpinned action reference\n --> .github/workflows/ci.yml:7:15"]

  - id: secret
    match: '^\S+ WRN leaks found: \d'
    before: 12
    category: lint
    title: Gitleaks found a secret
    advice: Revoke the secret, then remove it from the branch's history.
    examples:
      match: ["10:04AM WRN leaks found: 1"]

  - id: vulnerable
    match: '^(?:Total: [1-9]\d* \(.*(?:HIGH|CRITICAL): \d|(?:Error: )?Dependency review detected (?:vulnerable|incompatible|denied))'
    before: 3
    category: dependency
    title: A dependency did not pass the security review
    examples:
      match: ["Total: 2 (HIGH: 1, CRITICAL: 1)", "Dependency review detected vulnerable packages."]

  - id: dockerfile
    match: '^(?P<file>\S*Dockerfile\S*?):(?P<line>\d+) (?P<message>(?:DL|SC)\d{4} .*)'
    category: lint
    title: Hadolint found problems
    reproduce: hadolint {file}
    examples:
      match: ["Dockerfile:3 DL3008 warning: Pin versions in apt get install."]

  - id: coded
    match: '^(?P<file>[^\s:]+\.\w+):(?P<line>\d+):(?:\d+:)? (?P<message>[A-Z]{1,6}\d{3,4}:? .*)'
    generic: true
    category: lint
    title: The linter found problems
    examples:
      match: ["schema/orders.sql:4:1: SQL012 Keywords must be in upper case"]

  - id: remark
    match: '^\s+(?P<line>\d+):\d+(?:-\d+:\d+)? +warning +(?P<message>\S.*  (?:remark|retext)-[\w-]+)$'
    preceded_by: '^(?P<file>\S+\.mdx?)$'
    within: 100
    weight: hint
    before: 1
    category: lint
    title: remark found problems
    examples:
      match: ["readme.md\n  12:3-12:40  warning  Marker style should be `-`  unordered-list-marker-style  remark-lint"]

  - id: super-linter
    match: '^[\d: -]+\[ERROR\] +(?P<message>Found errors (?:in \[.*|when linting .*))'
    weight: hint
    category: lint
    title: Super-Linter found problems
    examples:
      match: ["2026-03-01 10:00:00 [ERROR]   Found errors in [shfmt] linter!"]

  - id: super-linter-totals
    role: wrapper
    match: '^[\d: -]+\[(?:ERROR|FATAL)\] +(?:ERRORS FOUND in|Errors found in|Exiting with errors|Super-linter detected|Error code: )'
    examples:
      match: ["2026-03-01 10:00:00 [FATAL]   Exiting with errors found!"]

  # `gofmt -l`, `prettier -l` and their like only list the files.
  - id: listed-file
    match: '^(?P<file>[\w./@-]+\.(?:go|[cm]?[jt]sx?|vue|s?css|md|json|ya?ml|tf|sh|py|rs))$'
    followed_by: '^(?:Process completed with exit code|(?:\W*Error: )?The command .*exited with (?:status )?[1-9]|Exited with code|error Command failed|npm (?:ERR!|error) |make(?:\[\d\])?: \*\*\*|\W*ELIFECYCLE)'
    within: 3
    generic: true
    weight: hint
    category: lint
    title: A check listed files
    advice: Formatters list the files that they would change. Run yours, and commit the result.
    examples:
      match: ["tax/rate.go\n##[error]Process completed with exit code 1."]

  - id: no-changeset
    match: '^🦋 +error (?P<message>Some packages have been changed but no changesets.*?\.)'
    category: lint
    title: The change has no changeset
    advice: Run `npx changeset add`, with `--empty` if it needs no release.
    examples:
      match: ["🦋  error Some packages have been changed but no changesets were found."]

  - id: commit-message
    match: '^✖   (?P<message>.* \[[a-z-]+\])$'
    before: 1
    category: lint
    title: A commit message breaks the convention
    advice: Reword the commit, and push the branch again.
    examples:
      match: ["✖   type may not be empty [type-empty]"]

  - id: pull-request-title
    match: '^(?:Error: )?(?:No release type found in pull request title|Unknown release type ".*" found in pull request title)'
    category: lint
    title: The pull request's title breaks the convention
    advice: 'Start the title with a type, as in `fix: round the total`.'
    examples:
      match: ['No release type found in pull request title "Add stuff".']

  - id: sqlfluff
    match: '^L: +(?P<line>\d+) \| P: +\d+ \| +(?P<message>\w+ \| .*)'
    preceded_by: '^== \[(?P<file>.+)\] FAIL$'
    within: 200
    category: lint
    title: SQLFluff found problems
    examples:
      match: ["== [q/a.sql] FAIL\nL:   1 | P:  11 | CP01 | Keywords must be consistently upper case."]
