"""Is it my change? The evidence comes from the base branch and from the repository's history."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.review.scenes import (
    BASKET,
    FLAKY,
    KEY_ERROR,
    NEW,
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
    traceback_log,
    untested,
)
from tests.standin import actions_log, faults

RETRIED_TAX = pytest_log({"test_basket": VALUE_ERROR}, retried={"test_tax": KEY_ERROR})


def test_the_same_failure_on_the_base_is_folded_with_a_link(app, repo, comment_on):
    with app.github.holding():  # It ran before the App was installed.
        base = finished_run(repo, {"test": TAX})
    comment = comment_on(failing_pull(repo))
    assert heading(comment) == ON_BASE
    assert f'<a href="{base["test"].html_url}">same failure there</a>' in comment
    assert KEY_ERROR not in open_part(comment)
    assert "safe to merge" not in comment.lower()


def test_the_bases_log_is_downloaded_once_for_all_pull_requests(app, repo, comment_on):
    base = finished_run(repo, {"test": TAX})
    pulls = [failing_pull(repo) for _ in range(3)]
    assert [heading(comment_on(pull)) for pull in pulls] == [ON_BASE] * 3
    assert len([call for call in app.github.calls if f"/jobs/{base['test'].id}/logs" in call.path]) == 1


def test_a_base_that_has_gone_green_since_calls_for_an_update(repo, comment_on):
    finished_run(repo, {"test": TAX})
    pull = repo.pull()
    run = pull.run()
    repo.commit()
    fixed = finished_run(repo, {"test": None})
    run.job("test").fail(TAX)
    run.finish()
    comment = comment_on(pull)
    assert heading(comment) == ON_BASE
    assert "Updating the branch should fix it" in comment
    assert fixed["test"].html_url in comment


def test_only_the_repositorys_own_pushes_and_schedules_are_evidence(repo, comment_on):
    finished_run(repo.pull("mallory", branch="main", fork=True), {"test": TAX}, event="push")
    finished_run(repo, {"test": TAX}, event="workflow_dispatch")
    finished_run(repo, {"test": TAX}, branch="other")
    finished_run(repo, {"test": TAX}, "Another workflow")
    assert heading(comment_on(failing_pull(repo))) == NO_VERDICT
    finished_run(repo, {"test": TAX}, event="schedule")
    assert heading(comment_on(failing_pull(repo))) == ON_BASE


@pytest.mark.parametrize(
    ("base", "job", "expected"),
    [
        ({"test (1)": None, "test (2)": TAX}, "test (1)", ON_BASE),
        ({f"test ({n})": TAX if n == 12 else None for n in range(1, 13)}, "test (9)", ON_BASE),
        ({"test (20)": None, "test (22)": TAX}, "test (20)", NEW),
        ({"test (20, 1)": None, "test (20, 2)": None, "test (22, 2)": TAX}, "test (20, 1)", NEW),
        ({"test (linux)": None, "test (macos)": TAX}, "test (linux)", NEW),
        ({"test (1)": pytest_log({"test_basket": VALUE_ERROR}, ["test_tax"]), "test (2)": TAX}, "test (1)", NEW),
        ({"other": TAX}, "test", NO_VERDICT),
        ({"test": pytest_log({"test_tax": VALUE_ERROR})}, "test", NO_VERDICT),
        ({"test": pytest_log({"test_other": KEY_ERROR})}, "test", untested(ON_BASE)),
        ({"test": actions_log("ERROR: No matching distribution found for shop")}, "test", NO_VERDICT),
    ],
    ids=[
        "shard",
        "high-shard",
        "other-version",
        "shard-of-other-version",
        "other-platform",
        "test-passed",
        "other-job",
        "other-cause",
        "other-test",
        "failed-early",
    ],
)
def test_what_the_base_proves(repo, comment_on, base, job, expected):
    finished_run(repo, base)
    assert heading(comment_on(failing_pull(repo, {job: TAX}))) == expected


def test_a_base_job_that_was_cut_short_proves_nothing(repo, comment_on):
    base = repo.run()
    base.job("test").cancel("concurrency", log=TAX)
    base.finish()
    assert heading(comment_on(failing_pull(repo))) == NO_VERDICT


def test_only_the_tests_that_fail_on_the_base_are_excused(repo, comment_on):
    finished_run(repo, {"test": pytest_log({"test_old": KEY_ERROR}, passed=["test_new"])})
    comment = comment_on(failing_pull(repo, {"test": pytest_log({"test_old": KEY_ERROR, "test_new": KEY_ERROR})}))
    assert heading(comment).startswith("### ❌")
    assert heading(comment).endswith("1 new, 1 also on `main`")
    assert "In `tests/test_shop.py::test_new`" in open_part(comment)
    assert "pytest tests/test_shop.py::test_new" in open_part(comment)
    assert "In `tests/test_shop.py::test_old`" not in open_part(comment)
    assert "The lines quoted are those of `tests/test_shop.py::test_old`" in open_part(comment)


def test_an_old_failure_does_not_clear_a_job_with_a_new_one(repo, comment_on):
    finished_run(repo, {"test": TAX})
    comment = comment_on(failing_pull(repo, {"test": pytest_log({"test_tax": KEY_ERROR, "test_basket": VALUE_ERROR})}))
    assert heading(comment).startswith("### ❌")
    assert VALUE_ERROR in open_part(comment)


OLD_LINT = {"mypy": 'shop/stock.py:17: error: Name "Shelf" is not defined  [name-defined]'}
CRASH = f'Traceback (most recent call last):\n  File "shop/tax.py", line 4, in rate\n    work()\n{KEY_ERROR}'


def failing_in_steps(repo, later, **options):
    with repo.github.lock:
        base = repo.run()
        base.job("check").fail_in_steps(OLD_LINT)
        base.finish()
        pull = repo.pull()
        job = pull.run().job("check").fail_in_steps(OLD_LINT | later, **options)
        job.run.finish()
        return pull, job


def test_an_old_failure_in_one_step_does_not_hide_a_new_one_in_the_next(repo, comment_on):
    pull, job = failing_in_steps(repo, {"python -m shop": CRASH})
    comment = comment_on(pull)
    assert heading(comment) == "### ❌ 1 of 1 check failed, from 2 causes: 1 undecided, 1 also on `main`"
    assert KEY_ERROR in open_part(comment)
    assert f"(step [`python -m shop`]({job.html_url}#step:2:1))" in open_part(comment)


@pytest.mark.parametrize("timed", [True, False])
def test_a_later_step_that_is_not_explained_keeps_the_heading_red(repo, comment_on, timed):
    pull, job = failing_in_steps(repo, {"./frobnicate": "the frobnicator gave up"}, timed=timed)
    comment = comment_on(pull)
    assert heading(comment).startswith("### ❌")
    assert f"step [`./frobnicate`]({job.html_url}#step:2:1) failed too" in comment


def test_an_old_test_failure_does_not_hide_a_crash_after_the_tests(repo, comment_on):
    finished_run(repo, {"test": TAX})
    exit_line = next(line for line in TAX.split("\n") if "##[error]" in line)
    crashed = TAX.replace(exit_line, f"{CRASH.replace(KEY_ERROR, VALUE_ERROR)}\n{exit_line}")
    comment = comment_on(failing_pull(repo, {"test": crashed}))
    assert heading(comment).startswith("### ❌")
    assert VALUE_ERROR in open_part(comment)


def test_a_step_that_fails_in_the_wake_of_another_is_no_cause(repo, comment_on):
    pull, _ = failing_in_steps(repo, {"actions/upload-artifact@v5": "##[error]No files were found"})
    assert heading(comment_on(pull)) == ON_BASE


def test_one_job_does_not_excuse_another(repo, comment_on):
    finished_run(repo, {"linux": TAX})
    comment = comment_on(failing_pull(repo, {"linux": TAX, "macos": TAX}))
    assert heading(comment).startswith("### ❌")
    assert "`macos`" in open_part(comment)
    assert "`linux`" not in open_part(comment)


@pytest.mark.parametrize("base_passed", [False, True])
@pytest.mark.parametrize("log", [actions_log("make: *** [Makefile:3: all] Error 2"), b""])
def test_no_verdict_comes_from_a_wrapper_or_a_missing_log(repo, comment_on, log, base_passed):
    finished_run(repo, {"test": None if base_passed else log})
    assert NO_VERDICT.startswith(heading(comment_on(failing_pull(repo, {"test": log}))))


def test_no_verdict_comes_from_a_base_log_that_cannot_be_read(app, repo, comment_on):
    with app.github.holding():
        base = finished_run(repo, {"test": TAX})
    app.github.fail(faults.status(410), f"GET /jobs/{base['test'].id}/logs$", times=None)
    pull = failing_pull(repo)
    assert heading(comment_on(pull)) == NO_VERDICT
    app.github.heal()
    pull.comment("/whyred refresh")
    assert heading(comment_on(pull)) == ON_BASE


def test_an_error_while_asking_about_the_base_delays_only_the_verdict(app, repo, comment_on):
    finished_run(repo, {"test": TAX})
    app.github.fail(faults.status(502), "GET /workflows/", times=3)
    pull = failing_pull(repo)
    assert heading(comment_on(pull)) == ON_BASE
    assert heading(pull.bot_comments[0].edits[0]) == NO_VERDICT


def test_the_comment_does_not_wait_for_a_slow_base_log(app, repo, comment_on):
    with app.github.holding():
        base = finished_run(repo, {"test": TAX})
    gate = faults.gate()
    app.github.fail(gate, f"GET /jobs/{base['test'].id}/logs$")
    pull = failing_pull(repo)
    assert heading(pull.wait_for_comment(KEY_ERROR)) == NO_VERDICT
    gate.open()
    assert heading(comment_on(pull)) == ON_BASE


def test_a_test_that_passed_on_retry_elsewhere_is_flaky(repo, comment_on):
    elsewhere = []
    for _ in range(2):
        elsewhere.append(finished_run(pull := repo.pull(), {"other job": RETRIED_TAX}))
        assert "1 flaky test passed on retry" in comment_on(pull)
    comment = comment_on(failing_pull(repo))
    assert heading(comment) == FLAKY
    assert "failed and then passed 2 times in the last 14 days" in comment
    assert elsewhere[-1]["other job"].html_url in comment


@pytest.mark.parametrize("where", ["pull request", "base branch"])
def test_a_job_that_passed_on_a_rerun_elsewhere_is_flaky(app, repo, comment_on, where):
    run = finished_run(repo.pull() if where == "pull request" else repo, {"test": TAX})
    failed = run["test"]
    pass_on_rerun(run)
    app.settle()
    comment = comment_on(failing_pull(repo))
    assert heading(comment) == FLAKY
    assert failed.html_url in comment
    assert "flaky" not in heading(comment_on(failing_pull(repo, {"test": pytest_log({"test_other": KEY_ERROR})})))
    assert "flaky" not in heading(comment_on(failing_pull(repo, {"test": pytest_log({"test_tax": VALUE_ERROR})})))


def test_a_retry_in_a_passing_job_of_the_base_is_found_on_demand(app, repo, comment_on):
    with app.github.holding():
        base = repo.run()
        base.job("test").succeed(pytest_log(retried={"test_tax": KEY_ERROR}))
        base.finish()
    assert heading(comment_on(failing_pull(repo))) == FLAKY


@pytest.mark.parametrize("opening", ["== RERUNS ==\n__ test_tax __", "== rerun test summary info ==\nRERUN {name}"])
def test_a_retry_whose_error_is_printed_after_the_tests_is_flaky(repo, comment_on, opening):
    name = "tests/test_shop.py::test_tax"
    lines = [f"{name} RERUN [ 50%]", f"{name} PASSED [ 50%]", opening.format(name=name)]
    lines += ["shop/tax.py:4: in run", "    work()", f"E   {KEY_ERROR}", "== 1 passed, 1 rerun in 0.05s =="]
    base = repo.run()
    base.job("test").succeed(actions_log("\n".join(lines), exit_code=0))
    base.finish()
    assert heading(comment_on(failing_pull(repo))) == FLAKY


def test_the_base_branch_is_watched_for_jobs_whose_tests_have_failed(app, repo, comment_on):
    comment_on(failing_pull(repo, {"test": BASKET}))
    base = repo.run()
    base.job("test").succeed(pytest_log(retried={"test_tax": KEY_ERROR}))
    for number in range(30):
        base.job(f"other {number}").succeed().completed_at = app.github.later()
    base.finish()
    finished_run(repo, {"test": None})
    app.settle()
    assert len([call for call in app.github.calls if call.path.endswith("/logs") and repo.full_name in call.path]) < 10
    assert heading(comment_on(failing_pull(repo))) == FLAKY


def test_without_a_test_flakiness_is_the_jobs_own(app, repo, comment_on):
    pass_on_rerun(finished_run(repo.pull(), {"build": traceback_log()}))
    app.settle()
    assert heading(comment_on(failing_pull(repo, {"build": traceback_log()}))) == untested(FLAKY)
    assert heading(comment_on(failing_pull(repo, {"deploy": traceback_log()}))) == NO_VERDICT
    finished_run(pull := repo.pull(), {"build": traceback_log()}, "Another workflow")
    assert heading(comment_on(pull)) == NO_VERDICT


def test_a_failure_that_a_push_mended_is_not_flaky(repo, comment_on):
    other = failing_pull(repo)
    other.push()
    finished_run(other, {"test": None})
    assert heading(comment_on(failing_pull(repo))) == NO_VERDICT


def test_forks_write_no_history(app, repo, comment_on):
    comment_on(failing_pull(repo, {"test": RETRIED_TAX}, fork=True))
    pass_on_rerun(finished_run(repo.pull(fork=True), {"test": TAX}))
    app.settle()
    assert heading(comment_on(failing_pull(repo))) == NO_VERDICT


def test_a_pull_requests_own_history_does_not_excuse_it(app, repo, comment_on):
    pull = repo.pull()
    pass_on_rerun(finished_run(pull, {"test": TAX, "other": RETRIED_TAX}))
    app.settle()
    pull.push()
    finished_run(pull, {"test": TAX})
    assert heading(comment_on(pull)) == NO_VERDICT


def test_history_is_a_fortnight_long_and_one_repositorys(app, new_repo, comment_on):
    repo = new_repo()
    with app.github.lock:
        run = finished_run(repo.pull(), {"test": TAX})
        run["test"].completed_at = datetime.now(UTC) - timedelta(days=15)
        pass_on_rerun(run)
    pass_on_rerun(finished_run(new_repo("other").pull(), {"test": TAX}))
    app.settle()
    assert heading(comment_on(failing_pull(repo))) == NO_VERDICT


def known(**fields):
    return f"rules: [{{id: tax, contains: KeyError, known: {fields}}}]"


def test_a_known_failure_is_folded_until_its_issue_closes(repo, comment_on):
    issue = repo.issue()
    repo.commit({".github/whyred.yml": known(issue=issue.html_url)})
    comment = comment_on(failing_pull(repo))
    assert heading(comment).endswith("from 1 cause: known")
    assert f'<a href="{issue.html_url}">issue</a>' in comment
    issue.close()
    assert heading(comment_on(failing_pull(repo))) == NO_VERDICT


@pytest.mark.parametrize(("days", "is_known"), [(2, True), (-2, False)])
def test_a_known_failure_is_folded_until_its_date(new_repo, comment_on, days, is_known):
    until = datetime.now(UTC).date() + timedelta(days=days)
    repo = new_repo(config=known(issue="https://tracker.example/SHOP-1", until=str(until)))
    assert heading(comment_on(failing_pull(repo))).endswith("known") == is_known


def test_an_unstable_job_starts_no_comment_and_is_not_counted(new_repo, comment_on):
    pull = failing_pull(new_repo(config='unstable: {jobs: ["*unstable*"]}'), {"test (unstable)": TAX})
    assert comment_on(pull) is None
    finished_run(pull, {"unit": BASKET}, "Other")
    comment = comment_on(pull)
    assert heading(comment) == "### ❌ 1 of 2 checks failed, from 1 cause"
    assert KEY_ERROR in comment
    assert KEY_ERROR not in open_part(comment)
    finished_run(pull, {"unit": None}, "Other")
    assert comment_on(pull).endswith("but for 1 unstable job.")
