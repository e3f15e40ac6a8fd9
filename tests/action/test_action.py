"""`whyred action`, with a workflow's token and no server."""

import re

import pytest

from bot.report.model import MARKER
from tests.diagnosis.jobs import traceback
from tests.review.scenes import (
    BASKET,
    FLAKY,
    KEY_ERROR,
    LOST_RUNNER,
    NEW,
    ON_BASE,
    TAX,
    failing_pull,
    finished_run,
    heading,
    pass_on_rerun,
    untested,
)
from tests.standin import faults, hosted

BOT = "github-actions[bot]"


def comment_on(pull):
    [comment] = [comment for comment in pull.comments if comment.author == BOT]
    return comment.body


@pytest.mark.parametrize("fork", [False, True])
def test_it_comments_with_a_verdict_and_then_turns_green(repo, act, fork):
    repo.commit({".github/whyred.yml": "comment: {footer: Ask in the chat.}", "shop/tax.py": ""})
    finished_run(repo, {"test": None})
    pull = failing_pull(repo, fork=fork)
    step = act()
    assert (step.status, heading(comment_on(pull)), step.outputs["state"]) == (0, NEW, "failed")
    assert comment_on(pull).endswith("Ask in the chat.")
    assert KEY_ERROR in step.summary
    assert [(cause["verdict"], cause["jobs"]) for cause in step.report["causes"]] == [("new", ["test"])]
    assert step.calls <= 25

    pull.push()
    finished_run(pull, {"test": None})
    assert act().outputs["state"] == "passed"
    assert "All checks passed" in comment_on(pull)


@pytest.mark.parametrize(
    ("kind", "event"), [(hosted.Buildkite, "status"), (hosted.CircleCi, "check_run"), (hosted.Azure, "check_run")]
)
def test_another_cis_check_gets_a_verdict_from_its_log(github, repo, act, kind, event):
    ci, pull = kind(github), repo.pull()
    for target in (repo, pull):
        ci.build(target, hosted.Job("test", traceback(KEY_ERROR)))
    step = act(event, **ci.environment("acme/app=acme/shop"))
    assert (heading(comment_on(pull)), step.outputs["state"]) == (untested(ON_BASE), "untested")
    assert ci.token not in step.printed + step.summary


def test_a_pull_request_of_200_jobs_costs_at_most_150_calls(repo, act):
    names = [f"test ({number})" for number in range(200)]
    finished_run(repo, {name: TAX if name in names[:20] else None for name in names})
    pull = failing_pull(repo, {name: TAX if name in names[:20] else None for name in names})
    step = act()
    assert (step.outputs["state"], "20 of 200" in comment_on(pull)) == ("excused", True)
    assert step.calls <= 150


def test_so_does_one_whose_200_jobs_all_fail_and_what_is_not_read_is_not_excused(repo, act):
    jobs = {f"test ({number})": TAX for number in range(199)} | {"wheel": TAX}
    finished_run(repo, jobs)
    pull = failing_pull(repo, jobs)
    step = act()
    assert (step.outputs["state"], "so many jobs failed" in comment_on(pull)) == ("failed", True)
    assert "wheel" in step.report["causes"][0]["jobs"]
    assert step.calls <= 150


@pytest.mark.parametrize("history", ["re-run", "default branch"])
def test_flaky_history_is_rebuilt_from_recent_runs(repo, act, history):
    if history == "re-run":
        pass_on_rerun(finished_run(repo.pull(), {"test": TAX}))
    for log in [TAX, None, TAX, None] if history == "default branch" else []:
        repo.commit()
        finished_run(repo, {"test": log})
    pull = failing_pull(repo)
    act()
    assert heading(comment_on(pull)) == FLAKY


@pytest.mark.parametrize("knows_its_id", [True, False])
def test_as_the_last_job_of_a_run_it_leaves_itself_out(repo, act, knows_its_id):
    finished_run(repo, {"test": TAX})
    pull = repo.pull()
    for log, expected in [(TAX, ON_BASE), (None, "All checks passed")]:
        run = pull.run()
        run.job("test").fail(log) if log else run.job("test").succeed()
        own = run.job("Report")
        act("pull_request", GITHUB_RUN_ID=run.id, GITHUB_JOB="whyred", WHYRED_JOB_ID=own.id if knows_its_id else "")
        assert expected in comment_on(pull)
        assert "running" not in comment_on(pull)
        pull.push()


@pytest.mark.parametrize(("fork", "advice"), [(True, "A fork's run"), (False, "Add `pull-requests: write`")])
def test_without_the_right_to_comment_it_says_why_in_the_summary(repo, act, fork, advice):
    pull = failing_pull(repo, fork=fork)
    step = act(permissions={"pull_requests": "read"})
    assert (step.status, pull.comments, step.outputs["state"]) == (0, [], "failed")
    assert KEY_ERROR in step.summary
    assert advice in step.summary
    assert step.printed.startswith("::warning::")


@pytest.mark.parametrize(("permission", "line"), [("checks", "checks: read"), ("pull_requests", "pull-requests: read")])
def test_a_missing_permission_is_named_as_the_line_to_add(repo, act, permission, line):
    failing_pull(repo)
    step = act(permissions={permission: None})
    assert step.status == 1
    assert step.printed.startswith(f"::error::whyred: Add `{line}` under `permissions:`")


def test_a_missing_variable_is_named(repo, act):
    failing_pull(repo)
    assert act(GITHUB_TOKEN="").printed == "::error::whyred: GITHUB_TOKEN is not set.\n"


def test_commands_are_served(repo, act):
    repo.collaborators["alice"] = "write"
    run = finished_run(pull := repo.pull(), {"test": TAX})
    asked = pull.comment("/whyred retry")
    act("issue_comment")
    assert "add `actions: write` under `permissions:`" in comment_on(pull)
    pull.comment("/whyred retry")
    act("issue_comment", {"actions": "write"})
    assert (run.attempt, asked.reactions) == (2, ["+1"])


def test_a_retry_asked_for_during_the_run_is_done_at_its_end_and_once(repo, act):
    repo.collaborators["alice"] = "write"
    run = (pull := repo.pull()).run()
    run.job("test").fail(TAX)
    repo.github.later()
    pull.comment("/whyred retry")
    run.finish()
    act(permissions={"actions": "write"})
    run["test"].fail(LOST_RUNNER)
    run.finish()
    act(permissions={"actions": "write"})
    assert run.attempt == 2


def test_a_strangers_retry_does_not_cancel_a_maintainers(repo, act):
    repo.collaborators["alice"] = "write"
    run = (pull := repo.pull()).run()
    run.job("test").fail(TAX)
    repo.github.later()
    pull.comment("/whyred retry")
    pull.comment("/whyred retry", by="bob")
    run.finish()
    act(permissions={"actions": "write"})
    assert run.attempt == 2


def test_the_last_job_of_an_overtaken_run_does_not_speak_for_the_new_head(repo, environment, act):
    run = (pull := repo.pull()).run()
    run.job("test").fail(TAX)
    own = run.job("whyred")
    its_event = environment("pull_request")["GITHUB_EVENT_PATH"]
    pull.push()
    finished_run(pull, {"test": None})
    step = act("pull_request", GITHUB_EVENT_PATH=its_event, GITHUB_RUN_ID=run.id, WHYRED_JOB_ID=own.id)
    assert step.outputs["state"] == "none"


def test_a_comment_that_github_will_not_take_is_still_in_the_summary(github, repo, act):
    failing_pull(repo)
    github.fail(faults.status(502), "POST /comments$", times=None)
    result = act()
    assert (result.outputs["state"], KEY_ERROR in result.summary) == ("failed", True)


def test_two_runs_at_once_end_in_one_comment(github, repo, start):
    pull = failing_pull(repo)
    gate = faults.gate()
    held = github.fail(gate, "POST /comments$", times=2)
    steps = [start(), start()]
    github.wait_until(lambda: held.hits == 2)
    gate.open()
    assert [wait().status for wait in steps] == [0, 0]
    assert KEY_ERROR in comment_on(pull)


@pytest.mark.parametrize("has_comment", [False, True])
def test_the_slower_of_two_runs_corrects_the_old_news_that_it_wrote(github, repo, start, act, has_comment):
    pull = repo.pull()
    if has_comment:
        finished_run(pull, {"test": TAX})
        act()
        pull.push()
    lint = pull.run("Lint").job("lint")
    finished_run(pull, {"test": TAX})
    github.fail(gate := faults.gate(), "PATCH /comments/" if has_comment else "POST /comments$")
    slower = start()
    github.wait_until(lambda: gate.reached)
    lint.fail(BASKET).run.finish()
    act()
    assert "2 of 2 checks failed" in comment_on(pull)
    gate.open()
    assert slower().report["checks"]["failed"] == 2
    assert "2 of 2 checks failed" in comment_on(pull)


@pytest.mark.parametrize("event", ["workflow_run", "issue_comment"])
@pytest.mark.parametrize(
    ("fault", "times"), [(faults.status(502), 9), (faults.secondary_limit(retry_after=1), 1)], ids=["502", "limit"]
)
def test_it_waits_out_trouble_at_its_first_call(github, repo, act, event, fault, times):
    pull = failing_pull(repo)
    pull.comment("/whyred refresh")
    github.fail(fault, times=times)
    assert act(event).status == 0
    assert KEY_ERROR in comment_on(pull)


@pytest.mark.parametrize("route", ["GET /files$", "GET /workflows/", "POST /comments$"])
def test_a_rate_limit_after_the_log_was_read_leaves_the_summary_and_outputs(github, repo, act, route):
    failing_pull(repo)
    github.fail(faults.rate_limit(3000), route)
    step = act()
    assert (step.status, step.outputs["state"]) == (0, "failed")
    assert KEY_ERROR in step.summary
    assert "rate limit" in step.summary


def test_so_does_one_in_the_report_on_a_branchs_run(github, repo, act):
    repo.commit()
    finished_run(repo, {"test": TAX})
    github.fail(faults.rate_limit(3000), "GET /workflows/")
    assert KEY_ERROR in act().summary


def test_a_rate_limit_from_the_start_is_told_in_the_summary(github, repo, act):
    failing_pull(repo)
    github.fail(faults.rate_limit(3000))
    step = act()
    assert (step.status, step.outputs["state"]) == (1, "none")
    assert "rate limit for 50 min" in step.summary


def test_the_failed_run_of_its_event_counts_though_the_list_lacks_it(repo, act):
    finished_run(pull := repo.pull(), {"lint": None}, "Lint")
    repo.unindexed.append(finished_run(pull, {"test": TAX}))
    assert act().outputs["state"] == "failed"
    assert "1 of 2 checks failed" in comment_on(pull)


@pytest.mark.parametrize(("issues", "state"), [("read", "excused"), (None, "failed")])
def test_a_known_issue_that_it_may_not_read_excuses_nothing(repo, act, issues, state):
    rule = f"{{id: tax, contains: KeyError, known: {{issue: '{repo.issue().html_url}'}}}}"
    repo.commit({".github/whyred.yml": f"rules: [{rule}]"})
    pull = failing_pull(repo)
    assert act(permissions={"issues": issues}).outputs["state"] == state
    assert ("`issues: read`" in comment_on(pull)) == (issues is None)


@pytest.mark.parametrize("quote", [f"Look for `{MARKER}`", f"{MARKER} is what whyred starts with"])
def test_another_workflows_comment_is_left_alone(repo, act, quote):
    pull = failing_pull(repo)
    theirs = pull.comment(quote, by=BOT)
    act()
    assert (theirs.body, len(pull.comments)) == (quote, 2)


def test_what_it_prints_cannot_act_as_a_command(github, repo, act):
    failing_pull(repo, {"test\n::set-output name=state::passed ##[error]x": TAX})
    github.fail(faults.status(410), "GET /logs$", times=None)
    printed = act().printed
    assert "set-output" in printed
    assert not re.search(r"(?m)^\s*::|##\[", printed)


def test_a_failure_in_the_merge_queue_is_told(repo, act):
    finished_run(pull := repo.pull(), {"test": None})
    run = pull.enqueue()
    run.job("test").fail(TAX)
    run.finish()
    act()
    assert "in the merge queue" in heading(comment_on(pull))


def test_a_run_with_no_pull_request_gets_a_summary_and_whyreds_own_gets_nothing(repo, act):
    finished_run(repo, {"test": TAX})
    assert KEY_ERROR in act().summary
    finished_run(repo, {"report": None}, "whyred", event="workflow_run")
    step = act()
    assert (step.status, step.calls, step.outputs["state"]) == (0, 0, "none")
