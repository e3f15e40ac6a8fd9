# Text that whyred asks about by `name`: a path, a message, a step or a line. Several rules may share a name.
rules:
  # The start of a path, up to where a CI has the repository checked out.
  - id: actions-workspace
    role: term
    name: workspace
    match: '^(?:/(?:home|Users)/runner/work|/__w|/?\w:/a|.*/_work)/(?:\d+/s|[^/_][^/]*/[^/]+)/|^/github/workspace/'
    examples:
      match: ["/home/runner/work/shop/shop/tax.py", "D:/a/shop/shop/tax.py", "/github/workspace/tax.py"]
      no_match: ["/home/runner/work/_temp/step/run.sh"]

  - id: azure-workspace
    role: term
    name: workspace
    match: '^/home/vsts/work/\d+/s/'
    examples:
      match: ["/home/vsts/work/1/s/tax.py"]

  - id: travis-workspace
    role: term
    name: workspace
    match: '^/(?:home|Users)/travis/build/[^/]+/[^/]+/'
    examples:
      match: ["/home/travis/build/acme/shop/tax.py"]

  - id: jenkins-workspace
    role: term
    name: workspace
    match: '^.*/(?:jenkins[^/]*|agent|builds)/workspace/[^/]+/'
    examples:
      match: ["/var/lib/jenkins/workspace/shop_PR-7/tax.py"]

  # In a log's head: the `commit` of a pull request's test merge, in full.
  - id: fetched-merge
    role: term
    name: fetched-merge
    match: '\+(?P<commit>[0-9a-f]{40}):refs/remotes/pull/\d+/merge'
    examples:
      match: ["git fetch --depth=1 origin +cccccccccccccccccccccccccccccccccccccccc:refs/remotes/pull/7/merge"]

  # There too: that `commit`, the `head` that it merges, and the `base` that it was made on.
  - id: checked-out-merge
    role: term
    name: checked-out-merge
    match: '\bHEAD is now at (?P<commit>[0-9a-f]{7,40}) Merge (?P<head>[0-9a-f]{40}) into (?P<base>[0-9a-f]{40})'
    examples:
      match: ["HEAD is now at ccccccc Merge aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa into bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"]
      no_match: ["HEAD is now at ccccccc Merge branch 'main' into tax"]

  # The `file` that a test's name starts with.
  - id: test-file
    role: term
    name: test-file
    match: '^(?P<file>[\w./\\@-]+\.(?:py|[cm]?[jt]sx?))(?:$|::| > )'
    examples:
      match: ["tests/test_tax.py::test_dutch", "src/tax.test.ts > adds"]
      no_match: ["shop.tests.TaxTest.test_dutch"]

  # A file that says what a project depends on.
  - id: manifest
    role: term
    name: manifest
    match: '(?i)(?:^|/)(?:[\w.-]+[.-]lock(?:b|file|\.json|\.ya?ml|\.toml|\.hcl)?|pylock[\w.]*\.toml|[\w.-]*requirements(?:[\w./-]*\.(?:txt|in|ya?ml|pip))?|package\.json|pyproject\.toml|go\.(?:mod|sum)|Cargo\.toml|Gemfile|pom\.xml|build\.gradle(?:\.kts)?|composer\.json|setup\.(?:py|cfg))$'
    examples:
      match: ["web/package-lock.json", "go.mod"]
      no_match: ["src/setup.ts", "src/clock.py"]

  # An action that fails if another job did.
  - id: gate-action
    role: term
    name: gate-action
    match: '(?i)^[\w.-]+/[\w./-]*(?:alls?-green|all-checks|wait-for-status|needs)[\w./-]*@'
    examples:
      match: ["re-actors/alls-green@release/v1"]
      no_match: ["actions/checkout@v5"]

  # One side of a failed comparison. Without a value, it is a heading, and the value is on the next lines.
  - id: compared-value
    role: term
    name: compared-value
    match: '(?i)^\s*(?:E +)?(?P<text>(?P<side>(?P<expected>expected|want)|(?P<actual>actual|received|got)|left|right)\b[a-z0-9_ ]{0,12}: *(?P<value>\S.*)?)'
    examples:
      match: ["    Expected: 2", "E     Actual: send(2)", " right: 16", "got:"]
      no_match: ["expected 2 to equal 3"]

  # A message that asks for what a person supplies between two attempts, with no change to the code.
  - id: pull-request
    role: term
    name: about-the-pull
    match: '(?i)pull.?request|\bPR\b|changelog|sign.?off|\bCLA\b|news.?(?:fragment|entry)|changeset|release.?note|commit.?message|this branch'
    examples:
      match: ["Error: the pull request needs a changelog entry"]

  # These words also have other senses, and a parser quotes whichever word it stumbled on.
  - id: supplied
    role: term
    name: about-the-pull
    match: '(?i)label|milestone|approv|(?:^|[^p]|\wp)review|assignee|title|\bbump|secret|token(?:$|[^i]|i[^z])|credential|api.?key|permission'
    unless:
      - '(?i)\b(?:syntax|pars(?:e|er|ing)|lex(?:er|ical)?|token(?:izer)?|JSON\w*) ?(?:error|exception)\b.*(?:expect|invalid syntax|unterminated|\bEOF\b|\bline \d|\bposition \d)|^\W*SyntaxError\b'
      - '(?i)\b(?:unexpected|unrecogni[sz]ed|illegal|stray) token|\bbefore \S+ token|\btoken recognition|\bcancellation ?token'
    examples:
      match: ["Error: Input required and not supplied: token", "KeyError: 'NPM_TOKEN'", "Missing label: semver"]
      no_match:
        - "SyntaxError: Unexpected token '<'"
        - "Parsing error: Unexpected token, expected \",\""
        - "SyntaxError: Unexpected identifier 'title'"
        - "expected ';' before '}' token"
        - "Error: the preview server did not start"
        - "OSError: cannot load the tokenizer"

  # The name of a job or a step that checks nothing, so that skipping it leaves nothing untested.
  - id: clean-up-name
    role: term
    name: clean-up-name
    match: '(?i)^\W*(?:Post[ -]|Complete job$|Finalize Job$|Stop containers$|(?:upload|archive|notify|clean[ -]?up|tear[ -]?down|codecov|coveralls)\b|(?:publish|save|store|send|report|submit) ?(?:\w+ ){0,2}(?:test ?results?|reports?|coverage|artifacts?|cache|logs?|notifications?)\b)'
    unless:
      - '(?i)(?:\b(?:and|then)|[&+,]) (?:run|test|check|verify|build|lint)\b|^\W*(?:upload|archive|notify|clean[ -]?up|post)[ -](?:\w+[ -])?(?:tests?|checks?)$'
    examples:
      match: ["Upload coverage to Codecov", "Post Run actions/checkout@v5", "Publish test results", "Save cache"]
      no_match: ["Upload and verify the wheel", "upload-tests", "Post-install checks", "Test uploads", "Publish"]

  - id: clean-up-action
    role: term
    name: clean-up-name
    match: '(?i)^Run [\w.-]+/[\w./-]*(?:upload|codecov|coveralls|slack|discord|test-?report|junit|test-?results?|test-summary|cache/save)[\w./-]*@\S+$'
    examples:
      match: ["Run actions/upload-artifact@v4", "Run codecov/codecov-action@v5"]
      no_match: ["Run pytest tests/upload", "Run actions/setup-node@v4"]

  # A gate, which only reads the other jobs' results.
  - id: gate-name
    role: term
    name: clean-up-name
    match: '(?i)^(?:ci|alls?|(?:all[ _-])?(?:required[ _-])?(?:checks|jobs|tests))[ _-](?:ok|green|passed|success)$'
    examples:
      match: ["ci-ok", "All checks passed"]
      no_match: ["all-tests", "ci"]

  - id: deploy-name
    role: term
    name: deploy-name
    match: '(?i)^\W*(?:deploy(?:ment)?|publish|release)(?:$|[\W_])'
    unless:
      - '(?i)test|check|lint|build|verif|valid|dry'
    examples:
      match: ["deploy", "Publish to npm", "release"]
      no_match: ["release-build", "Publish (dry run)", "test (release)"]

  # What only runs another `command`.
  - id: launcher
    role: term
    name: launcher
    match: '^(?:\w+=(?:"[^"]*"|''[^'']*''|\S*) +|(?:env|cross-env|time|sudo|exec|nice|xvfb-run|npx|bunx|uvx|php|(?:uv|poetry|pdm|pipenv|pipx|hatch|pixi) run|(?:bundle|pnpm|npm|yarn|composer) exec|coverage run)(?: (?:(?:--(?:with|group|extra|python|source|package|project|directory)|-d) \S+|-\S*))* +|(?:nyc|c8)(?: (?:(?:--(?:reporter|lines|branches|functions)|-r) \S+|-\S*))* +|timeout(?: -\S+)* \d\S* +|(?:python[\d.]*|py)(?: (?:-[WX] \S+|-\S+))* +|(?:node (?:-\S+ )*)?(?:\S*/)?(?:\.?bin|Scripts)/)(?P<command>.+)'
    unless: ['^(?:nyc|c8) (?:check-coverage|report)']
    examples:
      match: ["uv run --frozen pytest", "CI=1 jest", "python -m pytest", "./vendor/bin/phpunit", "nyc mocha"]
      no_match: ["make test", "yarn test"]

  - id: package-launcher
    role: term
    name: launcher
    match: '^(?:pnpm|yarn) (?P<command>(?:jest|vitest|mocha|eslint|tsc|prettier|playwright)(?: .*)?)$'
    examples:
      match: ["yarn jest --ci"]

  # An option with which most tools give up at a failure.
  - id: stop-option
    role: term
    name: stop-option
    match: '(?i)[ ="''](?:--?(?:bail|exitfirst|fail-?fast|max-?fail(?:ures|s)?|stop-on-\w+)|-D\S*skipAfterFailureCount)\b|(?:\b|_)(?:FAIL_?FAST|BAIL|STOP_ON_FAILURE)(?:=|: )\W?(?:1|true|yes|on)\b'
    unless: ['-(?:bail|maxfail|fail-?fast)[ =](?:0|false)\b']
    examples:
      match: ["mocha --bail", "go test -failfast", "ctest --stop-on-failure", "pytest --maxfail=3", "GTEST_FAIL_FAST: 1"]
      no_match: ["cargo test --no-fail-fast", "jest --bail=0"]

  # How a task runner or a script ends when all went well. It tells of no work.
  - id: sign-off
    role: term
    name: sign-off
    match: '(?i)^\W*(?:(?:all (?:\w+ ){0,2})?(?:ok|done|good|pass(?:ed)?|success(?:ful)?|finished)(?: in \S+(?: using .*)?| \(.*\))?\W*$|build success|congratulations :\)|[\w.-]+: (?:OK \(|commands succeeded)|nox > Session \S+ was successful|\d+ actionable tasks?: |\[?\W*passed\W+\d+ tests?\.$|\[?doctest\] Status: |_+ summary _+$)'
    unless: ['^All checks passed!$']
    examples:
      match: ["OK (skipped=2)", "Done in 3.20s.", "  py311: OK (2.1 seconds)", "All 12 checks passed.", "# ok"]
      no_match: ["All checks passed!", "schema ok"]
