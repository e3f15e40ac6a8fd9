"""From a failed job's webhook to the comment, with the default timers: python -m benchmarks.latency LOG"""

import os
import statistics
import tempfile
import time
from pathlib import Path

import click

from tests.server import QUICK, Server
from tests.standin import StandIn


@click.command()
@click.argument("log", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--runs", default=10)
def main(log, runs):
    with (
        StandIn() as github,
        tempfile.TemporaryDirectory() as directory,
        Server(github, directory, **dict.fromkeys(QUICK)) as server,
    ):
        seconds = []
        for number in range(runs):
            pr = github.repository(f"owner-{number}/app").pull()  # A new installation, so that no cache is warm.
            job = pr.run().job()
            server.settle()
            started = time.monotonic()
            job.fail(log)
            pr.wait_for_comment("```")  # A quoted error, not a note that the log is still being read.
            seconds.append(time.monotonic() - started)
    print(f"{log.stat().st_size / 1e6:.1f} MB, {runs} runs, load average {os.getloadavg()[0]:.1f}")
    print(f"median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
