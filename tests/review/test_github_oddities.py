"""What real GitHub does that its description does not lead one to expect."""

from tests.review.scenes import BASKET, KEY_ERROR, TAX, VALUE_ERROR, failing_pull, finished_run, heading
from tests.standin import faults


def test_a_list_of_jobs_that_is_too_much_for_github_is_read_in_smaller_pages(app, repo, comment_on):
    app.github.fail(faults.pages_over(50), "GET /jobs$", times=None)
    with app.github.holding():
        run = (pull := repo.pull()).run()
        for number in range(59):
            run.job(f"job {number}").succeed()
    run.job("test").fail(TAX)
    assert "1 of 60" in heading(comment_on(pull))


def test_one_runs_list_fails_alone(app, repo):
    with app.github.lock:
        unlisted = finished_run(pull := failing_pull(repo), {"unit": BASKET}, "Big")
        fault = app.github.fail(faults.status(500), f"GET /runs/{unlisted.id}/jobs$", times=None)
    assert VALUE_ERROR not in pull.wait_for_comment(KEY_ERROR)
    fault.clear()
    assert KEY_ERROR in pull.wait_for_comment(VALUE_ERROR)


def test_other_events_runs_on_the_head_are_not_its_checks(repo, comment_on):
    pull = repo.pull()
    for event in ("workflow_dispatch", "schedule", "issue_comment", "workflow_run"):
        finished_run(pull, {"deploy": TAX}, "Deploy", event=event)
    assert comment_on(pull) is None


def test_a_time_out_in_the_queue_says_so(repo, comment_on):
    said = "The job has exceeded the maximum execution time while awaiting a runner for 24h0m0s"
    with repo.github.lock:
        (pull := repo.pull()).run().job().time_out().annotations = [said]
    assert "while awaiting a runner" in comment_on(pull)


def test_both_wordings_of_fail_fast_are_known(repo, comment_on):
    headings = []
    for said in (
        'The job was canceled because "a" failed.',
        'The strategy configuration was canceled because "a" failed',
    ):
        with repo.github.lock:
            run = (pull := repo.pull()).run()
            run.job("a").fail(TAX)
            run.job("b").cancel().annotations = [said]
        headings.append([line for line in comment_on(pull).split("\n") if "cancelled" in line and "http" not in line])
    assert headings[0] == headings[1] != []


def test_a_renamed_app_keeps_its_comment(github, server):
    pull = failing_pull(github.repository())
    server.settle()
    github.rename_app("renamed")
    finished_run(pull, {"unit": BASKET}, "Other")
    server.settle()
    assert [VALUE_ERROR in comment.body for comment in pull.comments] == [True]
