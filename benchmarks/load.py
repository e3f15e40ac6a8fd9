"""Webhooks at a steady rate while logs are being diagnosed: python -m benchmarks.load [--postgres]

The sender is a process of its own. It keeps to its timetable however slow the answers are, and each time is counted
from when the request was due. Memory is read from /proc, so this needs Linux.
"""

import asyncio
import gc
import multiprocessing
import os
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from pathlib import Path

import aiohttp
import click

from tests.postgres import Postgres
from tests.server import QUICK, Server
from tests.service.scenes import traceback_log
from tests.standin import StandIn

JOBS, FAILURES = 20, 2
OWNERS = 10
CHATTER = "".join(f"tests/test_shop.py::test_{number} PASSED\n" for number in range(15_000))


def stage(github, count, failures_only):
    """Pull requests whose runs have ended, and the first `count` events about them."""
    repos = [github.repository(f"owner-{number}/app") for number in range(OWNERS)]
    log = traceback_log("KeyError: 'NL'").replace("Traceback", CHATTER * 2 + "Traceback").encode()
    pulls, events = [], []
    while len(events) < count:
        with github.holding() as held:
            pulls.append(pr := repos[len(pulls) % OWNERS].pull())
            run = pr.run()
            for number, job in enumerate([run.job(f"job {number}") for number in range(JOBS)]):
                job.fail(log) if number < FAILURES else job.succeed()
            run.finish()
        failed = [event for event in held if event.payload.get("workflow_job", {}).get("conclusion") == "failure"]
        events += failed * (len(held) // len(failed)) if failures_only else held
    github.events.clear()
    return pulls, [github.signed(event) for event in events], len(log)


def send_all(url, requests, rate):
    async def send(session, due, headers, body):
        try:
            async with session.post(url, data=body, headers=headers) as response:
                await response.read()
                return response.ok, time.monotonic() - due
        except (aiohttp.ClientError, TimeoutError):
            return False, time.monotonic() - due

    async def keep_time():
        connector, timeout = aiohttp.TCPConnector(limit=0), aiohttp.ClientTimeout(10)
        async with aiohttp.ClientSession(connector=connector, timeout=timeout) as session:
            started, sent = time.monotonic(), []
            for number, request in enumerate(requests):
                due = started + number / rate
                await asyncio.sleep(due - time.monotonic())
                sent.append(asyncio.create_task(send(session, due, *request)))
            return await asyncio.gather(*sent)

    gc.disable()  # Its pauses would be counted against the server.
    return asyncio.run(keep_time())


def megabytes(pid):
    """Of a process and its children."""
    children = [child for file in Path(f"/proc/{pid}/task").glob("*/children") for child in file.read_text().split()]
    pages = sum(int(Path(f"/proc/{each}/statm").read_text().split()[1]) for each in [pid, *children])
    return round(pages * os.sysconf("SC_PAGE_SIZE") / 1e6)


@contextmanager
def running(github, directory, postgres):
    """The one that takes the webhooks comes first."""
    with ExitStack() as stack:
        url = stack.enter_context(Postgres()).new_database() if postgres else None
        roles = [("serve", "--no-worker"), ("worker",), ("worker",)] if postgres else [("serve",)]
        settings = {"DATABASE_URL": url, **dict.fromkeys(QUICK)}
        yield [stack.enter_context(Server(github, directory, *role, **settings)) for role in roles]


@click.command()
@click.option("--postgres", is_flag=True, help="One `serve --no-worker` and two workers, instead of SQLite.")
@click.option("--rate", default=300, help="Webhooks a second.")
@click.option("--seconds", default=60)
@click.option("--failures-only", is_flag=True, help="Every webhook is a failure, and so has to be stored.")
def main(postgres, rate, seconds, failures_only):
    print(f"load average before the start: {os.getloadavg()[0]:.1f}")
    with (
        StandIn() as github,
        tempfile.TemporaryDirectory() as directory,
        running(github, directory, postgres) as servers,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as sender,
    ):
        server = servers[0]
        github.webhook_url = None  # The sender has the door to itself.
        pulls, requests, log_size = stage(github, rate * seconds, failures_only)
        sending, memory = sender.submit(send_all, f"{server.url}/webhook", requests, rate), []
        while wait([sending], seconds / 6).not_done:
            memory.append(sum(megabytes(each.pid) for each in servers))
        print(f"MB in all processes, at each sixth of the run: {memory}")
        diagnosed, ended = sum(each.metric("whyred_diagnoses_total") for each in servers), time.monotonic()
        for each in servers:
            assert not each.logged("unexpected error"), each.logged("unexpected error")[0]
        server.settle(timeout=600)
        drained, stored = time.monotonic() - ended, server.metric("whyred_webhooks_total", outcome="queued")
    answers = sending.result()
    percentiles = statistics.quantiles([1000 * taken for _, taken in answers], n=100)
    print(f"{len(answers)} webhooks, {stored:.0f} stored, {sum(not ok for ok, _ in answers)} dropped")
    print(f"acknowledged in: median {percentiles[49]:.1f} ms, 99% {percentiles[98]:.1f} ms")
    print(f"{diagnosed:.0f} logs of {log_size / 1e6:.1f} MB diagnosed meanwhile; all done {drained:.0f} s later")
    print(f"{sum(len(pr.bot_comments) == 1 for pr in pulls)} of {len(pulls)} pull requests have one comment")


if __name__ == "__main__":
    main()
