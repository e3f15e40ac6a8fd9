# Travis CI.
rules:
  - id: command-failed
    role: wrapper
    generic: true
    match: '^(?:The command ".*)?" (?:failed and )?exited with [1-9]\d*|^The command ".*" failed(?:\. Retrying, \d of \d| \d times)|^Done\. Your build exited with|^Your build has been stopped|^The command .* exited with [1-9]\d*\.$'
    title: The command failed
    examples:
      match: ['The command "make test" exited with 2.']

  - id: bookkeeping
    role: noise
    match: '^travis_(?:time|fold):|^Check the details on how to adjust your build|^The build has been terminated'
    examples:
      match: ["travis_fold:end:install"]

  - id: encrypted-file
    match: '^(?:iv undefined|bad decrypt)$'
    weight: hint
    category: configuration
    title: An encrypted file cannot be decrypted
    advice: Pull requests from forks get no encrypted variables. Skip this command for them.
    examples:
      match: [iv undefined]

  - id: silent
    match: '^No output has been received in the last \S+'
    weight: decisive
    category: timeout
    title: The job printed nothing for too long
    advice: See what was running last. If it is only slow, run it under `travis_wait`.
    before: 12
    examples:
      match: ["No output has been received in the last 10m0s, this potentially indicates a stalled build"]

  - id: too-long
    match: '^The job exceeded the maximum (?:time limit for jobs|log length)|^Timeout \(\d+ minutes\) reached\. Terminating'
    weight: decisive
    category: timeout
    title: The job went over Travis's limit
    before: 12
    examples:
      match: ["The job exceeded the maximum time limit for jobs, and has been terminated."]
