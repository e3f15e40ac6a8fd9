"""How connections to each kind of database are made."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from sqlalchemy import URL, AsyncAdaptedQueuePool, Connection, StaticPool, create_engine, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

T = TypeVar("T")

# Well inside the ten seconds that GitHub waits for a webhook's answer.
PATIENCE_SECONDS = 4

_SQLITE_PRAGMAS = (
    "journal_mode = WAL",  # Readers never wait for the writer.
    "synchronous = FULL",  # An acknowledged webhook survives a power cut too.
    "secure_delete = ON",  # What an uninstall deletes does not linger in the file.
)


def postgres_engine(url: URL) -> AsyncEngine:
    return create_async_engine(
        url,
        hide_parameters=True,
        pool_size=3,  # Small hosted plans allow twenty connections in all.
        max_overflow=0,
        pool_pre_ping=True,
        connect_args={"connect_timeout": PATIENCE_SECONDS},
    )


def sqlite_engine(url: URL) -> AsyncEngine:
    in_memory = url.database in (None, "", ":memory:")
    engine = create_async_engine(
        url,
        hide_parameters=True,
        poolclass=AsyncAdaptedQueuePool,
        pool_size=1 if in_memory else 5,  # In memory, each connection would be a database of its own.
        max_overflow=0,
        connect_args={"timeout": PATIENCE_SECONDS},
    )
    event.listen(engine.sync_engine, "connect", _set_pragmas)
    return engine


class SqliteWriter:
    """Runs a whole transaction in one trip to a thread.

    aiosqlite makes a trip for each cursor, statement and commit. On a busy machine every trip waits for the scheduler
    and for the event loop, while webhooks wait for the commit.
    """

    def __init__(self, url: URL) -> None:
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._engine = create_engine(
            url.set(drivername="sqlite"),
            hide_parameters=True,
            poolclass=StaticPool,
            connect_args={"timeout": PATIENCE_SECONDS},
        )
        event.listen(self._engine, "connect", _set_pragmas)

    async def transact(self, work: Callable[[Connection], T]) -> T:
        def in_a_transaction() -> T:
            with self._engine.begin() as connection:
                return work(connection)

        return await asyncio.wrap_future(self._thread.submit(in_a_transaction))

    async def close(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self._engine.dispose))
        self._thread.shutdown()


def _set_pragmas(connection: Any, _record: object) -> None:
    for pragma in _SQLITE_PRAGMAS:
        connection.cursor().execute(f"PRAGMA {pragma}")
