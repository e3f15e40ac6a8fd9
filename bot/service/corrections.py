"""Has pull requests weighed again when their evidence changes: a job of the base ends, or another one fails alike."""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta

import structlog

from bot.ci.actions.jobs import ci_of
from bot.github.repo import Repo
from bot.service.scheduler import Scheduler, Trigger
from bot.service.tasks import BaseCheckEnded, BaseJobEnded, RepositoryTask, Review, StandInRunEnded
from bot.store.database import Database
from bot.store.dependents import Dependents
from bot.store.pulls import PullCache

log = structlog.get_logger()

MOST_REVIEWS = 100  # For all of a run's jobs together, and as many again for its end.


class Corrections:
    def __init__(self, database: Database, scheduler: Scheduler) -> None:
        self._database = database
        self._scheduler = scheduler

    async def after_job(self, task: BaseJobEnded, repo: Repo, trigger: Trigger) -> None:
        dependents = Dependents(self._database, task.repository_id)
        if not await dependents.on_branch(task.branch, job=task.job):  # Then the run need not be fetched.
            return
        run = await repo.run(task.run_id)
        if run.is_of_a_branch:
            numbers = await dependents.on_run(
                ci=ci_of(run), branch=task.branch, sha=run.head_sha, began=run.created_at, job=task.job
            )
            await self._review(task, numbers, f"{run.id} {run.run_attempt} {'jobs' if task.job else 'end'}", trigger)

    async def after_check(self, task: BaseCheckEnded | StandInRunEnded, trigger: Trigger) -> None:
        dependents = Dependents(self._database, task.repository_id)
        if isinstance(task, StandInRunEnded):
            await self._review(task, await dependents.built_on(task.sha, ci=task.ci), f"{task.sha} runs", trigger)
            return
        # A check that is no job by its own name may stand for a whole build of them.
        numbers = await dependents.on_commit(task.sha, job=task.name) or await dependents.on_commit(task.sha, job=None)
        await self._review(task, numbers, f"{task.sha} {'checks' if task.name else 'end'}", trigger)

    async def after_shared_failure(
        self, task: Review, sha: str, jobs: Collection[tuple[str, str]], trigger: Trigger
    ) -> None:
        """This pull request may be the witness that earlier ones lacked. Each commit tells them once."""
        dependents = Dependents(self._database, task.repository_id)
        since, numbers = datetime.now(UTC) - timedelta(days=1), set()
        untold = [(ci, job) for ci, job in jobs if not await dependents.has_been(f"{sha} {ci} {job}")]
        for ci, job in untold:
            numbers.update(await dependents.failing_in(ci, job, since=since))
        await self._review(task, sorted(numbers - {task.number}), f"shared {since:%F %H}", trigger)
        for ci, job in untold:  # Last, so that a kill can only make it tell them twice.
            await dependents.allow(f"{sha} {ci} {job}", 1, most=1)

    async def _review(self, task: RepositoryTask, numbers: list[int], occasion: str, trigger: Trigger) -> None:
        if not numbers:
            return
        allowed = await Dependents(self._database, task.repository_id).allow(occasion, len(numbers), most=MOST_REVIEWS)
        await PullCache(self._database, task.repository_id).leave_to_the_sweep(numbers[allowed:])
        await self._scheduler.put_unasked_reviews(task, numbers[:allowed], trigger)
        log.info("the base has news", reviews=allowed, left_to_the_sweep=len(numbers) - allowed)
