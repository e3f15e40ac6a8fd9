"""The fault test at full size: python -m benchmarks.faults [--postgres] [--seed N]"""

import sys
import tempfile
import time
from contextlib import ExitStack

import click

from tests.postgres import Postgres
from tests.service.storm import Storm
from tests.standin import StandIn


@click.command()
@click.option("--postgres", is_flag=True, help="One `serve --no-worker` and two workers, instead of SQLite.")
@click.option("--seed", default=1)
@click.option("--pulls", default=200, help="Besides those in merge queues, stacks and the like.")
def main(postgres, seed, pulls):
    started = time.monotonic()
    with ExitStack() as stack:
        github, directory = stack.enter_context(StandIn()), stack.enter_context(tempfile.TemporaryDirectory())
        url = stack.enter_context(Postgres()).new_database() if postgres else None
        damage = Storm(github, directory, seed=seed, postgres_url=url).blow(pulls=pulls, events_per_kill=300)
    print(f"{damage.events} deliveries, of which {damage.undelivered} did not get through")
    print(f"{damage.calls} API calls, of which {damage.failed_calls} failed; {damage.kills} kills")
    print(f"{damage.pulls - len(damage.wrong)} of {damage.pulls} pull requests have one right comment")
    print(f"{damage.tracebacks} unexpected errors; {time.monotonic() - started:.0f} s")
    for name, bodies in damage.wrong.items():
        print(f"\n{name} has {len(bodies)}:", *bodies, sep="\n")
    sys.exit(bool(damage.wrong or damage.tracebacks))


if __name__ == "__main__":
    main()
