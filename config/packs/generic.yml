# Shapes that many tools share. Any rule that knows the tool outranks these.
rules:
  - id: error-at
    match: '^\s*(?P<file>(?:\w:)?[\w./\\@+-]+\.\w{1,8})[:(](?P<line>\d+)(?:[:,]\d+)?\)?:? +(?:- )?(?i:fatal )?(?i:error)\b:? *\S'
    generic: true
    weight: hint
    category: build
    examples:
      match: ["schema/order.proto:12:3: error: unknown type"]
      no_match: ["schema/order.proto:12:3: warning: unused import"]

  - id: go-template
    match: '^(?:Error|ERROR|error)\b.*?(?:"(?P<file>[^\s":]+):(?P<line>\d+):\d+": .*)?template: [^\s:]+:\d+:(?:\d+:)? (?P<message>.+)'
    generic: true
    weight: hint
    category: build
    title: A template cannot be rendered
    examples:
      match: ['Error: render failed: "layouts/index.html:12:5": execute of template failed: template: index.html:12:5: executing "main" at <.Price>: no field']

  - id: error-in
    match: '^(?P<file>[\w.@-]+(?:/[\w.@+-]+)+\.\w{1,8}): (?i:error): \S'
    generic: true
    weight: hint
    examples:
      match: ["locales/fr.po: error: duplicate message"]

  - id: stale-lock
    match: '^(?:[Ee]rror|ERROR)\b.{0,40}\b[Ll]ock[ -]?file\b.{0,60}\b(?:out of date|outdated|out of sync|not up[ -]to[ -]date|needs to be updated)|^Unable to satisfy `pubspec\.yaml` using `pubspec\.lock`|^error: an out-of-date resolved file|^WARNING: Lockfile (?:hash doesn''t match|doesn''t satisfy)'
    weight: hint
    category: dependency
    title: The lock file is out of date
    advice: Install the dependencies on your machine, and commit the lock file.
    examples:
      match: ["Error: lock-file not up-to-date with the workspace"]

  # As the option parsers of Go, Rust, Node.js and the GNU tools put it.
  - id: unknown-option
    match: '^(?:[\w./-]+: )?(?:(?:[Ee]rror|ERROR):? +)?(?:[Uu]nknown (?:shorthand )?(?:flag|option|command|argument)s?:? +[''"`-]|flag provided but not defined: |unexpected argument ''.*'' found|(?:[Uu]nrecognized|[Ii]nvalid) (?:VM )?option:? [''‘-])'
    generic: true
    weight: hint
    category: configuration
    title: A program was given wrong arguments
    unless: ['^(?i:warn|note|info)']
    examples:
      match: ["unknown flag: --remove", "error: unexpected argument '--frozen' found", "tar: unrecognized option '--zst'"]
      no_match: ["warning: unknown option -Wfoo"]

  - id: unknown-setting
    match: '^(?:[Ee]rror|ERROR):? +(?i:unknown|unrecogni[sz]ed|invalid|unsupported|obsolete) .* in [''"`]?(?P<file>[\w./-]*\.(?:ya?ml|toml|jsonc?|ini|cfg))\b'
    generic: true
    weight: hint
    category: configuration
    title: A setting is invalid
    examples:
      match: ["Error: unrecognized cop or department Metrics/LineLenght found in .rubocop.yml"]

  # What `ls -l` and `tar -tv` print, whatever the files are called.
  - id: listing
    role: noise
    match: '^[-dl](?:[-r][-w][-xsStT]){3}[.+@]? +\S'
    examples:
      match: ["-rw-r--r-- 1 runner docker 0 May  6 10:00 error.log"]

  - id: test-timeout
    match: '\bFAIL(?:URE|ED)?\b:? .*\b[Tt]ests? (?:timed out|time-?out(?:$|[,.] ))'
    generic: true
    weight: hint
    category: timeout
    title: A test timed out
    headlines: ['`{test}` timed out']
    examples:
      match: ["checkout FAILED: test timed out after 600 s"]
      no_match: ["FAILED tests/test_timeout.py::test_timeout"]

  - id: error-count
    role: noise
    generic: true
    match: '^Found \d+ errors?(?:\.$| in )'
    examples:
      match: ["Found 2 errors in 1 file (checked 9 source files)", "Found 1 error."]

  - id: shell-trace
    role: noise
    match: '^\++ (?:[a-z_./]\S*|\w+=\S*)(?: |$)'
    examples:
      match: ["+ echo 'error: no such file'"]
