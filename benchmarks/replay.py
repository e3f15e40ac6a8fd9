"""What `whyred replay` costs on a scripted month with fifty red runs: python -m benchmarks.replay"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import click

from tests.ask.month import Month
from tests.standin import StandIn


def usage(pid):
    """By process, for it and its children: CPU seconds so far, and peak megabytes."""
    found = {}
    with suppress(OSError, IndexError):  # It has just ended.
        folder = Path(f"/proc/{pid}")
        ticks = sum(map(int, (folder / "stat").read_text().rpartition(")")[2].split()[11:13]))
        peak = int((folder / "status").read_text().split("VmHWM:")[1].split()[0])
        found[pid] = (ticks / os.sysconf("SC_CLK_TCK"), peak / 1024)
        for children in folder.glob("task/*/children"):
            for child in children.read_text().split():
                found |= usage(int(child))
    return found


@click.command()
@click.option("--lines", default=3000, show_default=True, help="How long each log is.")
def main(lines):
    with StandIn() as github, tempfile.TemporaryFile() as output:
        jobs = Month(github, lines=lines).repo.jobs.values()
        environment = os.environ | {"GITHUB_TOKEN": github.token, "GITHUB_API_URL": github.api_url}
        command = [sys.executable, "-m", "bot", "replay", "acme/shop", "--format", "json"]
        used, started = {}, time.perf_counter()
        with subprocess.Popen(command, env=environment, stdout=output) as child:
            while child.poll() is None:
                used |= usage(child.pid)
                time.sleep(0.1)
        seconds = time.perf_counter() - started
        output.seek(0)
        summary = json.load(output)["summary"]
        cpu, megabytes = map(sum, zip(*used.values(), strict=True))
        size = sum(len(job.log) for job in jobs) / len(jobs) / 1000
        print(f"{summary['runs']} runs, {len(github.downloads)} logs of {size:.0f} KB, {github.quota_used} API calls")
        print(f"{seconds:.1f} s, {cpu:.1f} s of CPU, {megabytes:.0f} MB in {len(used)} processes")


if __name__ == "__main__":
    main()
