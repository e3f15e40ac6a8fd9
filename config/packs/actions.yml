# The GitHub Actions runner itself.
rules:
  - id: exit-code
    role: wrapper
    generic: true
    match: '^(?:Error: )?(?:Process completed with exit code \d+|The process ''.*'' failed with exit code \d+|Docker (?:build|run|pull) failed with exit code|Child_process exited with error code|Final attempt failed)'
    title: The step failed
    examples:
      match: ["##[error]Process completed with exit code 1."]

  - id: command-failed
    role: wrapper
    generic: true
    match: '^##\[error\](?:.*(?:failed|exited|finished)(?: with)?(?: non-zero| error)?(?: exit)? (?:code|status):? \W?\d+\W*$|Executing the custom container implementation failed|(?:Error: )?failed to run script step|.*see console output for details)'
    title: The step failed
    examples:
      match: ["##[error]Command ['make', 'wheel'] failed with code 2.", "##[error]ssh exited with code 1"]
      no_match: ["##[error]Request failed with status code 404"]

  - id: see-above
    role: wrapper
    generic: true
    match: '^##\[error\].{0,120}(?i:(?:see|check|review) (?:the )?(?:\w+ ){0,2}above|(?:see|check) (?:the )?(?:logs?|output) for (?:more )?(?:details|info)|too many retries|Dependabot encountered an error performing the update|(?:failed|giving up) after \d+ (?:attempts|retries|tries)\.?$)'
    title: The step failed
    examples:
      match: ["##[error]The scan failed. Check the output above.", "##[error]Too many retries."]

  - id: killed
    match: '^(?:Error: )?Process completed with exit code 137\.'
    weight: hint
    category: resource
    title: The step was killed
    advice: Exit code 137 is SIGKILL, most often from the kernel for lack of memory. Use less, or use a larger runner.
    examples:
      match: ["##[error]Process completed with exit code 137."]

  - id: crashed
    role: symptom
    match: '^(?:Error: )?Process completed with exit code (?:13[2469]|-1073741819)\.'
    weight: hint
    category: crash
    title: The step crashed
    advice: Exit code 139 is a segmentation fault, 134 an abort, 132 an illegal instruction and 136 an arithmetic fault.
    examples:
      match: ["##[error]Process completed with exit code 139."]

  - id: error
    match: '^##\[error\](?P<message>.*\w.*)'
    generic: true
    weight: hint
    title: The step reported an error
    headlines: ['The step reported: `{gist}`']
    examples:
      match: ["##[error]The changelog has no entry for this version"]
      no_match: ["The changelog has no entry for this version"]

  - id: warning
    role: noise
    match: '^##\[(?:warning|debug|notice|command|group|endgroup|section|start-action|end-action)|^\[command\]|^::(?:group|endgroup|debug|warning|notice|set-output)\b'
    unless: ['^##\[warning\] *(?:[^\s:]+:)?\d+:']
    examples:
      match: ["##[warning]Failed to restore: the cache service answered 503"]
      no_match: ["##[warning]shop/tax.py:3:10: W291 trailing whitespace"]

  # A problem matcher flags a linter's finding by its severity, which says nothing of whether it fails the step.
  - id: finding
    match: '^##\[warning\](?P<file>[^\s:]+):(?P<line>\d+):(?:\d+:)? (?P<message>[A-Z]+\d{3,4}\b.*|.* \[SC\d{4}\]$|WARNING: .*)'
    followed_by: '^Process completed with exit code'
    within: 50
    category: lint
    title: A linter's warnings fail the job
    examples:
      match: ["##[warning]shop/tax.py:3:10: W291 trailing whitespace\n##[error]Process completed with exit code 1."]

  - id: placed-warning
    role: noise
    generic: true
    match: '^##\[warning\] *(?:[^\s:]+:)?\d+:'
    examples:
      match: ["##[warning]src/tax.c:3:10: warning: unused variable"]

  - id: timed-out
    match: '^(?:Error: )?Process completed with exit code 124\.'
    weight: hint
    before: 12
    category: timeout
    title: A command ran out of time
    advice: Exit code 124 is how `timeout` says that it stopped its command. See what was running last.
    examples:
      match: ["##[error]Process completed with exit code 124."]

  - id: job-timeout
    match: 'has exceeded the maximum execution time of |^The action (?:''.*'' )?has timed out'
    weight: decisive
    category: timeout
    title: The job ran out of time
    advice: See what was running last. If it was not stuck, raise `timeout-minutes`.
    before: 12
    examples:
      match: ["##[error]The action 'Test' has timed out after 10 minutes."]

  - id: cancelled
    role: symptom
    match: '^(?:Error: )?The operation was canceled\.$'
    weight: hint
    category: timeout
    title: The job was stopped
    before: 12
    examples:
      match: ["##[error]The operation was canceled."]

  - id: runner-lost
    match: '^(?:Error: )?The (?:runner has received a shutdown signal|.*runner.* lost communication with the server|job was not acquired by Runner)'
    weight: decisive
    category: infrastructure
    admission: true
    title: The runner was lost
    advice: Run the job again. If it keeps happening at the same place, the job may be using up the runner's memory.
    examples:
      match: ["##[error]The runner has received a shutdown signal. This can happen when the runner service is stopped."]
      no_match: ["AssertionError: 'The runner has received a shutdown signal' not in the report"]

  # The provisioner has a `Version:` line too.
  - id: fact-image
    role: fact
    match: '^Image: \S+$'
    followed_by: '^Version: (?P<version>\S+)$'
    within: 1
    name: runner image
    examples:
      match: ["Image: ubuntu-24.04\nVersion: 20260413.86.1"]

  - id: fact-system
    role: fact
    match: '^(?:Image|Environment): (?P<version>(?:ubuntu|windows|macos)-\S+)$'
    name: runner system
    examples:
      match: ["Image: ubuntu-24.04"]

  - id: fact-secrets
    role: fact
    match: '^Secret source: (?P<version>\w+)$'
    name: secrets
    examples:
      match: ["Secret source: None"]

  - id: fact-action
    role: fact
    match: '^Download action repository ''(?P<name>[^'']+)'' \(SHA:(?P<version>[0-9a-f]{40})\)'
    examples:
      match: ["Download action repository 'actions/checkout@v4' (SHA:1111111111111111111111111111111111111111)"]

  - id: fact-immutable-action
    role: fact
    match: '^Source commit SHA: (?P<version>[0-9a-f]{40})'
    preceded_by: 'Download immutable action package ''(?P<name>[^'']+)'''
    within: 3
    examples:
      match: ["##[group]Download immutable action package 'actions/cache@v4'\nVersion: 4.2.3\nSource commit SHA: 1111111111111111111111111111111111111111"]

  - id: fact-workflow
    role: fact
    match: '^Uses: (?P<name>\S+@\S+) \((?P<version>[0-9a-f]{40})\)'
    examples:
      match: ["Uses: acme/ci/.github/workflows/test.yml@refs/tags/v1 (1111111111111111111111111111111111111111)"]

  - id: fact-own-project
    role: fact
    match: '^Syncing repository: [\w.-]+/(?P<project>[\w.-]+)$'
    examples:
      match: ["Syncing repository: acme/shop"]
