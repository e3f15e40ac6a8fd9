"""What a pull request of 200 jobs costs in API quota: python -m benchmarks.quota

The server finishes all its work after each job ends, so nothing is coalesced: the worst way to spread the events.
"""

import random
import re
import tempfile
from collections import Counter

import click

from tests.server import Server
from tests.service.scenes import traceback_log
from tests.standin import StandIn

JOBS = 200


def start_jobs(target, workflows):
    runs = [target.run(f"Workflow {number}") for number in range(workflows)]
    return [runs[number % workflows].job(f"job {number}") for number in range(JOBS)]


def end(job, log=None):
    job.fail(log) if log else job.succeed()
    if all(each.conclusion for each in job.run.jobs):
        job.run.finish()


def measure(workflows, failures):
    with StandIn() as github, tempfile.TemporaryDirectory() as directory, Server(github, directory) as server:
        repo = github.repository(files={"shop/tax.py": ""})
        with github.holding():
            base_jobs = start_jobs(repo, workflows)
            for job in base_jobs:
                end(job)
        pr = repo.pull(files={"shop/tax.py": "changed"})
        jobs = start_jobs(pr, workflows)
        server.settle()
        draw = random.Random(1)
        draw.shuffle(jobs)
        failing = draw.sample(jobs, failures)
        for job in jobs:
            end(job, traceback_log(f"KeyError: '{'x' * (1 + failing.index(job))}'") if job in failing else None)
            server.settle()
        assert not failures or f"{failures} of {JOBS}" in pr.bot_comments[0].body
        base_logs = tuple(f"/jobs/{job.id}/logs" for job in base_jobs)
        return [call for call in github.calls if call.counted and not call.path.endswith(base_logs)], pr.writes


def measure_base_run(pulls):
    """Every open pull request waits for one job of the base, which then fails as they did."""
    with StandIn() as github, tempfile.TemporaryDirectory() as directory, Server(github, directory) as server:
        repo = github.repository(files={"shop/tax.py": ""})
        repo.installation.limit = repo.installation.remaining = 100_000  # Staging would use up an hour of it.
        log = traceback_log("KeyError: 'x'")
        base_job = repo.run().job("test")
        with github.holding():  # The sweep finds them, which is quicker than all their events.
            for _ in range(pulls):
                end(repo.pull().run().job("test"), log)
        server.kill()
        server.spawn().wait_until_listening().settle(timeout=600)
        before = github.quota_used
        end(base_job, log)
        server.settle(timeout=600)
        return github.quota_used - before, sum("already failing" in pr.bot_comments[0].body for pr in repo.pulls)


@click.command()
@click.option("--open-pulls", type=int, help="Measure instead what one base run costs, with so many that hang on it.")
@click.option("--routes", is_flag=True, help="Also show which calls were made.")
def main(routes, open_pulls):
    if open_pulls:
        print("{} counted calls, {} verdicts corrected at once".format(*measure_base_run(open_pulls)))
        return
    print("workflows  failures  counted calls  comment writes")
    for workflows, failures in [(1, 20), (4, 20), (10, 20), (1, 0), (10, 0)]:
        calls, writes = measure(workflows, failures)
        print(f"{workflows:9}  {failures:8}  {len(calls):13}  {writes:14}")
        if routes:
            counts = Counter(f"{call.method} {re.sub(r'/[0-9a-f]+(?=/|$)', '/…', call.path)}" for call in calls)
            print(*(f"{count:15}  {route}" for route, count in counts.most_common()), sep="\n")


if __name__ == "__main__":
    main()
