"""Which events wake a review, of which pull requests, and at what cost."""

import time

import pytest

from tests.server import Server
from tests.service.scenes import fail, is_green, is_neutral, only_comment, traceback_log
from tests.standin import StandIn, faults


@pytest.fixture
def repo(github, server):
    return github.repository("acme/app")


def test_a_job_is_reported_before_its_run_ends(repo, server):
    pr = repo.pull()
    run = pr.run()
    run.job("slow")
    run.job("test").fail(traceback_log("KeyError: 'NL'"))
    server.settle()
    assert "KeyError: 'NL'" in only_comment(pr)


@pytest.mark.parametrize("fork", [False, True])
@pytest.mark.parametrize("name", ["workflow_job", "workflow_run", "check_run", "check_suite", "status"])
def test_any_one_event_is_enough(github, repo, server, name, fork):
    with github.holding() as events:
        pr = repo.pull(fork=fork)
        if name.startswith("workflow"):
            fail(pr).run.finish()
        elif name == "status":
            pr.status("ci/other", "error", "It broke")
        else:
            pr.check("Other CI", "failure", title="It broke")
    assert github.deliver([event for event in events if event.name == name][-1]) == 202
    server.settle()
    assert "❌" in only_comment(pr)


def test_events_in_reverse_and_twice_make_the_same_comment(github, repo, server):
    with github.holding() as events:
        pr = repo.pull()
        fail(pr, "KeyError: 'old'").run.finish()
        pr.push()
        fail(pr, "KeyError: 'new'").run.finish()
    for event in events[::-1] * 2:
        github.deliver(event)
    server.settle()
    assert "'new'" in only_comment(pr)
    assert pr.writes == 1


def test_one_commit_in_several_pull_requests(github, repo, server):
    first = repo.pull(branch="fix")
    with github.holding():
        unannounced = repo.pull(branch="fix", base="release", sha=first.sha)
    fail(first)
    server.settle()
    assert "KeyError" in only_comment(first)
    assert "KeyError" in only_comment(unannounced)


def test_another_repositorys_pull_request_in_the_payload_is_not_ours(github, repo, server):
    bystander = repo.pull()
    server.settle()
    with github.holding() as events:
        run = repo.run()
        run.job().fail("boom")
        run.finish()
    event = [event for event in events if event.name == "workflow_run"][-1]
    branch = {"ref": "main", "sha": run.sha, "repo": {"id": repo.id}}
    link = {"number": bystander.number, "head": branch, "base": branch | {"repo": {"id": 1}}}
    event.payload["workflow_run"]["pull_requests"] = [link]
    github.deliver(event)
    server.settle()
    assert server.logged("not the head of an open pull request", commit=run.sha)
    assert not server.logged("reviewed")


def test_a_commit_that_is_no_longer_the_head_gets_no_comment(repo, server):
    pr = repo.pull()
    job = pr.run().job()
    pr.push()
    job.fail(traceback_log("KeyError: 'NL'"))
    job.run.finish()
    server.settle()
    assert pr.writes == 0
    pr.run().job().fail(traceback_log("KeyError: 'DE'"))
    server.settle()
    assert "KeyError: 'DE'" in only_comment(pr)


def test_a_pull_request_opened_on_a_commit_that_has_failed(repo, server):
    sha = repo.commit({"a.py": ""}, branch="fix")
    repo.run(branch="fix").job().fail(traceback_log("KeyError: 'NL'"))
    server.settle()
    pr = repo.pull(branch="fix", sha=sha)
    server.settle()
    assert "KeyError" in only_comment(pr)


def test_the_comment_follows_a_push_a_re_run_and_a_pass(repo):
    pr = repo.pull()
    fail(pr).run.finish()
    pr.wait_for_comment("KeyError")
    pr.push()
    pr.wait_for_comment(is_neutral)
    run = fail(pr, "ValueError: again").run.finish()
    pr.wait_for_comment("ValueError")
    [job] = run.rerun()
    pr.wait_for_comment(is_neutral)
    job.succeed()
    run.finish()
    pr.wait_for_comment(is_green)


def test_a_status_that_recovers_turns_the_comment_green(repo):
    pr = repo.pull(fork=True)
    pr.status("ci/other", "failure", "It broke")
    pr.wait_for_comment("ci/other")
    pr.status("ci/other", "success")
    pr.wait_for_comment(is_green)


def test_a_burst_is_one_write(github, start_server):
    server = start_server(WHYRED_COALESCE_SECONDS=None)
    with github.holding() as events:
        pr = github.repository().pull()
        run = pr.run()
        for number in range(10):
            run.job(f"test {number}").fail(traceback_log("KeyError: 'NL'"))
    for event in events:
        github.deliver(event)
    server.settle()
    assert pr.writes == 1
    assert len(server.logged("reviewed")) < 5


def test_a_steady_stream_cannot_postpone_the_comment(github, start_server):
    start_server(WHYRED_COALESCE_SECONDS="1")
    pr = github.repository().pull()
    fail(pr)
    failure = [event for event in github.events if event.name == "workflow_job"][-1]
    github.wait_until(lambda: github.deliver(failure) and pr.bot_comments)
    assert "KeyError" in only_comment(pr)


def test_an_event_during_a_review_causes_one_more(github, repo, server):
    posting = faults.gate()
    github.fail(posting, "POST /comments$")
    pr = repo.pull()
    run = fail(pr).run
    github.wait_until(lambda: posting.reached)
    run.job("lint").fail(traceback_log("ValueError: late"))
    github.flush()
    posting.open()
    server.settle()
    assert "ValueError: late" in only_comment(pr)


@pytest.mark.parametrize("announced", [True, False])
def test_a_green_pull_request_costs_next_to_nothing(github, repo, server, announced):
    if announced:
        pr = repo.pull()
    else:
        with github.holding():
            pr = repo.pull()
    server.settle()
    for workflow in ("CI", "Lint", "Docs"):
        run = pr.run(workflow)
        for number in range(5):
            run.job(f"job {number}").succeed()
        run.finish()
        pr.status(workflow, "success")
        server.settle()
    assert pr.writes == 0
    assert github.quota_used <= 3
    assert server.logged("nothing has failed", repository="acme/app", pr=pr.number)


def test_a_branchs_failures_cost_one_search(github, repo, server):
    run = repo.run()
    for number in range(5):
        run.job(f"job {number}").fail("boom")
        server.settle()
    assert sum(call.path.endswith("/pulls") for call in github.calls) <= 2


def test_github_enterprise(tmp_path):
    with StandIn(enterprise=True) as github, Server(github, tmp_path):
        pr = github.repository().pull()
        fail(pr)
        assert github.web_url in pr.wait_for_comment("KeyError")


def test_among_many_runs_only_those_with_news_are_listed_again(github, repo, server):
    pr = repo.pull()
    jobs = [pr.run(f"Workflow {number}").job() for number in range(4)]
    jobs[0].fail(traceback_log("KeyError: first"))
    server.settle()
    seen = len(github.calls)
    jobs[1].fail(traceback_log("ValueError: second"))
    server.settle()
    assert "ValueError: second" in only_comment(pr)
    listed = {call.path for call in github.calls[seen:] if call.path.endswith("/jobs")}
    assert listed == {f"/repos/acme/app/actions/runs/{jobs[1].run.id}/jobs"}


@pytest.mark.parametrize("remedy", ["a command", "the end of the run"])
def test_among_many_runs_a_failure_whose_event_was_lost_is_still_found(github, repo, server, remedy):
    pr = repo.pull()
    jobs = [pr.run(f"Workflow {number}").job() for number in range(4)]
    jobs[0].fail(traceback_log("KeyError: first"))
    server.settle()
    with github.holding():
        jobs[1].fail(traceback_log("ValueError: unannounced"))
    pr.comment("/whyred refresh") if remedy == "a command" else jobs[1].run.finish()
    server.settle()
    assert "ValueError: unannounced" in only_comment(pr)


def test_another_cis_many_successes_share_reviews_but_its_failure_does_not_wait(github, start_server):
    server = start_server(WHYRED_COALESCE_SECONDS="0.1")
    pr = github.repository().pull()
    checks = [pr.check(f"shard {number}", None) for number in range(30)]
    checks.pop().finish("failure", title="It broke")
    server.settle()
    for check in checks[:-1]:
        looks = server.metric("whyred_tasks_total")
        check.finish("success")
        github.wait_until(lambda looks=looks: server.metric("whyred_tasks_total") > looks)
        time.sleep(0.15)  # Longer than events are coalesced for.
    assert len(server.logged("reviewed")) < 20
    checks[-1].finish("failure", title="It broke too")
    assert pr.wait_for_comment("2 of 30")
