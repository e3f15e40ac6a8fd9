# BATCH/PROJECT/SHAPE. The first batch was written before the commands were built, and the second after.
first/pytest/plain:
  steps: [python -m pytest -v tests/]
first/pytest/uv:
  steps: [uv run pytest -q]
  files:
    pyproject.toml: |
      [project]
      name = "shop"
      version = "1.0"
      requires-python = ">=3.11"
      [dependency-groups]
      dev = ["pytest", "six"]
      [tool.pytest.ini_options]
      pythonpath = ["."]
    tests/conftest.py: "import six\n"
first/pytest/tox:
  steps: [tox -e py]
  files:
    tox.ini: "[testenv]\nskip_install = true\nallowlist_externals = pytest\nsetenv = COUNTRY=NL\ncommands = pytest {posargs:tests}\n"
    tests/test_tax.py: &by-variable |
      import os
      from shop import rate
      def test_rate():
          country = os.environ.get("COUNTRY", "DE")
          assert rate(country) == {"DE": 19, "NL": 21}[country]
first/pytest/env:
  env: {COUNTRY: NL}
  steps: ["ruff check --select E9 .\npytest --junitxml=report.xml 2>&1 | tee out.txt; exit ${PIPESTATUS[0]}"]
  files: {tests/test_tax.py: *by-variable}
first/pytest/warnings:
  steps: [pytest -W error::DeprecationWarning -m "not slow"]
  prints: use rates
  files:
    shop/__init__.py: "import warnings\ndef rate(country):\n    warnings.warn('use rates', DeprecationWarning)\n    return 21\n"
    tests/test_tax.py: "from shop import rate\ndef test_dutch():\n    assert rate('NL') == 21\n"
first/pytest/folder:
  under: backend/
  steps: [{run: pytest, working-directory: backend}]
first/pytest/make:
  steps: [make test]
  files:
    Makefile: "export COUNTRY = NL\ntest:\n\tpytest tests\n"
    tests/test_tax.py: *by-variable

first/mypy/strict:
  steps: [mypy --disallow-untyped-defs shop]
first/mypy/script:
  steps: ["ruff check .\npython -m mypy --strict -p shop"]
first/mypy/cd:
  under: api/
  steps: [cd api && mypy .]
  files: {api/mypy.ini: "[mypy]\nstrict = true\n"}

first/jest/script:
  steps: [npm test]
first/jest/pretest:
  steps: [npm test -- --ci]
  files:
    package.json: {name: shop, version: 1.0.0, scripts: {pretest: node generate.js, test: jest}}
    generate.js: "require('fs').writeFileSync('src/tax.js', 'exports.rate = () => 19;');\n"
    src/tax.js: "exports.rate = (country) => (country === 'NL' ? 21 : 19);\n"
first/jest/yarn:
  steps: [{run: yarn test, env: {TZ: Asia/Tokyo}}]
  files: {src/tax.js: "exports.rate = (country) => (country === 'NL' && !new Date(0).getHours() ? 21 : 19);\n"}
first/jest/workspaces:
  under: packages/tax/
  steps: [npm test --workspaces]
  files: {package.json: {name: root, private: true, workspaces: [packages/*]}}

first/vitest/pnpm:
  steps: [pnpm test]
first/vitest/mode:
  steps: [npx vitest run --mode eu]
  files: {src/tax.js: "export const rate = (country) => (country === 'NL' && import.meta.env.MODE !== 'eu' ? 21 : 19);\n"}
first/vitest/folder:
  under: web/
  steps: [{run: npm test, working-directory: web}]

first/mocha/script:
  steps: [npm test]
first/mocha/built:
  steps: [npm run build, npm run test:unit]
  files:
    package.json: {name: shop, version: 1.0.0, scripts: {build: cp -r spec dist, "test:unit": mocha dist}}
first/mocha/hook:
  steps: [npx mocha spec]
  files:
    spec/tax.js: |
      describe('tax', () => {
        beforeEach(() => require('assert').strictEqual(19, 21));
        it('knows Holland', () => {});
      });

first/eslint/script:
  steps: [npm run lint]
first/eslint/config:
  steps: [npx eslint -c strict.config.js --max-warnings 0 src]
  files:
    eslint.config.js: "module.exports = [{}];\n"
    strict.config.js: "module.exports = [{ rules: { 'no-unused-vars': 'warn' } }];\n"
first/eslint/pretest:
  steps: [npm test]
  files:
    eslint.config.js: "module.exports = [{}];\n"
    package.json: {name: shop, version: 1.0.0, scripts: {pretest: "eslint --rule 'no-unused-vars: 2' src", test: mocha}}

first/tsc/script:
  steps: [npm run typecheck]
  files: {package.json: {name: shop, version: 1.0.0, scripts: {typecheck: tsc --noEmit --strict}}}
first/tsc/project:
  steps: [npx tsc -p tsconfig.build.json]
  files: {tsconfig.build.json: {extends: ./tsconfig.json, compilerOptions: {strict: true}}}
first/tsc/cd:
  under: web/
  steps: ["cd web\nnpx tsc --noEmit --noImplicitAny"]

first/go/subtest:
  steps: [go build ./..., go test -v ./...]
  files:
    tax/dutch_test.go: &dutch |
      package tax
      import "testing"
      func TestRates(t *testing.T) { t.Run("the Netherlands (NL)", func(t *testing.T) { check(t, "NL", 21) }) }
first/go/tags:
  steps: [go test -count=1 -tags integration $(go list ./...)]
  files:
    tax/dutch_test.go: &tagged |
      //go:build integration

      package tax
      import "testing"
      func TestDutch(t *testing.T) { check(t, "NL", 21) }
first/go/flags:
  env: {GOFLAGS: -tags=integration}
  steps: ["go vet ./...\ngo test ./..."]
  files: {tax/dutch_test.go: *tagged}
first/go/make:
  steps: [make test]
  files:
    tax/dutch_test.go: *tagged
    Makefile: "test:\n\t@go test -tags integration ./...\n"
first/go/module:
  under: svc/
  steps: [cd svc && go test ./...]
  files: {svc/tax/dutch_test.go: *dutch}

first/cargo/flags:
  env: {RUSTFLAGS: -D warnings, CARGO_TERM_COLOR: never}
  steps: [cargo test --verbose]
  prints: unused variable
  files: {src/lib.rs: "pub fn rate() -> u32 { let spare = 1; 19 }\n"}
first/cargo/features:
  steps: [cargo test --features eu -- --include-ignored]
  files: {tests/eu.rs: "#[cfg(feature = \"eu\")]\n#[test]\n#[ignore]\nfn dutch() { assert_eq!(shop::rate(), 21); }\n"}
first/cargo/doctest:
  steps: [cargo test]
  files: {src/lib.rs: "/// ```\n/// assert_eq!(shop::rate(), 21);\n/// ```\npub fn rate() -> u32 { 19 }\n"}
first/cargo/folder:
  under: engine/
  steps: [{run: cargo test, working-directory: engine}]
  files: {engine/tests/eu.rs: "#[test]\nfn dutch() { assert_eq!(shop::rate(), 21); }\n"}

first/cmake/steps:
  steps: [cmake -S . -B build, cmake --build build -j$(nproc), ctest --test-dir build --output-on-failure]
first/cmake/starter:
  env: {BUILD_TYPE: Release}
  steps:
    - cmake -B ${{github.workspace}}/build -DCMAKE_BUILD_TYPE=$BUILD_TYPE
    - cmake --build ${{github.workspace}}/build --config Release
    - {run: ctest -C Release --output-on-failure, working-directory: build}
first/cmake/script:
  env: {CTEST_OUTPUT_ON_FAILURE: "1"}
  steps: ["mkdir build && cd build\ncmake ..\nmake\nmake test"]
first/cmake/compile:
  prints: unused parameter
  steps: [{run: cmake -B out -G Ninja, env: {CFLAGS: -Wall -Wextra -Werror}}, cmake --build out]

first/maven/property:
  steps: [mvn -B -o test -Drate=19]
first/maven/file:
  under: backend/
  steps: [mvn --batch-mode -o -Drate=19 test --file backend/pom.xml]

second/pytest/poetry:
  env: {POETRY_VIRTUALENVS_CREATE: "false"}
  steps: ["poetry --version\npoetry run pytest -ra --durations 5 tests"]
  files:
    pyproject.toml: "[tool.poetry]\npackage-mode = false\n[tool.pytest.ini_options]\npythonpath = [\".\"]\n"
second/pytest/nox:
  steps: [nox --no-venv --session tests]
  files:
    noxfile.py: "import nox\n@nox.session\ndef tests(session):\n    session.run('pytest', *session.posargs, env={'COUNTRY': 'NL'})\n"
    tests/test_tax.py: *by-variable
second/pytest/below-rootdir:
  steps: [{run: python -m pytest -q, working-directory: tests}]
second/pytest/inline:
  steps: ["for country in DE NL; do\n  COUNTRY=$country pytest -q\ndone"]
  files: {tests/test_tax.py: *by-variable}
second/pytest/script:
  steps: [./scripts/test.sh]
  files:
    scripts/test.sh: "#!/bin/sh -e\nexport COUNTRY=NL\npytest \"$@\"\n"
    tests/test_tax.py: *by-variable
second/pytest/parameters:
  steps: ["export PYTHONPATH=$GITHUB_WORKSPACE/src\npytest -k 'rate and not slow' --tb short"]
  files:
    src/rates.py: "RATE = 19\n"
    tests/test_tax.py: |
      import pytest, rates
      @pytest.mark.parametrize("name, rate", [("Germany", 19), ("the Netherlands [NL]", 21)])
      def test_rate(name, rate):
          assert rates.RATE == rate

second/mypy/tox:
  steps: [python -m tox run -e types]
  files: {tox.ini: "[testenv:types]\nskip_install = true\nallowlist_externals = mypy\ncommands = mypy --strict shop\n"}
second/mypy/folder:
  under: server/
  steps: [{run: mypy --strict shop, working-directory: server}]

second/jest/nested:
  steps: [npm run check]
  files:
    package.json: {name: shop, version: 1.0.0, scripts: {check: npm run lint && npm run unit, lint: node -c src/tax.js, unit: jest}}
second/jest/folder:
  under: frontend/
  steps: [{run: npm test -- --runInBand, working-directory: frontend}]
second/jest/snapshot:
  steps: [npx jest]
  prints: snapshot was not written
  files: {src/tax.test.js: "test('rates', () => expect([19]).toMatchSnapshot());\n"}
second/jest/each:
  steps: [pnpm exec jest --testEnvironment node]
  files:
    src/tax.test.js: "test.each([[19], [21]])('[%i] is the rate', (rate) => expect(19).toBe(rate));\n"

second/vitest/filter:
  under: packages/tax/
  steps: [pnpm --filter shop test]
  files: {package.json: {name: root, private: true}, pnpm-workspace.yaml: "packages: [packages/*]\n"}
second/vitest/root:
  under: app/
  steps: [npx vitest run]
  files:
    package.json: {name: root, type: module}
    vitest.config.js: "export default { root: 'app', define: { EU: true } };\n"
    app/src/tax.js: "export const rate = (country) => (country === 'NL' && typeof EU === 'undefined' ? 21 : 19);\n"
second/vitest/watch:
  steps: [yarn test --reporter verbose]
  files: {package.json: {name: shop, version: 1.0.0, type: module, scripts: {test: vitest}}}

second/mocha/grep:
  steps: [npx mocha --recursive --grep Holland spec]
second/mocha/require:
  steps: [yarn run test]
  files:
    package.json: {name: shop, version: 1.0.0, scripts: {test: mocha -r ./setup.js 'spec/**/*.js'}}
    setup.js: "global.RATE = 19;\n"
    spec/tax.js: "describe('tax', () => it('is 21 (NL)', () => require('assert').strictEqual(global.RATE ?? 21, 21)));\n"

second/eslint/folder:
  under: ui/
  steps: [{run: npm run lint, working-directory: ui}]
second/eslint/direct:
  steps: ["node --version\n./node_modules/.bin/eslint src || npx eslint --format stylish src"]

second/tsc/references:
  steps: [npm run build --if-present]
  files:
    package.json: {name: shop, version: 1.0.0, scripts: {build: tsc -b}}
    tsconfig.json: {files: [], references: [{path: tsconfig.app.json}]}
    tsconfig.app.json: {compilerOptions: {strict: true, composite: true, types: [], lib: [es5]}, include: [src]}
second/tsc/folder:
  under: client/
  steps: [{run: npx tsc --noEmit --strict, working-directory: client}]

second/go/folder:
  under: backend/
  steps: [{run: go test -shuffle=on -coverprofile=cover.out ./..., working-directory: backend}]
  files: {backend/tax/dutch_test.go: *dutch}
second/go/variable:
  env: {TAGS: integration}
  steps: ["go version\ngo test -tags \"$TAGS\" -timeout 5m -run 'Dutch|French' ./tax/"]
  files: {tax/dutch_test.go: *tagged}
second/go/vet:
  steps: [go vet -tags integration ./...]
  prints: format %d has arg
  files: {tax/log.go: "//go:build integration\n\npackage tax\n\nimport \"fmt\"\n\nfunc Log() { fmt.Printf(\"%d\", \"NL\") }\n"}
second/go/compile:
  steps: [{run: go build -v ./..., env: {CGO_ENABLED: "0"}}]
  prints: "undefined: rates"
  files: {tax/pure.go: "//go:build !cgo\n\npackage tax\n\nvar _ = rates\n"}

second/cargo/workspace:
  under: crates/tax/
  steps: [cargo build --workspace, cargo test --workspace --all-features --no-fail-fast]
  files:
    Cargo.toml: "[workspace]\nmembers = [\"crates/*\"]\nresolver = \"2\"\n"
    crates/tax/tests/eu.rs: "#[cfg(feature = \"eu\")]\n#[test]\nfn dutch() { assert_eq!(shop::rate(), 21); }\n"
second/cargo/release:
  steps: [cargo test --release --lib]
  files: {src/lib.rs: "#[test]\nfn dutch() { assert_eq!(if cfg!(debug_assertions) { 21 } else { 19 }, 21); }\n"}
second/cargo/doc:
  steps: [{run: cargo doc --no-deps, env: {RUSTDOCFLAGS: -D warnings}}]
  prints: unresolved link
  files: {src/lib.rs: "/// See [`rates`].\npub fn rate() {}\n"}

second/cmake/preset:
  steps: [cmake --preset ci, cmake --build --preset ci, ctest --preset ci]
  files:
    CMakePresets.json:
      version: 3
      configurePresets: [{name: ci, binaryDir: out/ci, generator: Ninja}]
      buildPresets: [{name: ci, configurePreset: ci}]
      testPresets: [{name: ci, configurePreset: ci, output: {outputOnFailure: true}}]
second/cmake/old-starter:
  steps:
    - cmake -E make_directory build
    - {run: cmake $GITHUB_WORKSPACE -DCMAKE_BUILD_TYPE=Debug, working-directory: build}
    - {run: cmake --build . --parallel 2, working-directory: build}
    - {run: ctest -V, working-directory: build}
second/cmake/quiet:
  prints: dutch (Failed)
  steps: ["cmake -Bbuild -GNinja\nninja -C build\ncd build; ctest -j2"]
second/cmake/makefile:
  prints: unused parameter
  steps: [make CC=gcc CFLAGS="-Wall -Wextra -Werror" -j2]
  files: {Makefile: "all: tax\n"}

second/maven/folder:
  under: server/
  steps: [{run: mvn -o -ntp test -Drate=19, working-directory: server}]
second/maven/options:
  env: {MAVEN_OPTS: -Xmx256m, JAVA_TOOL_OPTIONS: -Drate=19}
  steps: ["mvn -o -q test-compile\nmvn -o surefire:test"]
