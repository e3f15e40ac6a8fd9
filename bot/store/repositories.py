"""The repositories that the database holds anything about."""

import sqlalchemy as sa

from bot.store.database import Database
from bot.store.schema import metadata

repositories = sa.Table(
    "repositories",
    metadata,
    sa.Column("repository_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("installation_id", sa.BigInteger, nullable=False),
    sa.Column("full_name", sa.Text, nullable=False),
)


async def find_repository(database: Database, full_name: str) -> int | None:
    named = sa.func.lower(repositories.c.full_name) == full_name.lower()
    # A name is free for reuse once its repository is renamed, and ids grow.
    found: int | None = await database.scalar(sa.select(sa.func.max(repositories.c.repository_id)).where(named))
    return found


async def installed_repositories(database: Database) -> dict[int, set[int]]:
    """The ids of each installation's repositories."""
    installed: dict[int, set[int]] = {}
    for row in await database.rows(sa.select(repositories)):
        installed.setdefault(row.installation_id, set()).add(row.repository_id)
    return installed
