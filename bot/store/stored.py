"""A repository's `Memory`, kept in the database. It holds what was made of each log, and never the log."""

from collections.abc import Collection, Set
from datetime import UTC, datetime

import sqlalchemy as sa

from bot.report.model import RerunState
from bot.store.database import Database
from bot.store.dependents import Dependents
from bot.store.history import History
from bot.store.memory import Memory
from bot.store.records import Dependence, JobResult, Observations, RerunNote, SeenFlake, Sighting
from bot.store.run_news import RunNews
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
redactions = sa.Table(
    "redactions",
    metadata,
    sa.Column("repository_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("patterns", sa.JSON, nullable=False),
)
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


class StoredMemory(Memory):
    is_lasting = True

    def __init__(self, database: Database, repository_id: int) -> None:
        self._database = database
        self._repository_id = repository_id
        self._ours = {"repository_id": repository_id}
        self._history = History(database, repository_id)

    async def reading(self, key: str) -> bytes | None:
        data: bytes | None = await self._database.scalar(sa.select(readings.c.data).filter_by(**self._ours, key=key))
        return data

    async def keep_reading(self, key: str, data: bytes, *, complete: bool) -> None:
        row = {"key": key, "data": data, "complete": complete, "read_at": datetime.now(UTC)}
        await self._database.execute(self._database.insert(readings).values(self._ours | row).on_conflict_do_nothing())

    async def forget_incomplete_readings(self) -> None:
        await self._database.execute(sa.delete(readings).filter_by(**self._ours, complete=False))

    async def last_patterns(self) -> tuple[str, ...]:
        return tuple(await self._database.scalar(sa.select(redactions.c.patterns).filter_by(**self._ours)) or ())

    async def keep_patterns(self, patterns: tuple[str, ...]) -> None:
        if patterns != await self.last_patterns():
            await self._database.upsert(redactions, self._ours, {"patterns": list(patterns)})

    async def remember(self, seen: Observations) -> None:
        await self._history.add(seen)

    async def jobs_with_failed_tests(self) -> set[str]:
        return await self._history.jobs_with_failed_tests()

    async def flakes(self, keys: Set[str], *, since: datetime) -> list[SeenFlake]:
        return await self._history.flakes(keys, since=since)

    async def sightings(self, keys: Set[str], *, since: datetime, in_pulls: bool) -> list[Sighting]:
        return await self._history.sightings(keys, since=since, in_pulls=in_pulls)

    async def results(self, ci: str, job: str) -> list[JobResult]:
        return await self._history.results(ci, job)

    async def rerun_notes(self, sha: str) -> dict[str, RerunNote]:
        query = sa.select(reruns).filter_by(**self._ours, sha=sha).order_by(reruns.c.attempt)
        rows = await self._database.rows(query)
        return {row.subject: RerunNote(row.subject, row.attempt, RerunState(row.state), row.automatic) for row in rows}

    async def put_rerun_note(self, sha: str, note: RerunNote) -> None:
        values = {"state": note.state.value, "automatic": note.automatic, "noted_at": datetime.now(UTC)}
        key = {"sha": sha, "subject": note.subject, "attempt": note.attempt}
        await self._database.upsert(reruns, self._ours | key, values)

    async def run_marks(self, run_ids: Collection[int]) -> dict[int, str]:
        return await RunNews(self._database, self._repository_id).marks(run_ids)

    async def note_dependences(self, number: int, dependences: Collection[Dependence]) -> None:
        await Dependents(self._database, self._repository_id).note(number, dependences)
