"""Carries out one task."""

import time

import structlog

from bot.github.app import App
from bot.github.errors import RetryLater
from bot.github.repo import Repo
from bot.review.reviewer import Reviewer
from bot.service import tasks
from bot.service.corrections import Corrections
from bot.service.maintenance import Maintenance
from bot.service.metrics import Metrics
from bot.service.scheduler import Scheduler, Trigger
from bot.service.triage import Triage
from bot.store import retention
from bot.store.database import Database
from bot.store.pulls import PullCache
from bot.store.queue.interface import QueueEntry
from bot.store.run_news import RunNews

log = structlog.get_logger()


class TaskHandlers:
    def __init__(
        self,
        app: App,
        database: Database,
        scheduler: Scheduler,
        reviewer: Reviewer,
        metrics: Metrics,
        quota_reserve: float,
    ) -> None:
        self._app = app
        self._database = database
        self._scheduler = scheduler
        self._reviewer = reviewer
        self._metrics = metrics
        self._quota_reserve = quota_reserve
        self._triage = Triage(app, database, scheduler)
        self._corrections = Corrections(database, scheduler)
        self._maintenance = Maintenance(app, database, scheduler, quota_reserve=quota_reserve)

    async def perform(self, task: tasks.AnyTask, entry: QueueEntry) -> None:
        trigger = Trigger(entry.delivery, entry.queued_at)
        if isinstance(task, tasks.RepositoryTask):
            await self._for_repository(task, trigger, entry.attempt)
            return
        match task:
            case tasks.CatchUp():
                await self._maintenance.catch_up()
            case tasks.Recover():
                await self._maintenance.recover(task, trigger)
            case tasks.Sweep():
                await self._maintenance.sweep()
            case tasks.SweepInstallation():
                await self._maintenance.sweep_installation(task)
            case tasks.Reconnect():
                self._app.forget(task.installation_id)
                await self._scheduler.put(tasks.SweepInstallation(installation_id=task.installation_id), trigger)
            case tasks.Forget():
                self._app.forget(task.installation_id)
                self._reviewer.context.forget(task.installation_id)
                self._metrics.forget(task.installation_id)
                await self._maintenance.forget(task.installation_id, task.repository_id)

    async def _for_repository(self, task: tasks.RepositoryTask, trigger: Trigger, attempt: int) -> None:
        await retention.enrol(
            self._database, task.repository_id, installation_id=task.installation_id, full_name=task.repository
        )
        match task:
            case tasks.LookAtCommit():
                await self._triage.look_at_commit(task, trigger)
            case tasks.NotePull():
                await self._triage.note_pull(task, trigger)
            case tasks.Review():
                await self._review(task, trigger, attempt)
            case tasks.CountComments():
                await self._triage.count_comments(task, trigger)
            case tasks.Obey():
                await self._reviewer.obey(
                    self._repo(task),
                    task.number,
                    command=task.command,
                    comment_id=task.comment_id,
                    login=task.login,
                    attempt=attempt,
                )
                await RunNews(self._database, task.repository_id).note()
                await self._scheduler.put(task.review(task.number), trigger)
            case tasks.Learn():
                await self._reviewer.learn(self._repo(task, frugal=True), task.run_id)
            case tasks.BaseJobEnded():
                await self._corrections.after_job(task, self._repo(task, frugal=True), trigger)
            case tasks.BaseCheckEnded() | tasks.StandInRunEnded():
                await self._corrections.after_check(task, trigger)
            case tasks.SweepRepository():
                await self._maintenance.sweep_repository(task)

    async def _review(self, task: tasks.Review, trigger: Trigger, attempt: int) -> None:
        pull_cache = PullCache(self._database, task.repository_id)
        await pull_cache.begin_review(task.number)
        outcome = await self._reviewer.review(
            self._repo(task, frugal=task.sweeping), task.number, attempt=attempt, queue_sha=task.queue_sha
        )
        await pull_cache.end_review(
            task.number, sha=outcome.sha, shows=outcome.shows, wrote=outcome.wrote, settled=outcome.settled
        )
        if outcome.wrote and not task.sweeping:
            self._metrics.event_to_comment.observe(time.time() - trigger.at)
        log.info("reviewed", commit=outcome.sha, shows=outcome.shows, wrote=outcome.wrote)
        if outcome.shared:
            await self._corrections.after_shared_failure(task, outcome.sha, outcome.shared, trigger)
        if outcome.retry:
            raise RetryLater("the report is incomplete")

    def _repo(self, task: tasks.RepositoryTask, *, frugal: bool = False) -> Repo:
        client = self._app.client(task.installation_id)
        return client.keeping(self._quota_reserve if frugal else 0).repo(task.repository)
