# Turborepo, Nx, Lerna, and task runners such as just: they only report that a task failed.
rules:
  - id: task-failed
    role: wrapper
    generic: true
    match: '^\s*(?:(?:\S+#\S+: +)?(?:ERROR:? +)?(?:run failed: |command (?:finished with error|\(.*\) .* exited \(\d+\)))|Failed: +\S+#|>? *NX +(?:Running|Ran) targets? .*(?:failed|\(\S+\))$|Failed tasks:$|lerna ERR! |ERROR: "\S+" exited with \d|error: [Rr]ecipe `\S+` failed|task: Failed to run task|Warning: command ".*" exited with non-zero)'
    examples:
      match: [" ERROR  run failed: command  exited (2)", " NX   Running target build for 2 projects failed"]

  - id: statistics
    role: noise
    match: '^(?: Tasks: +\d+ successful|Cached: +\d+ cached|  Time: +[\d.]+m?s|lerna (?:info|notice|WARN) )'
    examples:
      match: [" Tasks:    1 successful, 2 total"]
