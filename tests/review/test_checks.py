"""Which checks count as failed, and what is known of each."""

from datetime import timedelta

import pytest

from tests.review.scenes import BASKET, KEY_ERROR, TAX, VALUE_ERROR, failing_pull, finished_run, heading, traceback_log
from tests.standin import actions_log, faults


def test_one_cause_in_many_jobs_is_one_entry(repo, comment_on):
    comment = comment_on(failing_pull(repo, {f"test ({shard})": TAX for shard in range(4)} | {"unit": BASKET}))
    assert heading(comment) == "### ❌ 5 of 5 checks failed, from 2 causes"
    assert comment.count("\n#### ") == 2
    assert "and 3 more jobs" in comment


def test_every_page_of_jobs_is_read(app, repo, comment_on):
    pull = repo.pull()
    with app.github.holding():
        run = pull.run()
        for number in range(205):
            run.job(f"shard {number}").succeed()
    run.job("test").fail(TAX)
    assert "1 of 206 checks failed" in comment_on(pull)


def test_only_the_newest_run_of_a_workflow_counts(repo, comment_on):
    pull = failing_pull(repo)
    comment_on(pull)
    finished_run(pull, {"test": BASKET})
    assert "1 of 1 check failed" in comment_on(pull)
    assert KEY_ERROR not in comment_on(pull)


def test_jobs_of_one_name_are_told_apart(repo, comment_on):
    pull = failing_pull(repo)
    finished_run(pull, {"test": None}, event="push")
    finished_run(pull, {"test": BASKET}, "Nightly")
    comment = comment_on(pull)
    assert "`CI (pull_request) / test`" in comment
    assert "`Nightly / test`" in comment


def test_namesakes_in_one_run_keep_their_own_logs(app, repo, comment_on):
    pull = repo.pull()
    with app.github.lock:
        run = pull.run()
        run.job("test").fail(TAX)
        run.job("test").fail(BASKET).started_at = run.jobs[0].started_at
    assert "2 of 2 checks failed, from 2 causes" in comment_on(pull)


def test_a_log_is_downloaded_once_even_when_a_rerun_gives_its_job_a_new_id(app, repo, comment_on):
    pull = repo.pull()
    run = finished_run(pull, {"test": TAX})
    comment_on(pull)
    downloads = len(app.github.downloads)
    with app.github.lock:
        earlier = run["test"]
        (copy,) = run.rerun()
        copy.carry_over(earlier)
        run.finish()
    assert str(copy.id) in comment_on(pull)
    assert len(app.github.downloads) == downloads


def test_a_copied_job_without_a_log_is_read_under_its_first_id(app, repo, comment_on):
    pull = repo.pull()
    with app.github.lock:
        run = finished_run(pull, {"test": TAX})
        earlier = run["test"]
        (copy,) = run.rerun()
        copy.carry_over(earlier)
        copy.log = None
    assert KEY_ERROR in comment_on(pull)


def test_a_job_that_timed_out_has_failed(repo, comment_on):
    pull = repo.pull()
    log = actions_log("waiting for the database\n##[error]The operation was canceled.", exit_code=0)
    pull.run().job("test").time_out(log)
    comment = comment_on(pull)
    assert "1 of 1 check failed" in comment
    assert "exceeded the maximum execution time of 20m0s" in comment
    assert "waiting for the database" in comment


@pytest.mark.parametrize(
    ("why", "words"),
    [("fail-fast", "because another failed"), ("concurrency", "in favour of a newer run"), ("person", "by hand")],
)
def test_a_cancelled_job_has_not_failed(repo, comment_on, why, words):
    pull = repo.pull()
    run = pull.run()
    run.job("slow").cancel(why)
    assert comment_on(pull) is None
    run.job("test").fail(TAX)
    assert "1 of 2 checks failed" in comment_on(pull)
    assert f"1 job was cancelled {words}." in comment_on(pull)


def test_a_cancelled_matrix_costs_few_calls_and_does_not_hide_a_time_out(app, repo, comment_on):
    pull = repo.pull()
    with app.github.holding():
        run = pull.run()
        for number in range(80):
            run.job(f"test ({number})").cancel()
        run.job("test (slow)").time_out().started_at -= timedelta(minutes=20)
    used = app.github.quota_used
    run.finish()
    comment = comment_on(pull)
    assert "`test (slow)`" in comment
    assert "80 jobs were cancelled because another failed" in comment
    assert app.github.quota_used - used < 40


def test_a_lost_runner_is_explained_by_its_annotation(repo, comment_on):
    pull = repo.pull()
    pull.run().job("test").lose_runner()
    comment = comment_on(pull)
    assert "<strong>Infrastructure:</strong>" in comment
    assert "lost communication with the server" in comment
    assert "it has no log" in comment


@pytest.mark.parametrize(
    ("log", "expired", "why"),
    [(None, False, "it has no log"), (TAX, True, "its log has expired"), (b"", False, "empty")],
)
def test_a_job_without_a_readable_log_is_still_reported(app, repo, comment_on, log, expired, why):
    pull = repo.pull()
    with app.github.lock:
        run = finished_run(pull, {"unit": BASKET})
        run.job("test").fail(log).log_expired = expired
    comment = comment_on(pull)
    assert VALUE_ERROR in comment
    assert why in comment.partition("No cause found")[2]


def test_a_log_that_comes_late_is_read_on_a_later_try(app, repo, comment_on):
    app.github.fail(faults.status(404), "GET /logs$")
    assert KEY_ERROR in comment_on(failing_pull(repo))


@pytest.mark.parametrize("conclusion", ["startup_failure", "failure"])
def test_a_run_without_jobs_is_reported(repo, comment_on, conclusion):
    pull = repo.pull()
    run = pull.run("Deploy").finish(conclusion)
    assert f"[`Deploy`]({run.html_url}): the workflow" in comment_on(pull)


def test_a_log_over_the_limit_keeps_its_end_and_says_so(repo, comment_on):
    comment = comment_on(failing_pull(repo, {"test": ("building " * 100 + "\n") * 10_000 + traceback_log()}))
    assert KEY_ERROR in comment
    assert "over the size limit, so it was cut and only its last 8 MB were read" in comment


def test_another_ci_is_read_from_its_output(repo, comment_on):
    pull = repo.pull()
    text = f'```\nTraceback (most recent call last):\n  File "a.py", line 1, in f\n{KEY_ERROR}\n```'
    check = pull.check("build", app="circleci", title="Tests failed", text=text)
    comment = comment_on(pull)
    assert f"```text\n{KEY_ERROR}\n```" in comment
    assert f"[`build`]({check.html_url})" in comment


def test_another_ci_is_read_from_its_annotations(new_repo, comment_on):
    pull = new_repo(files={"shop/tax.py": ""}).pull()
    note = {"path": "shop/tax.py", "start_line": 4, "message": "Use of a weak hash"}
    pull.check("scan", app="scanner", title="1 finding", annotations=[note])
    comment = comment_on(pull)
    assert "Use of a weak hash" in comment
    assert f"/blob/{pull.sha}/shop/tax.py#L4" in comment


@pytest.mark.parametrize("description", ["Coverage is 71% (target 80%)", "Build #12 failed"])
def test_a_status_is_reported_with_its_description(repo, comment_on, description):
    pull = repo.pull()
    pull.status("coverage", "failure", description, "https://ci.example/build/12")
    comment = comment_on(pull)
    assert description in comment
    assert "[`coverage`](https://ci.example/build/12)" in comment


def test_a_status_with_nothing_to_say_is_reported_too(repo, comment_on):
    pull = repo.pull()
    pull.status("coverage", "error")
    assert "- `coverage`: its log is not on GitHub" in comment_on(pull)


def test_a_secret_is_redacted_wherever_it_comes_from(repo, comment_on):
    token = "ghp_" + "a1B2" * 9
    pull = failing_pull(repo, {"test": traceback_log(f"ValueError: bad token {token}")})
    pull.status("deploy", "failure", f"error: bad token {token}")
    pull.check("scan", app="scanner", annotations=[f"bad token {token}"])
    assert "3 of 3 checks failed" in comment_on(pull)
    assert not any(token in body for body in [pull.bot_comments[0].body, *pull.bot_comments[0].edits])


def test_a_location_links_to_the_head_and_says_if_the_file_was_changed(new_repo, comment_on):
    repo = new_repo(files={"shop/tax.py": "old", "shop/basket.py": "old"})
    pull = failing_pull(repo, {"one": TAX, "two": BASKET}, files={"shop/tax.py": "new"}, fork=True)
    comment, blob = comment_on(pull), f"{repo.html_url}/blob/{pull.sha}"
    assert f"[`shop/tax.py:4`]({blob}/shop/tax.py#L4), **a file that this PR changes**" in comment
    assert f"[`shop/basket.py:9`]({blob}/shop/basket.py#L9)\n" in comment


def test_the_configs_paths_map_installed_code(new_repo, comment_on):
    repo = new_repo(files={"src/shop/tax.py": ""}, config='paths: {"*/site-packages/shop/": src/shop/}')
    log = traceback_log(path="/opt/venv/lib/python3.12/site-packages/shop/tax.py")
    assert "/src/shop/tax.py#L4)" in comment_on(failing_pull(repo, {"test": log}))


def test_a_location_outside_the_repository_is_no_link(repo, comment_on):
    assert "At `shop/tax.py:4`\n" in comment_on(failing_pull(repo))
