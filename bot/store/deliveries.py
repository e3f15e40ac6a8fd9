"""The failed webhook deliveries that have been caught up on. GitHub goes on listing them as failed."""

from datetime import datetime

import sqlalchemy as sa

from bot.store.database import Database
from bot.store.schema import Timestamp, expiring, metadata

recovered_deliveries = sa.Table(
    "recovered_deliveries",
    metadata,
    sa.Column("guid", sa.Text, primary_key=True),
    sa.Column("recovered_at", Timestamp, nullable=False),
    info=expiring("recovered_at", days=4),
)

catch_ups = sa.Table(
    "catch_ups",
    metadata,
    sa.Column("started_at", Timestamp, primary_key=True),
    info=expiring("started_at", days=4),
)


async def caught_up_to(database: Database) -> datetime | None:
    latest: datetime | None = await database.scalar(sa.select(sa.func.max(catch_ups.c.started_at)))
    return latest


async def recovered_guids(database: Database) -> set[str]:
    async with database.read() as connection:
        return set(await connection.scalars(sa.select(recovered_deliveries.c.guid)))


async def note_caught_up(database: Database, started_at: datetime, guids: list[str]) -> None:
    async with database.write() as connection:
        await connection.execute(database.insert(catch_ups).values(started_at=started_at).on_conflict_do_nothing())
        if guids:
            rows = [{"guid": guid, "recovered_at": started_at} for guid in guids]
            await connection.execute(database.insert(recovered_deliveries).on_conflict_do_nothing(), rows)
