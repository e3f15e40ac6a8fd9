"""`whyred replay`: each failure as of its own time, and then with hindsight."""

import json
import os
import signal
import subprocess
import sys
from datetime import timedelta

import pytest
from cmarkgfm import Options, github_flavored_markdown_to_html

from bot.github.past import PastRepo
from bot.github.repo import Repo
from tests.review.scenes import BASKET, KEY_ERROR, LOST_RUNNER, TAX, VALUE_ERROR, pytest_log
from tests.server import CHECKOUT
from tests.standin import actions_log, faults

UNKNOWN = actions_log("polyglot: 3 strings lack a translation", "./i18n")


@pytest.fixture
def repo(github):
    """Its history lies too far back for anything that goes by today's date."""
    github.go_back(days=60)
    return github.repository("acme/app", installed=False, files={"shop/tax.py": ""})


@pytest.fixture
def replay(github, run):
    return lambda *arguments, name="acme/app": run("replay", name, *arguments, GITHUB_TOKEN=github.token)


@pytest.fixture
def replayed(replay):
    def replayed(*arguments):
        result = replay("--format", "json", *arguments)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return replayed


def end(job, log=None):
    job.github.wait(minutes=5)
    job.fail(log) if log else job.succeed()
    job.run.finish()
    job.github.wait(minutes=5)
    return job.run


def ci(run, log=None):
    return end(run.job("test"), log)


def again(run, log=None):
    return end(*run.rerun(failed_only=False), log)


def entry(found, run, attempt=None):
    [own] = [
        each for each in found["runs"] if each["url"] == run.html_url + (f"/attempts/{attempt}" if attempt else "")
    ]
    return own


def verdict(found, run, attempt=None):
    return entry(found, run, attempt)["causes"][0]["verdict"]


def test_it_takes_pull_requests_the_queue_and_the_default_branch_and_writes_nothing(github, repo, replayed):
    ci(repo.run())
    closed, fork, queued = repo.pull(), repo.pull("bob", fork=True), repo.pull()
    runs = [ci(closed.run(), TAX), ci(fork.run(), BASKET), ci(queued.enqueue(), TAX), ci(repo.run(), BASKET)]
    ci(repo.run(branch="experiment"), TAX)
    ci(repo.run(event="issue_comment"), TAX)
    closed.close()
    del repo.branches[closed.branch]
    ci(repo.pull(branch=closed.branch).run())
    found = replayed()
    assert [(each["url"], each["pull_request"], each["state"]) for each in found["runs"][::-1]] == [
        (run.html_url, number, "failed") for run, number in zip(runs, [1, 2, 3, None], strict=True)
    ]
    assert [verdict(found, run) for run in runs[:3]] == ["new"] * 3
    assert entry(found, runs[0])["hindsight"] is None
    assert {call.method for call in github.calls} == {"GET"}
    assert found["summary"]["calls"] == github.quota_used
    assert len(github.downloads) == len(runs) + 1  # The base's log serves them all.


def test_a_cancelled_run_counts_if_a_job_had_failed_or_run_out_of_time(github, repo, replayed):
    def begun(*names):
        run = repo.pull().run()
        jobs = [run.job(name) for name in names]
        github.wait(minutes=20)
        return run, *jobs

    ci(repo.run())
    slow, job = begun("test")
    job.time_out(actions_log("collecting ...", exit_code=0))
    [job] = slow.finish().rerun()
    github.wait(minutes=20)
    job.time_out(actions_log("collecting ...", exit_code=0))
    again(slow.finish())
    stopped, job, other = begun("test", "docs")
    job.fail(TAX)
    other.cancel("person")
    stopped.finish("cancelled")
    replaced, job = begun("test")
    job.cancel("concurrency")
    replaced.job("ci-ok").fail(actions_log("", "exit 1"))
    replaced.finish("cancelled")
    assert [(each["url"], each["causes"][0]["category"], each["hindsight"]) for each in replayed()["runs"]] == [
        (stopped.html_url, "test", None),
        (f"{slow.html_url}/attempts/2", "timeout", "passed_on_rerun"),
        (f"{slow.html_url}/attempts/1", "timeout", "failed_on_rerun"),
    ]


def test_a_deleted_forks_run_still_finds_its_pull_request(github, repo, replayed):
    run = ci(repo.pull(fork=True).run(), TAX)
    repo.pull(branch=run.branch)

    def without_fork(data):
        gone = (key for key in ("head_repository", "repo") if key in data and data[key].get("fork"))
        return data | dict.fromkeys(gone)

    github.fail(faults.rewritten(without_fork), "/(runs|pulls)$", times=None)
    assert entry(replayed(), run)["pull_request"] == 1


def test_it_takes_the_newest_attempts_of_the_named_workflow_alone(repo, replay, replayed):
    pull = repo.pull()
    ci(pull.run("Docs"), BASKET)
    run = again(again(ci(pull.run(), TAX), TAX))
    docs = ci(pull.run("Docs"), BASKET)
    assert [each["url"] for each in replayed("--runs", "2")["runs"]] == [docs.html_url, f"{run.html_url}/attempts/2"]
    found = replayed("--workflow", "ci.yml")
    assert [[cause["message"] for cause in each["causes"]] for each in found["runs"]] == [[KEY_ERROR]] * 2
    assert "There are Docs and CI." in replay("--workflow", "Tests").stderr


def test_it_sees_past_a_page_of_runs_and_what_the_search_index_lacks(github, repo, replayed):
    ci(repo.run(), TAX)
    run = ci(repo.pull().run(), TAX)
    for _ in range(110):
        repo.run().finish()
    repo.unindexed += repo.runs.values()
    assert verdict(replayed(), run) == "base"


# Nothing later is evidence.


def test_each_question_to_a_repository_has_been_given_a_past():
    """A new one that evidence asks must be answered by `PastRepo`, unless it belongs here."""
    timeless = "details download_log annotations have_same_files parent committed_at file has_file tree merged_pull"
    by_way_of_others = "branch_runs recent_runs runs_from runs_of_event merge_base tip files_changed files_added_to"
    no_evidence = """open_pulls pulls_for_commit pulls_from run attempt suite_check_runs can_write comments
        create_comment edit_comment delete_comment react rerun_failed_jobs rerun_job"""
    questions = {name for name in vars(Repo) if not name.startswith("_")}
    assert questions - set(vars(PastRepo)) == set(f"{timeless} {by_way_of_others} {no_evidence}".split())


def test_a_flake_is_known_only_once_it_has_passed_on_a_rerun(repo, replayed):
    ci(repo.run())
    first, meanwhile = ci(repo.pull().run(), TAX), ci(repo.pull().run(), TAX)
    again(first)
    later = ci(repo.pull().run(), TAX)
    found = replayed()
    assert [verdict(found, first, 1), verdict(found, meanwhile), verdict(found, later)] == ["new", "new", "flaky"]
    assert found["summary"]["new_then_passed"] == {
        "count": 1,
        "of": 2,
        "tested": 1,
        "runs": [f"{first.html_url}/attempts/1"],
    }
    assert [row["test"] for row in found["top"]["flaky"]] == ["tests/test_shop.py::test_tax"]


def test_its_own_later_attempts_take_no_excuse_away(repo, replayed):
    ci(repo.run())
    again(ci(repo.pull().run(), TAX))
    run = again(ci(repo.pull().run(), TAX), TAX)
    found = replayed()
    assert [verdict(found, run, 1), verdict(found, run, 2)] == ["flaky", "new"]
    assert entry(found, run, 1)["hindsight"] == "failed_on_rerun"
    assert found["summary"]["accident_then_failed"]["runs"] == [f"{run.html_url}/attempts/1"]


@pytest.mark.parametrize(
    ("first", "second", "expected"), [(TAX, None, "base"), (None, TAX, "new")], ids=["red", "green"]
)
def test_the_base_counts_as_it_was_before_its_rerun(repo, replayed, first, second, expected):
    base = ci(repo.run(), first)
    run = ci(repo.pull().run(), TAX)
    again(base, second)
    assert verdict(replayed(), run) == expected


@pytest.mark.parametrize("is_a_rerun", [False, True])
def test_a_base_job_that_ended_later_is_still_running(repo, replayed, is_a_rerun):
    job = ci(repo.run()).rerun(failed_only=False)[0] if is_a_rerun else repo.run().job("test")
    run = ci(repo.pull().run(), TAX)
    end(job, TAX)
    assert "still running" in entry(replayed(), run)["causes"][0]["reason"]


def test_a_later_run_of_the_base_is_no_witness(repo, replayed):
    run = ci(repo.pull().run(), TAX)
    ci(repo.run(), TAX)
    assert verdict(replayed(), run) is None


def test_a_later_green_run_does_not_show_what_usually_runs(repo, replayed):
    def with_docs(run, log=None, ran=False):
        run.job("docs").succeed() if ran else run.job("docs").skip()
        return ci(run, log)

    ci(repo.run(), TAX)
    with_docs(repo.pull().run())
    before = with_docs(repo.pull().run(), TAX)
    with_docs(repo.pull().run(), ran=True)
    after = with_docs(repo.pull().run(), TAX)
    found = replayed()
    assert [entry(found, before)["state"], entry(found, after)["state"]] == ["excused", "untested"]


def test_only_earlier_pull_requests_show_that_others_fail_alike(repo, replayed):
    ci(repo.run())
    runs = [ci(repo.pull(author, files={f"{author}.py": "x"}).run(), TAX) for author in ("ann", "bob", "cy")]
    found = replayed()
    assert [verdict(found, run) for run in runs] == ["new", None, "elsewhere"]


@pytest.mark.parametrize(
    ("then", "later", "expected"),
    [({"a.md": "x"}, {"shop/tax.py": "x"}, "flaky"), ({"shop/tax.py": "x"}, {"shop/tax.py": "", "b.py": "x"}, "new")],
)
def test_the_change_is_that_of_the_commit_that_failed(repo, replayed, then, later, expected):
    ci(repo.run())
    again(ci(repo.pull().run(), TAX))
    pull = repo.pull(files=then)
    run = ci(pull.run(), TAX)
    pull.push(later)
    assert verdict(replayed(), run) == expected


def test_a_branch_that_was_merged_since_is_not_its_own_base(repo, replayed):
    base = ci(repo.run(), TAX)
    pull = repo.pull()
    run = ci(repo.run(branch=pull.branch), TAX)
    pull.merge(pull.sha)
    ci(repo.run())
    [cause] = entry(replayed(), run)["causes"]
    assert (cause["verdict"], cause["evidence"]) == ("base", base.jobs[0].html_url)


def test_the_parent_in_a_stack_speaks_though_it_has_been_mended_and_closed_since(repo, replayed):
    ci(repo.run())
    parent = repo.pull()
    theirs = ci(parent.run(), TAX)
    run = ci(repo.pull(base=parent.branch).run(), TAX)
    parent.push()
    ci(parent.run())
    parent.merge()
    del repo.branches[parent.branch]
    [cause] = entry(replayed(), run)["causes"]
    assert (cause["verdict"], cause["evidence"]) == ("base", theirs.jobs[0].html_url)


def test_a_known_failure_is_so_while_its_issue_was_open_and_its_date_had_not_passed(github, repo, replayed):
    before = ci(repo.pull().run(), TAX)
    issue = repo.issue()
    during = ci(repo.pull().run(), TAX)
    issue.close()
    after = ci(repo.pull().run(), TAX)
    known = f"{{issue: '{issue.html_url}', until: {(github.now() + timedelta(days=2)).date()}}}"
    repo.commit({".github/whyred.yml": f"rules: [{{id: tax, tests: ['*test_tax'], known: {known}}}]"})
    found = replayed()
    assert [verdict(found, run) for run in (before, during, after)] == [None, "known", None]


def test_a_known_failure_whose_issue_was_deleted_is_judged_like_any_other(github, repo, replayed):
    known = f"{{issue: '{repo.issue().html_url}'}}"
    repo.commit({".github/whyred.yml": f"rules: [{{id: tax, tests: ['*test_tax'], known: {known}}}]"})
    ci(repo.run())
    run = ci(repo.pull().run(), TAX)
    github.fail(faults.status(410, "This issue was deleted"), "/issues/1$", times=None)
    assert verdict(replayed(), run) == "new"


# Hindsight


def test_hindsight_says_what_happened_next(repo, replayed):
    ci(repo.run())
    rerun, pushed, merged, requeued, left = (repo.pull() for _ in range(5))
    again(again(ci(rerun.run(), LOST_RUNNER), LOST_RUNNER))
    ci(pushed.run(), TAX)
    pushed.push()
    ci(pushed.run())
    pushed.merge()
    ci(merged.run(), BASKET)
    merged.merge()
    ci(requeued.enqueue(), TAX)
    ci(requeued.enqueue())
    ci(left.run(), UNKNOWN)
    assert [each["hindsight"] for each in replayed()["runs"][::-1]] == [
        *("failed_on_rerun", "passed_on_rerun", "fixed_by_push", "merged_red", "passed_on_rerun", None)
    ]


@pytest.mark.parametrize("is_worse", [False, True])
def test_an_excuse_counts_against_it_if_the_merge_broke_something_else(repo, replayed, is_worse):
    ci(repo.run(), TAX)
    pull = repo.pull()
    run = ci(pull.run(), TAX)
    pull.merge()
    ci(repo.run(), pytest_log({"test_tax": KEY_ERROR, "test_basket": VALUE_ERROR}) if is_worse else TAX)
    counted = replayed()["summary"]["excused_then_broke"]
    assert (counted["tested"], counted["runs"]) == (1, [run.html_url] if is_worse else [])


# What to do, and the forms


def test_the_rule_that_it_offers_names_the_cause_when_tried_as_a_draft(repo, replay, replayed, tmp_path):
    ci(repo.pull().run(), TAX)
    run = ci(repo.pull(fork=True).run(), UNKNOWN)
    found = replayed()
    assert (found["summary"]["named"]["count"], found["top"]["unknown"][0]["minutes"]) == (1, 5)
    (tmp_path / "draft.yml").write_text(found["new_rules"])
    text = replay("--config", "draft.yml").stdout
    assert "2 of 2  Named a cause" in text
    assert f"changes 1 run\n  {run.html_url}\n    - failed: unknown/best-guess (undecided)\n    + failed: " in text


def test_the_score_fits_one_screen_and_logs_stay_text(repo, replay):
    ci(repo.pull().run(), actions_log("error: \u202e | @alice <img src=x> ``` #1 [a](http://b) is bad", "./i18n"))
    text = replay().stdout
    score = text.partition("No cause named")[0].splitlines()
    assert (len(score) <= 24, max(map(len, score)) <= 80, "\u202e" in text) == (True, True, False)
    html = github_flavored_markdown_to_html(replay("--format", "markdown").stdout, options=Options.CMARK_OPT_UNSAFE)
    assert "@alice" in html
    prose = "".join(part.partition("<code")[0] for part in html.split("</code>"))
    assert not [part for part in ("@alice", "<img", "http://b", "#1") if part in prose]


def test_an_expired_log_is_left_out_of_the_score(repo, replay, replayed):
    ci(repo.pull().run(), TAX).jobs[0].log_expired = True
    ci(repo.pull().run(), TAX)
    summary = replayed()["summary"]
    assert (summary["runs"], summary["named"]["of"]) == (2, 1)
    assert summary["notes"] == ["Not scored: 1 run (its log has expired)."]
    assert "No cause named" not in replay().stdout


def test_at_the_rate_limit_it_reports_what_it_has(github, repo, replayed):
    runs = [ci(repo.pull().run(), TAX) for _ in range(3)]
    github.fail(faults.rate_limit(600), f"/jobs/{runs[2].jobs[0].id}/logs")
    summary = replayed()["summary"]
    assert (summary["runs"], summary["found"]) == (2, 3)
    assert "rate limit" in summary["notes"][0]


def test_a_run_that_github_will_not_show_does_not_stop_the_others(github, repo, replay):
    runs = [ci(repo.pull().run(), TAX) for _ in range(2)]
    github.fail(faults.status(404, "Not Found"), f"/runs/{again(ci(repo.pull().run(), TAX)).id}/jobs")
    github.fail(faults.status(404, "Not Found"), f"/runs/{runs[0].id}/jobs")
    result = replay()
    assert "1 of the last 2 red runs" in result.stdout
    assert str(runs[0].id) in result.stderr


def test_at_ctrl_c_it_reports_what_it_has(github, repo):
    runs = [ci(repo.pull().run(), TAX) for _ in range(2)]
    github.fail(gate := faults.gate(), f"/jobs/{runs[1].jobs[0].id}/logs")
    environment = os.environ | {"GITHUB_TOKEN": github.token, "GITHUB_API_URL": github.api_url}
    command = [sys.executable, "-m", "bot", "replay", "acme/app"]

    def heed_ctrl_c():  # A job in the background is started with it ignored.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        command, cwd=CHECKOUT, env=environment, stdout=-1, text=True, preexec_fn=heed_ctrl_c
    ) as child:
        github.wait_until(lambda: gate.reached)
        child.send_signal(signal.SIGINT)
        text = child.communicate()[0]
    assert child.returncode == 130
    assert "1 of the last 2 red runs" in text
    assert "Stopped by Ctrl+C." in text


def test_bad_input_and_an_empty_history_get_a_sentence(repo, replay):
    assert "no red run" in replay(name=f"{repo.html_url}.git").stdout
    assert "like acme/app" in replay(name="app").stderr
    result = replay(name="acme/nothing")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "There is no repository acme/nothing" in result.stderr
