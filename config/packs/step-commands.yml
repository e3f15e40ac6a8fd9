# The commands that only build or check, so that a step made of them can be offered to its author.
rules:
  - id: preparation
    role: step-command
    match: '^(?:(?:cd|mkdir(?: -p)?) [\w./@-]+|(?:npm ci|(?:npm|pnpm|yarn) install)(?: --(?:frozen-lockfile|immutable|ignore-scripts|no-\w+))*)$'
    unless: [&outside '[ =''"](?:-\w)?(?:/|\w:/|\.\./\.\.)']
    examples:
      match: ["cd web", "mkdir -p build", "npm ci"]
      no_match: ["cd /opt/shop", "npm install -g karma"]

  # A task does whatever its project says, so every one must be named for a check.
  - id: task
    role: step-command
    match: '^(?:npm|pnpm|yarn|bun|deno|composer|make|just|task|ninja|(?:bundle exec )?rake|(?:\./)?(?:mvnw?|gradlew?)|(?:(?:npx|pnpm|yarn) )?(?:turbo|nx|lerna))(?:(?: (?:run|run-many|-[a-zA-Z]\d*|--?[a-zA-Z][\w.-]*(?:=\S+)?|(?:-[Cjw]|-pl|--(?:filter|prefix|cwd|dir|workspace)|workspace) [\w./@-]+|--))* (?:[\w:-]*[:_-])?(?:tests?|check|lint|build|compile|verify|typecheck|types|tsc|coverage)(?:[:_-](?:all|unit|ci|check|types|lint|tests?|cov|coverage|js|ts|css|docs))*)+(?: (?:--?[a-zA-Z][\w.-]*(?:=\S+)?|--))*$|^(?:make|ninja)(?: -[ks]| -j ?\d*| -C [\w./-]+)*$'
    unless: &unfit
      - *outside
      - '(?i)deploy|publish|upload|migrat|\b(?:(?:un)?install|push|apply|destroy|delete|drop|reset|seed|prod|production|staging|live|docker)\b'
      - '(?:[ :_/]|\w-)release\b'
    examples:
      match: ["npm test", "npm run test:unit -- --ci", "make -C svc lint test", "./gradlew :api:check --no-daemon", "make -j4"]
      no_match: ["npm run ship", "make test ship", "make install", "npm run build:site", "rake db:reset:test", "mvn verify -Pdeploy"]

  - id: tool
    role: step-command
    match: '^(?:(?:[A-Z]+FLAGS|PYTHONPATH|NODE_OPTIONS|RUST_BACKTRACE|CGO_ENABLED|CI)=(?:"[^"]*"|\S*) )*(?:npx |pnpm (?:exec )?|yarn |(?:uv|poetry) run |bundle exec |python3? -m |(?:\./)?vendor/bin/)?(?:karma start|mocha|jest|vitest|jasmine|qunit|ava|node --test|pytest|unittest|rspec|phpunit|ctest|prove|tsc|webpack|(?:vite|next|mkdocs|dotnet|swift) build|eslint|stylelint|(?:biome|ruff) check|sqlfluff lint|flake8|pylint|mypy|pyright|shellcheck|yamllint|sphinx-build|gcc|g\+\+|clang(?:\+\+)?|javac|cmake|meson (?:setup|compile|test)|cargo (?:build|check|clippy|doc|test)|go (?:-C \S+ )?(?:build|vet|test)|(?:dotnet|swift|mix) test)(?: |$)'
    unless: [*outside, '(?i)deploy|publish|upload|\b(?:install|fix|prod|staging|live)\b', '^cmake .*-[EP]\b']
    examples:
      match: ["npx karma start --single-run", "cargo build --release", "cmake --build build"]
      no_match: ["cargo publish", "cmake --install build", "cmake -E rm -r data", "eslint --fix ."]

  # Not a script that is kept for CI, which may take the machine for its own.
  - id: test-program
    role: step-command
    match: '^(?:\.?[\w-]*(?:/[\w.-]+)*/|(?:bash|sh|node|python3?) (?:[\w.-]+/)*)(?:[\w-]+[_.-])?(?:tests?|lint)(?:\.\w+)?(?: --?[a-zA-Z][\w-]*(?:=\S+)?)*$'
    unless: [*outside, '(?i)deploy|publish|upload|release|install|prod|staging|live|docker|(?:^|[ /])\.?(?:ci|github)[/_-]|^/']
    examples:
      match: ["./build/cart_test", "bash scripts/run-tests.sh", "node test.js"]
      no_match: ["./scripts/sync.sh", "python tools/reset.py", ".ci/test.sh", "./test.sh reset"]
