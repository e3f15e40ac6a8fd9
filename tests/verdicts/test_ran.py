"""A job is excused only if its logs show that everything ran."""

import re

import pytest

from bot.diagnosis import diagnose
from bot.report.reasons import what_did_not_run
from bot.verdicts.base import BaseJob, Comparison
from bot.verdicts.job import FailedJob, Reading
from bot.verdicts.judge import judge
from tests.review.scenes import KEY_ERROR, TAX, pytest_log
from tests.snapshots import PAIRS, TESTS
from tests.standin import actions_log

REST = "the rest of the failed step may not have run"
WITH_GREEN = [path for path, pair in PAIRS.items() if "green" in pair]


def not_run(log, green=None, base=None):
    """The comment's words for it, if the base fails alike."""
    job = FailedJob(name="job", reading=Reading(diagnosis=diagnose(log.encode())))
    witness = BaseJob(name="job", url=None, passed=False, diagnosis=diagnose((base or log).encode()))
    judgement = judge(Comparison(job, [witness]), green=diagnose(green.encode()) if green else None)
    return what_did_not_run(judgement.not_run, str).partition(": ")[2][:-1] if judgement.not_run else None


def output_of(log):
    lines = [line.partition(" ")[2] for line in log.splitlines()]
    start = max(index for index, line in enumerate(lines) if line == "##[endgroup]") + 1
    return "\n".join(line for line in lines[start:-2] if "Process completed" not in line)


def steps(*logs):
    """One job's log, from those of its steps."""
    joined = "".join(log[log.rindex("\n", 0, log.rindex("##[group]Run ")) + 1 :] for log in logs)
    *rest, last = joined.split("Post job cleanup.")
    return "".join(rest).replace("Cleaning up orphan processes", "") + "Post job cleanup." + last


def recording(name):
    return (TESTS / "logs" / f"{name}.log").read_text(encoding="utf-8")


FAILED, PASSED = output_of(TAX), output_of(pytest_log(passed=["test_tax"]))
LINT = "shop/tax.py:1:1: F401 'os' imported but unused"


@pytest.mark.parametrize("path", WITH_GREEN, ids=lambda path: path.stem)
def test_a_green_log_proves_a_whole_run_and_no_other(path):
    pair = PAIRS[path]
    green, base = ((path.parent / pair[key]).read_text(encoding="utf-8") for key in ("green", "base"))
    assert not_run(path.read_text(encoding="utf-8"), green, base) == pair["not_run"]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("CI=1 uv run --frozen python -m pytest -q 2>&1 | tee out.txt", None),
        ("if [ -f r.txt ]; then pip install -r r.txt; fi\nflake8\npytest \\\n  --cov\ncodecov\necho 'a; b'", None),
        ("./serve &\n(cd api && pytest)\n./collect-logs || true", None),
        ("pytest && mypy shop\n./smoke.sh", "mypy shop and ./smoke.sh did not run"),
        ("pytest unit\npytest slow", "pytest slow may not have run"),
        ("./unit.sh\npytest slow", "pytest slow may not have run"),
        ("pytest -xq", REST),
        ("pytest --maxfail=3", REST),
        ("./ci.sh", REST),
        ("for each in a b; do pytest $each; done", "pytest $each may not have run"),
        ("./check || status=1\npytest\nexit $status", REST),
    ],
)
def test_the_failing_tool_must_come_last(script, expected):
    assert not_run(actions_log(FAILED, script)) == expected


@pytest.mark.parametrize(
    ("variable", "expected"),
    [("GOFLAGS: -failfast", REST), ("GTEST_FAIL_FAST: 1", REST), ("GTEST_FAIL_FAST: 0", None), ("TZ: UTC", None)],
)
def test_a_variable_may_tell_the_tool_to_stop(variable, expected):
    log = re.sub(r"(\S+ )shell: .*\n", rf"\g<0>\1env:\n\1  {variable}\n", actions_log(FAILED))
    assert not_run(log) == expected
    assert not_run(actions_log(FAILED, f"export {variable.replace(': ', '=')}\npytest")) == expected


@pytest.mark.parametrize(
    ("script", "output"),
    [
        ("set +e\n./check\npytest", FAILED),
        ("./ci.sh", f"+ ./check\n+ status=1\n+ pytest\n{FAILED}"),
        ("pytest\nflake8", FAILED),
        ("pytest -x", FAILED),
        ("pytest", f"{FAILED}\n##[error]The runner has received a shutdown signal."),
    ],
    ids=["saved-status", "echoed-status", "silent-linter", "option", "lost-runner"],
)
def test_what_no_green_log_can_prove(script, output):
    assert not_run(actions_log(output, script), actions_log(PASSED, script, 0))


@pytest.mark.parametrize(
    ("command", "name", "is_whole"),
    [
        ("vitest run", "vitest/two-causes", True),
        ("vitest run", "vitest/missing-module", False),
        ("node --test", "node-test/two-causes", True),
        ("node --test", "node-test/load-error", False),
        ("npx tape test/*.js", "tap/tape", True),
        ("bun test", "bun/two-causes", True),
        ("deno test", "deno/test", True),
        ("go test ./...", "go/table", True),
        ("go test ./...", "go/build-in-test", False),
        ("go test ./...", "go/timeout", False),
        ("cargo test --no-fail-fast", "rust/two-causes", True),
        ("cargo test", "rust/two-causes", False),
        ("cargo test --lib", "rust/stack-overflow", False),
        ("ctest", "ctest/gtest", True),
        ("ctest", "ctest/segfault", False),
        ("./build/cart_test", "gtest/two-causes", True),
        ("./build/cart_test", "gtest/crash", False),
        ("./build/cart_test", "catch2/two-causes", True),
        ("mvn -B test", "maven/two-causes", True),
        ("mvn -B verify", "maven/two-causes", False),
        ("mvn -B test", "maven/class-set-up", False),
        ("mvn -B test", "maven/fork-exit", False),
        ("./gradlew test", "gradle/short", True),
        ("./gradlew test", "gradle/compile", False),
        ("bundle exec rspec", "rspec/two-causes", True),
        ("bundle exec rspec", "rspec/load-error", False),
        ("bundle exec rake test", "minitest/two-causes", True),
        ("vendor/bin/phpunit", "phpunit/two-causes", True),
        ("vendor/bin/phpunit", "phpunit/parse-error", False),
        ("nunit-console Shop.dll", "dotnet/nunit-console", True),
        ("dotnet test", "dotnet/compile", False),
    ],
)
def test_recorded_runners(command, name, is_whole):
    assert (not_run(actions_log(recording(name), command)) is None) == is_whole


def test_later_steps_of_the_green_log_count_but_uploads_and_those_that_ran_do_not():
    later = [actions_log("", script, 0) for script in ("mypy", "pytest", "actions/upload-artifact@v4", "rm -r out")]
    green = steps(actions_log("", "flake8", 0), *later)
    assert not_run(steps(actions_log(LINT, "flake8"), later[0]), green) == "pytest did not run"
    assert not_run(steps(actions_log(LINT, "flake8"), *later[:2]), green) is None


def test_a_compiler_is_whole_only_where_the_later_steps_are_known():
    log = actions_log("src/tax.ts(1,14): error TS2322: Type 'string' is not assignable to type 'number'.", "tsc")
    assert (not_run(log), not_run(log, actions_log("", "tsc", 0))) == (REST, None)


def test_tests_that_the_change_deletes_are_not_missed():
    green, base = pytest_log(passed=["test_a", "test_tax"]), pytest_log({"test_tax": KEY_ERROR}, ["test_a"])
    assert not_run(TAX, green, base) is None
    assert not_run(TAX, green) == "1 of the usual 2 tests may not have run"


def test_a_later_command_is_redacted():
    assert "hunter2" not in not_run(actions_log(FAILED, "pytest\nDB_PASSWORD=hunter2 ./smoke.sh"))
