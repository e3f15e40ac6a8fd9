"""The queue of a single process: one table."""

import asyncio
import time
from collections.abc import Set
from dataclasses import fields
from functools import partial
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert

from bot.store.database import Database
from bot.store.queue.interface import Backlog, Claim, QueueEntry
from bot.store.schema import metadata

_ENTRY_FIELDS = [field.name for field in fields(QueueEntry)]
_WAITING = sa.text("NOT running")

queue = sa.Table(
    "queue",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("lane", sa.Text, nullable=False, index=True),
    sa.Column("key", sa.Text, nullable=False),
    sa.Column("lock", sa.Text, nullable=False, index=True),
    sa.Column("body", sa.Text, nullable=False),
    sa.Column("delivery", sa.Text),
    sa.Column("attempt", sa.Integer, nullable=False),
    sa.Column("queued_at", sa.Double, nullable=False),
    sa.Column("due_at", sa.Double, nullable=False),
    sa.Column("running", sa.Boolean, nullable=False),
    sa.Index("ix_queue_waiting_key", "key", unique=True, sqlite_where=_WAITING),
    sqlite_autoincrement=True,
)

# Built once, since these run for every webhook.
_new = insert(queue)
_PUT = _new.on_conflict_do_update(
    index_elements=["key"],
    index_where=_WAITING,
    set_={name: sa.func.min(queue.c[name], _new.excluded[name]) for name in ("attempt", "queued_at")},
)
_HASTEN = (
    sa.update(queue)
    .where(queue.c.lock == sa.bindparam("of"), queue.c.due_at > sa.bindparam("to"))
    .values(due_at=sa.bindparam("to"))
)
_earlier = queue.alias("earlier")
_READY = sa.and_(
    ~queue.c.running,
    queue.c.due_at <= sa.bindparam("now"),
    ~sa.exists().where(_earlier.c.lock == queue.c.lock, _earlier.c.id < queue.c.id),
)
_DUE_LANES = sa.select(queue.c.lane).where(_READY).distinct()
_next = sa.select(queue.c.id).where(queue.c.lane == sa.bindparam("of"), _READY).order_by(queue.c.id).limit(1)
_CLAIM = (
    sa.update(queue).where(queue.c.id == _next.correlate(None).scalar_subquery()).values(running=True).returning(queue)
)
_FINISH = sa.delete(queue).where(queue.c.id == sa.bindparam("claim"))


class SqliteQueue:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._batch: list[dict[str, Any]] = []
        self._batch_committed: asyncio.Task[None]
        self._one_commit_at_a_time = asyncio.Lock()

    async def put(self, entry: QueueEntry, *, delay: float = 0) -> None:
        # Whatever arrives while the disk is busy shares the next commit, so a flood costs few syncs.
        if not self._batch:
            self._batch_committed = asyncio.create_task(self._commit())
        row = {name: getattr(entry, name) for name in _ENTRY_FIELDS}
        self._batch.append(row | {"due_at": time.time() + delay, "running": False})
        await asyncio.shield(self._batch_committed)

    async def _commit(self) -> None:
        async with self._one_commit_at_a_time:
            batch, self._batch = self._batch, []
            await self._database.transact(partial(_put, batch), urgent=True)

    async def due_lanes(self) -> list[str]:
        async with self._database.read() as connection:
            return list(await connection.scalars(_DUE_LANES, {"now": time.time()}))

    async def claim(self, lane: str) -> Claim | None:
        values = {"of": lane, "now": time.time()}
        row = await self._database.transact(lambda connection: connection.execute(_CLAIM, values).first())
        return _claim(row) if row else None

    async def finish(self, claim: Claim) -> bool:
        values = {"claim": claim.id}
        return await self._database.transact(lambda connection: connection.execute(_FINISH, values).rowcount > 0)

    async def check_in(self, running: Set[int]) -> list[Claim]:
        # No other process has this file, so whatever else is marked as running was left by one that died.
        others = sa.select(queue).where(queue.c.running, queue.c.id.not_in(running))
        async with self._database.read() as connection:
            return [_claim(row) for row in await connection.execute(others)]

    async def backlog(self) -> Backlog:
        due = queue.c.due_at <= time.time()
        counts = sa.select(
            sa.func.count().filter(~queue.c.running, due).label("due"),
            sa.func.count().filter(~queue.c.running, ~due).label("scheduled"),
            sa.func.count().filter(queue.c.running).label("running"),
            sa.func.min(queue.c.queued_at).label("oldest_queued_at"),
        )
        async with self._database.read() as connection:
            return Backlog(**(await connection.execute(counts)).one()._asdict())


def _put(rows: list[dict[str, Any]], connection: sa.Connection) -> None:
    connection.execute(_PUT, rows)
    connection.execute(_HASTEN, [{"of": row["lock"], "to": row["due_at"]} for row in rows])


def _claim(row: sa.Row[Any]) -> Claim:
    return Claim(row.id, QueueEntry(**{name: getattr(row, name) for name in _ENTRY_FIELDS}))
