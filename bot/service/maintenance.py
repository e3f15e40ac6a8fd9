"""The work that no webhook asks for: making up for webhooks that were lost, and deleting what may not be kept."""

import asyncio
from datetime import UTC, datetime, timedelta

import structlog

from bot.github.app import App
from bot.github.client import Client
from bot.github.models import PullRequest
from bot.service.routing import Ignored, worth_recovering
from bot.service.scheduler import Scheduler, Trigger
from bot.service.tasks import Recover, SweepInstallation, SweepRepository, Task
from bot.store import deliveries, retention
from bot.store.database import Database, DatabaseError
from bot.store.pulls import PullCache, WatchedPull
from bot.store.repositories import installed_repositories
from bot.store.run_news import RunNews

log = structlog.get_logger()

_RECENT = timedelta(days=3)  # As far back as GitHub lists deliveries.
_LISTING_LAG = timedelta(minutes=5)  # A delivery is listed late, and GitHub's clock is not ours.


class Maintenance:
    def __init__(self, app: App, database: Database, scheduler: Scheduler, *, quota_reserve: float) -> None:
        self._app = app
        self._database = database
        self._scheduler = scheduler
        self._quota_reserve = quota_reserve

    async def catch_up(self) -> None:
        """GitHub never resends a webhook that failed, but it lists them."""
        now = datetime.now(UTC)
        caught_up_to = await deliveries.caught_up_to(self._database)
        since = max(now - _RECENT, caught_up_to - _LISTING_LAG) if caught_up_to else now - _RECENT
        recovered = await deliveries.recovered_guids(self._database)
        missed = [
            delivery
            for delivery in await self._app.missed_deliveries(since)
            if delivery.guid not in recovered and worth_recovering(delivery.event, delivery.action)
        ]
        for delivery in missed:
            await self._scheduler.put(Recover(delivery_id=delivery.id), Trigger(delivery.guid))
        await deliveries.note_caught_up(self._database, now, [delivery.guid for delivery in missed])
        if missed:
            log.info("catching up", missed=len(missed))

    async def recover(self, task: Recover, trigger: Trigger) -> None:
        try:
            await self._scheduler.accept(await self._app.delivered_event(task.delivery_id), trigger)
        except Ignored as ignored:
            log.debug("event ignored", reason=str(ignored))

    async def sweep(self) -> None:
        await retention.prune(self._database)
        known = await installed_repositories(self._database)  # First, or a brand-new installation would look removed.
        installations = await self._app.installations()
        for removed in known.keys() - {installation.id for installation in installations}:
            await self.forget(removed)
        for installation in installations:
            if installation.suspended_at is None:
                await self._scheduler.put(SweepInstallation(installation_id=installation.id), Trigger())

    async def sweep_installation(self, task: SweepInstallation) -> None:
        known = (await installed_repositories(self._database)).get(task.installation_id, set())
        repositories = await self._client(task.installation_id).repositories()
        for removed in known - {repository.id for repository in repositories}:
            await self.forget(task.installation_id, removed)
        for each in repositories:
            if not each.archived:
                sweep = SweepRepository(
                    installation_id=task.installation_id, repository_id=each.id, repository=each.full_name
                )
                await self._scheduler.put(sweep, Trigger())

    async def sweep_repository(self, task: SweepRepository) -> None:
        pull_cache = PullCache(self._database, task.repository_id)
        repo = self._client(task.installation_id).repo(task.repository)
        recent = await repo.open_pulls(updated_since=datetime.now(UTC) - _RECENT)
        doubtful = [pull.number for pull in recent if _in_doubt(pull, await pull_cache.pull(pull.number))]
        await RunNews(self._database, task.repository_id).note()
        numbers = list(dict.fromkeys([*doubtful, *await pull_cache.outdated()]))
        await self._scheduler.put_unasked_reviews(task, numbers, Trigger())

    async def forget(self, installation_id: int, repository_id: int | None = None) -> None:
        await retention.forget(self._database, installation_id, None if repository_id is None else [repository_id])
        log.info("uninstalled, and its data deleted", installation=installation_id, repository_id=repository_id)

    def _client(self, installation_id: int) -> Client:
        return self._app.client(installation_id).keeping(self._quota_reserve)


def _in_doubt(pull: PullRequest, watched: WatchedPull) -> bool:
    return watched.under_review or not watched.settled or watched.reviewed_sha != pull.head.sha


async def repeat(scheduler: Scheduler, task: Task, *, every: float) -> None:
    """The caller has put it for the first time."""
    while True:
        await asyncio.sleep(every)
        try:
            await scheduler.put(task, Trigger())
        except DatabaseError as error:
            log.error("skipped", task=task.kind, reason=str(error))
