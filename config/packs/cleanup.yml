# Steps that run after a failure to report it or to tidy up, and that often fail because of it.
# A step is clean-up only if each of its commands is.
rules:
  - id: reporting-action
    role: clean-up
    match: '(?i)^[\w.-]+/[\w./-]*(?:upload|codecov|coveralls|slack|discord|notif|annotat|comment|test-?report|report-action|junit|test-?results?|test-summary|cache/save)[\w./-]*@\S+$'
    examples:
      match: ["actions/upload-artifact@v4", "mikepenz/action-junit-report@v5"]
      no_match: ["pytest --junitxml=r.xml", "pytest tests/notifications", "actions/checkout@v5"]

  - id: reporting-program
    role: clean-up
    match: '^(?:\./|npx |python3? -m )?(?:codecov|codecovcli|coveralls)(?: |$)|^gh (?:pr|issue) comment '
    examples:
      match: ["codecov -f coverage.xml"]

  - id: files
    role: clean-up
    match: '^(?:sudo )?(?:cat|tail|head|ls|tar|zip|gzip|cp|mv|rm|mkdir|cd|echo|tee|true|kill|pkill|dmesg)(?: |$)'
    examples:
      match: ["cat server.log"]
      no_match: ["catalog-check"]

  - id: containers
    role: clean-up
    match: '^docker(?:[ -]compose(?: -f \S+)*)? (?:logs|ps|stop|rm|kill|down)\b'
    examples:
      match: ["docker compose logs"]
      no_match: ["docker compose up"]

  - id: verdict
    role: clean-up
    match: '^(?:exit \d+|false)$'
    examples:
      match: ["exit 1"]

  - id: azure-task
    role: clean-up
    match: '^(?:Publish ?(?:Test ?Results|Code ?Coverage|(?:Build|Pipeline) ?Artifact)|Post[ -]job|Finalize Job)'
    examples:
      match: ["PublishTestResults", "Post-job: Checkout"]
      no_match: ["Publish to npm"]
