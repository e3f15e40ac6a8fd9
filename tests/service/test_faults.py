"""GitHub misbehaves. Where another try can help there is one, and where it cannot the log says so."""

import pytest

from bot.service.worker import MAX_ATTEMPTS
from tests.review.scenes import KEY_ERROR, TAX, failing_pull
from tests.service.scenes import fail, only_comment, traceback_log
from tests.standin import faults

PASSING_FAULTS = {
    "5xx": faults.status(502),
    "a proxy's page": faults.html(),
    "a dropped connection": faults.disconnect(),
    "a time-out": faults.stall(3),
}
RATE_LIMITS = {
    "primary, 403": faults.rate_limit(seconds=2),
    "primary, 429": faults.rate_limit(seconds=2, status=429),
    "secondary, 403": faults.secondary_limit(retry_after=1),
    "secondary, 429": faults.secondary_limit(retry_after=1, status=429),
}


@pytest.fixture
def pr(github):
    return github.repository("acme/app").pull()


@pytest.mark.parametrize("fault", PASSING_FAULTS)
def test_a_passing_fault_is_retried_with_backoff(github, start_server, pr, fault):
    server = start_server(WHYRED_API_TIMEOUT_SECONDS="1")
    github.fail(PASSING_FAULTS[fault], "POST /comments$" if fault != "a time-out" else "GET /actions/runs$", times=3)
    fail(pr)
    server.settle()
    assert "KeyError" in only_comment(pr)
    waits = [record["seconds"] for record in server.logged("will try again", pr=pr.number)]
    assert waits
    assert fault == "a time-out" or waits[-1] > waits[0]


@pytest.mark.parametrize("fault", [faults.lost_reply(), faults.late_reply(3)], ids=["lost", "late"])
def test_a_post_whose_reply_never_came_is_not_repeated(github, start_server, pr, fault):
    server = start_server(WHYRED_API_TIMEOUT_SECONDS="1")
    github.fail(fault, "POST /comments$")
    fail(pr)
    server.settle()
    assert "KeyError" in only_comment(pr)
    assert pr.writes == 1


@pytest.mark.parametrize("limit", RATE_LIMITS)
def test_a_rate_limit_is_waited_out(github, server, pr, limit):
    server.settle()
    github.fail(RATE_LIMITS[limit], "GET /actions/runs$")
    fail(pr)
    server.settle()
    assert "KeyError" in only_comment(pr)
    assert server.logged("waiting for quota", pr=pr.number)


def test_a_throttled_installation_is_left_in_peace_and_blocks_no_other(github, server, pr):
    server.settle()
    limit = github.fail(faults.secondary_limit(), "/repos/", times=None, installation=pr.repo.installation)
    fail(pr)
    assert server.wait_for_log("waiting for quota")["seconds"] >= 59
    hits = limit.hits
    for _ in range(20):
        fail(pr.repo.pull())
    other = github.repository("other/app").pull()
    fail(other)
    other.wait_for_comment("KeyError")
    assert limit.hits <= hits + 1


def test_an_installation_whose_requests_hang_blocks_no_other(github, start_server):
    start_server(WHYRED_API_TIMEOUT_SECONDS="600")
    repos = [github.repository(f"acme/app-{number}") for number in range(8)]
    github.fail(faults.gate(), "/repos/", times=None, installation=repos[0].installation)
    for repo in repos * 5:
        fail(repo.pull())
    other = github.repository("other/app").pull()
    fail(other)
    assert other.wait_for_comment("KeyError")


def test_an_expired_token_is_renewed(server, pr):
    run = fail(pr).run
    server.settle()
    pr.repo.installation.expire_tokens()
    run.job("lint").fail(traceback_log("ValueError: later"))
    server.settle()
    assert "ValueError: later" in only_comment(pr)


@pytest.mark.parametrize(
    ("fault", "times"),
    [(faults.cut(300), 1), (faults.expired_url(), 1), (faults.status(404), 2), (faults.status(503), 5)],
    ids=["cut half-way", "expired URL", "not there yet", "5xx"],
)
def test_a_download_that_fails_at_first(github, server, pr, fault, times):
    github.storage.fail(fault, times=times)
    fail(pr)
    server.settle()
    assert "KeyError" in only_comment(pr)


def test_bad_jobs_do_not_block_the_rest_of_the_report(github, server, pr):
    run = pr.run()
    broken, missing, expired, binary = (run.job(name) for name in ("broken", "missing", "expired", "binary"))
    github.fail(faults.status(500), f"GET /jobs/{broken.id}/logs$", times=None)
    expired.log_expired = True
    broken.fail("never seen")
    missing.fail(None)
    expired.fail("never seen")
    binary.fail(bytes(range(256)) * 100)
    run.job("test").fail(traceback_log("KeyError: 'NL'"))
    server.settle()
    for expected in ("KeyError", "broken", "missing", "expired", "binary"):
        assert expected in only_comment(pr)


def test_a_fault_that_never_passes_is_given_up(github, start_server, pr):
    server = start_server(WHYRED_RETRY_SECONDS="0.0001")
    github.fail(faults.status(500), "POST /comments$", times=None)
    fail(pr)
    server.settle()
    assert server.logged("given up", pr=pr.number, attempts=MAX_ATTEMPTS)
    github.heal()
    server.restart()
    assert "KeyError" in only_comment(pr)


def test_a_locked_pull_request(server, pr):
    pr.locked = True
    fail(pr)
    server.settle()
    assert pr.writes == 0
    assert server.logged("locked", repository="acme/app", pr=pr.number)
    assert not server.logged("will try again")


@pytest.mark.parametrize(("action", "reason"), [("suspend", "suspended"), ("remove", "was removed")])
def test_an_installation_that_is_gone(github, server, pr, action, reason):
    server.settle()
    with github.holding() as events:
        fail(pr)
        getattr(pr.repo.installation, action)()
    for event in events[:-1]:
        github.deliver(event)
    server.settle()
    assert server.logged(reason, event="stopped, since another try cannot help", repository="acme/app")
    assert not server.logged("will try again")


def test_what_failed_during_a_suspension_is_reported_after_it(server, pr):
    pr.repo.installation.suspend()
    fail(pr)
    pr.repo.installation.unsuspend()
    assert pr.wait_for_comment("KeyError")


def test_slow_downloads_of_two_organisations_leave_room_for_a_third(github, server):
    gate = faults.gate()
    slow = github.storage.fail(gate, times=6)
    for owner in ("one", "two"):
        for name in ("a", "b"):
            failing_pull(github.repository(f"{owner}/{name}"), {"x": TAX, "y": TAX})
    github.wait_until(lambda: slow.hits == 6)
    assert failing_pull(github.repository("three/app")).wait_for_comment(KEY_ERROR)
    gate.open()


def test_a_log_is_asked_for_until_its_storage_is_back(github, start_server):
    server = start_server(WHYRED_RETRY_SECONDS="0.001")
    github.storage.fail(faults.status(503), times=None)
    pull = failing_pull(github.repository("acme/app"))
    server.wait_for_log("will try again", attempts=7)
    github.storage.heal()
    assert pull.wait_for_comment(KEY_ERROR)
