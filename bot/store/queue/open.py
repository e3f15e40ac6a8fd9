"""Chooses the queue that goes with the database."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.store.database import Database
from bot.store.queue.interface import Queue
from bot.store.queue.sqlite import SqliteQueue


@asynccontextmanager
async def open_queue(database: Database, *, worker_timeout: float) -> AsyncIterator[Queue]:
    """Where there are several workers, one that is silent for `worker_timeout` seconds is taken for dead."""
    if database.is_sqlite:
        yield SqliteQueue(database)
    else:
        from bot.store.queue.postgres import PostgresQueue  # Slow to import.

        async with PostgresQueue.open(database, worker_timeout=worker_timeout) as queue:
            yield queue
