"""A pull request's head stays green when it fails in the merge queue."""

import pytest

from tests.review.scenes import BASKET, KEY_ERROR, TAX, finished_run, heading, open_part
from tests.standin import actions_log

IN_QUEUE = "### ❌ 1 of 1 check failed in the merge queue, from 1 cause"


@pytest.fixture
def green_pull(repo):
    def green_pull(author="alice"):
        finished_run(pull := repo.pull(author), {"test": None})
        return pull

    return green_pull


def queue_run(pull, log=TAX, **options):
    with pull.github.lock:
        run = pull.enqueue(**options)
        run.job("test").succeed() if log is None else run.job("test").fail(log)
        return run.finish()


def test_a_failure_in_the_queue_is_told_with_its_cause(repo, green_pull, comment_on):
    finished_run(repo, {"test": None})
    queue_run(pull := green_pull())
    comment = comment_on(pull)
    assert heading(comment) == f"{IN_QUEUE}: new in this PR"
    assert KEY_ERROR in open_part(comment)


def test_a_failure_that_the_entry_ahead_has_too_is_not_this_ones(green_pull, comment_on):
    ahead, behind, third = green_pull(), green_pull("bob"), green_pull("carol")
    second = queue_run(behind, behind=queue_run(ahead))
    queue_run(third, BASKET, behind=second)
    assert heading(comment_on(ahead)) == IN_QUEUE
    assert heading(comment_on(behind)).endswith(f"already failing on `#{ahead.number}`")
    assert f"[`#{ahead.number}`]({ahead.html_url}) is the entry ahead" in comment_on(behind)
    assert heading(comment_on(third)) == IN_QUEUE


def test_the_verdict_is_corrected_when_the_entry_ahead_ends(green_pull, comment_on):
    ahead, behind = green_pull(), green_pull("bob")
    job = ahead.enqueue().job("test")
    queue_run(behind, behind=job.run)
    assert "this job is still running on `#1`" in comment_on(behind)
    job.succeed().run.finish()
    assert heading(comment_on(behind)) == f"{IN_QUEUE}: new in this PR"


def test_a_retry_is_answered_with_what_to_do_instead(app, repo, green_pull, comment_on):
    repo.collaborators["alice"] = "write"
    repo.installation.grant(actions="write")
    run = queue_run(pull := green_pull(), actions_log("curl: (6) Could not resolve host: example.org", "./fetch", 6))
    assert "Queue the pull request again to find out" in comment_on(pull)
    pull.comment("/whyred retry")
    assert "whyred does not re-run `CI` in the merge queue" in comment_on(pull)
    assert run.attempt == 1
    queue_run(pull)
    assert "does not re-run" not in comment_on(pull)


@pytest.mark.parametrize("then", ["push", "queue run"])
def test_the_news_stays_until_the_next_push_or_queue_run(green_pull, comment_on, then):
    queue_run(pull := green_pull())
    comment_on(pull)
    pull.comment("/whyred refresh")
    assert heading(comment_on(pull)) == IN_QUEUE
    if then == "push":
        pull.push()
        finished_run(pull, {"test": None})
    else:
        queue_run(pull, None)
    assert "All checks passed" in comment_on(pull)


def test_the_comment_remembers_a_run_that_has_left_the_list(app, green_pull, comment_on):
    queue_run(pull := green_pull())
    comment_on(pull)
    busy = green_pull("bob")
    with app.github.holding():
        for _ in range(100):
            busy.enqueue().finish("success")
    pull.comment("/whyred refresh")
    assert heading(comment_on(pull)) == IN_QUEUE


@pytest.mark.parametrize("how", ["cancelled", "branch deleted"])
def test_a_void_run_says_nothing(app, green_pull, comment_on, how):
    pull = green_pull()
    with app.github.lock:
        run = pull.enqueue()
        gone = actions_log(f"fatal: couldn't find remote ref refs/heads/{run.branch}", "git fetch", 128)
        run.job("test").cancel("concurrency") if how == "cancelled" else run.job("test").fail(gone)
        run.job("ci-ok").fail(actions_log("", "exit 1"))
        run.finish()
    assert comment_on(pull) is None
    queue_run(pull)
    assert heading(comment_on(pull)) == IN_QUEUE
