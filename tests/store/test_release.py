"""`release/` holds what each release wrote, by its migration: a flake, comments' states, and tasks still queued."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command

from bot.service.tasks import read_task
from bot.store import migrations
from bot.store.database import open_database, parse_url
from bot.store.dependents import Dependence, Dependents
from bot.store.migrations.procrastinate_schema import upgrade_procrastinate
from bot.store.queue.open import open_queue
from bot.store.top import find_top
from tests.review.scenes import BASKET, NO_VERDICT, failing_pull, finished_run, heading
from tests.server import Server
from tests.standin import StandIn

DUMPS = Path(__file__).with_name("release")
TABLES = {"0002": ("repositories", "watched_pulls", "searched_commits", "readings", "failures", "flakes")}
TABLES["0004"] = (*TABLES["0002"], "sightings", "job_results")


def restore(database_url, release):
    url = parse_url(database_url)
    engine = sa.create_engine(url.set(drivername=url.drivername.removesuffix("+aiosqlite")), poolclass=sa.NullPool)
    if engine.name == "sqlite":
        with closing(sqlite3.connect(engine.url.database)) as connection:
            connection.executescript((DUMPS / release / "sqlite.sql").read_text())
    else:
        with engine.begin() as connection:  # This dump has only rows, since most of the schema is procrastinate's.
            upgrade_procrastinate(connection)
            command.upgrade(migrations._config(connection), release)
            dump = (DUMPS / release / "postgres.sql").read_text()
            connection.exec_driver_sql(dump, execution_options={"no_parameters": True})
    tables = [sa.Table(name, sa.MetaData(), autoload_with=engine) for name in TABLES[release]]
    with engine.begin() as connection:  # Or they would be too old to list, one day.
        for table in tables:
            if "seen_at" in table.c:
                connection.execute(table.update().values(seen_at=datetime.now(UTC)))
    return engine, tables


def rows(engine, tables):
    with engine.connect() as connection:
        return {table.name: sorted(connection.execute(table.select()), key=repr) for table in tables}


@pytest.mark.parametrize("release", TABLES)
async def test_a_releases_database_opens_whole(database_url, release):
    engine, tables = restore(database_url, release)
    before = rows(engine, tables)
    assert all(before.values())

    kinds = set()
    async with open_database(database_url) as database, open_queue(database, worker_timeout=20) as queue:
        assert await database.is_current()
        while lanes := await queue.due_lanes():
            claim = await queue.claim(lanes[0])
            kinds.add(read_task(claim.entry.body).kind)
            await queue.finish(claim)
        top = await find_top(database, before["repositories"][0].repository_id, days=14, limit=10)
        assert ("KeyError: 'NL'", 1, 1) in [(each.message, each.times, each.pulls) for each in top.causes]
        assert [each.test for each in top.flaky] == ["tests/test_shop.py::test_tax"]
        dependents = Dependents(database, 1)
        await dependents.note(7, [Dependence(ci="status", job="ci", branch="main", base_sha="abc", tested_at=None)])
        assert await dependents.on_commit("abc", job="ci") == [7]
        assert [await dependents.allow("abc", 60, most=100) for _ in range(3)] == [60, 40, 0]
    assert kinds >= {"look", "note", "obey", "learn", "sweep", "catch-up"}
    assert rows(engine, tables) == before


@pytest.mark.parametrize("release", TABLES)
def test_a_releases_flake_withholds_new(tmp_path, release):
    restore(database_url := f"sqlite:///{tmp_path}/whyred.db", release)
    with StandIn() as github:
        repo = github.repository()  # It gets the ids that the dump has.
        with Server(github, tmp_path, DATABASE_URL=database_url) as server:
            repo.pull(), repo.pull()
            finished_run(repo, {"test": None})
            pull = failing_pull(repo)
            server.settle()
    assert heading(pull.bot_comments[0].body) == NO_VERDICT
    assert "it has been flaky" in pull.bot_comments[0].body


def test_a_releases_red_comment_is_weighed_again_with_no_event(tmp_path):
    engine, _ = restore(database_url := f"sqlite:///{tmp_path}/whyred.db", "0004")
    with StandIn() as github, github.holding():
        repo = github.repository()
        repo.pull()
        finished_run(repo, {"unit": BASKET})
        pull = failing_pull(repo, {"unit": BASKET})
        with engine.begin() as connection:
            connection.exec_driver_sql("DELETE FROM queue")
            connection.exec_driver_sql("UPDATE watched_pulls SET reviewed_sha = ? WHERE number = 2", (pull.sha,))
        with Server(github, tmp_path, DATABASE_URL=database_url):
            pull.wait_for_comment("already failing on `main`")
