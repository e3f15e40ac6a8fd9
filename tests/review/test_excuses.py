"""A wrong "not your change" is the worst thing to say. Each of these is a way to say it."""

from pathlib import Path

import pytest
import yaml

from tests.review.scenes import (
    FLAKY,
    KEY_ERROR,
    LOST_RUNNER,
    NO_VERDICT,
    ON_BASE,
    TAX,
    VALUE_ERROR,
    failing_pull,
    finished_run,
    heading,
    open_part,
    pass_on_rerun,
    pytest_log,
    state,
)
from tests.standin import actions_log

PAIRS = Path(__file__).parents[1] / "pairs"
RETRY_ALL = "retry: {categories: [infrastructure], flaky: true}"
UNAVAILABLE = "curl: (22) The requested URL returned error: 503"


@pytest.fixture
def retrying_repo(new_repo):
    repo = new_repo(config=RETRY_ALL)
    repo.installation.grant(actions="write")
    return repo


def before_the_exit(log, lines):
    exit_line = next(line for line in log.split("\n") if "##[error]" in line)
    return log.replace(exit_line, f"{lines}\n{exit_line}")


def once_flaky(app, repo, log=TAX, job="test"):
    pass_on_rerun(finished_run(repo.pull(), {job: log}))
    app.settle()


@pytest.mark.parametrize("tool", ["pytest", "cargo", "make", "unittest", "steps"])
def test_the_app_weighs_recorded_pairs(repo, comment_on, tool):
    pairs = yaml.safe_load((PAIRS / tool / "expected.yml").read_text())
    names = {name: f"job {chr(ord('a') + index)}" for index, name in enumerate(pairs)}
    bases = {names[name]: (PAIRS / tool / pair["base"]).read_text() for name, pair in pairs.items()}
    finished_run(repo, {job: log if "##[error]" in log else None for job, log in bases.items()})
    pulls = {name: failing_pull(repo, {job: PAIRS / tool / name}) for name, job in names.items()}
    states = {name: state(comment_on(pull)) for name, pull in pulls.items()}
    assert states == {name: pair.get("state", "failed") for name, pair in pairs.items()}


@pytest.mark.parametrize(
    "command", ["pytest --junitxml=r.xml", "pytest tests/notifications", "cp .env.ci .env && pytest"]
)
def test_a_step_that_only_sounds_like_clean_up_is_read(repo, comment_on, command):
    lint = {"mypy": 'shop/stock.py:17: error: Name "Shelf" is not defined  [name-defined]'}
    with repo.github.lock:
        base = repo.run()
        base.job("check").fail_in_steps(lint)
        base.finish()
        pull = repo.pull()
        pull.run().job("check").fail_in_steps(lint | {command: f"FAILED tests/test_a.py::test_a - {KEY_ERROR}"})
    comment = comment_on(pull)
    assert heading(comment).startswith("### ❌")
    assert KEY_ERROR in open_part(comment)


def test_what_the_base_did_not_print_is_quoted_open(repo, comment_on):
    finished_run(repo, {"test": TAX})
    log = before_the_exit(TAX, "the price list lags behind the catalogue\nmake: *** [Makefile:9: prices] Error 1")
    comment = comment_on(failing_pull(repo, {"test": log}))
    assert heading(comment) == f"{NO_VERDICT}: 1 also on `main`, 1 job not fully explained"
    assert "#### Not seen on `main`" in open_part(comment)
    assert "the price list lags behind the catalogue" in open_part(comment)


def test_another_job_of_the_matrix_is_no_witness(repo, comment_on):
    finished_run(repo, {"build (admin)": TAX})
    comment = comment_on(failing_pull(repo, {"build (shop)": TAX}))
    assert heading(comment) == NO_VERDICT
    assert "No verdict: this job has no result on `main` to compare with" in comment


def test_the_same_test_with_other_values_is_not_the_same_failure(repo, comment_on):
    finished_run(repo, {"test": pytest_log({"test_sum": "assert 999 == 1000"})})
    comment = comment_on(failing_pull(repo, {"test": pytest_log({"test_sum": "assert 0 == 1000"})}))
    assert heading(comment) == NO_VERDICT
    assert "it fails on `main` too, but not in the same way" in comment


@pytest.mark.parametrize(
    ("command", "output", "is_excused", "is_retried", "is_doubted"),
    [
        ("curl -f https://files.example.org/a.tgz", UNAVAILABLE, True, True, False),
        ("curl -f http://localhost:8080/health", UNAVAILABLE, False, True, True),
        ("curl -f http://api:8080/health", UNAVAILABLE, False, True, True),
        ("curl https://flies.example.org", "curl: (6) Could not resolve host: flies.example.org", False, True, True),
        ("./check", f"{UNAVAILABLE}\nused the mirror instead\nexpected 3 products, got 2", False, False, True),
    ],
    ids=["admission", "loopback", "own-container", "likely-outage", "outlived"],
)
def test_infrastructure_needs_an_admission(
    retrying_repo, comment_on, command, output, is_excused, is_retried, is_doubted
):
    run = finished_run(pull := retrying_repo.pull(), {"fetch": actions_log(output, command)})
    comment_on(pull)
    assert (run.attempt == 2) == is_retried
    retrying_repo.commit({".github/whyred.yml": ""})
    comment = comment_on(failing_pull(retrying_repo, {"fetch": actions_log(output, command)}))
    assert heading(comment).startswith("### 🚧") == is_excused
    assert ("looks like an outage" in comment) == is_doubted


def test_a_truncated_log_is_neither_excused_nor_retried(retrying_repo, comment_on):
    run = finished_run(pull := retrying_repo.pull(), {"test": "a harmless line\n" * 600_000 + LOST_RUNNER})
    assert heading(comment_on(pull)).startswith("### ❌")
    assert run.attempt == 1


def test_a_flake_beside_something_left_over_is_not_retried(app, retrying_repo, comment_on):
    once_flaky(app, retrying_repo)
    run = finished_run(pull := retrying_repo.pull(), {"test": before_the_exit(TAX, "ERROR: the schema is stale")})
    comment = comment_on(pull)
    assert heading(comment).startswith("### ❌")
    assert "ERROR: the schema is stale" in open_part(comment)
    assert run.attempt == 1


def test_a_flakes_numbers_are_part_of_it(app, repo, comment_on):
    old, new = (pytest_log({"test_sum": f"assert {total} == 1000"}) for total in (999, 0))
    once_flaky(app, repo, old)
    assert heading(comment_on(failing_pull(repo, {"test": old}))) == FLAKY
    assert heading(comment_on(failing_pull(repo, {"test": new}))) == NO_VERDICT


def test_a_flake_that_fails_in_two_attempts_is_open_again(app, repo, comment_on):
    once_flaky(app, repo)
    run = finished_run(pull := repo.pull(), {"test": TAX})
    assert heading(comment_on(pull)) == FLAKY
    with repo.github.lock:
        run.rerun()[0].fail(TAX)
        run.finish()
    assert heading(comment := comment_on(pull)) == NO_VERDICT
    assert "failed in two attempts" in comment


@pytest.mark.parametrize(("fourth", "is_excused"), [(TAX, False), (None, True)], ids=["all", "all-but-one"])
def test_a_flake_that_fails_in_every_job_is_open_again(app, repo, comment_on, fourth, is_excused):
    once_flaky(app, repo)
    jobs = {"test (linux)": TAX, "test (macos)": TAX, "test (windows)": TAX, "test (bsd)": fourth}
    assert heading(comment_on(failing_pull(repo, jobs))).startswith("### ⚠️") == is_excused


@pytest.mark.parametrize(
    ("file", "verdict"), [("tests/test_shop.py", NO_VERDICT), ("shop/tax.py", NO_VERDICT), ("README.md", FLAKY)]
)
def test_a_flake_whose_file_is_changed_is_open_again(app, repo, comment_on, file, verdict):
    once_flaky(app, repo)
    assert heading(comment_on(failing_pull(repo, files={file: "changed"}))) == verdict


def test_a_label_that_someone_added_is_no_flake(app, repo, comment_on):
    log = actions_log("##[error]Label error. Requires exactly 1 of: bug, feature. Found: ", "labels/required@v5", 0)
    once_flaky(app, repo, log, "labels")
    assert heading(comment_on(failing_pull(repo, {"labels": log}))) == NO_VERDICT


def test_known_does_not_excuse_a_test_that_only_printed_its_line(new_repo, comment_on):
    repo = new_repo(config="rules: [{id: cache, contains: the cache is cold, known: {}}]")
    log = pytest_log({"test_basket": VALUE_ERROR}).replace("    run()", "the cache is cold")
    comment = comment_on(failing_pull(repo, {"test": log}))
    assert heading(comment) == NO_VERDICT
    assert VALUE_ERROR in open_part(comment)
    failure = pytest_log({"test_basket": "OSError: the cache is cold"})
    assert heading(comment_on(failing_pull(repo, {"test": failure}))).endswith("known")


def test_known_does_not_excuse_a_step_that_went_on_to_fail(new_repo, comment_on):
    repo = new_repo(config="rules: [{id: cache, contains: the cache is cold, known: {}}]")
    comment = comment_on(failing_pull(repo, {"test": actions_log("the cache is cold\nthe totals are off by one")}))
    assert heading(comment).startswith("### ❌")
    assert "the totals are off by one" in open_part(comment)


def test_a_true_repeat_with_more_passing_tests_is_excused(repo, comment_on):
    finished_run(repo, {"test": TAX})
    log = pytest_log({"test_tax": KEY_ERROR}, passed=["test_error_is_raised"]).replace("tax.py:4", "tax.py:40")
    assert heading(comment_on(failing_pull(repo, {"test": log}))) == ON_BASE
