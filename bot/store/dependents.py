"""Which pull requests' verdicts hang on which jobs of their base, and how many reviews a base run has caused."""

from collections.abc import Collection
from dataclasses import asdict
from datetime import UTC, datetime

import sqlalchemy as sa

from bot.store.database import Database
from bot.store.records import Dependence
from bot.store.schema import Timestamp, expiring, metadata

dependents = sa.Table(
    "dependents",
    metadata,
    sa.Column("repository_id", sa.BigInteger, primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("ci", sa.Text, primary_key=True),
    sa.Column("job", sa.Text, primary_key=True),
    sa.Column("branch", sa.Text, nullable=False),
    sa.Column("base_sha", sa.Text, nullable=False),
    sa.Column("tested_at", Timestamp),
    sa.Column("noted_at", Timestamp, nullable=False),
    info=expiring("noted_at", days=14),
)

allowances = sa.Table(
    "allowances",
    metadata,
    sa.Column("repository_id", sa.BigInteger, primary_key=True),
    sa.Column("occasion", sa.Text, primary_key=True),
    sa.Column("asked", sa.Integer, nullable=False),
    sa.Column("noted_at", Timestamp, nullable=False),
    info=expiring("noted_at", days=2),
)


class Dependents:
    def __init__(self, database: Database, repository_id: int) -> None:
        self._database = database
        self._repository_id = repository_id

    async def note(self, number: int, dependences: Collection[Dependence]) -> None:
        """In place of the pull request's earlier ones."""
        pull = {"repository_id": self._repository_id, "number": number}
        rows = [pull | asdict(each) | {"noted_at": datetime.now(UTC)} for each in dependences]

        def replace(connection: sa.Connection) -> None:
            connection.execute(sa.delete(dependents).filter_by(**pull))
            if rows:
                connection.execute(self._database.insert(dependents).on_conflict_do_nothing(), rows)

        await self._database.transact(replace)

    async def on_branch(self, branch: str, *, job: str | None) -> list[int]:
        return await self._numbers(job, dependents.c.branch == branch, dependents.c.tested_at.is_not(None))

    async def on_run(self, *, ci: str, branch: str, sha: str, began: datetime, job: str | None) -> list[int]:
        """Those that may have been tested on the run's commit. One that was tested before it began was not."""
        columns = dependents.c
        in_time = (columns.tested_at >= began) | (columns.base_sha == sha)
        return await self._numbers(job, columns.ci == ci, columns.branch == branch, in_time)

    async def on_commit(self, sha: str, *, job: str | None) -> list[int]:
        """By another CI's check."""
        return await self._numbers(job, dependents.c.base_sha == sha, dependents.c.tested_at.is_(None))

    async def built_on(self, sha: str, *, ci: str) -> list[int]:
        return await self._numbers(None, dependents.c.base_sha == sha, dependents.c.ci == ci)

    async def failing_in(self, ci: str, job: str, *, since: datetime) -> list[int]:
        return await self._numbers(job, dependents.c.ci == ci, dependents.c.noted_at >= since)

    async def has_been(self, occasion: str) -> bool:
        query = sa.select(allowances.c.asked).filter_by(repository_id=self._repository_id, occasion=occasion)
        return await self._database.scalar(query) is not None

    async def allow(self, occasion: str, wanted: int, *, most: int) -> int:
        """How many of the wanted reviews fit in what the occasion has left."""
        insert = self._database.insert(allowances).values(
            repository_id=self._repository_id, occasion=occasion, asked=wanted, noted_at=datetime.now(UTC)
        )
        upsert = insert.on_conflict_do_update(
            index_elements=["repository_id", "occasion"], set_={"asked": allowances.c.asked + wanted}
        ).returning(allowances.c.asked)
        asked: int = await self._database.transact(lambda connection: connection.execute(upsert).scalar_one())
        return max(0, min(wanted, most - (asked - wanted)))

    async def _numbers(self, job: str | None, *conditions: sa.ColumnElement[bool]) -> list[int]:
        """The most lately tested first: their authors are the ones who are looking."""
        columns = dependents.c
        query = sa.select(columns.number).where(columns.repository_id == self._repository_id, *conditions)
        if job is not None:
            query = query.where(columns.job == job)
        latest = sa.func.max(sa.func.coalesce(columns.tested_at, columns.noted_at))
        async with self._database.read() as connection:
            return list(await connection.scalars(query.group_by(columns.number).order_by(latest.desc())))
