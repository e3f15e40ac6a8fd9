"""Kills, shutdowns, downtime and a wiped database: nothing is lost, and nothing happens twice."""

import signal

import pytest

from tests.service.scenes import fail, is_green, only_comment, traceback_log
from tests.standin import faults


def test_a_kill_just_after_the_acknowledgement(github, start_server, database_url):
    # The sweep is denied its quota, so that only the queue can account for the comment.
    server = start_server(DATABASE_URL=database_url, WHYRED_COALESCE_SECONDS="2", WHYRED_WORKER_TIMEOUT_SECONDS="2")
    pr = github.repository().pull()
    github.fail(faults.status(404, "Not Found"), "GET /app/installations$", times=None)
    fail(pr)
    github.flush()
    server.restart()
    assert "KeyError" in only_comment(pr)


@pytest.mark.parametrize(
    ("request_", "served"),
    [("GET /pulls$", False), ("GET /logs$", False), ("POST /comments$", False), ("POST /comments$", True)],
)
def test_a_kill_in_the_middle_of_the_work(github, server, request_, served):
    github.fail(faults.status(404, "Not Found"), "GET /app/installations$", times=None)
    gate = faults.gate(served=served)
    github.fail(gate, request_)
    pr = github.repository().pull()
    fail(pr)
    github.wait_until(lambda: gate.reached)
    server.restart()
    assert "KeyError" in only_comment(pr)
    assert pr.writes == 1
    assert server.logged("left unfinished")


def test_a_post_that_lands_after_the_restart_leaves_the_older_comment(github, start_server):
    server = start_server()
    late = faults.gate()
    github.fail(late, "POST /comments$")
    pr = github.repository().pull()
    fail(pr)
    github.wait_until(lambda: late.reached)
    server.restart()
    [older] = pr.bot_comments
    late.open()
    github.wait_until(lambda: pr.writes >= 2)
    server.settle()
    assert pr.bot_comments == [older]


def test_sigterm_lets_the_work_in_hand_finish(github, server):
    posting = faults.gate()
    github.fail(posting, "POST /comments$")
    pr = github.repository().pull()
    fail(pr)
    github.wait_until(lambda: posting.reached)
    server.process.send_signal(signal.SIGTERM)
    server.wait_for_log("stopping")
    posting.open()
    assert server.process.wait(60) == 0
    assert server.logged("reviewed", wrote=True)


def test_sigterm_hands_back_what_cannot_finish(github, start_server, database_url):
    server = start_server(DATABASE_URL=database_url, WHYRED_DRAIN_SECONDS="0.2", WHYRED_API_TIMEOUT_SECONDS="600")
    hanging = faults.gate()
    github.storage.fail(hanging)
    pr = github.repository().pull()
    fail(pr)
    github.wait_until(lambda: hanging.reached)
    assert server.stop() == 0
    assert server.logged("worker stopped")[0]["handed_back"] >= 1
    server.start()
    assert "KeyError" in only_comment(pr)
    assert not server.logged("left unfinished")


def test_what_was_missed_while_down_is_caught_up_once(github, server):
    pr = github.repository().pull()
    run = fail(pr).run.finish()
    server.settle()
    server.stop()
    # The sweep takes this pull request for settled. Only the failed deliveries tell otherwise.
    run.rerun()[0].succeed()
    run.finish()
    github.flush()
    server.start()
    assert is_green(only_comment(pr))
    server.restart()
    assert len(server.logged("catching up")) == 1


def test_a_delivery_that_fails_while_up_is_caught_up_too(github, start_server):
    server = start_server(WHYRED_CATCH_UP_SECONDS="0.5")
    github.webhook_url = f"{server.url}/misrouted"
    pr = github.repository().pull()
    fail(pr)
    pr.wait_for_comment("KeyError")
    assert {delivery.status_code for delivery in github.deliveries} == {404}


def test_a_wiped_database_finds_its_comments_and_mutes_again(github, server):
    repo = github.repository()
    red, muted, healed = repo.pull(), repo.pull(), repo.pull()
    runs = {pr: fail(pr).run for pr in (red, muted, healed)}
    server.settle()
    muted.comment("/whyred mute")
    server.settle()
    server.kill()
    with github.holding():  # As if they had been acknowledged, and then wiped with the queue.
        runs[red].job("lint").fail(traceback_log("ValueError: unseen"))
        runs[muted].job("lint").fail(traceback_log("ValueError: unseen"))
        runs[healed].finish().rerun()[0].succeed()
        runs[healed].finish()
        new = repo.pull()
        fail(new)
    server.restart(wipe=True)
    assert "ValueError: unseen" in only_comment(red)
    assert not any("unseen" in comment.body for comment in muted.bot_comments)
    assert is_green(only_comment(healed))
    assert "KeyError" in only_comment(new)


def test_the_sweep_leaves_a_reserve_of_quota_to_events(github, new_server):
    repo = github.repository()
    swept, announced = repo.pull(), repo.pull()
    fail(swept)
    repo.installation.remaining = 2000
    server = new_server().spawn()
    server.wait_for_log("waiting for quota")
    fail(announced)
    announced.wait_for_comment("KeyError")
    assert swept.writes == 0


def test_a_second_sweep_skips_what_is_settled(github, server):
    pr = github.repository().pull()
    fail(pr).run.finish()
    server.settle()
    reviews = len(server.logged("reviewed"))
    server.restart()
    assert len(server.logged("reviewed")) == reviews


def test_a_draft_that_the_sweep_skipped_is_reported_once_it_is_ready(github, start_server):
    pr = github.repository(files={".github/whyred.yml": "skip: {drafts: true}"}).pull(draft=True)
    fail(pr).run.finish()
    server = start_server()
    assert pr.writes == 0
    pr.ready()
    server.settle()
    assert "KeyError" in only_comment(pr)
