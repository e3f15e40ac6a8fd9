"""Opens SQLite or PostgreSQL, and lends out connections."""

import asyncio
import fcntl
import os
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import URL, ColumnElement, Connection, Executable, Table, exc, make_url, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import migrations
from bot.store.engines import PATIENCE_SECONDS, SqliteWriter, T, postgres_engine, sqlite_engine

_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgres": "postgresql+psycopg", "postgresql": "postgresql+psycopg"}


class DatabaseError(Exception):
    """The database cannot be used, for now or as it is configured. The message holds no password."""


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self._engine = sqlite_engine(url) if self.is_sqlite else postgres_engine(url)
        self._in_thread = SqliteWriter(url) if self.file else None
        # SQLite has one writer at a time. Left to themselves, the others would sleep and poll for their turn.
        self._turn_to_write = asyncio.Lock() if self.is_sqlite else nullcontext()
        self._turn_to_wait = asyncio.Lock() if self.is_sqlite else nullcontext()

    def __str__(self) -> str:
        if self.is_sqlite:
            return f"SQLite {self.file or 'in memory'}"
        return f"PostgreSQL {self.url.database or ''} at {self.url.host or 'the local socket'}"

    @property
    def file(self) -> Path | None:
        if self.is_sqlite and self.url.database and self.url.database != ":memory:":
            return Path(self.url.database).resolve()
        return None

    @property
    def connect_arguments(self) -> dict[str, Any]:
        """What the URL comes to for the driver, for a library that makes its own connections."""
        _, arguments = self._engine.dialect.create_connect_args(self.url)
        return {"connect_timeout": PATIENCE_SECONDS, **arguments, "context": None}

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        with self._explaining_faults():
            async with self._engine.connect() as connection:
                yield connection

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """One transaction. Keep it short, and do not nest it: on SQLite every other writer is waiting."""
        async with self._turn(urgent=False), self._engine.begin() as connection:
            yield connection

    async def transact(self, work: Callable[[Connection], T], *, urgent: bool = False) -> T:
        """Like `write`, for the busiest paths. An urgent transaction waits for at most one that is not."""
        async with self._turn(urgent=urgent):
            if self._in_thread:
                return await self._in_thread.transact(work)
            async with self._engine.begin() as connection:
                return await connection.run_sync(work)

    async def execute(self, statement: Executable) -> None:
        await self.transact(lambda connection: connection.execute(statement).close())

    async def rows(self, query: Executable) -> Sequence[Any]:
        async with self.read() as connection:
            return (await connection.execute(query)).all()

    async def scalar(self, query: Executable) -> Any:
        async with self.read() as connection:
            return await connection.scalar(query)

    async def upsert(
        self, table: Table, key: dict[str, Any], values: dict[str, Any], where: ColumnElement[bool] | None = None
    ) -> None:
        """Inserts the row, or gives these values to the one that has this primary key and meets the condition."""
        insert = self.insert(table).values(key | values)
        await self.execute(insert.on_conflict_do_update(index_elements=table.primary_key, set_=values, where=where))

    async def is_current(self) -> bool:
        async with self.read() as connection:
            return await connection.run_sync(migrations.is_current)

    async def check_writable(self) -> None:
        await self.execute(text("UPDATE alembic_version SET version_num = version_num"))

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An INSERT that can be given an ON CONFLICT clause."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    async def scrub(self) -> None:
        """Deleted rows linger in SQLite's write-ahead log until it is emptied."""
        if self.is_sqlite:
            async with self.write() as connection:
                await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    async def close(self) -> None:
        if self._in_thread:
            await self._in_thread.close()
        await self._engine.dispose()

    @asynccontextmanager
    async def _turn(self, *, urgent: bool) -> AsyncIterator[None]:
        with self._explaining_faults():
            async with nullcontext() if urgent else self._turn_to_wait, self._turn_to_write:
                yield

    @contextmanager
    def _explaining_faults(self) -> Iterator[None]:
        try:
            yield
        except exc.IntegrityError:
            raise
        except exc.DBAPIError as error:
            raise DatabaseError(f"{self}: {error.orig}".partition("\n")[0]) from error
        except exc.TimeoutError as error:
            raise DatabaseError(f"{self}: no connection came free in time") from error
        except migrations.SchemaTooNew as error:
            raise DatabaseError(f"{self}: {error}") from error


@asynccontextmanager
async def open_database(url: str, *, visiting: bool = False) -> AsyncIterator[Database]:
    """Open the database and bring its tables up to date.

    A visitor creates nothing and takes no lock, so it can look at the database of a running server.
    """
    database = Database(parse_url(url))
    async with AsyncExitStack() as stack:
        if visiting:
            if database.file and not database.file.exists():
                raise DatabaseError(f"{database}: there is no such file. Set DATABASE_URL as the server has it.")
        elif database.file:
            stack.enter_context(_exclusive_use(database.file))
        stack.push_async_callback(database.close)
        if not visiting:
            async with database.write() as connection:
                await connection.run_sync(migrations.upgrade)
        yield database


async def check_database(url: str) -> str:
    """Describe the database without changing it, or raise `DatabaseError`."""
    file = Database(parse_url(url)).file
    if file and not file.exists():
        if not file.parent.is_dir():
            raise DatabaseError(f"SQLite {file}: there is no such directory")
        if not os.access(file.parent, os.W_OK):
            raise DatabaseError(f"SQLite {file}: cannot write in its directory")
        return f"SQLite {file}, which the server will create"
    async with open_database(url, visiting=True) as database:
        if not await database.is_current():
            return f"{database}, which the server will migrate"
        await database.check_writable()
        return f"{database}, up to date"


def parse_url(url: str) -> URL:
    try:
        parsed = make_url(url)
        parsed = parsed.set(drivername=_DRIVERS[parsed.get_backend_name()])
        parsed.get_dialect()().create_connect_args(parsed)  # Refuses sqlite://name, which lacks a slash.
    except (exc.ArgumentError, KeyError, ValueError):
        # The URL is not quoted, since it may hold a password.
        raise DatabaseError("DATABASE_URL must look like sqlite:///whyred.db or postgresql://user@host/name") from None
    if "@" in (parsed.host or ""):  # The rest of the password would be taken for the host, and shown as that.
        raise DatabaseError("DATABASE_URL: write an @ in the password as %40")
    return parsed


@contextmanager
def _exclusive_use(file: Path) -> Iterator[None]:
    """The kernel drops the lock when this process ends, however it ends."""
    if file.is_dir():
        raise DatabaseError(f"SQLite {file}: this is a directory. DATABASE_URL must name a file in it.")
    try:
        lock = file.with_name(f"{file.name}.lock").open("a")
    except OSError as error:
        raise DatabaseError(f"SQLite {file}: cannot write in its directory ({error.strerror})") from error
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise DatabaseError(
                f"Another whyred process is already using {file}. SQLite serves one process: stop the other, "
                "or set DATABASE_URL to a PostgreSQL database to run several."
            ) from None
        yield
