"""Chooses the queue that goes with the database."""

import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.store.database import Database, open_database, parse_url
from bot.store.queue import Backlog, Queue
from bot.store.sqlite_queue import SqliteQueue


@asynccontextmanager
async def open_queue(database: Database, *, worker_timeout: float) -> AsyncIterator[Queue]:
    """Where there are several workers, one that is silent for `worker_timeout` seconds is taken for dead."""
    if database.is_sqlite:
        yield SqliteQueue(database)
    else:
        from bot.store.postgres_queue import PostgresQueue  # Slow to import.

        async with PostgresQueue.open(database, worker_timeout=worker_timeout) as queue:
            yield queue


async def peek(url: str) -> Backlog | None:
    """At the queue of a server that may be running. None if none has made its tables yet."""
    file = Database(parse_url(url)).file
    if file and not file.exists():
        return None
    async with open_database(url, visiting=True) as database:
        if not await database.is_current():
            return None
        async with open_queue(database, worker_timeout=math.inf) as queue:
            return await queue.backlog()
