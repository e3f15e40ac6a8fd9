"""The queue that several machines share, on procrastinate.

Procrastinate's job manager does the distributed part: `lock` orders one pull request's work, `queueing_lock` coalesces
it, and heartbeats reveal dead workers. Each lane is one of its named queues.

Its `retry_job` is never used. That raises `UniqueViolation` when a newer event is already waiting, and of two workers
that rescue one job, the slower could set it back while it runs. Putting the entry anew and then finishing the old one
has neither fault.

Its tables are written only through its API, which cannot change a waiting job. So a merge that changes one cancels it
and defers it anew, in one transaction.
"""

import time
from collections.abc import AsyncIterator, Iterator, Set
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import asdict, replace
from datetime import UTC, datetime, timedelta
from itertools import dropwhile
from typing import Any, LiteralString, NamedTuple

import psycopg
from procrastinate import PsycopgConnector
from procrastinate.exceptions import AlreadyEnqueued, ConnectorException
from procrastinate.jobs import Job, Status
from procrastinate.manager import JobManager
from psycopg.errors import ForeignKeyViolation, RaiseException

from bot.store.database import Database, DatabaseError
from bot.store.engines import PATIENCE_SECONDS
from bot.store.queue.interface import Backlog, Claim, QueueEntry

_FORGET_WORKERS_AFTER = timedelta(hours=1)

_ONE_PUT_AT_A_TIME = "SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))"
_WAITING = "SELECT id, args, scheduled_at FROM procrastinate_jobs WHERE lock = %s AND status = 'todo' ORDER BY id"
_DUE_LANES = "SELECT DISTINCT queue_name FROM procrastinate_jobs WHERE status = 'todo' AND scheduled_at <= now()"
_BACKLOG = """
    SELECT count(*) FILTER (WHERE status = 'todo' AND scheduled_at <= now()) AS due,
           count(*) FILTER (WHERE status = 'todo' AND scheduled_at > now()) AS scheduled,
           count(*) FILTER (WHERE status = 'doing') AS running,
           min((args->'queued_at')::float8) AS oldest_queued_at
    FROM procrastinate_jobs
"""


class _Waiting(NamedTuple):
    entry: QueueEntry
    due_at: datetime

    def joined_by(self, new: "_Waiting") -> "_Waiting":
        """What it becomes when another with its lock is put."""
        entry, other = self.entry, new.entry
        if entry.key == other.key:
            attempt, queued_at = min(entry.attempt, other.attempt), min(entry.queued_at, other.queued_at)
            entry = replace(entry, attempt=attempt, queued_at=queued_at)
        return _Waiting(entry, min(self.due_at, new.due_at))

    def job(self) -> Job:
        return Job(
            queue=self.entry.lane,
            task_name="whyred",
            lock=self.entry.lock,
            queueing_lock=self.entry.key,
            scheduled_at=self.due_at,
            task_kwargs=asdict(self.entry),
        )


class PostgresQueue:
    def __init__(self, connector: PsycopgConnector, worker_timeout: float) -> None:
        self._connector = connector
        self._jobs = JobManager(connector)
        self._worker_timeout = worker_timeout
        self._worker_id: int | None = None
        self._checked_in_at = time.monotonic()
        self._trust_others_until = 0.0

    @classmethod
    @asynccontextmanager
    async def open(cls, database: Database, *, worker_timeout: float) -> AsyncIterator["PostgresQueue"]:
        connector = PsycopgConnector(
            kwargs=database.connect_arguments,
            min_size=1,
            max_size=3,
            timeout=PATIENCE_SECONDS,
            reconnect_timeout=PATIENCE_SECONDS,  # Or the pool would back off for minutes after an outage.
        )
        with _explaining_faults():
            await connector.open_async()
        try:
            yield cls(connector, worker_timeout)
        finally:
            await connector.close_async()

    async def put(self, entry: QueueEntry, *, delay: float = 0) -> None:
        due_at = datetime.now(UTC) + timedelta(seconds=delay)
        with _explaining_faults(), suppress(AlreadyEnqueued):  # An older version's process has just put the same.
            async with self._connector.pool.connection() as connection, connection.transaction():
                await connection.execute(_ONE_PUT_AT_A_TIME, [entry.lock])
                rows = await (await connection.execute(_WAITING, [entry.lock])).fetchall()
                waiting = {job_id: _Waiting(QueueEntry(**arguments), at) for job_id, arguments, at in rows}
                new = _Waiting(entry, due_at)
                anew = []
                # Those behind a changed entry are put anew with it, to keep their order.
                for job_id in dropwhile(lambda each: waiting[each].joined_by(new) == waiting[each], list(waiting)):
                    if await self._jobs.cancel_job_by_id_async(job_id, delete_job=True, connection=connection):
                        anew.append(waiting[job_id].joined_by(new))
                    else:  # A worker has just taken it.
                        del waiting[job_id]
                if all(each.entry.key != entry.key for each in waiting.values()):
                    anew.append(new)
                for each in anew:
                    await self._jobs.defer_job_async(each.job(), connection=connection)

    async def due_lanes(self) -> list[str]:
        return [row["queue_name"] for row in await self._query(_DUE_LANES)]

    async def claim(self, lane: str) -> Claim | None:
        with _explaining_faults():
            try:
                job = await self._jobs.fetch_job([lane], await self._registered())
            except ConnectorException as error:
                if isinstance(error.__cause__, ForeignKeyViolation):
                    self._worker_id = None  # This worker was silent for so long that it was forgotten.
                raise
        return _claim(job) if job else None

    async def finish(self, claim: Claim) -> bool:
        with _explaining_faults():
            try:
                await self._jobs.finish_job_by_id_async(claim.id, Status.SUCCEEDED, delete_job=True)
            except ConnectorException as error:
                if isinstance(error.__cause__, RaiseException):  # It is gone: another worker has rescued it.
                    return False
                raise
        return True

    async def check_in(self, running: Set[int]) -> list[Claim]:
        with _explaining_faults():
            worker_id = await self._registered()
            await self._jobs.update_heartbeat(worker_id)
            jobs = list(await self._jobs.list_jobs_async(status="doing", worker_id=worker_id))
            if self._may_judge_others():
                jobs += await self._jobs.get_stalled_jobs(seconds_since_heartbeat=self._worker_timeout)
        return [_claim(job) for job in jobs if job.id not in running]

    async def backlog(self) -> Backlog:
        [counts] = await self._query(_BACKLOG)
        return Backlog(**counts)

    def _may_judge_others(self) -> bool:
        """After an outage of the database every worker looks dead. Give them time to check in."""
        now = time.monotonic()
        if now - self._checked_in_at > self._worker_timeout / 2:
            self._trust_others_until = now + self._worker_timeout / 2
        self._checked_in_at = now
        return now >= self._trust_others_until

    async def _registered(self) -> int:
        if self._worker_id is None:
            await self._jobs.prune_stalled_workers(_FORGET_WORKERS_AFTER.total_seconds() + self._worker_timeout)
            self._worker_id = await self._jobs.register_worker()
        return self._worker_id

    async def _query(self, query: LiteralString) -> list[dict[str, Any]]:
        with _explaining_faults():
            return list(await self._connector.execute_query_all_async(query))


def _claim(job: Job) -> Claim:
    assert job.id is not None
    arguments: dict[str, Any] = job.task_kwargs
    return Claim(job.id, QueueEntry(**arguments))


@contextmanager
def _explaining_faults() -> Iterator[None]:
    try:
        yield
    except (ConnectorException, psycopg.Error) as error:
        raise DatabaseError(f"PostgreSQL: {error.__cause__ or error}".partition("\n")[0]) from error
