"""A repository's last fortnight: what failed, and what failed and then passed."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa

from bot.report.verdicts.flakes import FLAKY_DAYS, Flake
from bot.store.database import Database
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
)


@dataclass(frozen=True, kw_only=True)
class Sighting:
    check_key: str
    fingerprint: str
    """For a flake, the error's signature. Empty for a flaky test whose log does not show how it failed."""
    job: str
    test: str
    """Empty if none is named."""
    url: str
    pull: int | None
    seen_at: datetime


@dataclass(frozen=True, kw_only=True)
class SeenFlake(Sighting):
    ci: str
    branch: str
    sha: str


@dataclass(frozen=True, kw_only=True)
class SeenFailure(Sighting):
    rule: str
    category: str
    message: str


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

    async def flakes_elsewhere(
        self, fingerprints: Collection[str], *, pull: int, branch: str | None, sha: str
    ) -> dict[Flake, list[str]]:
        """Links to each flake's occurrences, newest first, but not those of this pull request, branch and commit."""
        query = self._recent(flakes).where(flakes.c.fingerprint.in_(fingerprints), flakes.c.sha != sha)
        found: dict[Flake, list[str]] = {}
        for row in await self._rows(query):
            if row.pull != pull and row.branch != branch:
                found.setdefault(Flake.of(row.fingerprint, row.test, row.job, row.ci), []).append(row.url)
        return found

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

    async def _add(self, table: sa.Table, seen: Iterable[Sighting]) -> None:
        if rows := [self._row(each) for each in seen]:
            async with self._database.write() as connection:
                await connection.execute(self._database.insert(table).on_conflict_do_nothing(), rows)

    def _row(self, seen: Sighting) -> dict[str, Any]:
        identity = ascii((seen.check_key, seen.job, seen.fingerprint, seen.test))
        row = {"repository_id": self._repository_id, "id": hashlib.sha256(identity.encode()).hexdigest()[:32]}
        # PostgreSQL refuses NUL in text.
        return row | {key: v.replace("\0", "") if isinstance(v, str) else v for key, v in asdict(seen).items()}
