"""The queue of a single process: one table."""

import asyncio
import time
from collections.abc import Set
from dataclasses import asdict, fields
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert

from bot.store.database import Database
from bot.store.queue import Backlog, Claim, Entry
from bot.store.schema import metadata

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

    async def put(self, entry: Entry, *, delay: float = 0) -> None:
        # Whatever arrives while the disk is busy shares the next commit, so a flood costs few syncs.
        if not self._batch:
            self._batch_committed = asyncio.create_task(self._commit(self._batch))
        self._batch.append({**asdict(entry), "due_at": time.time() + delay, "running": False})
        await asyncio.shield(self._batch_committed)

    async def _commit(self, batch: list[dict[str, Any]]) -> None:
        try:
            async with self._database.write(urgent=True) as connection:
                self._batch = []
                await connection.execute(_PUT, batch)
                await connection.execute(_HASTEN, [{"of": row["lock"], "to": row["due_at"]} for row in batch])
        finally:
            if self._batch is batch:
                self._batch = []

    async def due_lanes(self) -> list[str]:
        async with self._database.read() as connection:
            return list(await connection.scalars(_DUE_LANES, {"now": time.time()}))

    async def claim(self, lane: str) -> Claim | None:
        async with self._database.write() as connection:
            row = (await connection.execute(_CLAIM, {"of": lane, "now": time.time()})).first()
        return _claim(row) if row else None

    async def finish(self, claim: Claim) -> bool:
        async with self._database.write() as connection:
            return bool((await connection.execute(_FINISH, {"claim": claim.id})).rowcount)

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


def _claim(row: sa.Row[Any]) -> Claim:
    return Claim(row.id, Entry(**{field.name: getattr(row, field.name) for field in fields(Entry)}))
