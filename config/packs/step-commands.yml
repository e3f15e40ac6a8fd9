# The commands that only build or check, and the variables that are harmless, so that they can be offered to an author.
rules:
  - id: preparation
    role: step-command
    match: '^(?:(?:cd|pushd) "?[\w.][\w./@-]*"?|(?:npm ci|(?:npm|pnpm|yarn) install)(?: --(?:frozen-lockfile|immutable|ignore-scripts|no-\w+))*|(?:source|\.) [\w.][\w./-]*/activate)$'
    examples:
      match: ["cd web", "npm ci", "source .venv/bin/activate"]
      no_match: ["cd /opt/shop", "npm install -g karma"]

  # A check may need what these make, so they are kept from earlier steps too.
  - id: build
    role: step-command
    category: build
    match: '^(?:[A-Z_]+=(?:"[^"]*"|\S*) )*(?:(?:uv|poetry) run |npx )?(?:mkdir(?: -p)? [\w./@-]+$|(?:cmake|meson (?:setup|compile)|\./(?:configure|autogen\.sh)|autoreconf|g?cc|[gc]\+\+|clang(?:\+\+)?|javac|go generate|go build (?:.* )?-o|(?:cargo|dotnet) build|uv sync|maturin develop|python3? setup\.py build_ext|prisma generate|tsc)(?: |$)|(?:make|ninja)(?: -[ks]| -j ?(?:\d*|"?\$\(.*\)"?)| -C [\w./-]+| \w+=(?:"[^"]*"|\S+)| (?:all|build|generate))*$|(?:npm|pnpm|yarn|bun)(?: run| -r| --(?:filter|prefix|cwd|dir) \S+)* (?:build|compile|generate|codegen)(?::(?:all|ci|js|ts|types|lib|tests?|packages))?(?: --[\w-]+(?:=\S+)?)*$|(?:\./)?mvnw? .*-DskipTests)'
    unless:
      - &outside '[ =''"](?:-\w)?(?:/|~|\w:/|\.\./\.\./\.\.)|^/'
      - &shipping '(?i)deploy|publish|upload|\b(?:prod|staging|live)\b'
      - &hijacking '(?:^| )(?:PATH|HOME|BASH_ENV|ENV|LD_PRELOAD|DYLD_INSERT\w*|GIT_\w+)='
      - &cmake-acts '\bcmake .*(?:-P\b|-E (?:[^m]|m[^a])|\b(?:un)?install\b)'
      - '\btsc .*--noEmit'
    examples:
      match: ["cmake --build build", "make -j4", "npm run build", "mkdir -p build"]
      no_match: ["cmake --install build", "cmake -E rm -r data", "make install", "npm run build:site"]

  # A task does whatever its project says, so every one must be named for a check.
  - id: task
    role: step-command
    match: '^(?:[A-Z_]+=(?:"[^"]*"|\S*) )*(?:(?:uv|poetry|pdm|pipenv) run |xvfb-run (?:-\S+ )*)?(?:npm|pnpm|yarn|bun|deno|composer|make|just|task|poe|hatch|pdm|pipenv|pixi|ninja|(?:bundle exec )?rake|(?:\./)?gradlew?|(?:(?:npx|pnpm|yarn) )?(?:turbo|nx|lerna))(?:(?: (?:run|run-script|run-many|task|clean|-[a-zA-Z]\d*|-j ?"?\$\(.*\)"?|--?[a-zA-Z][\w.-]*(?:=\S+)?|\w+=(?:"[^"]*"|\S+)|(?:-[CjwF]|--(?:filter|prefix|cwd|dir|workspace)|workspace) [\w./@-]+|--))* (?:[\w:.-]*[:_-])?(?:tests?|spec|unit|e2e|check|lint|vet|build|assemble\w*|compile|verify|typecheck|types|tsc|coverage|cov)(?:[:_-](?:all|unit|integration|e2e|race|run|ci|check|types|lint|tests?|cov|coverage|js|ts|css|docs))*)+(?: (?:--?[a-zA-Z][\w.-]*(?:=\S+)?|-[Cjw] [\w./@-]+|-j ?"?\$\(.*\)"?|\w+=(?:"[^"]*"|\S+)))*(?: --(?: .*)?)?$'
    unless: &unfit
      - *outside
      - *hijacking
      - '(?i)deploy|publish|upload|migrat|(?:^|[^\w-]|\w-)(?:(?:un)?install|push|apply|destroy|delete|drop|reset|seed|prod|staging|live|docker|fix)\b|--(?:push|prod|fix|write)\b'
      - '(?:[ :_/]|\w-)(?:release|production)\b'
    examples:
      match: ["npm test", "npm run test:unit -- --ci", "make -C svc lint test", "./gradlew :api:check --no-daemon", "hatch run test:cov"]
      no_match: ["npm run ship", "make test ship", "make install", "npm run build:site", "rake db:reset:test"]

  # Maven's `install` only copies into the local repository.
  - id: maven
    role: step-command
    match: '^(?:\./)?mvnw?(?: (?:-\S+|(?:-(?:f|pl|P|T)|--(?:file|projects)) \S+|clean|(?:test-)?compile|test|package|verify|install|\w+:(?:check|report|test)))+$'
    unless: [*outside, *shipping, '(?i)-P ?\S*release|\bpush|docker']
    examples:
      match: ["mvn -B package --file pom.xml"]
      no_match: ["mvn deploy", "mvn verify -Pdeploy"]

  - id: environments
    role: step-command
    match: '^(?:[A-Z_]+=(?:"[^"]*"|\S*) )*(?:(?:uvx|(?:uv|poetry|pipx) run)(?: --(?:with|group|python) \S+| -\S+)* |python3? -m )?[tn]ox(?: |$)'
    unless: *unfit
    examples:
      match: ["tox -e py311", "uvx --with tox-uv tox", "nox -s tests"]
      no_match: ["tox -e release"]

  - id: tool
    role: step-command
    match: '^(?:[A-Z_]+=(?:"[^"]*"|\S*) )*(?:(?:npx|bunx|uvx|(?:pnpm|npm|yarn|bundle) exec|pnpm|yarn|(?:uv|poetry|pdm|pipenv|hatch|pixi) run|coverage run|xvfb-run|nyc|c8|timeout \d\w*|python[\d.]*|php|node)(?: (?:--(?:with|group|extra|python|package|source|directory|project|filter|reporter)|-[WX]) \S+| -\S+)* )*(?:[\w./-]*bin/)?(?:karma start|_?mocha|jest(?:\.js)?|vitest|jasmine|qunit|ava|(?:node|tsx) (?:-\S+ (?:tsx )?)*--test|pytest|unittest|(?:twisted\.)?trial|rspec|phpunit|ctest|prove|(?:vue-)?tsc|webpack|(?:vite|next|mkdocs|swift) build|eslint|oxlint|knip|stylelint|biome (?:check|ci|lint)|ruff check|(?:ruff format|black|isort|prettier|deno fmt|cargo (?:\+\S+ )?fmt) (?:.* )?--(?:check|check-only|diff)|sqlfluff lint|flake8|pylint|mypy|pyright|ty check|pre-commit run|codespell|rubocop|phpstan|phpcs|shellcheck|yamllint|sphinx-build|meson test|golangci-lint run|staticcheck|gotestsum|cargo (?:\+\S+ )?(?:build|check|clippy|doc|test|nextest run)|go (?:-C \S+ )?(?:build|vet|test|mod tidy)|(?:dotnet|swift|mix|bun|deno|dart|flutter|bazel(?:isk)?|artisan|playwright|react-scripts|(?:\./)?manage\.py|rails) test|git diff (?:.* )?--exit-code)(?: |$)'
    unless: [*outside, *shipping, *hijacking, '(?i)(?:^| |--)(?:install|fix|write)\b']
    examples:
      match: ["npx karma start --single-run", "cargo build --release", "uv run --extra eu python -m pytest -x"]
      no_match: ["cargo publish", "eslint --fix .", "black ."]

  # Not a script that is kept for CI, which may take the machine for its own.
  - id: test-program
    role: step-command
    match: '^(?:\.?[\w-]*(?:/[\w.-]+)*/|(?:bash|sh|node|python3?) (?:[\w.-]+/)*)(?:[\w-]+[_.-])?(?:tests?|lint)(?:\.\w+)?(?: --?[a-zA-Z][\w-]*(?:=\S+)?)*$'
    unless: [*outside, '(?i)deploy|publish|upload|release|install|prod|staging|live|docker|(?:^|[ /])\.?(?:ci|github)[/_-]|^/']
    examples:
      match: ["./build/cart_test", "bash scripts/run-tests.sh", "node test.js"]
      no_match: ["./scripts/sync.sh", "python tools/reset.py", ".ci/test.sh", "./test.sh reset"]

  # One of the step's variables, unless it may be a credential or points at another machine.
  - id: variable
    role: step-command
    match: '^[A-Za-z_]\w*=(?:''[^'']*''|[^\s'']+)$'
    unless:
      - *outside
      - *shipping
      - *hijacking
      - '(?i)^\w*(?:TOKENS?[_=]|SECRET|PASS|CREDENTIAL|AUTH|_KEY|ACCOUNT|BUCKET|_PROFILE=|KUBE|AWS_|AZURE_)|^path='
      - '://(?:[^l1]|l[^o]|lo[^c]|1[^2])|://localhost[^:/]|://127[^/]*[a-z]|@|\\|=''?(?:[\w-]+\.)+(?:com|net|org|io|dev|cloud|internal)\b|^\w*(?i:HOST|SERVER|ENDPOINT)\w*=(?:[^l1]|l[^o]|1[^2])'
      - '^(?:[^N]|N[^O])\w*=''?production'
    examples:
      match: ["RUSTFLAGS='-D warnings'", "flavour=eu", "TOKENIZERS_PARALLELISM=false", "DJANGO_VERSION=4.2", "NODE_ENV=production", "REDIS_URL=redis://localhost:6379"]
      no_match: ["NPM_TOKEN=abc", "API_URL=https://shop.example", "RAILS_ENV=production", "JAVA_HOME=/opt/java"]

  # A command is offered without these variables. Any other must be harmless, or there is no command.
  - id: secret-variable
    role: term
    name: left-out
    match: '(?i)\*\*\*|^\w*(?:TOKEN|SECRET|PASSW(?:OR)?D|_PASS|CREDENTIALS?|_KEY(?:_ID|_BASE)?|_USER(?:NAME)?)='
    examples: {match: ["LICENCE='***'", "NODE_AUTH_TOKEN=XXXXX"], no_match: ["AUTH_MODE=strict"]}

  - id: runners-variable
    role: term
    name: left-out
    match: '^(?:CI=|GITHUB_|GH_|GIT_(?:CONFIG_|AUTHOR_|COMMITTER_|TERMINAL_|LFS_)|RUNNER_|\w*ACTIONS_|INPUT_|CODEQL_|PIP_|HOMEBREW_|GRADLE_(?:BUILD_)?ACTION|DEVELOCITY_|CARGO_(?:INCREMENTAL|NET_|TERM_|UNSTABLE_SPARSE|PROFILE_DEV_DEBUG|REGISTRIES_)|RUSTUP_(?:MAX|PERMIT)|RUST_BACKTRACE|RUSTC_WRAPPER|GOTOOLCHAIN|DOTNET_(?:NOLOGO|CLI_|SKIP_)|COMPOSER_(?:NO_|PROCESS_)|DEBIAN_FRONTEND|PYTHONUNBUFFERED|TERM=|S?CCACHE_|CACHE_(?:ON_FAILURE|VERSION|KEY)|\w*(?:COLORS?=|TELEMETRY))'
    examples: {match: ["CARGO_TERM_COLOR=always", "CACHE_ON_FAILURE=false"], no_match: ["CACHE_BACKEND=redis"]}

  # Which toolchain is set up, where it lies, and where packages come from. Authors have their own.
  - id: toolchain-variable
    role: term
    name: left-out
    match: '(?i)^(?:PATH=|(?:NODE(?:JS)?|PYTHON|GO(?:LANG)?|JAVA|JDK|RUST|RUBY|PHP|DOTNET|FLUTTER|BUN|DENO|PNPM|YARN|UV|POETRY)_(?:VERSION|CHANNEL)=|\w*(?:PROXY|REGISTRY|INDEX_URL|SUMDB)=|(?:JAVA_HOME\w*|(?:CARGO|RUSTUP|PNPM|GRADLE_USER|ANDROID\w*|GEM|POETRY)_HOME|(?:GO|DOTNET_|FLUTTER_|ANDROID_\w+|MAMBA_|VCPKG_)ROOT\w*|GO(?:PATH|BIN)|CONDA\w*|MAMBA\w*|UV_\w+_DIR|NPM_CONFIG_USERCONFIG|STORE_PATH|PLAYWRIGHT_BROWSERS_PATH|\w*CACHE(?:_?(?:DIR|PATH|FOLDER|HOME))?)=["'']?(?:[/~$]|\w:)|\w+=.*[/\\](?:hostedtoolcache|_tool|__t)[/\\])'
    examples:
      match: ["pythonLocation=/opt/hostedtoolcache/Python/3.12.1/x64", "NODE_VERSION=22", "PNPM_HOME=/home/runner/setup-pnpm"]
      no_match: ["DJANGO_VERSION=4.2", "DATA_HOME=/mnt/data"]

  # The substitutions that do the same on an author's machine.
  - id: portable
    role: term
    name: portable
    match: '^(?P<before>.*)\$\((?:nproc(?: --all)?|go list (?:\./[\w./-]* ?)+(?:\| grep -v [\w./-]+ ?)*)\)(?P<after>.*)$'
    examples: {match: ["make -j$(nproc)", "go test $(go list ./... | grep -v /e2e)"]}

  - id: cannot-fail
    role: term
    name: cannot-fail
    match: '^(?:(?:echo|printf|set|export|cd|pushd|cat|ls|pwd|rm -rf?|chmod|true)(?: |$)|\w+=\S*$)| (?:--)?version$'
    examples: {match: ["set -eu", "node --version"], no_match: ["pip install ."]}

  # The check after it may fail only for what this brings, but it is not safe to run over an author's own files.
  - id: sets-up
    role: term
    name: sets-up
    match: '^(?:source|\.|(?:cp|mv) .*) "?[\w.][\w./@-]*"?$'
    unless: ['/activate"?$', '^cp .*\.env\.(?:example|sample) ']
    examples:
      match: ["source ci/env.sh", "cp config/ci.yml config/local.yml"]
      no_match: ["source .venv/bin/activate", "source ~/.cargo/env", "cp .env.example .env"]

  # It is run above the folder that its tools work in.
  - id: enters-folders
    role: term
    name: enters-folders
    match: '^(?:\w+=\S* )*(?:make|ninja|just|task|cmake|(?:\./)?(?:mvn|gradle)w?)\b|\b(?:turbo|nx|lerna|workspaces?)\b|^(?:npm|pnpm|yarn|bun)\b.* (?:-[rwF]|-ws|--recursive|--filter)\b| --preset\b|\bvitest\b.* --root\b'
    examples: {match: ["make test", "npm test --workspaces", "pnpm -r test"], no_match: ["npm test"]}

  # The group's name, with a dot for its `_`, is a file that the command needs in the folder where it starts.
  - id: needs-file
    role: term
    name: needs-file
    match: '^(?:\w+=(?:''[^'']*''|\S*) )*(?:(?P<package_json>npm|pnpm|yarn)|(?P<go_mod>go)|(?P<Cargo_toml>cargo)|(?P<pom_xml>mvn|\./mvnw)|(?P<gradlew>\./gradlew)|(?P<Makefile>make))(?: |$)'
    examples: {match: ["CI=true npm test", "make"], no_match: ["npx prettier --check ."]}

  # Vitest prints its config's `root`. If the config is not in that folder but at the top, it was started there.
  - id: configured-root
    role: term
    name: configured-root
    match: '^cd (?P<folder>[\w./@-]+) && (?P<command>(?:\w+=\S* )*(?:npx|yarn|pnpm(?: exec)?) vitest\b.*)'
    examples: {match: ["cd app && npx vitest run"]}

  # With `projects`, Vitest's paths start at a project's folder, and not where it was started.
  - id: project-frame
    role: term
    name: project-frame
    match: '^ ❯ \S'
    examples: {match: [" ❯ src/tax.test.js:5:50"]}

  # In a command, its echo or its error: the tool is stricter where `CI` is set, or else waits for changes.
  - id: needs-ci
    role: term
    name: needs-ci
    match: '\b(?:react-scripts|craco)\b|\bvitest(?:$| -| [^r])|process\.env\.CI\b|Unexpected \.only|\bforbidOnly\b|(?i:snapshot)'
    examples: {match: ["react-scripts build", "vitest --coverage"], no_match: ["vitest run"]}

  # It would test what the author built last.
  - id: needs-build
    role: term
    name: needs-build
    match: '(?:^| )ctest\b|\bdotnet test .*--no-build'
    unless: ['(?:--build|\bmake|\bninja|dotnet build)\b.*&& ']
    examples: {match: ["ctest -R tax"], no_match: ["cmake --build . && ctest"]}

  # A rule's command is not offered in place of a script, which may give it flags or variables. These few depend on none.
  - id: needs-options
    role: term
    name: needs-options
    match: '^\S'
    unless: ['^(?:gofmt|go mod tidy|npm ci|pnpm install|(?:uv|poetry) (?:lock|check)|php -l|terraform fmt|pre-commit run)\b']
    examples: {match: ["go test ./... -run TestRate", "ruff check tax.py"], no_match: ["gofmt -d tax.go"]}
