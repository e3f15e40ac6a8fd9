"""A repository's last fortnight: what failed, and what failed and then passed."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, fields
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa

from bot.report.verdicts.flakes import FLAKY_DAYS
from bot.store.database import Database
from bot.store.memory import RECENT_RUNS
from bot.store.records import JobResult, Seen, SeenFailure, SeenFlake, Sighting
from bot.store.schema import Timestamp, expiring, metadata


def _history(name: str, *columns: sa.Column[Any]) -> sa.Table:
    return sa.Table(
        name,
        metadata,
        sa.Column("repository_id", sa.BigInteger, primary_key=True),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("check_key", sa.Text, nullable=False),
        sa.Column("fingerprint", sa.Text, nullable=False),
        sa.Column("job", sa.Text, nullable=False),
        sa.Column("test", sa.Text, nullable=False),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("pull", sa.Integer),
        sa.Column("seen_at", Timestamp, nullable=False),
        *columns,
        sa.Index(None, "repository_id", "fingerprint"),
        info=expiring("seen_at", days=FLAKY_DAYS),
    )


flakes = _history("flakes", *(sa.Column(name, sa.Text, nullable=False) for name in ("ci", "branch", "sha")))
failures = _history(
    "failures",
    sa.Column("rule", sa.Text, nullable=False),
    sa.Column("category", sa.Text, nullable=False),
    sa.Column("message", sa.Text, nullable=False),
    sa.Column("stage", sa.Text, nullable=False, server_default="pull"),
    sa.Column("seconds", sa.Integer, nullable=False, server_default="0"),
)


sightings = _history(
    "sightings",
    *(sa.Column(name, sa.Text, nullable=False) for name in ("ci", "author", "branch", "base_branch", "sha")),
)
job_results = sa.Table(
    "job_results",
    metadata,
    sa.Column("repository_id", sa.BigInteger, primary_key=True),
    sa.Column("ci", sa.Text, primary_key=True),
    sa.Column("job", sa.Text, primary_key=True),
    sa.Column("run_id", sa.BigInteger, primary_key=True),
    sa.Column("passed", sa.Boolean, nullable=False),
    sa.Column("seen_at", Timestamp, nullable=False),
    sa.Column("check_key", sa.Text, nullable=False),
    info=expiring("seen_at", days=FLAKY_DAYS),
)

_MOST_ROWS = 2000
Record = TypeVar("Record", SeenFlake, Sighting, JobResult)


class Ranked(NamedTuple):
    times: int
    pulls: int
    latest: sa.Row[Any]


class History:
    def __init__(self, database: Database, repository_id: int) -> None:
        self._database = database
        self._repository_id = repository_id

    async def add_flakes(self, seen: Iterable[SeenFlake]) -> None:
        await self._add(flakes, seen)

    async def add_failures(self, seen: Iterable[SeenFailure]) -> None:
        await self._add(failures, seen)

    async def add_sightings(self, seen: Iterable[Sighting]) -> None:
        await self._add(sightings, seen)

    async def add_results(self, results: Iterable[JobResult]) -> None:
        if rows := [{"repository_id": self._repository_id, **asdict(each)} for each in results]:
            insert = self._database.insert(job_results)
            latest = {name: insert.excluded[name] for name in ("passed", "check_key")}
            async with self._database.write() as connection:
                await connection.execute(
                    insert.on_conflict_do_update(index_elements=job_results.primary_key, set_=latest), rows
                )

    async def flakes(self, signatures: Collection[str], *, since: datetime) -> list[SeenFlake]:
        wanted = (flakes.c.fingerprint.in_(signatures), flakes.c.seen_at >= since)
        return await self._newest(SeenFlake, flakes, _MOST_ROWS, *wanted)

    async def sightings(self, signatures: Collection[str], *, since: datetime, in_pulls: bool) -> list[Sighting]:
        columns = sightings.c
        whose = columns.pull.is_not(None) if in_pulls else columns.pull.is_(None)
        wanted = (columns.fingerprint.in_(signatures), columns.seen_at >= since, whose)
        return await self._newest(Sighting, sightings, _MOST_ROWS, *wanted)

    async def results(self, ci: str, job: str) -> list[JobResult]:
        return await self._newest(JobResult, job_results, RECENT_RUNS, job_results.c.ci == ci, job_results.c.job == job)

    async def _newest(
        self, record: type[Record], table: sa.Table, limit: int, *conditions: sa.ColumnElement[bool]
    ) -> list[Record]:
        query = sa.select(*(table.c[field.name] for field in fields(record)))
        query = query.where(table.c.repository_id == self._repository_id, *conditions)
        return [record(**row._mapping) for row in await self._rows(query.order_by(table.c.seen_at.desc()).limit(limit))]

    async def jobs_with_failed_tests(self) -> set[str]:
        query = self._recent(failures).with_only_columns(failures.c.job).where(failures.c.test != "")
        return {row.job for row in await self._rows(query.order_by(None).distinct())}

    async def commonest_failures(self, *, unknown: bool, limit: int) -> list[Ranked]:
        wanted = (failures.c.category == "unknown") if unknown else (failures.c.category != "unknown")
        return await self._commonest(failures, wanted, failures.c.fingerprint, limit)

    async def commonest_flakes(self, *, limit: int) -> list[Ranked]:
        name = sa.func.coalesce(sa.func.nullif(flakes.c.test, sa.literal_column("''")), flakes.c.job)
        return await self._commonest(flakes, sa.true(), name, limit)

    async def _commonest(
        self, table: sa.Table, wanted: sa.ColumnElement[bool], by: sa.ColumnElement[Any], limit: int
    ) -> list[Ranked]:
        recent = self._recent(table).where(wanted)
        times = sa.func.count(table.c.check_key.distinct())
        counts = recent.with_only_columns(by, times, sa.func.count(table.c.pull.distinct())).group_by(by)
        groups = await self._rows(counts.order_by(None).order_by(times.desc(), by).limit(limit))
        return [
            Ranked(number, pulls, (await self._rows(recent.where(by == group).limit(1)))[0])
            for group, number, pulls in groups
        ]

    def _recent(self, table: sa.Table) -> sa.Select[Any]:
        since = datetime.now(UTC) - timedelta(days=FLAKY_DAYS)
        query = sa.select(table).where(table.c.repository_id == self._repository_id, table.c.seen_at >= since)
        return query.order_by(table.c.seen_at.desc(), table.c.id)

    async def _rows(self, query: sa.Executable) -> Sequence[Any]:
        async with self._database.read() as connection:
            return (await connection.execute(query)).all()

    async def _add(self, table: sa.Table, seen: Iterable[Seen]) -> None:
        if rows := [self._row(each) for each in seen]:
            async with self._database.write() as connection:
                await connection.execute(self._database.insert(table).on_conflict_do_nothing(), rows)

    def _row(self, seen: Seen) -> dict[str, Any]:
        identity = ascii((seen.check_key, seen.job, seen.fingerprint, seen.test))
        row = {"repository_id": self._repository_id, "id": hashlib.sha256(identity.encode()).hexdigest()[:32]}
        # PostgreSQL refuses NUL in text.
        return row | {key: v.replace("\0", "") if isinstance(v, str) else v for key, v in asdict(seen).items()}
