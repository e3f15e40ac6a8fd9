"""What was made of each log, so that none is downloaded twice. The logs themselves are never kept."""

from datetime import UTC, datetime

import sqlalchemy as sa

from bot.store.database import Database
from bot.store.schema import Timestamp, expiring, metadata

readings = sa.Table(
    "readings",
    metadata,
    sa.Column("repository_id", sa.BigInteger, primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("data", sa.LargeBinary, nullable=False),
    sa.Column("complete", sa.Boolean, nullable=False),
    sa.Column("read_at", Timestamp, nullable=False),
    info=expiring("read_at", days=14),
)


class Readings:
    def __init__(self, database: Database, repository_id: int) -> None:
        self._database = database
        self._repository_id = repository_id

    async def get(self, key: str) -> bytes | None:
        query = sa.select(readings.c.data).filter_by(repository_id=self._repository_id, key=key)
        async with self._database.read() as connection:
            data: bytes | None = await connection.scalar(query)
        return data

    async def put(self, key: str, data: bytes, *, complete: bool) -> None:
        insert = self._database.insert(readings).values(
            repository_id=self._repository_id, key=key, data=data, complete=complete, read_at=datetime.now(UTC)
        )
        await self._database.execute(insert.on_conflict_do_nothing())

    async def forget_incomplete(self) -> None:
        """So that the logs that could not be had are asked for again."""
        await self._database.execute(sa.delete(readings).filter_by(repository_id=self._repository_id, complete=False))
