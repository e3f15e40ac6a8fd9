"""Joins the parts of one process, and starts and stops them."""

import asyncio
import hashlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import structlog

from bot.ci.providers import Providers
from bot.github.app import App
from bot.github.transport import open_session
from bot.pool.pool import PoolLimits, open_pool
from bot.review.context import Context
from bot.review.reviewer import Reviewer
from bot.service.handlers import TaskHandlers
from bot.service.log_setup import start_logging
from bot.service.maintenance import repeat
from bot.service.metrics import Metrics
from bot.service.scheduler import Scheduler, Trigger
from bot.service.tasks import CatchUp, Sweep
from bot.service.worker import Pace, Worker
from bot.settings import Settings, misspelt_variables
from bot.store.database import Database, open_database
from bot.store.queue.interface import Queue
from bot.store.queue.open import open_queue
from bot.store.stored import StoredMemory

log = structlog.get_logger()


class Service:
    def __init__(self, settings: Settings, database: Database, queue: Queue, *, works: bool) -> None:
        self.settings = settings
        self.database = database
        self.queue = queue
        self.scheduler = Scheduler(queue, coalesce_seconds=settings.coalesce_seconds)
        self.metrics = Metrics()
        self._works = works
        self._begun_or_stopped = asyncio.Event()
        self._stopped = asyncio.Event()

    async def begin(self, settings: Settings) -> None:
        """Once there are credentials: at the start, or when /setup has registered the App."""
        self.settings = settings
        start_logging(settings.log_level, secrets=settings.secrets)
        self._begun_or_stopped.set()
        for task in (CatchUp(), Sweep()):
            await self.scheduler.put(task, Trigger())

    def stop(self) -> None:
        self._stopped.set()
        self._begun_or_stopped.set()

    async def until_stopped(self) -> None:
        await self._stopped.wait()

    async def run(self) -> None:
        """Until `stop` is called and the work has drained."""
        await self._begun_or_stopped.wait()
        if self._works and not self._stopped.is_set():
            await self._work()
        await self._stopped.wait()

    async def _work(self) -> None:
        settings = self.settings
        limits = PoolLimits(
            processes=settings.processes, files=settings.max_downloads, seconds=settings.diagnosis_seconds
        )
        async with (
            open_session() as session,
            open_pool(limits, observe=self.metrics.count_diagnosis) as pool,
            asyncio.TaskGroup() as group,
        ):
            assert settings.credentials
            app = App(
                session,
                settings.credentials.app_id,
                settings.credentials.private_key,
                api_url=settings.api_url,
                observe=self.metrics.count_call,
                timeout=settings.api_timeout_seconds,
            )
            memory = partial(StoredMemory, self.database)
            salt = hashlib.sha256(b"salt " + settings.credentials.private_key.encode()).digest()
            providers = Providers(session, settings)
            context = Context(pool=pool, providers=providers, settings=settings, memory=memory, salt=salt)
            reviewer = Reviewer(context=context, dry_run=settings.dry_run)
            worker = self._worker(
                TaskHandlers(app, self.database, self.scheduler, reviewer, self.metrics, settings.quota_reserve)
            )
            group.create_task(worker.run())
            chores = [
                group.create_task(pool.warm_up()),
                group.create_task(repeat(self.scheduler, CatchUp(), every=settings.catch_up_seconds)),
                group.create_task(repeat(self.scheduler, Sweep(), every=settings.sweep_seconds)),
            ]
            log.info("worker started", database=str(self.database), dry_run=settings.dry_run)
            await self._stopped.wait()
            worker.stop()
            for chore in chores:
                chore.cancel()

    def _worker(self, handlers: TaskHandlers) -> Worker:
        pace = Pace(
            poll=min(0.2, self.settings.coalesce_seconds / 2),
            check_in=self.settings.worker_timeout_seconds / 5,
            retry=self.settings.retry_seconds,
            drain=self.settings.drain_seconds,
        )
        return Worker(self.queue, handlers.perform, wake=self.scheduler.changed, pace=pace, metrics=self.metrics)


@asynccontextmanager
async def open_service(settings: Settings, *, works: bool) -> AsyncIterator[Service]:
    start_logging(settings.log_level, secrets=settings.secrets)
    for name, nearest in misspelt_variables().items():
        log.warning("there is no such setting", variable=name, did_you_mean=nearest)
    async with (
        open_database(settings.database_url) as database,
        open_queue(database, worker_timeout=settings.worker_timeout_seconds) as queue,
    ):
        service = Service(settings, database, queue, works=works)
        if database.is_sqlite and not works:
            log.warning("no worker can open this SQLite file while this process runs: use PostgreSQL for that")
        if settings.credentials:
            await service.begin(settings)
        yield service
