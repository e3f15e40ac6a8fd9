"""`release/` holds what the release with migration 0002 wrote: a flake, its comment's state, and tasks still queued."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import sqlalchemy as sa
from alembic import command

from bot.service.tasks import read_task
from bot.store import migrations
from bot.store.database import open_database, parse_url
from bot.store.dependents import Dependence, Dependents
from bot.store.migrations.procrastinate_schema import upgrade_procrastinate
from bot.store.queue.open import open_queue
from bot.store.top import find_top

DUMPS = Path(__file__).with_name("release")
TABLES = ("repositories", "watched_pulls", "searched_commits", "readings", "failures", "flakes")


def restore(engine):
    if engine.name == "sqlite":
        with closing(sqlite3.connect(engine.url.database)) as connection:
            connection.executescript((DUMPS / "sqlite.sql").read_text())
        return
    with engine.begin() as connection:  # This dump has only rows, since most of the schema is procrastinate's.
        upgrade_procrastinate(connection)
        command.upgrade(migrations._config(connection), "0002")
        connection.exec_driver_sql((DUMPS / "postgres.sql").read_text(), execution_options={"no_parameters": True})


def rows(engine, tables):
    with engine.connect() as connection:
        return {table.name: sorted(connection.execute(table.select()), key=repr) for table in tables}


async def test_the_releases_database_opens_whole(database_url):
    url = parse_url(database_url)
    engine = sa.create_engine(url.set(drivername=url.drivername.removesuffix("+aiosqlite")), poolclass=sa.NullPool)
    restore(engine)
    tables = [sa.Table(name, sa.MetaData(), autoload_with=engine) for name in TABLES]
    with engine.begin() as connection:  # Or they would be too old to list, one day.
        for table in tables[-2:]:
            connection.execute(table.update().values(seen_at=datetime.now(UTC)))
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
        assert [(each.message, each.times, each.pulls) for each in top.causes] == [("KeyError: 'NL'", 1, 1)]
        assert [each.test for each in top.flaky] == ["tests/test_shop.py::test_tax"]
        dependents = Dependents(database, 1)
        await dependents.note(7, [Dependence(ci="status", job="ci", branch="main", base_sha="abc", tested_at=None)])
        assert await dependents.on_commit("abc", job="ci") == [7]
        assert [await dependents.allow("abc", 60, most=100) for _ in range(3)] == [60, 40, 0]
    assert kinds >= {"look", "note", "obey", "learn", "sweep", "catch-up"}
    assert rows(engine, tables) == before
