# Buildkite. Its stamps are in the prefixes pack.
rules:
  - id: command-starts
    role: step-start
    match: '^~~~ Running (?:commands?|(?:batch )?script|(?:\S+ )+command hook)$'
    followed_by: '^[$>] (?P<step>.+)'
    examples:
      match: ["~~~ Running commands\n$ make test", "~~~ Running plugin docker command hook\n$ hooks/command"]
      no_match: ["~~~ Running global post-command hook\n$ hooks/post-command"]

  - id: command-ends
    role: step-failure
    match: '^(?:🚨 )?Error: The command (?:exited with status -?[1-9]\d*|was interrupted by a signal)'
    examples:
      match: ["🚨 Error: The command exited with status 2"]

  - id: later-hook-ends
    role: step-failure
    match: '^(?:🚨 )?Error: .*(?:post-command|pre-exit|(?:pre|post)-artifact) hook exited with status -?[1-9]'
    examples:
      match: ["🚨 Error: The local post-command hook exited with status 1"]

  - id: exit-code
    role: wrapper
    generic: true
    match: '^(?:🚨 )?Error: (?:The (?:command|.* hook) (?:exited with status -?\d+|was interrupted by a signal))|^user command error: '
    title: The command failed
    examples:
      match: ["🚨 Error: The command exited with status 2", "user command error: exit status 2"]

  # `--- ` and `+++ ` open sections too, but diffs and test runners print those.
  - id: section
    role: noise
    match: '^~~~ \S|^\^\^\^ \+\+\+$|^(?:---|\+\+\+) :[\w+-]+:'
    examples:
      match: ["~~~ Preparing working directory", "^^^ +++", "--- :pytest: Run the tests"]
      no_match: ["--- FAIL: TestTax (0.00s)"]
