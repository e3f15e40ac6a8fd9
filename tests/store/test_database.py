import asyncio
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from bot.store import retention
from bot.store.database import DatabaseError, check_database, open_database
from bot.store.pulls import PullCache, searched_commits
from bot.store.repositories import find_repository, installed_repositories
from bot.store.schema import all_tables, metadata
from tests.ports import Port


async def test_the_migrations_make_the_declared_tables(database):
    def differences(connection):
        options = {"include_name": lambda name, *_: not (name or "").startswith("procrastinate_")}
        return compare_metadata(MigrationContext.configure(connection, opts=options), metadata)

    all_tables()
    async with database.read() as connection:
        assert await connection.run_sync(differences) == []


def test_nothing_about_a_repository_is_kept_for_ever():
    lasting = {table.name for table in all_tables() if "expiry" not in table.info}
    assert lasting == {"queue", "repositories", "redactions"}  # A config may stay broken for any length of time.


async def test_migrations_are_safe_side_by_side(postgres_url):
    async def start():
        async with open_database(postgres_url) as database:
            return await database.is_current()

    assert await asyncio.gather(*(start() for _ in range(4))) == [True] * 4


async def test_a_newer_whyreds_database_is_refused(database_url):
    async with open_database(database_url) as database, database.write() as connection:
        await connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(DatabaseError, match="a newer whyred"):
        async with open_database(database_url):
            pass


async def test_checking_changes_nothing(database_url):
    assert "which the server will" in await check_database(database_url)
    assert "which the server will" in await check_database(database_url)
    async with open_database(database_url):
        assert "up to date" in await check_database(database_url)


@pytest.mark.parametrize(
    ("url", "fault"),
    [
        ("mysql://me:hunter2@127.0.0.1/app", "DATABASE_URL must look like"),
        ("hunter2", "DATABASE_URL must look like"),
        ("postgres://me:hunter2@127.0.0.1:{port}/app", "PostgreSQL app at 127.0.0.1"),
        ("sqlite:///{directory}/missing/whyred.db", "cannot write in its directory"),
        ("sqlite:///{directory}/notes.txt", "not a database"),
    ],
)
async def test_an_unusable_database_is_explained_without_its_password(url, fault, tmp_path):
    (tmp_path / "notes.txt").write_text("Not a database. " * 100)
    closed = Port()
    with pytest.raises(DatabaseError, match=fault) as raised:
        async with open_database(url.format(directory=tmp_path, port=closed.number)):
            pass
    closed.release()
    assert "hunter2" not in str(raised.value)


async def enrol_with_a_commit(database, repository_id, installation_id):
    await retention.enrol(database, repository_id, installation_id=installation_id, full_name=f"acme/{repository_id}")
    await PullCache(database, repository_id).note_search("sha", failed=True)


async def still_known(database, *repository_ids):
    return [each for each in repository_ids if await PullCache(database, each).commit("sha")]


async def test_forgetting_spares_other_repositories_and_installations(database):
    for repository_id, installation_id in [(1, 10), (2, 10), (3, 20)]:
        await enrol_with_a_commit(database, repository_id, installation_id)
    await retention.forget(database, 10, [1, 3])
    assert await still_known(database, 1, 2, 3) == [2, 3]
    await retention.forget(database, 10)
    assert await still_known(database, 1, 2, 3) == [3]
    assert await installed_repositories(database) == {20: {3}}


async def test_a_repository_that_changes_hands_starts_afresh(database):
    await enrol_with_a_commit(database, 1, 10)
    await retention.enrol(database, 1, installation_id=10, full_name="acme/Renamed")
    assert await still_known(database, 1) == [1]
    assert await find_repository(database, "ACME/renamed") == 1
    await retention.enrol(database, 1, installation_id=20, full_name="other/renamed")
    assert await still_known(database, 1) == []


async def test_old_rows_are_pruned(database):
    await enrol_with_a_commit(database, 1, 10)
    await enrol_with_a_commit(database, 2, 10)
    long_ago = datetime.now(UTC) - timedelta(days=31)
    async with database.write() as connection:
        await connection.execute(sa.update(searched_commits).filter_by(repository_id=1).values(searched_at=long_ago))
    await retention.prune(database)
    assert await still_known(database, 1, 2) == [2]


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("sqlite://whyred.db", "must look like sqlite:///"),
        ("sqlite:///whyred.db?timeout=long", "must look like"),
        ("sqlite:///.", "this is a directory"),
        ("postgres://me:p@hunter2@127.0.0.1/app", "as %40"),
    ],
)
async def test_a_slip_in_the_url_is_named(url, advice):
    with pytest.raises(DatabaseError, match=advice) as raised:
        async with open_database(url):
            pass
    assert "hunter2" not in str(raised.value)
