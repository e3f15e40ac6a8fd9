"""Data is kept while its repository is installed, and no longer than its table says."""

from collections.abc import Collection
from datetime import UTC, datetime

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database
from bot.store.repositories import repositories
from bot.store.schema import all_tables


async def enrol(database: Database, repository_id: int, *, installation_id: int, full_name: str) -> None:
    """Call this before storing anything about a repository. One that has changed hands starts afresh."""
    values = {"installation_id": installation_id, "full_name": full_name}
    async with database.read() as connection:
        found = await connection.execute(sa.select(repositories).filter_by(repository_id=repository_id))
        known = found.first()
    if known and (known.installation_id, known.full_name) == (installation_id, full_name):
        return
    if known and known.installation_id != installation_id:
        await forget(database, known.installation_id, [repository_id])
    await database.upsert(repositories, {"repository_id": repository_id}, values)


async def forget(database: Database, installation_id: int, repository_ids: Collection[int] | None = None) -> None:
    """Delete all that is stored about these repositories of an installation, or about all of its repositories."""
    delete = sa.delete(repositories).filter_by(installation_id=installation_id)
    if repository_ids is not None:
        delete = delete.where(repositories.c.repository_id.in_(repository_ids))
    async with database.write() as connection:
        await connection.execute(delete)
        await _delete_orphans(connection)
    await database.scrub()


async def prune(database: Database) -> None:
    for table in all_tables():
        if expiry := table.info.get("expiry"):
            async with database.write() as connection:
                expired = table.c[expiry.column] < datetime.now(UTC) - expiry.after
                await connection.execute(sa.delete(table).where(expired))
    async with database.write() as connection:
        await _delete_orphans(connection)  # A review that was running during an uninstall may have left some.


async def _delete_orphans(connection: AsyncConnection) -> None:
    enrolled = sa.select(repositories.c.repository_id)
    for table in all_tables():
        if "repository_id" in table.c and table is not repositories:
            await connection.execute(sa.delete(table).where(table.c.repository_id.not_in(enrolled)))
