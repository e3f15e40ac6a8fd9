"""The re-runs that were asked for, or begun, on a pull request's commit."""

from datetime import UTC, datetime

import sqlalchemy as sa

from bot.report.model import RerunState
from bot.store.database import Database
from bot.store.records import RerunNote
from bot.store.schema import Timestamp, expiring, metadata

reruns = sa.Table(
    "reruns",
    metadata,
    sa.Column("repository_id", sa.BigInteger, primary_key=True),
    sa.Column("sha", sa.Text, primary_key=True),
    sa.Column("subject", sa.Text, primary_key=True),
    sa.Column("attempt", sa.Integer, primary_key=True),
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("automatic", sa.Boolean, nullable=False),
    sa.Column("noted_at", Timestamp, nullable=False),
    info=expiring("noted_at", days=30),
)


class RerunNotes:
    def __init__(self, database: Database, repository_id: int, sha: str) -> None:
        self._database = database
        self._commit = {"repository_id": repository_id, "sha": sha}

    async def latest(self) -> dict[str, RerunNote]:
        """By subject."""
        async with self._database.read() as connection:
            rows = await connection.execute(sa.select(reruns).filter_by(**self._commit).order_by(reruns.c.attempt))
        return {row.subject: RerunNote(row.subject, row.attempt, RerunState(row.state), row.automatic) for row in rows}

    async def put(self, note: RerunNote) -> None:
        values = {"state": note.state.value, "automatic": note.automatic, "noted_at": datetime.now(UTC)}
        row = self._database.insert(reruns).values(**self._commit, subject=note.subject, attempt=note.attempt, **values)
        await self._database.execute(row.on_conflict_do_update(index_elements=reruns.primary_key, set_=values))
