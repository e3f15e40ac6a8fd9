# The commands whose work is known, once a `launcher` (terms.yml) is taken off. The first rule that fits counts.
# `name` lists the summaries, packs and rules that mark the tool's output.
rules:
  # A package's script. npm, pnpm, Yarn and Bun echo its commands.
  - id: script
    role: tool
    match: '^(?:(?:npm|pnpm|yarn|bun)(?: (?:(?:--prefix|--cwd|--dir|-C) \S+|--?[\w=-]+))* run(?:-script)?(?: -\S+)* |(?:pnpm|yarn) |npm (?:--prefix \S+ )?)(?P<script>\w[\w:.-]*)'
    unless: ['^\w+ (?:ci|i|install|add|config|publish|audit)\b']
    examples:
      match: ["npm test", "npm run lint:js -- --quiet", "yarn build"]
      no_match: ["npm ci"]

  # It checks nothing.
  - id: preparation
    role: tool
    match: '^(?:(?:(?:pip3?|uv pip|pipx|poetry|pdm|npm|pnpm|yarn|bun|bundle|gem|composer|go|cargo|apt(?:-get)?|brew|conda|playwright)(?: -\S+)* (?:install|add|update|config)|npm (?:ci|i)|uv (?:sync|venv)|go mod download|dotnet restore|conda activate|coverage (?:xml|html|lcov|json|combine|erase)|go tool cover|(?:npm|pnpm|yarn|cargo|poetry|uv) publish|twine upload|docker push|export|source|\.|set|shopt|ulimit|unset|venv|chmod|touch|printf|pushd|popd|sleep|pwd|which|trap|exit|(?:el)?if (?:! )?(?:\[+|test))(?: |$)|\w+=\S*$|\S+ (?:\+\S+ )?(?:--version(?: --verbose)?|version|-V)$|go env$|rustup )'
    examples:
      match: ["pip install -e .", "export CI=1", "if [ -f requirements.txt ]", "node --version"]

  # A `lint` tool never stops early, so it needs no summary.
  - {id: ruff-format, role: tool, category: lint, match: '^ruff format\b', name: ruff/unformatted ruff/unformatted-snippet ruff/unformatted-diff, examples: {match: ["ruff format --check ."]}}
  - {id: flake8, role: tool, category: lint, match: '^(?:ruff|(?:astral-sh|chartboost)/ruff-action|flake8|pyflakes|pycodestyle|pydocstyle|bandit)\b', name: ruff/check flake8, examples: {match: ["ruff check ."]}}
  - {id: black, role: tool, category: lint, match: '^(?:(?:psf/)?black|yapf)\b', name: black/unformatted black/yapf, examples: {match: ["black --check ."]}}
  - {id: isort, role: tool, category: lint, match: '^isort\b', name: black/unsorted-imports, examples: {match: ["isort --check ."]}}
  - {id: mypy, role: tool, category: lint, match: '^mypy\b', name: mypy, examples: {match: ["mypy shop"]}}
  - {id: pyright, role: tool, category: lint, match: '^(?:(?:based)?pyright|ty check)\b', name: pyright, examples: {match: [pyright]}}
  - {id: pylint, role: tool, category: lint, match: '^pylint\b', name: pylint, examples: {match: ["pylint shop"]}}
  - {id: pre-commit, role: tool, category: lint, match: '^pre-commit(?: run|/action@)', name: pre-commit, examples: {match: ["pre-commit run -a"]}}
  - {id: sphinx, role: tool, category: lint, match: '^(?:sphinx(?:-build)?|mkdocs build) ', name: sphinx, examples: {match: ["sphinx-build -W docs out"]}}
  - {id: eslint, role: tool, category: lint, match: '^(?:eslint|oxlint|standard|xo|jshint|knip|(?:next|ng) lint)(?: |$)', name: eslint, examples: {match: ["eslint src"]}}
  - {id: prettier, role: tool, category: lint, match: '^prettier ', name: prettier, examples: {match: ["prettier --check ."]}}
  - {id: biome, role: tool, category: lint, match: '^(?:@biomejs/)?biome ', name: biome, examples: {match: ["biome ci"]}}
  - {id: stylelint, role: tool, category: lint, match: '^stylelint ', name: stylelint, examples: {match: ["stylelint src"]}}
  - {id: type-check, role: tool, category: lint, match: '^(?:(?:vue-)?tsc .*--noEmit|svelte-check)', name: tsc, examples: {match: ["tsc --noEmit"]}}
  - {id: deno-lint, role: tool, category: lint, match: '^deno (?:lint|fmt)\b', name: deno/lint deno/unformatted, examples: {match: ["deno lint"]}}
  - {id: go-lint, role: tool, category: lint, match: '^(?:go vet|(?:golangci/)?golangci-lint|staticcheck|revive)\b', name: go/vet go/lint go/old-lint go/lint-annotation, examples: {match: ["go vet ./..."]}}
  - {id: gofmt, role: tool, category: lint, match: '^(?:gofmt|gofumpt|goimports) ', name: go/unformatted, examples: {match: ["gofmt -d ."]}}
  - {id: rustfmt, role: tool, category: lint, match: '^(?:cargo (?:\+\S+ )?fmt|rustfmt)\b', name: rust/unformatted, examples: {match: ["cargo fmt --check"]}}
  - {id: c-lint, role: tool, category: lint, match: '^(?:clang-(?:format|tidy)|cppcheck|cpplint)\b', name: cc/lint cc/cpplint cc/unformatted, examples: {match: ["clang-format -n tax.c"]}}
  - {id: jvm-lint, role: tool, category: lint, match: '^(?:checkstyle|ktlint|detekt|pmd)\b', name: jvm-lint, examples: {match: [ktlint]}}
  - {id: rubocop, role: tool, category: lint, match: '^(?:rubocop|standardrb)\b', name: rubocop, examples: {match: [rubocop]}}
  - {id: phpstan, role: tool, category: lint, match: '^(?:phpstan|psalm)\b', name: php/phpstan php/psalm, examples: {match: ["phpstan analyse"]}}
  - {id: phpcs, role: tool, category: lint, match: '^(?:phpcs|php-cs-fixer|pint)\b', name: php/phpcs php/unformatted, examples: {match: ["phpcs src"]}}
  - {id: dotnet-format, role: tool, category: lint, match: '^dotnet format\b', name: dotnet/unformatted, examples: {match: ["dotnet format"]}}
  - {id: shellcheck, role: tool, category: lint, match: '^(?:shellcheck|shfmt) ', name: shellcheck, examples: {match: ["shellcheck run.sh"]}}
  - {id: spelling, role: tool, category: lint, match: '^(?:codespell|(?:crate-ci/)?typos|cspell)\b', name: spelling, examples: {match: [codespell]}}
  - {id: linter, role: tool, category: lint, match: '^(?:yamllint|markdownlint|actionlint|zizmor|hadolint|sqlfluff lint)\b', name: linters, examples: {match: ["yamllint ."]}}
  - {id: coverage, role: tool, category: lint, match: '^(?:coverage report|(?:nyc|c8) check-coverage)\b', name: coverage, examples: {match: ["coverage report"]}}
  - {id: comparison, role: tool, category: lint, match: '^(?:git diff|diff|cmp|(?:! )?(?:git )?grep|test|\[+) ', name: git, examples: {match: ["git diff --exit-code"]}}

  # A `build` tool never stops early either, but its product is for later steps, so these must be known to have run.
  - {id: tsc, role: tool, category: build, match: '^(?:vue-)?tsc(?: |$)', unless: [' (?:-b|--build)\b'], name: tsc, examples: {match: [tsc], no_match: ["tsc -b"]}}

  # A test runner. It captures as `stop` an option that makes it give up at a failure.
  - {id: pytest, role: tool, match: '^py\.?test(?: |$)(?:(?:.* )?(?P<stop>-[qvsl]*x[qvsl]*|--sw|--stepwise)(?: |$))?', name: pytest, examples: {match: ["pytest -xq"]}}
  - {id: unittest, role: tool, match: '^(?:unittest|nose2|(?:\S*manage\.py|django(?:-admin)?) test|(?:\S*/)?test\w*\.py)(?: |$)(?:(?:.* )?(?P<stop>-[vbq]*[fF][vbq]*)(?: |$))?', name: unittest, examples: {match: ["unittest -f"]}}
  - {id: jest, role: tool, match: '^(?:jest|(?:react-scripts|craco) test)(?: |$)(?:(?:.* )?(?P<stop>-b)(?: |$))?', name: jest, examples: {match: ["jest -b"]}}
  - {id: vitest, role: tool, match: '^vitest\b', name: vitest, examples: {match: ["vitest run"]}}
  - {id: mocha, role: tool, match: '^(?:_|ts-)?mocha(?: |$)(?:(?:.* )?(?P<stop>-b)(?: |$))?', name: mocha tap, examples: {match: [mocha]}}
  - {id: tap, role: tool, match: '^(?:(?:node|tsx) (?:.* )?--test|tape?)(?: |$)', name: node-test tap, examples: {match: ["node --test"]}}
  - {id: jasmine, role: tool, match: '^jasmine(?: |$)', name: jasmine, examples: {match: [jasmine]}}
  - {id: ava, role: tool, match: '^ava(?: |$)', name: ava, examples: {match: [ava]}}
  - {id: bun, role: tool, match: '^bun test\b', name: bun, examples: {match: ["bun test"]}}
  - {id: deno, role: tool, match: '^deno test\b', name: deno, examples: {match: ["deno test"]}}
  - {id: playwright, role: tool, match: '^playwright test\b', name: playwright, examples: {match: ["playwright test"]}}
  - {id: go, role: tool, match: '^(?:go (?:-C \S+ )?test|gotestsum)\b', name: go, examples: {match: ["go test ./..."]}}
  - {id: cargo, role: tool, match: '^cargo (?:\+\S+ )?(?:nextest run|test (?:.* )?--no-fail-fast|test(?: -q| --(?:quiet|verbose|locked|release|[\w-]*features)| [a-z]\S*)* --(?:lib|doc|(?:test|bin) \S+)(?: -q| --(?:quiet|verbose|locked|release|[\w-]*features)| [a-z]\S*)*(?: -- .*)?$)', name: rust, examples: {match: ["cargo test --lib"], no_match: ["cargo test", "cargo test --lib --bins"]}}
  - {id: ctest, role: tool, match: '^ctest\b', name: ctest gtest cpp-tests, examples: {match: ["ctest -j2"]}}
  - {id: meson, role: tool, match: '^meson test\b', name: meson gtest cpp-tests, examples: {match: ["meson test -C build"]}}
  - {id: test-program, role: tool, match: '^\S*/[\w-]*[Tt]est[\w-]*(?:\.exe)?(?: |$)(?:(?:.* )?(?P<stop>-[ax]|--abort\S*|--gtest_(?:fail_fast|\w+_on_failure))(?: |$))?', name: gtest cpp-tests, examples: {match: ["./build/cart_test"], no_match: ["./test.sh"]}}
  - {id: maven, role: tool, match: '^(?:\./)?mvnw?(?: (?:-(?:f|pl|s|P|T) \S+|--file \S+|-\S+|clean|compile))* test(?: (?:-(?:f|pl|s|P|T) \S+|--file \S+|-\S+))*$', name: maven, examples: {match: ["mvn -B clean test"], no_match: ["mvn verify"]}}
  - {id: gradle, role: tool, match: '^(?:\./)?gradlew?(?: (?:-\S+|clean))* test(?: -\S+)*$', name: gradle, examples: {match: ["./gradlew test"], no_match: ["./gradlew build"]}}
  - {id: junit, role: tool, match: '^java .*(?:junit-platform-console|JUnitCore|org\.testng\.TestNG)', name: junit, examples: {match: ["java org.junit.runner.JUnitCore TaxTest"]}}
  - {id: rspec, role: tool, match: '^(?:rspec|cucumber|rake spec$)', name: rspec, examples: {match: [rspec]}}
  - {id: minitest, role: tool, match: '^(?:rake test$|(?:rails test|ruby .*test\S*\.rb)(?: |$)(?:(?:.* )?(?P<stop>-f)(?: |$))?)', name: minitest, examples: {match: ["rake test"]}}
  - {id: phpunit, role: tool, match: '^(?:(?:simple-)?phpunit|paratest|pest|artisan test)\b', name: phpunit, examples: {match: [phpunit]}}
  - {id: prove, role: tool, match: '^prove(?: |$)', name: perl, examples: {match: ["prove -l t"]}}
  - {id: dotnet, role: tool, match: '^(?:dotnet test|nunit3?-console)\b', name: dotnet, examples: {match: ["dotnet test"]}}
  - {id: elixir, role: tool, match: '^mix test\b', name: elixir, examples: {match: ["mix test"]}}

  # A `hint` does one thing after another, and stops at a failure without saying what was left.
  - {id: cargo-build, role: tool, weight: hint, match: '^cargo (?:\+\S+ )?(?:build|check|clippy|doc)\b', name: rust/compile-error rust/clippy rust/denied-warning, examples: {match: ["cargo build"]}}
  - {id: cargo-targets, role: tool, weight: hint, match: '^cargo (?:\+\S+ )?test\b', name: rust, examples: {match: ["cargo test"]}}
  - {id: compiler, role: tool, weight: hint, match: '^(?:gcc|g\+\+|cc|c\+\+|clang(?:\+\+)?|cmake|meson (?:setup|compile)|(?:make|ninja)(?: -j ?\S*| -C \S+)*$)(?: |$)', name: cc cmake linker, examples: {match: ["cmake --build build"]}}
  - {id: go-build, role: tool, weight: hint, match: '^go (?:build|generate)\b', name: go/compile, examples: {match: ["go build ./..."]}}
  - {id: bundler, role: tool, weight: hint, match: '^(?:(?:vue-)?tsc|webpack|rollup|tsup|esbuild|babel|(?:vite|next) build)(?: |$)', name: tsc bundlers, examples: {match: [webpack]}}
  - {id: dotnet-build, role: tool, weight: hint, match: '^dotnet build\b', name: dotnet/compile-error, examples: {match: ["dotnet build"]}}
