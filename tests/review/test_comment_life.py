"""One comment: when it comes, changes and goes."""

import pytest

from tests.review.scenes import BASKET, KEY_ERROR, TAX, VALUE_ERROR, failing_pull, finished_run, heading
from tests.standin import faults

MARKER = "<!-- whyred -->"


def test_a_green_pull_request_gets_no_comment(repo, comment_on):
    pull = repo.pull()
    finished_run(pull, {"test": None})
    assert comment_on(pull) is None
    finished_run(pull, {"lint": TAX}, name="Lint")
    assert "1 of 2 checks failed" in comment_on(pull)


def test_a_job_is_reported_before_its_run_ends(repo, comment_on):
    pull = repo.pull()
    run = pull.run()
    run.job("lint").succeed()
    run.job("docs")
    job = run.job("test").fail(TAX)
    comment = comment_on(pull)
    assert comment.startswith(f"{MARKER}\n### ❌ 1 of 3 checks failed, from 1 cause\n")
    assert f"Commit `{pull.sha[:7]}` · 1 still running" in comment
    assert KEY_ERROR in comment
    assert f"[`test`]({job.html_url}) (step [`Run tests`]({job.html_url}#step:3:1))" in comment


def test_the_count_of_running_jobs_is_no_reason_to_edit_until_none_is_left(repo, comment_on):
    pull = repo.pull()
    run = pull.run()
    first, second = run.job("docs"), run.job("lint")
    run.job("test").fail(TAX)
    comment_on(pull)
    writes = pull.writes
    first.succeed()
    run.job("late").succeed()
    pull.comment("/whyred refresh")
    assert "2 still running" in comment_on(pull)
    assert pull.writes == writes
    second.succeed()
    run.finish()
    assert "still running" not in comment_on(pull)
    assert "1 of 4 checks" in comment_on(pull)


def test_a_push_makes_it_one_neutral_line_and_a_pass_one_green_line(repo, comment_on):
    pull = failing_pull(repo)
    comment_on(pull)
    first = pull.bot_comments[0]
    pull.push()
    assert comment_on(pull) == f"{MARKER}\n⏳ Waiting for the checks on `{pull.sha[:7]}`."
    finished_run(pull, {"test": None})
    assert comment_on(pull) == f"{MARKER}\n✅ All checks passed on `{pull.sha[:7]}`."
    assert pull.bot_comments == [first]


def test_a_rerun_is_neutral_until_it_ends(repo, comment_on):
    pull = repo.pull()
    run = finished_run(pull, {"test": TAX, "lint": None})
    comment_on(pull)
    (job,) = run.rerun()
    assert "⏳" in comment_on(pull)
    job.fail(BASKET)
    assert VALUE_ERROR in comment_on(pull)
    assert KEY_ERROR not in comment_on(pull)


@pytest.mark.parametrize(
    ("other", "line"),
    [
        (lambda pull: pull.status("deploy", "pending"), "⏳ Waiting"),
        (lambda pull: pull.check("Jenkins", None), "⏳ Waiting"),
        (lambda pull: pull.run("Docs").job("build").succeed(), "⏳ Waiting"),
        (lambda pull: pull.check("Jenkins", "cancelled"), "were cancelled"),
        (lambda pull: pull.check("Jenkins", "some_new_conclusion"), "were cancelled"),
        (lambda pull: pull.run("Docs").finish("action_required"), "waiting for approval"),
    ],
)
def test_green_needs_everything_to_have_passed(repo, comment_on, other, line):
    pull = failing_pull(repo)
    comment_on(pull)
    pull.push()
    other(pull)
    finished_run(pull, {"test": None})
    assert line in comment_on(pull)


def test_skipped_jobs_alone_are_not_green(repo, comment_on):
    pull = failing_pull(repo)
    comment_on(pull)
    pull.push()
    run = pull.run()
    run.job("test").skip()
    run.finish()
    assert heading(comment_on(pull)) == f"⏳ Waiting for the checks on `{pull.sha[:7]}`."


def test_it_can_be_deleted_when_green(new_repo, comment_on):
    pull = failing_pull(new_repo(config="comment: {when_green: delete}"))
    assert comment_on(pull)
    pull.push()
    finished_run(pull, {"test": None})
    assert comment_on(pull) is None


def test_a_deleted_comment_returns_after_ci_has_ended(repo, comment_on):
    pull = failing_pull(repo)
    comment_on(pull)
    pull.bot_comments[0].delete()
    assert KEY_ERROR in comment_on(pull)


def test_a_deleted_comment_returns_with_the_next_failure_and_not_before(repo, comment_on):
    pull = failing_pull(repo)
    comment_on(pull)
    with repo.github.lock:
        pull.bot_comments[0].delete()
        pull.push()
    assert comment_on(pull) is None
    finished_run(pull, {"test": BASKET})
    assert VALUE_ERROR in comment_on(pull)


def test_a_pasted_marker_does_not_make_a_comment_ours(repo, comment_on):
    pull = repo.pull()
    pasted = pull.comment(f"{MARKER}\nmine")
    finished_run(pull, {"test": TAX})
    assert KEY_ERROR in comment_on(pull)
    assert pasted.body == f"{MARKER}\nmine"


def test_of_two_comments_the_older_survives_on_any_page(app, repo, comment_on):
    pull = repo.pull()
    with app.github.holding():
        for number in range(110):
            pull.comment(f"remark {number}")
        older, _ = (pull.comment(f"{MARKER}\nstale", by=app.github.bot_login) for _ in range(2))
    finished_run(pull, {"test": TAX})
    assert KEY_ERROR in comment_on(pull)
    assert pull.bot_comments == [older]


def test_a_post_whose_answer_was_lost_is_not_repeated(app, repo, comment_on):
    hit = app.github.fail(faults.lost_reply(), "POST /comments$")
    pull = failing_pull(repo)
    assert KEY_ERROR in comment_on(pull)
    assert (hit.hits, pull.writes) == (1, 1)


def test_a_push_during_the_review_stops_the_comment(app, repo, comment_on):
    gate = faults.gate()
    app.github.storage.fail(gate)
    pull = failing_pull(repo)
    app.github.wait_until(lambda: gate.reached)
    pull.push()
    gate.open()
    assert comment_on(pull) is None


def test_a_new_cause_replaces_the_comment_once_per_commit(new_repo, comment_on):
    pull = new_repo(config="comment: {replace_on_new_cause: true}").pull()
    run = pull.run()

    def comment_after(job, log):
        run.job(job).fail(log)
        assert f"`{job}`" in comment_on(pull)
        return pull.bot_comments[0]

    first = comment_after("one", TAX)
    assert comment_after("two", TAX) is first
    second = comment_after("three", BASKET)
    assert second is not first
    assert comment_after("four", TAX.replace(KEY_ERROR, "TypeError: no")) is second

    pull.push()
    run = pull.run()
    assert comment_after("one", TAX) is second
    assert comment_after("two", TAX.replace(KEY_ERROR, "OSError: no")) is not second


def test_by_default_a_new_cause_is_an_edit(repo, comment_on):
    pull = failing_pull(repo)
    comment_on(pull)
    first = pull.bot_comments[0]
    finished_run(pull, {"unit": BASKET}, "Other")
    assert heading(comment_on(pull)) == "### ❌ 2 of 2 checks failed, from 2 causes"
    assert pull.bot_comments == [first]
