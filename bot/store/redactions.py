"""Each repository's last valid redaction patterns, which still apply while its config is broken."""

import sqlalchemy as sa

from bot.store.database import Database
from bot.store.schema import metadata

redactions = sa.Table(
    "redactions",
    metadata,
    sa.Column("repository_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("patterns", sa.JSON, nullable=False),
)


async def last_patterns(database: Database, repository_id: int) -> tuple[str, ...]:
    async with database.read() as connection:
        patterns = await connection.scalar(sa.select(redactions.c.patterns).filter_by(repository_id=repository_id))
    return tuple(patterns or ())


async def keep_patterns(database: Database, repository_id: int, patterns: tuple[str, ...]) -> None:
    if patterns == await last_patterns(database, repository_id):
        return
    values = {"patterns": list(patterns)}
    insert = database.insert(redactions).values(repository_id=repository_id, **values)
    await database.execute(insert.on_conflict_do_update(index_elements=["repository_id"], set_=values))
