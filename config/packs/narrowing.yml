# How the job's own command is narrowed to one test. Where no rule fits, it is offered whole.
# A pattern sees the command without its `launcher` (terms.yml). The first rule whose holes can be filled counts.
rules:
  # `name` is the start of a rule's command, and {arguments} the rest. `unless` is tried with those appended, too.
  - id: pytest
    role: narrow
    match: '^(?:py\.?test|hatch test)(?P<options> .*)?$'
    unless: [' --(?:pyargs|lf|last-failed|collect-only|co|rootdir)\b', ' -c \S*/']
    name: pytest
    reproduce: &first '{tool} {arguments}{options}' # An option at the end, such as --cov, might take them for its value.
    examples: {match: ["pytest -W error"], no_match: ["pytest --pyargs shop"]}

  # A name of a module or class's fixture runs nothing, and `discover` takes no names.
  - {id: unittest, role: narrow, match: '^unittest(?P<options>(?: -[vbf])*)(?: \w+\.[\w.]+)?$', unless: ['\.(?:setUp|tearDown)\w*$'], name: python -m unittest, reproduce: *first, examples: {match: ["unittest -v"], no_match: ["unittest discover -s tests"]}}
  - {id: django, role: narrow, match: '^\S*manage\.py test(?P<options> .*)?$', unless: ['\.(?:setUp|tearDown)\w*$'], name: python -m unittest, reproduce: *first, examples: {match: ["manage.py test --parallel"]}}

  # Two filters, or a file's name that is no plain pattern, may match nothing.
  - id: jest
    role: narrow
    match: '^(?:(?:yarn|pnpm) )?(?:jest(?:\.js)?|(?:react-scripts|craco) test)(?P<options> .*)?$'
    unless: &filtered [' (?:-t|--testNamePattern)\b.* -t ', ' --(?:shard|findRelatedTests|changed\w*|onlyChanged|testPathPatterns?)\b', ' ''[^'' ]*[\[(+\\][^'' ]*\.[cm]?[jt]sx?['':]']
    name: npx jest
    reproduce: *first
    examples: {match: ["jest --ci"], no_match: ["jest --shard=1/2"]}

  - {id: vitest, role: narrow, match: '^(?:(?:yarn|pnpm) )?vitest(?: run)?(?P<options> -.*| \S*[./].*)?$', unless: *filtered, name: npx vitest run, reproduce: *first, examples: {match: ["vitest run --mode eu"], no_match: ["vitest bench"]}}
  - {id: mocha, role: narrow, match: '^(?:(?:yarn|pnpm) )?(?:_|ts-)?mocha(?P<options> .*)?$', unless: [' (?:-[gfi]|--f?grep|--invert)\b.* --fgrep ', '" hook'], name: npx mocha, reproduce: &last '{tool}{options} {arguments}', examples: {match: ["mocha spec"]}}
  - {id: playwright, role: narrow, match: '^(?:(?:yarn|pnpm) )?playwright test(?P<options> .*)?$', unless: *filtered, name: npx playwright test, reproduce: *first, examples: {match: ["playwright test"]}}
  - {id: bun, role: narrow, match: '^bun test(?P<options> .*)?$', unless: *filtered, name: bun test, reproduce: *last, examples: {match: ["bun test"]}}

  # In another module, a package's full name fails where `./...` would pass. gocheck's flag fails in a package without it.
  - {id: go-package, role: narrow, match: &go-test '^go (?:-C \S+ )?test(?P<options> .*)?$', unless: &go-files [' -(?:args|bench|fuzz)\b', '\.go(?: |$)', ' \./|(?: test| -v| -race| -short|=\S+) [^-]'], name: go test ./..., reproduce: '{tool} {suite} {arguments}{options}', examples: {match: ["go test -race"]}}
  - {id: go, role: narrow, match: *go-test, unless: *go-files, name: go test ./..., reproduce: '{tool} ./... {arguments}{options}', examples: {match: ["go test"]}}
  - {id: gocheck, role: narrow, match: *go-test, unless: [' -(?:args|run|bench|fuzz)\b', '\.go(?: |$)', ' \./'], name: go test, reproduce: *first, examples: {match: ["go test -tags db"]}}

  # rustdoc splits a doctest's name at its spaces.
  - {id: cargo-harness, role: narrow, match: '^cargo (?:\+\S+ )?test(?P<options>(?: .*)? --(?: .*)?)$', unless: ['\(line \d+\)', ' --exact .*--exact '], name: cargo test --, reproduce: *last, examples: {match: ["cargo test -- --ignored"]}}
  - {id: cargo, role: narrow, match: '^cargo (?:\+\S+ )?test(?P<options> .*)?$', unless: ['\(line \d+\)', ' -- .*-- '], name: cargo test, reproduce: *last, examples: {match: ["cargo test --all-features"]}}
  - {id: nextest, role: narrow, match: '^cargo (?:\+\S+ )?nextest run(?P<options> .*)?$', unless: [' --partition'], name: cargo nextest run, reproduce: *first, examples: {match: ["cargo nextest run"]}}

  - {id: ctest, role: narrow, match: '^ctest(?P<options> .*)?$', unless: [' -[DSTI] '], name: ctest, reproduce: *last, examples: {match: ["ctest -C Release"]}}
  - {id: cmake-target, role: narrow, match: '^make test(?P<options> .*)?$', unless: ['[$`"!]', ' ARGS='], name: ctest, reproduce: '{tool}{options} ARGS="{arguments}"', examples: {match: ["make test"]}}
  # Failsafe's tests, and those that are nested or have a name for display, do not answer to `-Dtest`.
  - {id: maven, role: narrow, match: '^(?:\./)?mvnw?(?P<options> .*)$', unless: ['-Dtest=.*-Dtest=', '-Dtest=.*(?:IT(?:Case)?\b|[.=]IT[A-Z]|\$|'')'], name: mvn test, reproduce: '{tool}{options} {arguments} -Dsurefire.failIfNoSpecifiedTests=false', examples: {match: ["mvn -B verify"]}}
  - {id: gradle, role: narrow, match: '^(?:\./)?gradlew?(?: clean| -\S+)* :\S+:test(?P<options>(?: -\S+)*)(?: \S+)?$', name: ./gradlew test, reproduce: *first, examples: {match: ["./gradlew :api:test --no-daemon"], no_match: ["./gradlew build"]}}
  - {id: dotnet, role: narrow, match: '^dotnet test(?P<options> .*)?$', unless: [' --filter.* --filter', ' -- '], name: dotnet test, reproduce: *last, examples: {match: ["dotnet test --no-build"]}}
  - {id: rspec, role: narrow, match: '^rspec(?P<options> .*)?$', name: rspec, reproduce: *first, examples: {match: ["rspec --format progress"]}}
  - {id: phpunit, role: narrow, match: '^phpunit(?P<options> .*)?$', unless: [' --filter.* --filter'], name: vendor/bin/phpunit, reproduce: *first, examples: {match: ["phpunit -c ci.xml"]}}
  - {id: mix, role: narrow, match: '^mix test(?P<options> .*)?$', unless: [' --partitions'], name: mix test, reproduce: *first, examples: {match: ["mix test --cover"]}}

  # A launcher has no `name`. It passes the arguments to the last command that it echoed, whose {options} these are.
  - {id: npm-arguments, role: narrow, match: '^npm .* --(?: |$)', unless: &several [' (?:--workspaces|-ws|-r|--recursive|--filter|-F|workspaces)\b'], reproduce: &appended '{tool} {arguments}', examples: {match: ["npm test -- --ci"]}}
  - {id: npm, role: narrow, match: '^npm ', unless: *several, reproduce: '{tool} -- {arguments}', examples: {match: ["npm test"], no_match: ["npm test --workspaces"]}}
  - {id: yarn, role: narrow, match: '^(?:yarn|pnpm|bun run) ', unless: *several, reproduce: *appended, examples: {match: ["yarn test"]}}
  # Arguments take the place of the defaults in `{posargs:...}`, so the echoed options are given again.
  - {id: tox, role: narrow, match: '^tox(?: |$)', unless: &given [' --(?: |$)', ' -[fmk] '], reproduce: '{tool} -e {suite} -- {arguments}{options}', examples: {match: [tox]}}
  - {id: nox, role: narrow, match: '^nox(?: |$)', unless: *given, reproduce: '{tool} -s {suite} -- {arguments}{options}', examples: {match: [nox]}}

  # What picks the tests of a whole run, and so goes. A word that may be an option's value stays.
  - id: python-paths
    role: term
    name: selection
    match: '^(?P<before>(?:py\.?test|rspec)(?:(?: .*)? (?:-[vqxsl]+|-r\w+|--(?:verbose|quiet|strict-\w+|doctest-modules|showlocals)|-\S+=\S+|-\S+ [^-\s''"]\S*|-\S+ "[^"]*"))?) [\w.][\w./-]*(?P<after>(?: [^''"]*(?:(?:"[^"]*"|''[^'']*'')[^''"]*)*)?)$'
    examples: {match: ["pytest -v tests/", "pytest -n auto tests"], no_match: ["pytest --ds settings"]}

  - id: go-packages
    role: term
    name: selection
    match: '^(?P<before>go (?:-C \S+ )?test(?: .*?)??) (?:\.(?:/\S*)?|[\w.-]+/\S*\.\.\.|\$\(go list [^)]*\)|--?run[ =](?:"[^"]*"|''[^'']*''|\S+))(?P<after>(?: .*)?)$'
    unless: [' -(?:coverpkg|coverprofile|o|C) \.']
    examples: {match: ["go test -race ./...", "go test -run Tax"]}

  - id: unittest-discovery
    role: term
    name: selection
    match: '^(?P<before>unittest) discover(?P<after>(?: -[vbf])*)$'
    examples: {match: ["unittest discover -v"]}

  - id: part-of-a-run
    role: term
    name: selection
    match: '^(?P<before>.*) --(?:shard|partition|splits|group|num-shards|shard-id)[ =](?:\w+:)?[\d/]+(?P<after>(?: .*)?)$'
    examples: {match: ["jest --shard=1/4"]}

  - id: environments
    role: term
    name: selection
    match: '^(?P<before>[tn]ox(?: .*)?) (?:-e|--?s(?:essions?)?)[ =]?(?:"[^"]*"|\S+)(?P<after>(?: -.*)?)$'
    unless: [' --?s(?:kip|ite)', '^tox .*-s\b']
    examples: {match: ["tox -e py311,lint", "nox -s tests"]}

  # The rule's command gives it again.
  - id: ctest-output
    role: term
    name: selection
    match: '^(?P<before>ctest(?: .*)?) --output-on-failure(?P<after>.*)$'
    examples: {match: ["ctest --output-on-failure"]}
