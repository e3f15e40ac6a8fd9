# ShellCheck and shfmt.
rules:
  - id: finding
    match: '^\s*\^-*\^? (?P<message>SC\d{4}\b.*)'
    preceded_by: '^In (?P<file>.+) line (?P<line>\d+):$'
    within: 8
    before: 2
    category: lint
    title: ShellCheck found problems
    reproduce: shellcheck {file}
    examples:
      match: ["In deploy.sh line 2:\ncd $1\n   ^-- SC2086 (info): Double quote to prevent globbing and word splitting."]

  - id: one-line
    match: '^(?P<file>[^\s:]+):(?P<line>\d+):\d+: (?:error|warning|note): (?P<message>.* \[SC\d{4}\])$'
    category: lint
    title: ShellCheck found problems
    reproduce: shellcheck {file}
    examples:
      match: ["deploy.sh:2:4: note: Double quote to prevent globbing and word splitting. [SC2086]"]

  - id: unformatted
    match: '^--- (?P<file>\S+\.(?:ba)?sh)\.orig$'
    until: '^[^-+ @\t]'
    category: lint
    title: Files are not formatted
    advice: Run `shfmt -w .` and commit the result.
    reproduce: shfmt -d {file}
    examples:
      match: ["--- deploy.sh.orig"]
