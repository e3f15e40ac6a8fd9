"""A mark for each workflow run, which changes whenever a webhook tells of a failure in it."""

import secrets
from collections.abc import Collection
from datetime import UTC, datetime

import sqlalchemy as sa

from bot.store.database import Database
from bot.store.schema import Timestamp, expiring, metadata

_EVERY_RUN = 0

run_news = sa.Table(
    "run_news",
    metadata,
    sa.Column("repository_id", sa.BigInteger, primary_key=True),
    sa.Column("run_id", sa.BigInteger, primary_key=True),
    sa.Column("mark", sa.Text, nullable=False),
    sa.Column("noted_at", Timestamp, nullable=False),
    info=expiring("noted_at", days=7),
)


class RunNews:
    def __init__(self, database: Database, repository_id: int) -> None:
        self._database = database
        self._repository_id = repository_id

    async def note(self, run_id: int = _EVERY_RUN) -> None:
        """By default of every run, for when a webhook may have been lost."""
        values = {"mark": secrets.token_hex(8), "noted_at": datetime.now(UTC)}
        await self._database.upsert(run_news, {"repository_id": self._repository_id, "run_id": run_id}, values)

    async def marks(self, run_ids: Collection[int]) -> dict[int, str]:
        query = sa.select(run_news.c.run_id, run_news.c.mark).filter_by(repository_id=self._repository_id)
        rows = await self._database.rows(query.where(run_news.c.run_id.in_([_EVERY_RUN, *run_ids])))
        found = {row.run_id: row.mark for row in rows}
        return {run_id: f"{found.get(_EVERY_RUN)} {found.get(run_id)}" for run_id in run_ids}
