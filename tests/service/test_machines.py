"""Several processes on one PostgreSQL, and the refusal to put several on one SQLite file."""

import signal

import pytest

from tests.service.scenes import fail, only_comment, traceback_log
from tests.standin import faults


@pytest.fixture
def machine(new_server, postgres_url):
    def machine(*arguments):
        return new_server(*arguments, DATABASE_URL=postgres_url, WHYRED_WORKER_TIMEOUT_SECONDS="3").spawn()

    return machine


def test_processes_that_start_together_share_the_work(github, machine):
    door, *workers = machine("serve", "--no-worker"), machine("worker"), machine("worker")
    for each in (door, *workers):
        each.wait_until_listening()
    repo = github.repository()
    hold = faults.gate()
    held = github.fail(hold, "POST /comments$", times=None)
    pulls = [repo.pull() for _ in range(14)]
    for pr in pulls:
        fail(pr, f"KeyError: {pr.number}").run.finish()
    github.wait_until(lambda: held.hits > 6)  # More than one worker takes on for one repository.
    hold.open()
    door.settle()
    for pr in pulls:
        assert f"KeyError: {pr.number}" in only_comment(pr)
        assert pr.writes == 1
    assert all(worker.logged("reviewed") for worker in workers)
    assert not door.logged("reviewed")


def busy_worker_and_newer_event(github, machine):
    """A worker is about to edit the comment, and another failure of that pull request is waiting in the queue."""
    door, worker = machine("serve", "--no-worker").wait_until_listening(), machine("worker")
    pr = github.repository().pull()
    run = fail(pr).run
    door.settle()
    reading = faults.gate(served=True)
    github.fail(reading, f"GET /runs/{run.id}/jobs$")
    run.job("second").fail(traceback_log("ValueError: second"))
    github.wait_until(lambda: reading.reached)
    run.job("third").fail(traceback_log("TypeError: third"))
    github.flush()
    github.wait_until(lambda: door.metric("whyred_queue_depth") == 2)
    return door, worker, pr, reading


def test_a_dead_workers_job_is_taken_over_though_a_newer_one_waits(github, machine):
    door, dying, pr, _ = busy_worker_and_newer_event(github, machine)
    dying.kill()
    heir = machine("worker")
    door.settle()
    assert "TypeError: third" in only_comment(pr)
    assert heir.logged("left unfinished")


def test_a_worker_that_was_taken_for_dead_cannot_leave_a_stale_comment(github, machine):
    door, frozen, pr, reading = busy_worker_and_newer_event(github, machine)
    frozen.process.send_signal(signal.SIGSTOP)
    machine("worker")
    door.settle()
    reviews = len(frozen.logged("reviewed"))
    reading.open()
    frozen.process.send_signal(signal.SIGCONT)
    github.wait_until(lambda: len(frozen.logged("reviewed")) > reviews)
    assert frozen.stop() == 0
    door.settle()
    assert "TypeError: third" in only_comment(pr)


def test_an_outage_of_the_database(github, postgres, postgres_url, start_server):
    server = start_server(DATABASE_URL=postgres_url, WHYRED_CATCH_UP_SECONDS="1")
    pr = github.repository().pull()
    with github.holding() as events:
        fail(pr)
    postgres.stop()
    try:
        assert github.deliver([event for event in events if event.name == "workflow_job"][-1]) == 503
        assert (server.get("/readyz")[0], server.get("/healthz")[0], server.get("/metrics")[0]) == (503, 200, 200)
    finally:
        postgres.start()
    pr.wait_for_comment("KeyError")
    assert server.get("/readyz")[0] == 200
    assert "not-for-the-log" not in server.output


@pytest.mark.parametrize("command", ["serve", "worker"])
def test_a_second_process_on_one_sqlite_file_is_refused(server, new_server, command):
    second = new_server(command).spawn()
    assert second.process.wait(60) == 1
    assert "Another whyred process is already using" in second.output
    assert "PostgreSQL" in second.output
    assert server.get("/readyz")[0] == 200
