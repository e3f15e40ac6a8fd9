"""`top` and the verdicts' queries, with a million stored failures: python -m benchmarks.history [--postgres]

All are one repository's, over 90 days. It has 300 jobs and 50 runs a day on its default branch. A few causes are very
common and most are rare; one failure in twenty is a flake. A verdict asks about 20 errors, the commonest among them.
Times are the best of three by the wall clock, since PostgreSQL works in another process.
"""

import asyncio
import gc
import hashlib
import random
import tempfile
import time
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import cache

import click
import sqlalchemy as sa

from bot.store.database import open_database
from bot.store.history import KEPT_DAYS, History, failures, flakes, job_results, sightings
from bot.store.top import find_top
from bot.verdicts.flaky import FLAKY_DAYS
from tests.postgres import Postgres

JOBS, RUNS_A_DAY, CAUSES, PULLS = 300, 50, 200_000, 15_000
CATEGORIES = ("test", "infrastructure", "test", "build", "test", "unknown", "lint", "test", "timeout", "test")
STAGES = ["pull"] * 22 + ["branch"] * 2 + ["queue"]
TABLES = (failures, flakes, sightings, job_results)
NOW = datetime.now(UTC)


@cache
def fingerprint(cause):
    return hashlib.sha256(str(cause).encode()).hexdigest()[:32]


def history(count):
    """Each row, with its table."""
    chance, runs, red = random.Random(1), KEPT_DAYS * RUNS_A_DAY, set()
    recent = 1 - FLAKY_DAYS / KEPT_DAYS

    @cache
    def at(progress):
        return f"{NOW - timedelta(days=KEPT_DAYS * (1 - progress)):%Y-%m-%d %H:%M:%S.%f}"

    for number in range(count):
        progress, cause = number // 20 * 20 / count, int(CAUSES ** chance.random())  # Zipf's law.
        category, job = CATEGORIES[cause % len(CATEGORIES)], f"job {(cause + chance.randrange(8)) % JOBS}"
        stage = chance.choice(STAGES)
        key = f"{int(progress * runs)} {job}" if stage == "branch" else f"{int(progress * runs)} {job} {number}"
        row = {
            "repository_id": 1,
            "id": f"{chance.getrandbits(128):032x}",
            "check_key": key,
            "fingerprint": fingerprint(cause),
            "family": fingerprint(-cause),
            "reading": key,
            "job": job,
            "test": f"tests/test_{cause % 900}.py::test_{cause}" if category == "test" else "",
            "url": f"https://github.com/acme/app/actions/runs/{number // 20}/job/{number}",
            "pull": None if stage == "branch" else int(progress * PULLS) + chance.randrange(300),
            "seen_at": at(progress),
            "rule": f"{category}/error",
            "category": category,
            "message": f"AssertionError: the total of basket {cause} is not what was expected",
            "stage": stage,
            "seconds": chance.randrange(30, 3600),
            "ci": "CI",
            "author": f"author-{number % 500}",
            "is_trusted": True,
            "branch": "change",
            "base_branch": "main",
            "sha": f"{number // 20:040x}",
        }
        yield failures, row
        if chance.random() < 0.05:
            yield flakes, row
        if progress > recent and stage != "queue":
            red.add(key)
            yield sightings, row
    for run in range(int(recent * runs), runs):
        for job in (f"job {number}" for number in range(JOBS)):
            result = {"job": job, "run_id": run, "check_key": (key := f"{run} {job}"), "passed": key not in red}
            yield (
                job_results,
                {"repository_id": 1, "ci": "CI", "sha": f"{run:040x}", "seen_at": at(run / runs), **result},
            )


def fill(database, count):
    """Straight through the driver, with the indexes built last, or this would take most of an hour."""
    gc.disable()  # It would walk the million rows again and again.
    rows, names = {table: [] for table in TABLES}, {table: table.c.keys() for table in TABLES}
    for table, row in history(count):
        rows[table].append(tuple(map(row.get, names[table])))
    engine = sa.create_engine(database.url.set(drivername=database.url.drivername.removesuffix("+aiosqlite")))
    with engine.begin() as connection:
        cursor = connection.connection.cursor()
        cursor.execute("PRAGMA cache_size = -200000" if database.is_sqlite else "SET TIME ZONE 'UTC'")
        for table in TABLES:
            for index in table.indexes:
                index.drop(connection)
            into = f"{table.name} ({', '.join(names[table])})"
            if database.is_sqlite:
                cursor.executemany(f"INSERT INTO {into} VALUES ({', '.join('?' * len(table.c))})", rows[table])
            else:
                with cursor.copy(f"COPY {into} FROM STDIN") as copy:
                    for row in rows[table]:
                        copy.write_row(row)
            for index in table.indexes:
                index.create(connection)
    if not database.is_sqlite:  # As autovacuum would have by now.
        with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.exec_driver_sql("VACUUM ANALYZE")
    engine.dispose()
    gc.enable()


async def time_queries(database):
    past = History(database, 1)
    errors = {fingerprint(2**power) for power in range(20)}
    families = {fingerprint(-(2**power)) for power in range(20)}
    fortnight, day = NOW - timedelta(days=FLAKY_DAYS), NOW - timedelta(days=1)
    queries = {
        **{f"top --days {n}": lambda n=n: find_top(database, 1, days=n, limit=10) for n in (7, 14, KEPT_DAYS)},
        "flakes": lambda: past.flakes(errors | families, since=fortnight),
        "sightings on the default branch": lambda: past.sightings(errors, since=fortnight, in_pulls=False),
        "sightings in pull requests": lambda: past.sightings(errors, since=day, in_pulls=True),
        "results": lambda: past.results("CI", "job 7"),
        "jobs with failed tests": past.jobs_with_failed_tests,
    }
    for name, query in queries.items():
        taken = []
        for _ in range(3):
            started = time.perf_counter()
            assert await query(), f"{name} found nothing"
            taken.append(time.perf_counter() - started)
        print(f"{1000 * min(taken):7.1f} ms  {name}", flush=True)


async def measure(url, count):
    async with open_database(url) as database:
        fill(database, count)
        await time_queries(database)


@click.command()
@click.option("--postgres", is_flag=True, help="Instead of SQLite.")
@click.option("--failures", "count", default=1_000_000)
def main(postgres, count):
    with ExitStack() as stack:
        directory = stack.enter_context(tempfile.TemporaryDirectory())
        url = stack.enter_context(Postgres()).new_database() if postgres else f"sqlite:///{directory}/whyred.db"
        asyncio.run(measure(url, count))


if __name__ == "__main__":
    main()
