# How any program says that its error is not the whole story. The ranking asks about these by `name`.
rules:
  # Plain words that tell of a failure, with no name, path or detail.
  - id: closing
    role: term
    name: closing
    match: '(?i)^[^a-z]*(?:\[?(?:\w*error|fatal|info)\W+)?(?:(?:[\w''-]+[,.!]? +){0,8}(?:fail(?:ed|ure)(?: to (?:start|build|deploy)[a-z ]*| \d+ \w+)?|abort(?:ed|ing)|exiting|(?:errors?|error\(s\)|problems?|issues?)(?: (?:were |was )?(?:found|occurred|detected))?)(?:\W*$|[.!] +(?:please|fix|see|check)\b)|(?:failed to|unable to|could not) [a-z ]+(?: after \d+ \w+)?\W*$)'
    unless: ['(?i)\b(?:assert\w*|authentication|segmentation|syntax|parse)\b']
    examples:
      match:
        - "One or more containers failed to start."
        - "09:15:11.688 INFO  EXECUTION FAILURE"
        - "RuntimeError: Import finished with errors"
        - "❌ Some checks failed. Please fix them before merging."
        - "Failed to push after 3 attempts"
      no_match: ["Failed to open rates.csv", "Upload failed: the file is empty", "Authentication failed"]

  # All that a program sees of another's failure: that it is gone, its exit status, or its answer of 500.
  - id: gone
    role: term
    name: second-hand
    match: '(?i)\b(?:exited|died|crashed|terminated (?:unexpectedly|early|before)|exit[ _]?(?:code|status)|return[ _]?code|non-zero exit|command failed)\b|\.(?:wait|poll)\(|\b(?:failed to|(?:did|could) ?n[o'']t|never) (?:start(?:ed)?(?: up)?(?:\W*$| in | within | after )|c[oa]me up|bec[oa]me)|\b(?:start-?up|initiali[sz]ation) failed\W*(?:$|see )|\b(?:server|service|worker|child)\b.* not (?:ready|running|healthy)\b'
    examples:
      match: ["RuntimeError: Server exited unexpectedly.", "assert child.wait() == 0", "The API did not start in time"]
      no_match: ["KeyError: 'NL'", "failed to start the worker: no such queue"]

  - id: no-answer
    role: term
    name: second-hand
    match: '(?i)connection (?:refused|reset|aborted)|ECONN(?:REFUSED|RESET)|socket hang up|other side closed|closed connection without|internal server error|\b500\b.{0,60}\b[2-4]0\d\b|\b[2-4]0\d\b.{0,60}\b500\b'
    examples:
      match: ["assert 500 == 200", "Expected response status code [200] but received 500.", "Error: socket hang up"]
      no_match: ["assert 404 == 200"]

  # A complaint that an earlier error can have brought about.
  - id: aftermath
    role: term
    name: aftermath
    match: '(?i)\b(?:fail\w*|could ?n[o'']t|unable to|cannot|can''t|not found|no such|does not exist|did ?n[o'']t|was not|timed out)\b'
    examples:
      match: ["❌ Could not push to origin/main", "Error: dist/app.js not found"]
      no_match: ["❌ CHANGELOG.md has no entry for 1.0.0"]

  # Beside an error: the program has another way.
  - id: falling-back
    role: term
    name: falling-back
    match: '(?i)\b(?:falling back|using (?:the |a |our )?(?:bundled|built-?in|vendored|fallback|pure.python|defaults?)|using .{1,40} instead|(?:continuing|building|proceeding) without)\b'
    unless: ['^\s*\d+ \||^\s{4}|: (?:error|warning|note)\b']
    examples:
      match: ["ERROR:root:no fast json, falling back", "zstd: no, using the bundled copy"]
      no_match: ["Retrying in 5 seconds", "    3 | // Falling back is slow."]

  # An error in a file that a build writes only to see whether it compiles.
  - id: probe
    role: term
    name: probe
    match: '^(?:\S*/)?(?:conftest|_configtest|CMake(?:Tmp|Scratch)/\S+|flag_check)\.(?:c|cc|cpp|cxx):\d'
    examples:
      match: ["conftest.c:1:10: fatal error: zstd.h: No such file or directory"]
      no_match: ["src/probe.c:1:10: error: expected ';'"]

  # What a script does on its way out, whatever stopped it.
  - id: tidying
    role: term
    name: tidying
    match: '(?i)^\W{0,4}(?:clean(?:ing)?[ -]?up|stopping|tearing down|shutting down|(?:collect|dump)ing (?:\w+ )?logs)\b'
    examples:
      match: ["🧹 Cleaning up...", "Stopping the server"]

  # A test runner's mark of a failure, which may have no name beside it.
  - id: failed-mark
    role: term
    name: failed-mark
    match: '^[FE][.sxFE]*(?:$|Traceback| +\[)|^\s*(?:(?:--- )?FAIL|\d+\) |[✖✗×✕] |not ok )|^(?:FAILED|ERROR)$'
    examples:
      match: ["F.", "--- FAIL: TestRate (0.01s)", "    1) lists the rates"]
      no_match: [".F", "File not found"]
