"""What one job with very many failed tests costs the server's own process: python -m benchmarks.broken_fixture

The base has passed, so every witness is asked about every test. Linux only, since the CPU times come from /proc.
"""

import os
import tempfile
import threading
import time
from pathlib import Path

import click

from tests.review.scenes import KEY_ERROR, finished_run, pytest_log
from tests.server import QUICK, Server
from tests.standin import StandIn


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def children(pid):
    return [child for task in Path(f"/proc/{pid}/task").iterdir() for child in (task / "children").read_text().split()]


def measure(tests, files):
    with (
        StandIn() as github,
        tempfile.TemporaryDirectory() as directory,
        Server(github, directory, **dict.fromkeys(QUICK)) as server,
    ):
        repo = github.repository(files={"shop/tax.py": ""})
        finished_run(repo, {"test": None})
        pull = repo.pull(files={f"docs/page_{number}.md": "changed" for number in range(files)})
        log = pytest_log({f"test_case_{number}": KEY_ERROR for number in range(tests)})
        server.settle()
        waits, done = [], threading.Event()

        def probe():
            while not done.wait(0.05):
                started = time.monotonic()
                server.get("/healthz")
                waits.append(time.monotonic() - started)

        def costs():
            return cpu_seconds(server.pid), sum(map(cpu_seconds, children(server.pid)))

        prober, before = threading.Thread(target=probe), costs()
        prober.start()
        finished_run(pull, {"test": log})
        pull.wait_for_comment(f"{tests:,} tests", timeout=600)
        server.settle(timeout=600)
        done.set()
        prober.join()
        return *(after - then for after, then in zip(costs(), before, strict=True)), max(waits)


@click.command()
def main():
    print("failed tests  changed files  server CPU  diagnosis CPU  slowest /healthz")
    for tests, files in [(10_000, 1), (2000, 3000)]:
        server, diagnosis, wait = measure(tests, files)
        print(f"{tests:12,}  {files:13,}  {server:8.1f} s  {diagnosis:11.1f} s  {wait:14.2f} s")


if __name__ == "__main__":
    main()
