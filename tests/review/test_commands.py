"""`/whyred` commands, and re-runs."""

import pytest

from bot.review.commands import Command, parse_command
from tests.review.scenes import BASKET, KEY_ERROR, LOST_RUNNER, MYSTERY, TAX, failing_pull, finished_run
from tests.standin import actions_log, faults


@pytest.fixture
def rerunnable(new_repo):
    def rerunnable(config=None):
        repo = new_repo(config=config)
        repo.installation.grant(actions="write")
        repo.collaborators["bob"] = "write"
        return repo

    return rerunnable


@pytest.mark.parametrize(
    ("body", "command"),
    [
        ("/whyred retry", Command.RETRY),
        ("Looks flaky.\r\n/WhyRed  Retry please", Command.RETRY),
        ("```\nlog\n```\n/whyred unmute", Command.UNMUTE),
        ("try /whyred retry", None),
        ("> /whyred mute", None),
        ("`/whyred mute`", None),
        ("```\n/whyred mute\n```", None),
        ("    /whyred mute", None),
        ("/whyred retrying", Command.UNKNOWN),
    ],
)
def test_a_command_starts_a_line(body, command):
    assert parse_command(body) is command


def test_retry_reruns_the_failed_jobs_and_is_acknowledged_with_a_reaction(rerunnable, comment_on):
    pull = rerunnable().pull()
    failed, passed = finished_run(pull, {"test": TAX}), finished_run(pull, {"docs": None}, "Docs")
    comment_on(pull)
    command = pull.comment("/whyred retry", by="bob")
    assert comment_on(pull).endswith("whyred re-ran the failed jobs of `CI`.")
    assert (failed.attempt, passed.attempt, command.reactions) == (2, 1, ["+1"])


def test_a_retry_that_is_delivered_again_reruns_nothing(app, rerunnable, comment_on):
    pull = rerunnable().pull()
    run = finished_run(pull, {"test": TAX})
    with app.github.holding() as events:
        pull.comment("/whyred retry", by="bob")
    for _ in range(2):
        app.github.deliver(events[0])
        app.settle()
        run["test"].fail(TAX)
        run.finish()
    assert KEY_ERROR in comment_on(pull)
    assert run.attempt == 2


@pytest.mark.parametrize("login", ["alice", "mallory"])
def test_retry_needs_write_access_even_of_the_author(rerunnable, comment_on, login):
    pull = rerunnable().pull("alice", fork=True)
    run = finished_run(pull, {"test": TAX})
    command = pull.comment("/whyred retry", by=login)
    assert "re-r" not in comment_on(pull)
    assert (run.attempt, command.reactions) == (1, ["confused"])


def test_retry_waits_for_the_run_to_end(rerunnable, comment_on):
    pull = rerunnable().pull()
    run = pull.run()
    slow = run.job("slow")
    run.job("test").fail(TAX)
    pull.comment("/whyred retry", by="bob")
    assert "will re-run the failed jobs of `CI` when its other jobs have finished" in comment_on(pull)
    slow.succeed()
    run.finish()
    assert "re-ran" in comment_on(pull)
    assert run.attempt == 2


def test_retry_names_the_checks_that_it_cannot_rerun(rerunnable, comment_on):
    pull = failing_pull(rerunnable())
    pull.check("Jenkins", summary=KEY_ERROR)
    pull.status("deploy", "failure")
    pull.comment("/whyred retry", by="bob")
    assert "cannot re-run `Jenkins` and `deploy`" in comment_on(pull)


def test_retry_names_the_missing_permission(repo, comment_on):
    repo.collaborators["bob"] = "admin"
    pull = failing_pull(repo)
    pull.comment("/whyred retry", by="bob")
    assert "cannot re-run `CI`: the App lacks the `actions: write` permission" in comment_on(pull)


def test_retry_tells_of_githubs_refusal(app, rerunnable, comment_on):
    pull = failing_pull(rerunnable())
    app.github.fail(faults.status(403, "It was created over a month ago"), "POST /rerun-failed-jobs$")
    pull.comment("/whyred retry", by="bob")
    assert "GitHub refused to re-run `CI`" in comment_on(pull)


@pytest.mark.parametrize("fault", [faults.lost_reply, lambda: faults.status(502)], ids=["lost-reply", "502"])
def test_a_rerun_happens_once_whatever_becomes_of_the_request(app, rerunnable, comment_on, fault):
    pull = rerunnable().pull()
    run = finished_run(pull, {"test": TAX})
    comment_on(pull)
    app.github.fail(fault(), "POST /rerun-failed-jobs$")
    pull.comment("/whyred retry", by="bob")
    assert "re-ran" in comment_on(pull)
    assert run.attempt == 2


def test_a_retry_is_not_lost_with_the_reply_to_its_reaction(app, rerunnable, comment_on):
    run = finished_run(pull := rerunnable().pull(), {"test": TAX})
    app.github.fail(faults.lost_reply(), "POST /reactions$")
    pull.comment("/whyred retry", by="bob")
    comment_on(pull)
    assert run.attempt == 2


def test_the_author_can_mute_and_unmute(repo, comment_on):
    pull = failing_pull(repo, fork=True)
    comment_on(pull)
    command = pull.comment("/whyred mute", by="alice")
    muted = comment_on(pull)
    assert "Muted" in muted
    assert command.reactions == ["+1"]
    pull.push()
    finished_run(pull, {"test": TAX})
    assert comment_on(pull) == muted
    pull.comment("/whyred unmute", by="alice")
    assert KEY_ERROR in comment_on(pull)


def test_a_mute_is_found_in_the_thread_and_a_stranger_cannot_lift_it(app, repo, comment_on):
    pull = repo.pull()
    with app.github.holding():  # As if the database had been lost since.
        pull.comment("/whyred mute", by="alice")
    pull.comment("/whyred unmute", by="mallory")
    finished_run(pull, {"test": TAX})
    assert comment_on(pull) is None
    pull.comment("/whyred unmute", by="alice")
    assert KEY_ERROR in comment_on(pull)


def test_a_stranger_cannot_mute(repo, comment_on):
    pull = failing_pull(repo)
    pull.comment("/whyred mute", by="mallory")
    pull.comment("/whyred refresh", by="alice")
    assert KEY_ERROR in comment_on(pull)


def test_refresh_finds_a_missed_failure_and_a_new_config(app, repo, comment_on):
    with app.github.holding():
        pull = failing_pull(repo)
    command = pull.comment("/whyred refresh")
    assert KEY_ERROR in comment_on(pull)
    assert command.reactions == ["+1"]
    repo.commit({".github/whyred.yml": "comment: {footer: Ask in chat.}"})
    pull.comment("/whyred refresh")
    assert comment_on(pull).endswith("Ask in chat.")


@pytest.mark.parametrize("retry", ["categories: [infrastructure]", "rules: [actions/runner-lost]"])
def test_automatic_retry_comes_after_the_run_and_stops_at_its_limit(rerunnable, comment_on, retry):
    pull = rerunnable(f"retry: {{{retry}, max_attempt: 3}}").pull()
    run = pull.run()
    run.job("test").fail(LOST_RUNNER)
    comment_on(pull)
    assert run.attempt == 1
    for attempt in (2, 3, 3):
        run["test"].fail(LOST_RUNNER)
        run.finish()
        assert "whyred automatically re-ran the failed jobs of `CI`." in comment_on(pull)
        assert run.attempt == attempt


def test_automatic_retry_covers_the_rule_that_it_names(rerunnable, comment_on):
    pull = rerunnable("retry: {rules: [network/own-server]}").pull()
    run = finished_run(pull, {"test": actions_log("dial tcp 127.0.0.1:5432: connect: connection refused")})
    assert "whyred automatically re-ran the failed jobs of `CI`." in comment_on(pull)
    assert run.attempt == 2


@pytest.mark.parametrize("other", [BASKET, MYSTERY, b""], ids=["test", "unknown", "no-log"])
def test_automatic_retry_needs_every_cause_to_qualify(rerunnable, comment_on, other):
    pull = rerunnable("retry: {categories: [infrastructure]}").pull()
    run = finished_run(pull, {"test": LOST_RUNNER, "other": other})
    assert "re-r" not in comment_on(pull)
    assert run.attempt == 1


def test_automatic_retry_leaves_a_run_that_someone_cancelled(rerunnable, comment_on):
    pull = rerunnable("retry: {categories: [infrastructure]}").pull()
    run = pull.run()
    run.job("test").fail(LOST_RUNNER)
    run.job("slow").cancel("person")
    run.finish()
    comment_on(pull)
    assert run.attempt == 1


def test_automatic_retry_leaves_a_commit_that_is_no_longer_the_head(app, rerunnable, comment_on):
    pull = rerunnable("retry: {categories: [infrastructure]}").pull()
    gate = faults.gate()
    app.github.storage.fail(gate)
    run = finished_run(pull, {"test": LOST_RUNNER})
    app.github.wait_until(lambda: gate.reached)
    pull.push()
    gate.open()
    comment_on(pull)
    assert run.attempt == 1


def test_automatic_retry_is_off_by_default(rerunnable, comment_on):
    pull = rerunnable().pull()
    run = finished_run(pull, {"test": LOST_RUNNER})
    comment_on(pull)
    assert run.attempt == 1


def test_automatic_retry_of_what_is_flaky(app, rerunnable, comment_on):
    repo = rerunnable("retry: {flaky: true}")
    earlier = finished_run(repo.pull(), {"test": TAX})
    app.settle()
    assert earlier.attempt == 1
    earlier.rerun()[0].succeed()
    earlier.finish()
    app.settle()
    run = finished_run(pull := repo.pull(), {"test": TAX})
    comment_on(pull)
    run["test"].succeed()
    run.finish()
    assert comment_on(pull).endswith(
        f"passed on `{pull.sha[:7]}`. whyred automatically re-ran the failed jobs of `CI`."
    )


def test_automatic_retry_names_the_missing_permission(new_repo, comment_on):
    pull = failing_pull(new_repo(config="retry: {categories: [infrastructure]}"), {"test": LOST_RUNNER})
    assert "`actions: write`" in comment_on(pull)


def test_a_dry_run_logs_the_comment_and_does_nothing(app, rerunnable, comment_on):
    repo = rerunnable("comment: {dry_run: true}\nretry: {categories: [test]}")
    run = finished_run(pull := repo.pull(), {"test": TAX})
    command = pull.comment("/whyred retry", by="bob")
    assert comment_on(pull) is None
    assert (run.attempt, command.reactions) == (1, [])
    assert app.logged(KEY_ERROR, repository=repo.full_name)
