"""More of what real GitHub does, and what real people type."""

import sqlite3
from contextlib import closing

import pytest

from tests.review.scenes import KEY_ERROR, TAX, failing_pull, finished_run, heading, jenkins_summary, pytest_log


def test_a_conflict_is_not_green(repo, comment_on):
    comment_on(pull := failing_pull(repo))
    pull.mergeable = False
    pull.push()
    finished_run(pull, {"label": None}, "Labeller", event="pull_request_target")
    assert "A merge conflict keeps CI from running" in comment_on(pull)


@pytest.mark.parametrize(("workflow", "said"), [("Lint", "A merge conflict keeps CI"), ("CI", "All checks passed")])
def test_a_pushs_run_makes_a_conflict_green_only_if_no_workflow_is_missing(repo, comment_on, workflow, said):
    comment_on(pull := failing_pull(repo))
    pull.mergeable = False
    pull.push()
    finished_run(pull, {"test": None}, workflow, event="push")
    assert said in comment_on(pull)


def test_a_check_that_a_workflow_made_is_reported(repo, comment_on):
    run = finished_run(pull := repo.pull(), {"test": None})
    run.report("Test report", annotations=[{"path": "shop/tax.py", "message": "the rate is wrong"}])
    comment = comment_on(pull)
    assert heading(comment).startswith("### ❌ 1 of 2 checks")
    assert "the rate is wrong" in comment


def test_a_missing_sign_off_is_a_failure(repo, comment_on):
    pull = repo.pull()
    pull.check("DCO", "action_required", app="dco", summary="Commit abc is missing a sign-off")
    assert "missing a sign-off" in comment_on(pull)


def test_a_jenkins_script_is_not_read_as_its_output(repo, comment_on):
    script = '#!/bin/sh\n./ci.sh > out\ngrep "No space left on device" out\n'
    pull = repo.pull()
    pull.check(summary=jenkins_summary({"Test": KEY_ERROR}).replace("./ci.sh", script))
    comment = comment_on(pull)
    assert KEY_ERROR in comment
    assert "No space" not in comment


def test_links_lead_to_the_merge_that_was_checked_out(new_repo, comment_on):
    merge = "c" * 40
    fetch = f"[command]/usr/bin/git fetch --depth=1 origin +{merge}:refs/remotes/pull/1/merge"
    pull = failing_pull(new_repo(files={"shop/tax.py": ""}), {"test": TAX.replace("Syncing repository", fetch)})
    assert f"/blob/{merge}/shop/tax.py#L4" in comment_on(pull)


def test_a_status_on_the_test_merge_is_seen(repo, comment_on):
    pull = repo.pull()
    pull.merge_sha = repo.new_commit(pull.sha, {})
    repo.status("teamcity", "failure", "Tests failed: 3", sha=pull.merge_sha)
    assert "teamcity" in comment_on(pull)


def test_a_comment_shrinks_until_it_is_taken(repo, comment_on):
    repo.longest_comment = 3000
    log = pytest_log({f"test_{number}": f"OSError: {letter * 200}" for number, letter in enumerate("ghijklmn")})
    comment = comment_on(failing_pull(repo, {"test": log}))
    assert "Some detail was left out" in comment


@pytest.mark.parametrize(("text", "reaction"), [("/whyred help", "+1"), ("/whyred rerun", "confused")])
def test_help_is_given_in_the_one_comment(repo, comment_on, text, reaction):
    pull = failing_pull(repo)
    asked = pull.comment(text)
    assert "`/whyred refresh`" in comment_on(pull)
    assert asked.reactions == [reaction]
    pull.comment("/whyred refresh")
    assert "`/whyred refresh`" not in comment_on(pull)


def test_a_token_in_a_jobs_name_reaches_neither_comment_nor_database(app, repo, comment_on):
    token = "ghp_" + "a1B2" * 9
    comment = comment_on(failing_pull(repo, {f"deploy ({token})": TAX}))
    assert "deploy ([redacted:" in comment
    assert not any(token.encode() in file.read_bytes() for file in app.directory.glob("whyred.db*"))


def test_the_repositorys_patterns_hide_names_but_jobs_are_still_told_apart(app, new_repo, comment_on):
    repo = new_repo(config="redact: ['ACME-[0-9]+']")
    finished_run(repo, {"deploy (ACME-70001)": TAX, "deploy (ACME-70002)": None}, name="For ACME-70003")
    pull = repo.pull()
    finished_run(pull, {"deploy (ACME-70001)": TAX}, name="For ACME-70003")
    same = comment_on(pull)
    finished_run(pull := repo.pull(), {"deploy (ACME-70002)": TAX}, name="For ACME-70003")
    other = comment_on(pull)
    assert "lready failing" in same
    assert "new in this PR" in other
    assert "ACME-7" not in same + other
    with closing(sqlite3.connect(app.directory / "whyred.db")) as database:
        assert [row for row in database.iterdump() if "ACME-7" in row] == []
