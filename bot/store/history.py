"""A repository's past: what failed, and what failed and then passed."""

import hashlib
from collections.abc import Set
from dataclasses import fields
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar

import sqlalchemy as sa

from bot.store.database import Database
from bot.store.records import RECENT_RUNS, JobResult, Observations, Seen, SeenFlake, Sighting
from bot.store.schema import Timestamp, expiring, metadata
from bot.verdicts.flaky import FLAKY_DAYS

KEPT_DAYS = 90  # For `whyred top`. Verdicts look back `FLAKY_DAYS`.


def _history(name: str, *columns: sa.Column[Any], days: int = KEPT_DAYS) -> sa.Table:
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
        info=expiring("seen_at", days=days),
    )


flakes = _history(
    "flakes",
    *(sa.Column(name, sa.Text, nullable=False) for name in ("ci", "branch", "sha")),
    *(sa.Column(name, sa.Text, nullable=False, server_default="") for name in ("reading", "family")),
)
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
    sa.Column("reading", sa.Text, nullable=False, server_default=""),
    sa.Column("is_trusted", sa.Boolean, nullable=False, server_default=sa.true()),
    days=FLAKY_DAYS,
)
job_results = sa.Table(
    "job_results",
    metadata,
    sa.Column("repository_id", sa.BigInteger, primary_key=True),
    sa.Column("ci", sa.Text, primary_key=True),
    sa.Column("job", sa.Text, primary_key=True),
    sa.Column("run_id", sa.BigInteger, primary_key=True),
    sa.Column("sha", sa.Text, nullable=False),
    sa.Column("passed", sa.Boolean, nullable=False),
    sa.Column("seen_at", Timestamp, nullable=False),
    sa.Column("check_key", sa.Text, nullable=False),
    info=expiring("seen_at", days=FLAKY_DAYS),
)


def _index(table: sa.Table, name: str, *columns: str, where: str | None = None) -> None:
    only = sa.text(where) if where else None
    indexed = (table.c[column] for column in ("repository_id", *columns))
    sa.Index(f"ix_{table.name}_{name}", *indexed, sqlite_where=only, postgresql_where=only)


# benchmarks/history.py shows what each is worth.
_index(failures, "cost", "category", "fingerprint", "seen_at", "seconds", "stage", "pull")
_index(failures, "check", "check_key", "test", "category", "seconds")
_index(failures, "tests", "job", "seen_at", where="test <> ''")
_index(flakes, "error", "fingerprint", "seen_at")
_index(flakes, "family", "family", "seen_at")
_index(flakes, "time", "seen_at")
_index(sightings, "tests", "seen_at", where="pull IS NULL AND test <> ''")
_index(sightings, "in_pulls", "fingerprint", "seen_at", where="pull IS NOT NULL")
_index(sightings, "on_branch", "fingerprint", "seen_at", where="pull IS NULL")
_index(job_results, "latest", "ci", "job", "seen_at", "passed")
_index(job_results, "check", "check_key", "seen_at")

_MOST_ROWS = 2000
_MOST_KEYS = 10_000  # In one query. Both databases limit a statement's parameters.
Record = TypeVar("Record", SeenFlake, Sighting, JobResult)


class History:
    def __init__(self, database: Database, repository_id: int) -> None:
        self._database = database
        self._repository_id = repository_id

    async def add(self, seen: Observations) -> None:
        if seen == Observations():
            return
        tables = ((failures, seen.failures), (flakes, seen.flakes), (sightings, seen.sightings))
        async with self._database.write() as connection:
            for table, records in tables:
                if rows := list({row["id"]: row for row in map(self._row, records)}.values()):
                    await connection.execute(self._upsert(table), rows)
            if rows := [{"repository_id": self._repository_id, **vars(each)} for each in seen.results]:
                insert = self._database.insert(job_results)
                latest = {name: insert.excluded[name] for name in ("passed", "check_key")}
                upsert = insert.on_conflict_do_update(index_elements=job_results.primary_key, set_=latest)
                await connection.execute(upsert, rows)

    async def flakes(self, keys: Set[str], *, since: datetime) -> list[SeenFlake]:
        found: set[SeenFlake] = set()
        for column in (flakes.c.fingerprint, flakes.c.family):
            found.update(await self._seen(SeenFlake, column, keys, flakes.c.seen_at >= since))
        return sorted(found, key=lambda each: each.seen_at, reverse=True)

    async def sightings(self, keys: Set[str], *, since: datetime, in_pulls: bool) -> list[Sighting]:
        whose = sightings.c.pull.is_not(None) if in_pulls else sightings.c.pull.is_(None)
        return await self._seen(Sighting, sightings.c.fingerprint, keys, sightings.c.seen_at >= since, whose)

    async def results(self, ci: str, job: str) -> list[JobResult]:
        return await self._newest(JobResult, job_results, RECENT_RUNS, job_results.c.ci == ci, job_results.c.job == job)

    async def _seen(
        self, record: type[Record], column: sa.Column[str], keys: Set[str], *conditions: sa.ColumnElement[bool]
    ) -> list[Record]:
        listed, found = list(keys), []
        for start in range(0, len(listed), _MOST_KEYS):
            some = column.in_(listed[start : start + _MOST_KEYS])
            found += await self._newest(record, column.table, _MOST_ROWS, some, *conditions)
        return sorted(found, key=lambda each: each.seen_at, reverse=True)

    async def _newest(
        self, record: type[Record], table: sa.Table, limit: int, *conditions: sa.ColumnElement[bool]
    ) -> list[Record]:
        names = [field.name for field in fields(record)]
        query = sa.select(*(table.c[_column(name)] for name in names))
        query = query.where(table.c.repository_id == self._repository_id, *conditions)
        rows = await self._database.rows(query.order_by(table.c.seen_at.desc()).limit(limit))
        return [record(**dict(zip(names, row, strict=True))) for row in rows]

    async def jobs_with_failed_tests(self) -> set[str]:
        """Hops from job to job in the index, which neither database would do by itself for a DISTINCT."""
        columns = failures.c
        has_test = (columns.repository_id == self._repository_id, columns.test != sa.literal_column("''"))
        first = sa.select(sa.func.min(columns.job).label("job")).where(*has_test)
        jobs = first.cte(recursive=True)
        following = first.where(columns.job > jobs.c.job).scalar_subquery()
        jobs = jobs.union_all(sa.select(following).select_from(jobs).where(jobs.c.job.is_not(None)))
        latest = sa.select(sa.func.max(columns.seen_at)).where(*has_test, columns.job == jobs.c.job)
        since = datetime.now(UTC) - timedelta(days=FLAKY_DAYS)
        return {row.job for row in await self._database.rows(sa.select(jobs).where(latest.scalar_subquery() >= since))}

    def _upsert(self, table: sa.Table) -> sa.Executable:
        """A log that is read again is kept under a new key."""
        insert = self._database.insert(table)
        if "reading" not in table.c:
            return insert.on_conflict_do_nothing()
        return insert.on_conflict_do_update(index_elements=table.primary_key, set_={"reading": insert.excluded.reading})

    def _row(self, seen: Seen) -> dict[str, Any]:
        identity = ascii((seen.check_key, seen.job, seen.key, seen.test))
        row = {"repository_id": self._repository_id, "id": hashlib.sha256(identity.encode()).hexdigest()[:32]}
        for name, value in vars(seen).items():
            # PostgreSQL refuses NUL in text.
            row[_column(name)] = value.replace("\0", "") if isinstance(value, str) else value
        return row


def _column(field: str) -> str:
    return "fingerprint" if field == "key" else field
