"""A command that the log says will fix a cause comes first. The one that reproduces it is the job's."""

import pytest

from bot.diagnosis import diagnose
from bot.rules.config.load import load_config
from bot.rules.policy import Policy
from bot.rules.rule import Role, Rule
from bot.verdicts.base import BaseJob, Comparison
from bot.verdicts.job import FailedJob, Reading
from bot.verdicts.judge import judge
from tests.diagnosis.describe.test_folders import MYPY, step


@pytest.mark.parametrize(
    ("sentence", "fix"),
    [
        ("Run `make stubs` to regenerate them.", "make stubs"),
        ("The stubs are out of date. Please run 'tools/stubs.sh'", "tools/stubs.sh"),
        ("Please run yarn stubs:all and add the changes to your commit", "yarn stubs:all"),
    ],
)
def test_the_fix_comes_before_the_command_that_reproduces(sentence, fix):
    [cause] = diagnose(step("cd svc && mypy .", MYPY, sentence)).causes
    assert cause.reproduce == f"(cd svc && {fix})\ncd svc && mypy ."
    assert cause.reproduce_is_quoted


@pytest.mark.parametrize(
    "output",
    [
        [MYPY, "npm notice Run `npm install -g npm@11.0.0` to update!"],
        ["Run `make stubs` to regenerate them.", *["checking"] * 20, MYPY],
    ],
)
def test_advice_about_something_else_is_no_fix(output):
    [cause] = diagnose(step("mypy .", *output)).causes
    assert cause.reproduce == "mypy ."


def test_the_steps_own_script_is_no_fix():
    [cause] = diagnose(step("mypy . || echo Run `make stubs` to fix", MYPY)).causes
    assert cause.reproduce is None


COMPILE_ERROR = "src/tax.c:3:10: error: expected ';' before '}' token"
PYTEST = "FAILED tests/test_tax.py::test_rate - assert 19 == 21"
ONE = "tests/test_tax.py::test_rate"
JEST = "FAIL src/tax.test.js\n  ● tax › rounds\n\n    TypeError: rate is not a function\n"
GO = "--- FAIL: TestRate (0.00s)\n    tax_test.go:5: got 19\nFAIL\nFAIL\texample.org/shop/tax\t0.01s"
CARGO = "---- dutch stdout ----\n\nthread 'dutch' panicked at src/lib.rs:3:5:\nno rate\n"
CTEST = "Test project /home/runner/work/shop/shop/build\n1/1 Test #1: dutch .....***Failed    0.01 sec\nerror: no rate"


def offered(script, *output, before=(), env=(), policy=Policy()):  # noqa: B008
    log = step(script, *output)
    if env:
        log = log.replace(b"##[endgroup]", "\n  ".join(["env:", *env]).encode() + b"\n##[endgroup]")
    passed = [step(each).rpartition(b"##[error]")[0] for each in before]
    return diagnose(b"".join([*passed, log]), policy).causes[0].reproduce


@pytest.mark.parametrize(
    ("script", "output", "command"),
    [
        ("set -eu\n# Slow.\ncd native && npm ci\nnpm run build", COMPILE_ERROR, "cd native && npm ci && npm run build"),
        ("make test 2>&1 | tee out.txt", COMPILE_ERROR, "make test"),
        ('make CFLAGS="-Wall -O2" >out.txt || { cat out.txt; exit 1; }', COMPILE_ERROR, 'make CFLAGS="-Wall -O2"'),
        ("pytest -k 'a > b'", PYTEST, "pytest -k 'a > b'"),
        ("pytest -W error && mypy --strict .", MYPY, "mypy --strict ."),
        ("mypy --platform win32 .\nmypy .", MYPY, "mypy --platform win32 . && mypy ."),
        ("pip install -e .\nuv run pytest -v \\\n  tests --cov", PYTEST, f"uv run pytest {ONE} -v --cov"),
        ("pytest --ds settings -n auto tests/unit", PYTEST, f"pytest {ONE} --ds settings -n auto"),
        ("export PYTHONPATH=$(pwd)/lib\ncd api\npytest", PYTEST, f"cd api && PYTHONPATH=../lib pytest {ONE}"),
        ("tox", f"py: commands[0]> pytest --{'a' * 60}$\n{PYTEST}", "tox"),
        ("pytest --pyargs shop", PYTEST, "pytest --pyargs shop"),
        ("tox -e py311,lint", f"py311: commands[0]> pytest -W error\n{PYTEST}", f"tox -e py311 -- {ONE} -W error"),
        ("./ci/run.sh", f"+ poetry run pytest -W error\n{PYTEST}", f"poetry run pytest {ONE} -W error"),
        (
            "./ci/run.sh",
            f"+ export TZ=UTC\n+ TZ=UTC\n+ ls\n+ RATE=nl\n+ pytest\n{PYTEST}",
            f"TZ=UTC RATE=nl pytest {ONE}",
        ),
        ("./ci/run.sh", f"+ export API_TOKEN=abc\n+ DB_PASSWORD=abc\n+ pytest\n{PYTEST}", f"pytest {ONE}"),
        ("./ci/run.sh", f"+ cd api\n+ export TZ=UTC\n+ pytest\n{PYTEST}", f"cd api && TZ=UTC pytest {ONE}"),
        ("./ci/run.sh", f"+ cd ./ci/..\n+ ls\n+ pytest\n{PYTEST}", f"pytest {ONE}"),
        ("export TZ=UTC\n./ci/run.sh", f"+ pytest\n{PYTEST}", f"TZ=UTC pytest {ONE}"),
        ("set -a\nRATE=nl\npytest", PYTEST, f"RATE=nl pytest {ONE}"),
        ("RATE=nl\nOWN=1\nexport RATE\npytest", PYTEST, f"RATE=nl pytest {ONE}"),
        ("export PATH=$HOME/bin:$PATH\nexport API_TOKEN=$(cat token)\npytest", PYTEST, f"pytest {ONE}"),
        ("if [ -f a.lock ]; then npm ci; else npm install; fi\npytest", PYTEST, f"pytest {ONE}"),
        ("if [ -d api ]; then\n  cd api\n  pytest\nelse\n  echo none\nfi", PYTEST, f"cd api && pytest {ONE}"),
        ("pytest\ncp report.xml reports", PYTEST, f"pytest {ONE}"),
        ("npm run lint\nnpm test", f"> shop@1 test\n> jest\n{JEST}", "npm test -- src/tax.test.js -t rounds"),
        ("npm test", f"> shop@1 test\n> jest && eslint .\n{JEST}", "npm test"),
        ("npm test", f"> shop@1 test\n> jest -t tax\n{JEST}", "npm test"),
        ("npm run ci", f"> shop@1 ci\n> TZ=UTC jest\n{JEST}", "TZ=UTC npx jest src/tax.test.js -t rounds"),
        ("npx jest --shard=2/4", JEST, "npx jest src/tax.test.js -t rounds"),
        ("go test -race -run 'Rate|Tax' ./...", GO, "go test example.org/shop/tax -run TestRate -race"),
        ("go test example.org/shop/tax -tags db", GO, "go test example.org/shop/tax -tags db"),
        ("cargo test -F eu -- --ignored", CARGO, "cargo test -F eu -- --ignored --exact dutch"),
    ],
)
def test_the_jobs_own_command_is_only_narrowed(script, output, command):
    assert offered(script, output) == command


def test_the_jobs_command_is_marked_as_from_the_log():
    assert diagnose(step("pytest", PYTEST)).causes[0].reproduce_is_quoted
    assert not diagnose(PYTEST.encode()).causes[0].reproduce_is_quoted


@pytest.mark.parametrize(
    ("script", "output"),
    [
        ("./scripts/ship.sh", COMPILE_ERROR),
        ("make\nmake install", COMPILE_ERROR),
        ("make test && ./notify", COMPILE_ERROR),
        ("make test # and then\nmake lint", COMPILE_ERROR),
        ("make test TARGET=$TARGET", COMPILE_ERROR),
        ("make test | grep -v warning", COMPILE_ERROR),
        ("npm test -- --token=***", COMPILE_ERROR),
        ("cmake --build /opt/build", COMPILE_ERROR),
        ("sudo make check", COMPILE_ERROR),
        ("tox -e publish", COMPILE_ERROR),
        ("PATH=bin make", COMPILE_ERROR),
        ("(cd lib && make)\nmake", COMPILE_ERROR),
        ("cd $FOLDER\nmake", COMPILE_ERROR),
        # These could pass on the broken code.
        ("pip install .\npytest", COMPILE_ERROR),
        ("./ci/run.sh", GO),
        ("./ci/run.sh", PYTEST),
        ("./ci/run.sh", "Would reformat: tax.py"),
        ("./ci/run.sh", f"+ . ci/env.sh\n+ pytest\n{PYTEST}"),
        ("make ci", JEST),
        ("./ci/run.sh", f"+ cd docs\n+ make\n+ pytest\n{PYTEST}"),
        ("export RATE=$(cat rate)\npytest", PYTEST),
        ("export RATE=$(cat rate)\nnpm test", f"> shop@1 test\n> jest\n{JEST}"),
        ("export $(cat .env)\npytest", PYTEST),
        ("if [ $OS = mac ]; then\n  pytest\nelse\n  pytest -W error\nfi", PYTEST),
        ("if [ $OS = mac ]; then export RATE=nl; fi\npytest", PYTEST),
        ("source ci/env.sh\npytest", PYTEST),
        ("cp ci.cfg local.cfg\npytest", PYTEST),
        ("go test ./...\n./ci/integration.sh", GO),
        ("cargo test $FEATURES", CARGO),
        ("for rate in 19 21; do\n  RATE=$rate pytest\ndone", PYTEST),
        ("bin/mypy . || mypy --strict .", MYPY),
        ("ctest", CTEST.partition("\n")[2]),
    ],
)
def test_a_step_that_may_do_harm_or_needs_the_job_is_not_offered(script, output):
    assert offered(script, output) is None


def test_only_harmless_variables_are_kept():
    env = [
        "RUSTFLAGS: -D warnings",
        "FIXTURES: /home/runner/work/shop/shop/data",
        "FEATURES: eu",
        "API_TOKEN: abc",
        "LICENCE: ***",
        "DATABASE_URL: postgres://shop:hunter2@localhost/shop",
        "pythonLocation: /opt/hostedtoolcache/Python/3.12.1/x64",
        "NODE_VERSION: 22",
        "JAVA_HOME: /opt/java",
        "CUSTOMER: acme",
        "TRICK: $(touch x)",
    ]
    assert offered("export TZ=UTC\ncargo test -F $FEATURES", CARGO, env=env, policy=Policy(redact=("acme",))) == (
        "RUSTFLAGS='-D warnings' FIXTURES=data FEATURES=eu TRICK='$(touch x)' TZ=UTC cargo test -F eu -- --exact dutch"
    )


@pytest.mark.parametrize("variable", ["flavour: eu", "DJANGO_VERSION: 4.2", "CACHE_BACKEND: redis", "SHARD_INDEX: 2"])
def test_a_variable_that_may_matter_is_kept(variable):
    assert offered("pytest", PYTEST, env=[variable]) == f"{variable.replace(': ', '=')} pytest {ONE}"


@pytest.mark.parametrize("variable", ["API_URL: https://shop.example", "db_host: db", "RATES: /mnt/rates"])
def test_there_is_no_command_without_a_variable_that_may_matter(variable):
    assert offered("pytest", PYTEST, env=[variable]) is None


@pytest.mark.parametrize("program", ["pytest", "./ci/run.sh"])
def test_a_variable_does_not_carry_a_secret_into_a_command(program):
    assert "hunter2" not in str(offered(f"{program} --password $WORD", PYTEST, env=["WORD: hunter2"]))


@pytest.mark.parametrize(
    ("before", "script", "command"),
    [
        (
            [
                "sudo apt install ninja",
                "cmake -B $GITHUB_WORKSPACE/build",
                "cmake --build build\ncmake --install build",
            ],
            "ctest -C Debug",
            "cmake -B build && cmake --build build && cd build && ctest -C Debug --output-on-failure -R dutch",
        ),
        (
            ["mkdir build", "cmake ..", "make"],
            "make test",
            'mkdir -p build && cd build && cmake .. && make && make test ARGS="--output-on-failure -R dutch"',
        ),
        (["./ci/build.sh"], "ctest", "cmake --build build && ctest --test-dir build --output-on-failure -R dutch"),
    ],
)
def test_the_build_comes_first_wherever_its_step_started(before, script, command):
    assert offered(script, CTEST, before=before) == command


@pytest.mark.parametrize(
    ("before", "command"),
    [
        (["go generate ./..."], "go generate ./... && git diff --exit-code"),
        (["python generate.py"], None),
        (["npm run build", "npm run format"], None),
    ],
)
def test_a_diff_is_offered_only_after_what_changed_the_files(before, command):
    patch = "diff --git a/rates.txt b/rates.txt\nindex 7898192..6178079 100644"
    assert offered("git diff --exit-code", patch, before=before) == command


def test_a_repository_allows_a_command_of_its_own():
    rule = Rule(id="specs", role=Role.STEP_COMMAND, match="^tools/verify-specs$")
    assert offered("tools/verify-specs", COMPILE_ERROR, policy=Policy(rules=(rule,))) == "tools/verify-specs"


def test_a_repository_adds_an_option_to_a_rules_command():
    rule = Rule(id="db", role=Role.OPTION, match="^pytest .*(?P<option>--with-db)", name="pytest")
    assert offered("pytest --with-db $MORE", PYTEST, policy=Policy(rules=(rule,))) == f"pytest --with-db {ONE}"


def test_one_key_says_how_a_repository_runs_a_test():
    policy = load_config("test_command: bin/test {test}").config.policy
    assert offered("pytest", PYTEST, policy=policy) == f"bin/test {ONE}"
    assert offered("npx jest", JEST, policy=policy) == "bin/test 'tax › rounds'"
    assert offered("mypy .", MYPY, policy=policy) == "mypy ."
    assert "{tset}" in str(load_config("test_command: bin/test {tset}").faults)


def test_a_cause_that_is_narrowed_to_other_tests_runs_one_of_those():
    ours = diagnose(step("uv run pytest -q", PYTEST, PYTEST.replace("test_rate", "test_new")))
    base = BaseJob(name="job", url=None, passed=False, diagnosis=diagnose(step("uv run pytest -q", PYTEST)))
    findings = judge(Comparison(FailedJob(name="job", reading=Reading(diagnosis=ours)), [base])).findings
    assert [finding.cause.reproduce for finding in findings] == [
        f"uv run pytest {ONE} -q",
        "uv run pytest tests/test_tax.py::test_new -q",
    ]
