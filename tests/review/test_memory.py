"""What reviews keep in the database, on both kinds, and what survives its loss. These need servers of their own."""

from tests.review.scenes import KEY_ERROR, LOST_RUNNER, TAX, failing_pull, finished_run, heading, traceback_log
from tests.standin import actions_log

RETRY = "retry: {categories: [infrastructure]}\n"


def repository(github, config):
    repo = github.repository("acme/app", files={".github/whyred.yml": config})
    repo.installation.grant(actions="write")
    return repo


def test_history_reruns_and_redaction_survive_a_restart(github, start_server, database_url):
    server = start_server(DATABASE_URL=database_url)
    repo = repository(github, f"{RETRY}redact: ['ACME-[0-9]+']")
    flaky = finished_run(repo.pull(), {"test": TAX})
    flaky.rerun()[0].succeed()
    flaky.finish()
    retried = repo.pull()
    run = finished_run(retried, {"test": LOST_RUNNER})
    server.settle()

    repo.commit({".github/whyred.yml": "rulez: []"})
    server.restart()
    run["test"].fail(traceback_log("ValueError: bad licence ACME-12345"))
    comment = retried.wait_for_comment("bad licence")
    assert "ACME-12345" not in comment
    assert "automatically re-ran" in retried.wait_for_comment("🔁")
    assert heading(failing_pull(repo).wait_for_comment("Flaky")).endswith("flaky")


def test_a_lost_database_neither_unmutes_nor_retries_again(github, server):
    repo = repository(github, RETRY)
    muted, retried = repo.pull(), repo.pull()
    muted.comment("/whyred mute")
    run = finished_run(retried, {"test": LOST_RUNNER})
    server.settle()
    assert run.attempt == 2

    server.restart(wipe=True)
    finished_run(muted, {"test": TAX})
    run["test"].fail(LOST_RUNNER)
    run.finish()
    server.settle()
    assert (muted.bot_comments, run.attempt, len(retried.bot_comments)) == ([], 2, 1)


def test_rules_that_run_out_of_time_are_named_and_the_built_in_ones_report(github, start_server):
    start_server(WHYRED_RULE_SECONDS="0.000001")
    repo = repository(github, "rules: [{id: slow, match: '(?:.{0,30}[ab]){30}c'}]")
    log = actions_log(
        ("ab" * 100 + "\n") * 500 + f'Traceback (most recent call last):\n  File "a", line 1\n{KEY_ERROR}'
    )
    comment = failing_pull(repo, {"test": log}).wait_for_comment(KEY_ERROR)
    assert "only the built-in ones were applied" in comment
