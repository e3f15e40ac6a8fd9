# Shells and core utilities. Scripts often carry on after these, so most are hints: they win near the step's end.
# Only a script with a relative path gives a location: the others are mostly the CI's own temporary files.
rules:
  - id: not-found
    match: '^(?:(?:(?P<file>[\w.][\w./-]*\.sh): (?:line )?(?P<line>\d+): |\S+: (?:(?:line )?\d+: )?)(?:eval: |exec: )?(?P<program>[^\s:]+): (?:command )?not found$|zsh(?::\d+)?: command not found: (?P<program>\S+)|(?:/usr/bin/)?env: [''‘]?(?P<program>[^\s:''’]+)[''’]?: No such file|\s*(?:\d+>)?''(?P<program>[^'']+)'' is not recognized as an internal or external|make(?:\[\d+\])?: (?P<program>[^\s:]+): (?:Command not found|No such file or directory)$)'
    weight: hint
    category: configuration
    title: The command `{program}` is not installed
    advice: Install it in an earlier step, or put its folder on `PATH`.
    examples:
      match: ["ci.sh: line 2: shopctl: command not found", "sh: 1: jest: not found", "/usr/bin/env: ‘node’: No such file or directory"]

  - id: not-executable
    match: '^(?:(?P<file>[\w.][\w./-]*\.sh): (?:line )?(?P<line>\d+)|\S+: (?:line )?\d+): (?P<program>[^\s:]+): Permission denied$'
    weight: hint
    category: configuration
    title: Permission to use `{program}` was denied
    advice: If it is a script, run `git update-index --chmod=+x` on it and commit.
    examples:
      match: ["ci.sh: line 2: ./run.sh: Permission denied"]

  - id: missing-file
    match: '^(?:(?:(?P<file>[\w.][\w./-]*\.sh): (?:line )?(?P<line>\d+)|\S+: (?:line )?\d+): (?:cd: can''t cd to |.*: No such file or directory$|\.: (?:Can''t|cannot) open)|(?:/\S+/)?(?:(?:ba)?sh|cp|mv|cat|ls|cd|chmod|chown|tar|sed|grep|find|stat|ln|mkdir|touch|install|unzip): .*No such file or directory$)'
    weight: hint
    category: configuration
    title: A file or folder is missing
    examples:
      match: ["ci.sh: line 1: cd: web: No such file or directory", "cp: cannot stat 'dist/app.js': No such file or directory"]

  - id: missing-on-windows
    match: '^\s*(?:\d+>)?The system cannot find the (?:path|file|drive|batch label) specified'
    weight: hint
    before: 2
    category: configuration
    title: A file or folder is missing
    examples:
      match: ["The system cannot find the file specified."]

  # Mostly a clean-up, of something that a failure kept from being made.
  - id: nothing-to-remove
    role: symptom
    match: '^(?:rm: .*No such file or directory|tar: .*: Cannot stat: No such file or directory)$'
    category: configuration
    title: A file or folder is missing
    examples:
      match: ["rm: cannot remove 'server.pid': No such file or directory"]

  - id: denied
    match: '^(?:(?:(?:ba)?sh|cp|mv|cat|chmod|chown|tar|ln|mkdir|touch|rm|install|tee): .*(?:Permission denied|Operation not permitted|Read-only file system)$|sudo: (?:a (?:terminal|password) is required|no tty present))'
    weight: hint
    category: configuration
    title: Permission was denied
    examples:
      match: ["mkdir: cannot create directory ‘/opt/shop’: Permission denied"]

  - id: misused
    match: '^(?:\S+: (?:line )?\d+: (?:\[\[?|test): |(?:cp|mv|ln|mkdir|rm|cat): .*(?:File exists|(?:Is|[Nn]ot) a directory|Directory not empty|missing .*operand|omitting directory)|sed: -e expression #)'
    weight: hint
    category: configuration
    title: A shell command failed
    examples:
      match: ["ci.sh: line 2: [: =: unary operator expected", "mkdir: cannot create directory ‘out’: File exists", "cp: missing destination file operand after 'a'"]

  - id: unset-variable
    match: '^(?:(?P<file>[\w.][\w./-]*\.sh): (?:line )?(?P<line>\d+)|\S+: (?:line )?\d+): (?P<variable>[$\w]+): (?:unbound variable|parameter (?:null or )?not set|.*\b(?:must be set|is required|not set))'
    category: configuration
    title: The variable `{variable}` is not set
    advice: Set it in the job's environment. Pull requests from forks get no secrets.
    examples:
      match: ["ci.sh: line 2: DEPLOY_BUCKET: unbound variable"]

  # What scripts and programs say when they check their environment.
  - id: required-variable
    match: '^(?:[\d/:. -]+|(?:E +)?[\w.]*(?i:error|fatal)\W+)?(?:\$?(?P<variable>[A-Z][A-Z\d]*_[A-Z\d_]+)(?: env\w*)?(?: var\w*)? (?:is )?(?:not (?:set|defined)|must be set|required|missing|unset|empty)|(?:[Mm]issing (?:required )?)?(?:[Ee]nv\w* var\w*|[Ss]ecret):? \W?(?P<variable>[A-Z][A-Z\d_]+)\W?(?: is (?:not set|required|missing)|$))'
    unless: ['(?i)skip|default|using|assuming|ignor|falling back']
    weight: hint
    category: configuration
    title: The variable `{variable}` is not set
    advice: Set it in the job's environment. Pull requests from forks get no secrets.
    examples:
      match: ["NPM_TOKEN is not set", "Error: missing required environment variable: DATABASE_URL"]
      no_match: ["SENTRY_DSN is not set, skipping the upload"]

  - id: syntax-error
    match: '^(?:(?P<file>[\w.][\w./-]*\.sh): (?:line )?(?P<line>\d+)|\S+: (?:-c: |eval: )?(?:line )?\d+): (?:[Ss]yntax error\b|unexpected EOF while looking|.*[Bb]ad substitution$|set: Illegal option)'
    category: configuration
    title: Shell syntax error
    examples:
      match: ["ci.sh: line 3: syntax error: unexpected end of file"]

  - id: wrong-executable
    match: '^\S+:? .*(?:: bad interpreter: |cannot execute(?: binary file|: required file not found)|: [Ee]xec format error$|\$''\\r'': command not found)'
    weight: hint
    category: configuration
    title: A file cannot be run here
    advice: Check its `#!` line, its line endings and the architecture that it was built for.
    examples:
      match: ["bash: ./run.sh: /bin/bash^M: bad interpreter: No such file or directory"]

  - id: killed
    match: '^(?:\S+: line \d+: +\d+ Killed\b|Killed(?:: 9)?$)'
    weight: hint
    category: resource
    title: A process was killed
    advice: SIGKILL most often comes from the kernel, for lack of memory. Use less, or use a larger runner.
    examples:
      match: ["ci.sh: line 1: 16663 Killed                  ./index", Killed]

  - id: crashed
    match: '^(?:\S+: line \d+: +\d+ (?:Segmentation fault|Bus error|Illegal instruction|Floating point exception)|(?:Segmentation fault|Bus error|Illegal instruction)(?:: \d+| +\(core dumped\))?$)'
    weight: hint
    category: crash
    title: A process crashed
    examples:
      match: ["ci.sh: line 1: 16665 Segmentation fault      (core dumped) ./index"]

  # These exit codes prove that the hint above them is what stopped the script, whatever its clean-up printed.
  - id: confirmed-not-run
    match: '^\S+: (?:line )?\d+: .*: (?:(?:command )?not found|Permission denied|No such file or directory)$'
    followed_by: '^(?:Process completed with exit code|(?:\W*Error: )?The command .*exited with(?: status)?|Exited with code(?: exit status)?) 12[67]\b'
    within: 10
    generic: true
    examples:
      match: ["ci.sh: line 2: shopctl: command not found\n##[error]Process completed with exit code 127."]
      no_match: ["ci.sh: line 2: shopctl: command not found\n##[error]Process completed with exit code 1."]

  - id: not-run-again
    role: recovered
    match: &not-run '^\S+: (?:line )?\d+: \S+: (?:command )?not found$'
    preceded_by: *not-run
    within: 10
    examples:
      match: ["ci.sh: line 1: ccache: command not found\nci.sh: line 2: shopctl: command not found"]

  - id: confirmed-signal
    match: '^(?:\S+: line \d+: +\d+ )?(?:Killed|Segmentation fault|Bus error|Illegal instruction)(?: |$)'
    followed_by: '^(?:Process completed with exit code|(?:\W*Error: )?The command .*exited with(?: status)?|Exited with code(?: exit status)?) 13[2-9]\b'
    within: 10
    generic: true
    examples:
      match: ["ci.sh: line 1: 16663 Killed    ./index\n##[error]Process completed with exit code 137."]

  # A program that aborts has usually said why.
  - id: aborted
    role: symptom
    match: '^(?:\S+: line \d+: +\d+ Abort(?:ed| trap)|Aborted +\(core dumped\)|Abort trap: 6)'
    category: crash
    title: A process aborted
    examples:
      match: ["ci.sh: line 1: 16667 Aborted                 (core dumped) ./index"]

  - id: bad-archive
    role: symptom
    match: '^(?:(?:gzip|xz|bzip2): \S+ (?:not in gzip format|unexpected end of file|File format not recognized)|tar: (?:This does not look like a tar archive|Unexpected EOF)|\s+End-of-central-directory signature not found)'
    category: dependency
    title: An archive is damaged
    advice: If it was downloaded, the server may have sent an error page. If it is committed, check that Git LFS fetched it.
    examples:
      match: ["gzip: stdin: not in gzip format"]

  - id: checksum
    match: '^(?:sha\d+sum|shasum|md5sum): WARNING: \d+ computed checksums? did NOT match'
    before: 2
    category: dependency
    title: A checksum does not match
    examples:
      match: ["sha256sum: WARNING: 1 computed checksum did NOT match"]

  - id: gave-up
    role: wrapper
    match: '^(?:tar: (?:Child returned status|Error is not recoverable|Exiting with failure status)|xargs: \S+: exited with status)'
    examples:
      match: ["tar: Error is not recoverable: exiting now"]
