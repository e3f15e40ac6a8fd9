"""`whyred why`, with a token and no server."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.diagnosis.jobs import traceback
from tests.review.scenes import BASKET, KEY_ERROR, TAX, failing_pull, finished_run, pass_on_rerun, pytest_log
from tests.server import CHECKOUT
from tests.standin import StandIn, actions_log, faults
from tests.standin.hosted import Azure, Buildkite, CircleCi, Job

LONG = actions_log("\n".join([*(f"compiling {chr(97 + n % 26) * (n % 7 + 1)} {n}" for n in range(900)), KEY_ERROR]))


@pytest.fixture
def repo(github):
    return github.repository("acme/app", installed=False)


@pytest.fixture
def why(github, run, tmp_path):
    """Of the programs on this machine it finds only git."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/git").symlink_to(shutil.which("git"))
    usual = {"GITHUB_TOKEN": github.token, "GH_TOKEN": None, "PATH": f"{tmp_path}/bin", "WHYRED_RETRY_SECONDS": "0.05"}
    return lambda *arguments, **variables: run("why", *arguments, **usual | variables)


@pytest.fixture
def git(tmp_path):
    def git(*arguments):
        identity = ["-c", "user.name=A", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=false"]
        subprocess.run(["git", *identity, *arguments], cwd=tmp_path, check=True, capture_output=True)

    git("init", "-b", "tax")
    git("commit", "--allow-empty", "-m", "Start")
    return git


def test_it_gives_the_cause_with_its_verdict_evidence_place_and_command(github, repo, why):
    base = finished_run(repo, {"test": None})
    failing_pull(repo)
    result = why("acme/app#1")
    assert result.exit_code == 1
    assert ": failed (1 failed)" in result.stdout.splitlines()[0]
    for part in (KEY_ERROR, "new in this PR", base.html_url, "shop/tax.py:4", "pytest tests/test_shop.py::test_tax"):
        assert part in result.stdout
    assert "come from the CI log" in result.stdout
    assert {call.method for call in github.calls} == {"GET"}


def test_it_shows_the_changed_lines(repo, why):
    failing_pull(repo, files={"shop/tax.py": "\n\ndef run():\n    work()\n"})
    assert "+    work()" in why("acme/app#1").stdout
    [cause] = json.loads(why("acme/app#1", "--format", "json").stdout)["causes"]
    reason = "It fails in a line that this change adds"
    assert cause["suspects"] == [{"path": "shop/tax.py", "first_line": 1, "last_line": 4, "why": reason}]


def test_json_is_one_object_and_an_excuse_has_its_own_status(repo, why):
    base = finished_run(repo, {"test": TAX})
    pull = failing_pull(repo)
    result = why(pull.html_url, "--format", "json")
    answer = json.loads(result.stdout)
    [cause] = answer["causes"]
    assert (result.exit_code, answer["state"], answer["commit"]) == (3, "excused", pull.sha)
    assert (cause["verdict"], cause["jobs"], cause["message"]) == ("base", ["test"], KEY_ERROR)
    assert cause["evidence"].startswith(base.html_url)


def test_a_fine_grained_token_gets_runs_and_statuses_and_is_told_what_it_cannot_see(github, why):
    repo = github.repository("acme/private", private=True)
    finished_run(repo, {"test": None})
    failing_pull(repo).status("deploy", "failure", "The preview did not start")
    finished_run(repo.pull(), {"test": None})
    token = github.fine_grained_token(repo)
    red = why("acme/private#1", GITHUB_TOKEN=token)
    assert red.exit_code == 1
    for part in ("2 failed", KEY_ERROR, "new in this PR", "check runs were not seen"):
        assert part in red.stdout
    green = json.loads(why("acme/private#2", "--format", "json", GITHUB_TOKEN=token).stdout)
    assert (green["state"], green["not_seen"]) == ("passed", ["check runs"])


def test_passed_and_pending_have_theirs(repo, why):
    finished_run(repo.pull(), {"test": None})
    repo.pull().run().job("test")
    assert [why(f"acme/app#{number}").exit_code for number in (1, 2)] == [0, 4]


@pytest.fixture
def meanwhile(github):
    """Makes each change just after a further look at the pull request has begun. Call it before `why --wait`."""

    def meanwhile(*changes):
        def after(change):
            async def fault(request, serve):
                response = await serve()
                with github.lock:
                    change()
                return response

            return fault

        for change in (lambda: None, *changes):
            github.fail(after(change), r"/pulls/1$")

    return meanwhile


def test_waiting_goes_on_past_an_excused_failure(repo, why, meanwhile):
    finished_run(repo, {"old": TAX, "slow": None})
    run = repo.pull().run()
    run.job("old").fail(TAX)
    slow = run.job("slow")
    run.job("slower")
    assert why("acme/app#1").exit_code == 4
    assert "slow is still running" in why("acme/app#1", "--job", "slow", "--lines", "1").stderr
    meanwhile(lambda: slow.fail(BASKET))
    result = why("acme/app#1", "--wait")
    assert (result.exit_code, "the basket is empty" in result.stdout) == (1, True)


@pytest.mark.parametrize(
    "arguments", ["acme/app#1 --wait 0.2s", "--wait 0m0.2s acme/app#1", "--wait=0.2 acme/app#1", "acme/app#1 --wait 0"]
)
def test_waiting_ends_at_its_limit(repo, why, arguments):
    repo.pull().run().job("test")
    result = why(*arguments.split(), WHYRED_RETRY_SECONDS="30")
    assert (result.exit_code, "Stopped waiting after 0" in result.stderr) == (4, True)


@pytest.mark.parametrize("target", ["1", "acme/app#1"])
def test_a_bare_wait_may_stand_before_the_target(repo, why, git, meanwhile, target):
    job = repo.pull().run().job("test")
    git("remote", "add", "origin", "git@github.com:acme/app.git")
    meanwhile(lambda: job.fail(TAX))
    assert why("--wait", target).exit_code == 1


def test_a_limit_is_a_time_and_cuts_a_rate_limit_short(github, repo, why, meanwhile):
    repo.pull().run().job("test")
    assert "Give a time" in why("acme/app#1", "--wait", "soon").stderr
    meanwhile()
    github.fail(faults.rate_limit(590), r"/pulls/1$")
    result = why("acme/app#1", "--wait", "5m")
    assert (result.exit_code, "Try again in 10 min" in result.stderr) == (2, True)


@pytest.mark.parametrize("first", ["lint", "unit test"])
def test_waiting_for_a_job_that_needs_another(repo, why, meanwhile, first):
    run = repo.pull().run()
    run.job(first).succeed()
    meanwhile(lambda: run.job("test (e2e)").fail(TAX))
    assert why("acme/app#1", "--wait", "--job", "test").exit_code == 1
    assert why("acme/app#1", "--wait", "--job", first).exit_code == 0
    run.finish()
    assert "No job is named docs" in why("acme/app#1", "--wait", "--job", "docs").stderr


def test_waiting_follows_a_push_that_cancels_the_checks(repo, why, meanwhile):
    pull = repo.pull()
    job = pull.run().job("test")

    def push():
        pull.push()
        job.cancel("concurrency")
        job.run.finish()
        finished_run(pull, {"test": None})

    meanwhile(push)
    result = why("acme/app#1", "--wait")
    assert (result.exit_code, pull.sha[:7] in result.stdout) == (0, True)


def test_waiting_sees_the_merge_queue_out(github, repo, why, meanwhile):
    finished_run(pull := repo.pull(), {"test": None})
    job = pull.enqueue().job("test")
    meanwhile(lambda: job.fail(TAX))
    assert json.loads(why("acme/app#1", "--wait", "--format", "json").stdout)["in_merge_queue"]
    github.calls.clear()
    assert KEY_ERROR in why("acme/app#1", "--grep", "KeyError").stdout
    assert sum(call.path.endswith(f"/{job.run.id}/jobs") for call in github.calls) == 1


def test_waiting_outlasts_a_fault_of_github(github, repo, why, meanwhile):
    job = repo.pull().run().job("test")
    meanwhile()
    fault = github.fail(faults.secondary_limit(retry_after=1), r"/pulls/1$")
    meanwhile(lambda: job.fail(TAX))
    assert (why("acme/app#1", "--wait").exit_code, fault.hits) == (1, 1)


@pytest.mark.parametrize("form", ["text", "json", "markdown"])
def test_the_budget_is_filled_from_the_failed_steps_end_and_never_passed(repo, why, form):
    failing_pull(repo, {"test": LONG})
    text = why("acme/app#1", "--budget", "1000", "--format", form).stdout
    assert 3800 < len(text.encode()) <= 4000
    assert " 870" in text
    assert "the rest of the failed step's output" in text


@pytest.mark.parametrize("form", ["text", "json"])
def test_a_small_budget_keeps_the_first_cause_and_counts_the_rest(repo, why, form):
    errors = {f"test_{name}": f"{name.title()}Error: {'税率' * 150}" for name in ("tax", "fee", "toll")}
    failing_pull(repo, {"test": pytest_log(errors)})
    text = why("acme/app#1", "--budget", "350", "--format", form).stdout
    assert len(text.encode()) <= 1400
    assert "Error: 税率" in text
    assert "2 causes" in text


def test_a_runs_or_a_jobs_url_or_a_name_narrows_the_answer(repo, why):
    pull = repo.pull()
    run = finished_run(pull, {"test": None, "test (3.12)": TAX, "build": None})
    finished_run(pull, {"lint": BASKET}, name="Lint")
    by_run = json.loads(why(run.html_url, "--format", "json").stdout)
    assert [cause["jobs"] for cause in by_run["causes"]] == [["test (3.12)"]]
    assert [why(job.html_url).exit_code for job in run.jobs] == [0, 1, 0]
    assert [why("acme/app#1", "--job", name).exit_code for name in ("test", "build", "deploy")] == [1, 0, 2]


def test_a_link_to_an_attempt_or_its_job_is_answered_for_that_attempt(repo, why):
    finished_run(repo, {"test": None})
    run = finished_run(repo.pull(), {"test": TAX})
    first_job = run["test"].html_url
    run.rerun()[0].fail(BASKET)
    pass_on_rerun(run.finish())
    for link in (f"{run.html_url}/attempts/1", first_job):
        result = why(link)
        assert (result.exit_code, KEY_ERROR in result.stdout, "new in this PR" in result.stdout) == (1, True, True)
        assert result.stderr == "That run has been re-run since. This is attempt 1 of 3.\n"
    assert "basket is empty" in why(f"{run.html_url}/attempts/2", "--grep", "Error").stdout
    assert [why(f"{run.html_url}{end}").exit_code for end in ("", "/attempts/3")] == [0, 0]
    assert "no attempt 4" in why(f"{run.html_url}/attempts/4").stderr
    assert "no job 7" in why(f"{run.html_url}/job/7").stderr


def test_an_attempt_is_over_though_a_later_one_or_a_later_run_is_not(repo, why):
    run = finished_run(pull := repo.pull(), {"test": None})
    run.rerun(failed_only=False)
    pull.run().job("test")
    assert why(f"{run.html_url}/attempts/1", "--wait").exit_code == 0


def test_a_branchs_own_earlier_failure_does_not_excuse_it(repo, why):
    finished_run(repo, {"test": None})
    finished_run(repo, {"test": TAX}, branch="tax")
    repo.commit(branch="tax")
    result = why(finished_run(repo, {"test": TAX}, branch="tax").html_url)
    assert (result.exit_code, "new in this run" in result.stdout) == (1, True)


def test_more_of_a_log_can_be_read_cleaned_and_redacted(repo, why):
    token = "ghp_" + "a1B2" * 9
    failing_pull(repo, {"test": actions_log(f"\x1b[31mone\x1b[0m\ntwo {token}\nthree\n{KEY_ERROR}"), "lint": None})
    lines = why("acme/app#1", "--lines", "11-12").stdout
    assert "\n11| one\n12| two " in lines
    assert token not in lines
    assert "three" not in lines
    found = json.loads(why("acme/app#1", "--job", "test", "--grep", "^thr", "--format", "json").stdout)
    assert found["lines"] == [{"line": 13, "text": "three"}]


def test_a_long_range_says_where_it_stopped(repo, why):
    failing_pull(repo, {"test": LONG})
    text = why("acme/app#1", "--lines", "1-", "--budget", "200").stdout
    assert len(text) <= 800
    assert f"from line {int(text.splitlines()[-3].partition('|')[0]) + 1} on" in text


@pytest.mark.parametrize("remote", ["git@github.com:acme/app.git", "https://github.com/acme/app", "work:acme/app"])
def test_by_default_it_is_the_current_branchs_pull_request(repo, why, git, remote):
    failing_pull(repo, {"test": BASKET})
    failing_pull(repo, branch="tax")
    git("remote", "add", "origin", remote)
    result = why()
    assert result.stdout.startswith("acme/app#2 ")
    assert "but this checkout is at" in result.stderr
    assert why("1").stdout.startswith("acme/app#1 ")


def test_a_clone_of_a_fork_finds_its_pull_request_upstream(github, repo, why, git):
    pull = failing_pull(repo, branch="tax", fork=True)
    github.repositories["alice/app"] = pull.source
    git("remote", "add", "origin", "git@github.com:alice/app.git")
    assert why().stdout.startswith("acme/app#1 ")


def test_each_thing_that_is_missing_gets_one_sentence(github, repo, why, git):
    def refusal(*arguments, **variables):
        result = why(*arguments, **variables)
        assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
        return result.stderr

    failing_pull(repo, {"a": TAX, "b": TAX})
    assert "no git checkout with a remote" in refusal()
    git("remote", "add", "origin", "git@github.com:acme/app.git")
    assert "no open pull request for the branch tax in acme/app" in refusal()
    git("checkout", "--detach")
    assert "HEAD is detached" in refusal()
    assert "Set GITHUB_TOKEN" in refusal("1", GITHUB_TOKEN=None)
    assert "WHYRED_MAX_LOG_BYTES is wrong" in refusal("1", WHYRED_MAX_LOG_BYTES="lots")
    assert "Name one job" in refusal("1", "--grep", "x")
    assert "pattern is not valid" in refusal("1", "--grep", "(")
    assert "FIRST-LAST" in refusal("1", "--lines", "9-2")
    github.fail(faults.rate_limit(590))
    assert "Try again in 10 min" in refusal("1")


@pytest.mark.parametrize("kind", [Buildkite, CircleCi, Azure])
def test_another_cis_log_is_read_with_the_apps_settings(github, why, kind):
    ci, pull = kind(github), github.repository("acme/app").pull()
    ci.build(pull, Job("test", f"{traceback(KEY_ERROR)}\nall done"), Job("lint", failed=False))
    settings = ci.environment("*/app=acme/shop")
    assert KEY_ERROR in why("acme/app#1", **settings).stdout
    assert "| all done" in why("acme/app#1", "--grep", "all d", **settings).stdout


def test_a_log_beyond_buildkites_rate_limit_is_said_to_be(github, why):
    ci, pull = Buildkite(github), github.repository("acme/app").pull()
    ci.build(pull, Job("test", traceback(KEY_ERROR)))
    settings = ci.environment("*/app=acme/shop") | {"WHYRED_BUILDKITE_REQUESTS_PER_MINUTE": "1"}
    assert "rate limit was reached" in why("acme/app#1", **settings).stdout
    assert len(ci.requests) == 1


def test_the_token_may_be_ghs(github, repo, why, tmp_path):
    failing_pull(repo)
    assert why("acme/app#1", GITHUB_TOKEN=None, GH_TOKEN=github.token).exit_code == 1
    (tmp_path / "bin/gh").write_text(f'#!/bin/sh\n[ "$1 $2 $3" = "auth token --hostname" ] && echo {github.token}\n')
    (tmp_path / "bin/gh").chmod(0o755)
    assert why("acme/app#1", GITHUB_TOKEN=None).exit_code == 1


def test_a_remote_cannot_send_the_token_elsewhere(repo, why, git):
    failing_pull(repo, branch="tax")
    with StandIn() as elsewhere:
        git("remote", "add", "origin", f"{elsewhere.web_url}/acme/app.git")
        assert why().exit_code == 1
        assert "set GITHUB_API_URL" in why(GITHUB_API_URL=None, GITHUB_TOKEN=None).stderr
        assert elsewhere.calls == []


@pytest.fixture
def in_a_shell(github):
    """Runs a script in which `why` asks about the first pull request."""

    def in_a_shell(script, **variables):
        variables |= {"PATH": os.environ["PATH"], "GITHUB_API_URL": github.api_url, "GITHUB_TOKEN": github.token}
        script = f'set -o pipefail; why() {{ "{sys.executable}" -m bot why acme/app#1 "$@"; }}; {script}'
        return subprocess.run(["bash", "-c", script], cwd=CHECKOUT, env=variables, capture_output=True, text=True)

    return in_a_shell


def test_there_may_be_more_failed_jobs_than_open_files(repo, in_a_shell):
    failing_pull(repo, {f"test ({number})": TAX for number in range(64)})
    result = in_a_shell("ulimit -n 64; why")
    assert (result.returncode, result.stderr) == (1, "")
    assert ": failed (64 failed)" in result.stdout
    assert "More from the log of" in result.stdout


def test_a_closed_pipe_keeps_the_status_and_a_full_disk_is_an_error(repo, in_a_shell):
    finished_run(repo.pull(), {"test": None})
    closed, full = in_a_shell("why | true"), in_a_shell("why >/dev/full")
    assert (closed.returncode, closed.stderr) == (0, "")
    assert (full.returncode, "No space left" in full.stderr) == (2, True)


def test_a_pipe_gets_utf8_whatever_the_code_page(repo, in_a_shell):
    failing_pull(repo, {"test": pytest_log({"test_tax": "KeyError: 'café 税率'"})})
    answer = json.loads(in_a_shell("why --format json", PYTHONIOENCODING="cp1252").stdout)
    assert answer["causes"][0]["message"] == "KeyError: 'café 税率'"


def test_a_broken_installation_is_not_taken_for_a_failure_of_ci(in_a_shell, tmp_path):
    (tmp_path / "re2.py").write_text("raise ImportError('DLL load failed')")
    result = in_a_shell("why", PYTHONPATH=str(tmp_path))
    assert (result.returncode, result.stderr.count("\n"), "DLL load failed" in result.stderr) == (2, 1, True)


def test_nor_is_a_bug(repo, why, monkeypatch):
    failing_pull(repo)
    monkeypatch.setattr("bot.ask.questions.within_budget", lambda *_: {}["a line of the log"])
    result = why("acme/app#1")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "broke down, with KeyError at test_why.py" in result.stderr
    assert "a line of the log" not in result.stderr
