# The options without which a tool's command would test something else, or nothing.
# A run with none of them matches too, so that it is not given another run's.
rules:
  - id: cargo-test
    role: option
    match: '^(?:[>$+] )?cargo (?:\+\S+ )?test(?: (?:[^&|;]* )?(?P<option>--(?:all-features|no-default-features|workspace|release|all)|(?:--(?:features|manifest-path|package)|-[Fp])[ =](?:"[^"]*"|\S+)))?(?: |$)'
    name: cargo test
    examples:
      match: ["cargo test --locked --all-features", "+ cargo test -p tax"]

  - id: cargo-nextest
    role: option
    match: '^(?:[>$+] )?cargo (?:\+\S+ )?nextest run(?: (?:[^&|;]* )?(?P<option>--(?:all-features|no-default-features|workspace|release)|(?:--(?:features|manifest-path|package)|-[Fp])[ =](?:"[^"]*"|\S+)))?(?: |$)'
    name: cargo nextest run
    examples:
      match: ["cargo nextest run --features eu"]

  - id: cargo-clippy
    role: option
    match: '^(?:[>$+] )?cargo (?:\+\S+ )?clippy(?: (?:[^&|;]* )?(?P<option>--(?:all-features|no-default-features|workspace)|--features[ =](?:"[^"]*"|\S+)))?(?: |$)'
    name: cargo clippy
    examples:
      match: ["cargo clippy --all-features -- -D warnings"]

  - id: go-test
    role: option
    match: '^(?:[>$+] )?go (?:-C \S+ )?test(?: (?:[^&|;]* )?(?P<option>--?tags[ =](?:"[^"]*"|\S+)))?(?: |$)'
    name: go test
    examples:
      match: ["go test -v -tags=integration ./..."]

  - id: pytest
    role: option
    match: '^(?:[>$+] )?(?:\S+ run |\S*python\S* -m )?pytest(?: (?:[^&|;]* )?(?P<option>--(?:doctest-modules|strict-markers|run-?slow)|(?:-[cW]|--import-mode|--ds)[ =]\S+))?(?: |$)'
    unless: &version [' --version$']
    name: pytest
    examples:
      match: ["python -m pytest -W error", "uv run pytest --doctest-modules src"]

  - id: jest
    role: option
    match: '^(?:[>$+] )?(?:npx |yarn |pnpm (?:exec )?)?jest(?: (?:[^&|;]* )?(?P<option>(?:-c|--config|--env)[ =]\S+))?(?: |$)'
    name: npx jest
    examples:
      match: ["> jest --ci --config test/jest-e2e.json"]

  - id: vitest
    role: option
    match: '^(?:[>$+] )?(?:npx |yarn |pnpm (?:exec )?)?vitest(?: (?:[^&|;]* )?(?P<option>(?:-c|--config|--environment)[ =]\S+))?(?: |$)'
    name: npx vitest run
    examples:
      match: ["> vitest run --config vitest.e2e.ts"]

  - id: tsc-project
    role: option
    match: '^(?:[>$+] )?(?:npx |yarn |pnpm (?:exec )?)?tsc(?: (?:[^&|;]* )?(?P<option>(?:-p|--project) \S+))?(?: |$)'
    unless: *version
    name: npx tsc
    examples:
      match: ["npx tsc --noEmit -p packages/web"]

  # Without it, a project that only refers to others passes.
  - id: tsc-build
    role: option
    match: '^(?:[>$+] )?(?:npx |yarn |pnpm (?:exec )?)?tsc (?P<option>(?:-b|--build)(?: [\w.][\w./-]*)*)(?: |$)'
    name: npx tsc --noEmit
    reproduce: npx tsc {option}
    examples:
      match: ["> tsc -b && vite build"]

  - id: mypy
    role: option
    match: '^(?:[>$+] )?(?:\S+ run |\S*python\S* -m )?mypy(?: (?:[^&|;]* )?(?P<option>--(?:strict|ignore-missing-imports)|--(?:config-file|python-version|platform)[ =]\S+))?(?: |$)'
    unless: *version
    name: mypy
    examples:
      match: ["mypy --strict shop"]

  - id: ctest
    role: option
    match: '^(?:[>$+] )?ctest(?: (?:[^&|;]* )?(?P<option>(?:--test-dir|--preset|--build-config|-C) \S+))?(?: |$)'
    name: ctest
    examples:
      match: ["ctest --test-dir build --output-on-failure"]

  # Anywhere else, CTest finds no tests and passes.
  - id: ctest-folder
    role: option
    match: '^Test project (?:/(?:home|Users)/runner/work|/__w|\w:/a)/[^/]+/[^/]+/(?P<option>.+)'
    name: ctest
    reproduce: ctest --test-dir {option}
    examples:
      match: ["Test project /home/runner/work/shop/shop/build"]

  - id: maven
    role: option
    match: '^(?:[>$+] )?(?:mvn|\./mvnw)(?: (?:[^&|;]* )?(?P<option>(?:-f|--file) \S+/\S+))?(?: |$)'
    name: mvn
    examples:
      match: ["mvn -B verify --file backend/pom.xml"]
