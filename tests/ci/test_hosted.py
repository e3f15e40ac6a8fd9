"""Buildkite, CircleCI and Azure Pipelines, from the webhook to the comment."""

import itertools

import pytest
from aiohttp import web

from bot.ci.hosted.api import Pace
from bot.diagnosis import diagnose
from bot.github.errors import RetryLater, Throttled
from tests.diagnosis.jobs import recording, traceback
from tests.server import Server
from tests.standin import StandIn, faults
from tests.standin.hosted import Azure, Buildkite, CircleCi, Job

KINDS = (Buildkite, CircleCi, Azure)
ERROR = traceback("KeyError: 'NL'")
OTHER_ERROR = traceback("ValueError: no such rate", "shop/rates.py:9")
FLAKE = traceback("TimeoutError: the queue stayed empty")
PYTEST, COMPILER = recording("pytest/fixtures"), recording("cc/missing-member")
OPEN = "### ❌"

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
    ci.heal()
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
    ci.build(repo, Job("test", failed=False, earlier=FLAKE))
    pull = repo.pull()
    ci.build(pull, Job("test", FLAKE, earlier=OTHER_ERROR))
    comment = comment_on(pull)
    assert "flaky" in comment.lower()
    assert "no such rate" not in comment


@every_ci
def test_what_failed_and_then_passed_in_another_pull_request_is_flaky(ci, repo, comment_on):
    other = repo.pull()
    ci.build(other, Job("test", FLAKE))
    comment_on(other)
    ci.build(other, Job("test", failed=False, earlier=FLAKE))
    comment_on(other)
    pull = repo.pull()
    ci.build(pull, Job("test", FLAKE))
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


@every_ci
@pytest.mark.parametrize(
    "job",
    [
        {"output": f"{COMPILER}##[group]Run the tests\n##[endgroup]\n{PYTEST}"},
        {"output": PYTEST, "later": COMPILER},
        {"output": COMPILER, "later": PYTEST, "later_script": "pytest"},
        {"output": PYTEST, "later": "3 pages are out of date\n", "later_script": "mkdir -p out\n./check-pages"},
    ],
    ids=[
        "above a group",
        "in a step with no closing line",
        "in an earlier step",
        "in a script that opens like clean-up",
    ],
)
def test_the_bases_failure_does_not_hide_a_new_one(ci, repo, comment_on, job):
    ci.build(repo, Job("test", PYTEST))
    pull = repo.pull()
    ci.build(pull, Job("test", **job))
    comment = comment_on(pull)
    assert OPEN in comment
    assert "main`" in comment


@every_ci
def test_the_base_is_the_commit_that_the_build_was_made_on(ci, repo, comment_on):
    """Azure builds the test merge. The others build the head, which lacks what the base has gained."""
    forked_from = repo.head
    ci.build(repo, Job("test", failed=False))
    repo.commit()
    ci.build(repo, Job("test", ERROR))
    pull = repo.pull(sha=repo.new_commit(forked_from, {}))
    pull.merge_sha = repo.new_commit(forked_from, {}) if isinstance(ci, Azure) else None
    ci.build(pull, Job("test", ERROR))
    assert "new in this PR" in comment_on(pull)


@pytest.mark.parametrize(
    ("ci", "route", "fault"),
    [
        (Buildkite, "/jobs$", faults.reply({"items": []})),
        (Buildkite, "-1/log$", faults.status(404)),
        (CircleCi, "/pipeline/", faults.status(404)),
        (CircleCi, "/pipeline/", faults.reply({"items": []})),
        (Azure, "/timeline/", faults.reply({"records": []})),
    ],
    indirect=["ci"],
)
def test_without_its_earlier_tries_a_job_is_not_called_flaky(ci, repo, comment_on, route, fault):
    other = repo.pull()
    ci.build(other, Job("test", FLAKE))
    comment_on(other)
    ci.build(other, Job("test", failed=False, earlier=FLAKE))
    comment_on(other)
    ci.fail(fault, route, times=None)
    pull = repo.pull()
    ci.build(pull, Job("test", FLAKE, earlier=FLAKE))
    assert OPEN in comment_on(pull)

    ci.build(repo, Job("test", FLAKE, earlier=FLAKE))
    assert "fails in the same way on `main`" in comment_on(pull)


@only(CircleCi)
def test_a_failure_that_moved_to_another_node_is_no_flake(ci, repo, comment_on):
    other = repo.pull()
    ci.build(other, Job("test", PYTEST, earlier=PYTEST, fields={"parallel": 2}))
    comment_on(other)
    pull = repo.pull()
    ci.build(pull, Job("test", PYTEST, fields={"parallel": 2}))
    assert "flaky" not in comment_on(pull).lower()


@only(CircleCi)
def test_output_that_circleci_cut_short_is_not_excused(ci, repo, comment_on):
    ci.build(repo, Job("test", ERROR))
    pull, seen = repo.pull(), ci.log(ERROR, failed=False)
    ci.build(pull, Job("test", ERROR + OTHER_ERROR, fields={"cut_after": len(seen)}))
    comment = comment_on(pull)
    assert OPEN in comment
    assert "the log is truncated" in comment


@only(CircleCi)
def test_an_output_url_that_has_expired_is_asked_for_again(ci, repo, comment_on):
    async def too_late(request, serve):
        ci.expire_output_urls()
        return await serve()

    ci.fail(too_late, "^/output/")
    pull = repo.pull()
    ci.build(pull, Job("test", ERROR))
    assert "KeyError: 'NL'" in comment_on(pull)
    assert len({seen.path for seen in ci.requests if seen.path.startswith("/output/")}) == 2


@pytest.mark.parametrize(
    ("ci", "listed", "said"),
    [
        (Buildkite, (r"/builds/\d+$", "jobs", {"id": "t", "type": "trigger", "state": "failed"}), "another build"),
        (CircleCi, ("page-token", "items", {"name": "deploy", "status": "unauthorized"}), "deploy"),
        (Azure, ("/timeline$", "records", {"id": "p", "type": "Phase", "name": "Ship", "result": "failed"}), "Ship"),
    ],
    indirect=["ci"],
)
def test_what_failed_without_running_is_not_hidden_by_an_excused_job(app, ci, repo, comment_on, listed, said):
    ci.build(repo, Job("test", ERROR))
    pull = repo.pull()
    with app.github.lock:
        ci.build(pull, Job("test", ERROR))
        ci.with_more(*listed)
    comment = comment_on(pull)
    assert "### ❌ 2 of 2 checks failed" in comment
    assert said in comment


@only(Buildkite)
def test_jobs_that_differ_only_by_emoji_are_not_each_others_witnesses(ci, repo, comment_on):
    def on(system, **job):
        return Job("test", fields={"name": f":{system}: test"}, **job)

    ci.build(repo, on("linux", output=ERROR), on("windows", failed=False))
    pull = repo.pull()
    ci.build(pull, on("windows", output=ERROR), on("linux", failed=False))
    assert "new in this PR" in comment_on(pull)


@only(Azure)
@pytest.mark.parametrize("route", ["/timeline$", "/logs/"])
def test_an_answer_with_no_content_leaves_each_job_as_it_was_posted(ci, repo, comment_on, route):
    async def no_content(request, serve):
        return web.Response(status=204)

    ci.fail(no_content, route, times=None)
    pull = repo.pull()
    ci.build(pull, Job("test", ERROR), Job("docs", ERROR), Job("lint", failed=False))
    comment = comment_on(pull)
    assert "2 of 3 checks failed" in comment
    assert "empty answer" in comment


@only(CircleCi)
def test_the_links_of_circlecis_github_app_lead_to_single_jobs(ci, repo, comment_on):
    pull = repo.pull()
    ci.build(pull, Job("lint", failed=False), Job("test", ERROR), Job("docs", OTHER_ERROR), by_app=True)
    ci.build(pull, Job("docs", failed=False), by_app=True)
    comment = comment_on(pull)
    assert "1 of 3 checks failed" in comment
    assert "KeyError: 'NL'" in comment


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


def azure_task(name, output):
    return f"##[section]Starting: {name}\n{output}##[section]Finishing: {name}\n"


@pytest.mark.parametrize(
    ("log", "causes"),
    [
        (Azure.log(ERROR) + Azure.log(OTHER_ERROR), ["KeyError: 'NL'", "ValueError: no such rate"]),
        (azure_task("Pull", "##[error]no tag given\n" + "pulled\n" * 5) + Azure.log(ERROR), ["KeyError: 'NL'"]),
        (Azure.log(ERROR, failed=False) + azure_task("Sign", "##[error]No key was found\n"), ["No key was found"]),
        (Azure.log(ERROR, failed=False) + azure_task("Finalize Job", ""), []),
        (Azure.log(OTHER_ERROR, failed=False) + f"##[section]Starting: Test\n{ERROR}", ["KeyError: 'NL'"]),
        (Buildkite.log(f"{ERROR}Finished: 3 suites\n[Pipeline] done\n"), ["KeyError: 'NL'"]),
        (Buildkite.log(f"Exited with code 1\nretrying\n{ERROR}"), ["KeyError: 'NL'"]),
        (Buildkite.log("", failed=False, later=ERROR), ["KeyError: 'NL'"]),
    ],
)
def test_a_saved_log_is_scoped_by_its_own_cis_marks(log, causes):
    assert [cause.message for cause in diagnose(log.encode()).causes] == causes


def test_a_rate_limit_is_kept_and_holds_up_nothing_else():
    spent, told = Pace("Buildkite", per_minute=1), Pace("Buildkite")
    spent.take_turn()
    told.pause({"ratelimit-reset": "5", "ratelimit-user-reset": "60"})
    for pace in (spent, told):
        with pytest.raises(RetryLater, match="rate limit") as refusal:
            pace.take_turn()
        assert refusal.value.after > 30
        assert not isinstance(refusal.value, Throttled)
