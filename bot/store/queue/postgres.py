"""The queue that several machines share, on procrastinate.

Procrastinate's job manager does the distributed part: `lock` orders one pull request's work, `queueing_lock` coalesces
it, and heartbeats reveal dead workers. Each lane is one of its named queues.

Its `retry_job` is never used. That raises `UniqueViolation` when a newer event is already waiting, and of two workers
that rescue one job, the slower could set it back while it runs. Putting the entry anew and then finishing the old one
has neither fault.
"""

import time
from collections.abc import AsyncIterator, Iterator, Set
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from typing import Any, LiteralString

from procrastinate import PsycopgConnector
from procrastinate.exceptions import AlreadyEnqueued, ConnectorException
from procrastinate.jobs import Job, Status
from procrastinate.manager import JobManager
from psycopg.errors import ForeignKeyViolation, RaiseException

from bot.store.database import Database, DatabaseError
from bot.store.engines import PATIENCE_SECONDS
from bot.store.queue.interface import Backlog, Claim, QueueEntry

_FORGET_WORKERS_AFTER = timedelta(hours=1)

_MERGE = """
    UPDATE procrastinate_jobs
    SET scheduled_at = least(scheduled_at, %(due_at)s),
        args = CASE WHEN queueing_lock <> %(key)s THEN args ELSE args || jsonb_build_object(
            'attempt', least((args->'attempt')::int, %(attempt)s),
            'queued_at', least((args->'queued_at')::float8, %(queued_at)s)
        ) END
    WHERE lock = %(lock)s AND status = 'todo'
    RETURNING queueing_lock
"""
_DUE_LANES = "SELECT DISTINCT queue_name FROM procrastinate_jobs WHERE status = 'todo' AND scheduled_at <= now()"
_BACKLOG = """
    SELECT count(*) FILTER (WHERE status = 'todo' AND scheduled_at <= now()) AS due,
           count(*) FILTER (WHERE status = 'todo' AND scheduled_at > now()) AS scheduled,
           count(*) FILTER (WHERE status = 'doing') AS running,
           min((args->'queued_at')::float8) AS oldest_queued_at
    FROM procrastinate_jobs
"""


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
        waiting = await self._query(_MERGE, due_at=due_at, **asdict(entry))
        if any(row["queueing_lock"] == entry.key for row in waiting):
            return
        job = Job(
            queue=entry.lane,
            task_name="whyred",
            lock=entry.lock,
            queueing_lock=entry.key,
            scheduled_at=due_at,
            task_kwargs=asdict(entry),
        )
        with _explaining_faults(), suppress(AlreadyEnqueued):  # Another process has just put the same.
            await self._jobs.defer_job_async(job)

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

    async def _query(self, query: LiteralString, **arguments: Any) -> list[dict[str, Any]]:
        with _explaining_faults():
            return list(await self._connector.execute_query_all_async(query, **arguments))


def _claim(job: Job) -> Claim:
    assert job.id is not None
    arguments: dict[str, Any] = job.task_kwargs
    return Claim(job.id, QueueEntry(**arguments))


@contextmanager
def _explaining_faults() -> Iterator[None]:
    try:
        yield
    except ConnectorException as error:
        raise DatabaseError(f"PostgreSQL: {error.__cause__ or error}".partition("\n")[0]) from error
