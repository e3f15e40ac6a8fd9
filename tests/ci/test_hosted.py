"""Buildkite, CircleCI and Azure Pipelines, from the webhook to the comment."""

import itertools

import pytest
from aiohttp import web

from bot.ci.hosted.api import Pace
from bot.diagnosis import diagnose
from bot.github.errors import RetryLater, Throttled
from tests.diagnosis.jobs import traceback
from tests.server import Server
from tests.standin import StandIn, faults
from tests.standin.hosted import Azure, Buildkite, CircleCi, Job

KINDS = (Buildkite, CircleCi, Azure)
ERROR = traceback("KeyError: 'NL'")
OTHER_ERROR = traceback("ValueError: no such rate", "shop/rates.py:9")

_owners = (f"owner{number}" for number in itertools.count(1))
every_ci = pytest.mark.parametrize("ci", KINDS, indirect=True)


def only(kind):
    return pytest.mark.parametrize("ci", [kind], indirect=True)


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with StandIn() as github:
        cis = {kind: kind(github) for kind in KINDS}
        settings = {name: value for ci in cis.values() for name, value in ci.environment("*/app=acme/shop").items()}
        settings["WHYRED_BUILDKITE_REQUESTS_PER_MINUTE"] = "1000"
        with Server(github, tmp_path_factory.mktemp("server"), WHYRED_MAX_LOG_BYTES="50KB", **settings) as server:
            server.cis = cis
            yield server


@pytest.fixture
def ci(app, request):
    ci = app.cis[request.param]
    ci.requests.clear()
    yield ci
    assert "Traceback" not in app.output, app.output[-5000:]


@pytest.fixture
def repo(app):
    return app.github.repository(f"{next(_owners)}/app")


@pytest.fixture
def comment_on(app):
    def comment_on(pull):
        app.settle()
        [comment] = pull.bot_comments
        print(comment.body)
        return comment.body

    return comment_on


@every_ci
def test_a_failed_job_is_read_counted_once_and_weighed_when_the_base_ends(ci, repo, comment_on):
    pull = repo.pull()
    ci.build(pull, Job("test", ERROR), Job("lint", failed=False))
    comment = comment_on(pull)
    assert "KeyError: 'NL'" in comment
    assert "1 of 2 checks failed" in comment
    assert "not a git repository" not in comment
    assert "Already failing" not in comment

    ci.build(repo, Job("test", ERROR), Job("lint", failed=False))
    assert "fails in the same way on `main`" in comment_on(pull)


@every_ci
def test_a_base_that_has_since_been_mended_is_said_to_be(ci, repo, comment_on):
    ci.build(repo, Job("test", ERROR))
    pull = repo.pull()
    repo.commit()
    ci.build(repo, Job("test", failed=False))
    ci.build(pull, Job("test", ERROR))
    assert "has passed there since" in comment_on(pull)


@every_ci
def test_what_failed_and_then_passed_on_the_base_is_flaky(ci, repo, comment_on):
    flake = traceback("TimeoutError: the queue stayed empty")
    ci.build(repo, Job("test", failed=False, earlier=flake))
    pull = repo.pull()
    ci.build(pull, Job("test", flake, earlier=OTHER_ERROR))
    comment = comment_on(pull)
    assert "flaky" in comment.lower()
    assert "no such rate" not in comment


@every_ci
def test_what_failed_and_then_passed_in_another_pull_request_is_flaky(ci, repo, comment_on):
    flake = traceback("TimeoutError: the queue stayed empty")
    other = repo.pull()
    ci.build(other, Job("test", flake))
    comment_on(other)
    ci.build(other, Job("test", failed=False, earlier=flake))
    comment_on(other)
    pull = repo.pull()
    ci.build(pull, Job("test", flake))
    assert "flaky" in comment_on(pull).lower()


@every_ci
def test_a_build_of_another_commit_is_not_read(ci, repo, comment_on):
    pull = repo.pull()
    ci.build(pull, Job("test", ERROR), sha="f" * 40)
    assert "does not say that the build is of this commit" in comment_on(pull)
    assert not [seen for seen in ci.requests if "/log" in seen.path or "/output" in seen.path]


@every_ci
def test_a_pipeline_that_is_not_listed_is_not_asked_for(ci, repo, comment_on):
    pull = repo.pull()
    ci.build(pull, Job("test", ERROR), project="payroll")
    assert "KeyError" not in comment_on(pull)
    assert not [seen for seen in ci.requests if "payroll" in seen.path]


@every_ci
def test_a_refused_token_is_named_as_the_reason(ci, repo, comment_on, monkeypatch):
    monkeypatch.setattr(ci, "token", "another")
    pull = repo.pull()
    ci.build(pull, Job("test", ERROR))
    assert "refused whyred" in comment_on(pull)


@every_ci
def test_a_job_with_no_log_leaves_the_others_whole_and_a_long_log_keeps_its_end(ci, repo, comment_on):
    pull = repo.pull()
    ci.build(pull, Job("docs", None), Job("test", "compiling a file\n" * 5000 + ERROR))
    comment = comment_on(pull)
    assert "KeyError: 'NL'" in comment
    assert "over the size limit" in comment
    assert "has no log" in comment or "log is empty" in comment


@every_ci
def test_a_rate_limit_only_delays_the_log(ci, repo, comment_on):
    ci.fail(faults.status(429, headers={"Retry-After": "0"}))
    pull = repo.pull()
    ci.build(pull, Job("test", ERROR))
    pull.wait_for_comment("KeyError: 'NL'")
    assert "rate limit" not in comment_on(pull)


@only(CircleCi)
def test_a_job_that_names_no_commit_is_checked_by_its_pipeline(ci, repo, comment_on):
    pull = repo.pull()
    ci.build(pull, Job("test", ERROR, fields={"vcs_revision": None}))
    assert "KeyError: 'NL'" in comment_on(pull)


@only(Azure)
def test_every_failed_task_of_a_job_is_read(ci, repo, comment_on):
    pull = repo.pull()
    ci.build(pull, Job("test", ERROR, later=OTHER_ERROR))
    comment = comment_on(pull)
    assert "KeyError: 'NL'" in comment
    assert "no such rate" in comment


@only(Buildkite)
def test_a_job_that_timed_out_is_said_to_have(ci, repo, comment_on):
    pull = repo.pull()
    ci.build(pull, Job("test", "waiting for the database\n", fields={"state": "timed_out"}))
    assert "ran out of time" in comment_on(pull)


@only(Buildkite)
def test_soft_failures_are_skipped(ci, repo, comment_on):
    pull = repo.pull()
    ci.build(pull, Job("test", ERROR), Job("nightly", OTHER_ERROR, fields={"soft_failed": True}))
    assert "no such rate" not in comment_on(pull)


@only(Buildkite)
def test_no_redirect_is_followed(app, ci, repo, comment_on, monkeypatch):
    elsewhere = {"Location": f"{app.github.storage.url}/log"}
    monkeypatch.setattr(ci, "serve_log", lambda *_: web.Response(status=302, headers=elsewhere))
    pull = repo.pull()
    ci.build(pull, Job("test", ERROR))
    assert "sent whyred elsewhere" in comment_on(pull)
    assert app.github.storage.requests == []


@only(CircleCi)
def test_only_the_node_that_failed_is_reported(ci, repo, comment_on):
    pull = repo.pull()
    ci.build(pull, Job("test", ERROR, fields={"parallel": 3}))
    comment = comment_on(pull)
    assert "test (2)" in comment
    assert "test (0)" not in comment


@only(Azure)
def test_a_job_with_no_log_is_explained_by_its_issues(ci, repo, comment_on):
    pull, issue = repo.pull(), {"type": "error", "message": "We stopped hearing from agent Hosted Agent."}
    ci.build(pull, Job("test", None, fields={"issues": [issue]}))
    assert "The agent was lost" in comment_on(pull)


@pytest.mark.parametrize("kind", KINDS)
def test_a_saved_log_is_read_at_its_failed_step(kind):
    log = kind.log(OTHER_ERROR, failed=False) + kind.log(ERROR)
    diagnosis = diagnose(log.encode())
    assert ([cause.message for cause in diagnosis.causes], diagnosis.step) == (["KeyError: 'NL'"], "make test")


def test_a_rate_limit_is_kept_and_holds_up_nothing_else():
    spent, told = Pace("Buildkite", per_minute=1), Pace("Buildkite")
    spent.take_turn()
    told.pause({"ratelimit-reset": "5", "ratelimit-user-reset": "60"})
    for pace in (spent, told):
        with pytest.raises(RetryLater, match="rate limit") as refusal:
            pace.take_turn()
        assert refusal.value.after > 30
        assert not isinstance(refusal.value, Throttled)
