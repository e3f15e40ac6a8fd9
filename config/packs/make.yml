# make and ninja.
rules:
  - id: recipe-failed
    role: wrapper
    match: '^\s*(?:(?:\S*make(?:\.exe)?(?:\[\d+\])?): (?:\*\*\* (?:\[.*\] Error \d+|Waiting for unfinished)|Target .* not remade)|\S+:\d+: recipe for target .* failed$|NMAKE : fatal error U1077|ninja: build stopped: |FAILED: (?:\[code=\d+\] )?\S*[/.]\S)'
    examples:
      match: ["make[2]: *** [Makefile:495: all] Error 1", "ninja: build stopped: subcommand failed.", "FAILED: src/conn.o"]

  - id: recipe-crashed
    match: '^\S*make(?:\[\d+\])?: \*\*\* \[.*\] (?:Segmentation fault|Bus error|Illegal instruction|Floating point)'
    weight: hint
    category: crash
    title: One of make's commands crashed
    examples:
      match: ["make: *** [Makefile:9: test] Segmentation fault (core dumped)"]

  - id: recipe-killed
    role: symptom
    match: '^\S*make(?:\[\d+\])?: \*\*\* \[.*\] (?:Abort|Killed)'
    category: crash
    title: A signal ended one of make's commands
    examples:
      match: ["make: *** [Makefile:9: test] Aborted (core dumped)"]

  - id: ignored
    role: recovered
    match: '^\S*make(?:\[\d+\])?: \[.*\] Error \d+ \(ignored\)'
    examples:
      match: ["make: [Makefile:4: clean] Error 1 (ignored)"]

  - id: progress
    role: noise
    match: '^\s*(?:\S*make(?:\[\d+\])?: (?:(?:Leaving|Entering) directory|Nothing to be done|\[.*\(ignored\))|\[ *\d+(?:%|/\d+)\] (?:Buil|Linking|Compiling|Generating))'
    examples:
      match: ["make[1]: Leaving directory '/app'", "[ 50%] Building C object src/error.c.o"]

  - id: no-rule
    match: '^\s*\S*make(?:\[\d+\])?: \*\*\* (?P<message>(?:No rule to make target|No targets|\S+: No such file).*?)(?:  Stop\.)?$'
    category: build
    title: make has no rule for a target
    examples:
      match: ["make: *** No rule to make target 'dist'.  Stop."]

  - id: bad-makefile
    match: '^(?P<file>[^\s:]+):(?P<line>\d+): \*\*\* (?P<message>.+?)  Stop\.$'
    category: configuration
    title: The Makefile stopped make
    examples:
      match: ["Makefile:2: *** missing separator.  Stop."]

  - id: missing-command
    match: '^\S*make(?:\[\d+\])?: (?P<message>(?P<program>[^\s:]+): (?:Command not found|No such file or directory))$'
    followed_by: '\] Error 127$'
    category: configuration
    title: "`{program}` is not installed"
    examples:
      match: ["make: protoc: No such file or directory\nmake: *** [Makefile:4: api] Error 127"]

  - id: ninja-error
    match: '^\s*ninja: (?:error|fatal): (?P<message>.+)'
    category: build
    title: ninja cannot build
    examples:
      match: ["ninja: error: 'src/gone.c', needed by 'gone.c.o', missing and no known rule to make it"]
