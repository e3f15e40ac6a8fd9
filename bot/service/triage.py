"""Decides which pull requests an event gives reason to review. API quota is saved here or nowhere.

A failure always does. Anything else matters only to a pull request that has a comment.
"""

import time

import structlog

from bot.github.app import App
from bot.github.repo import Repo
from bot.report.model import Signal
from bot.review.comment import our_comments
from bot.review.repo_config import changes_config
from bot.service.scheduler import Scheduler, Trigger
from bot.service.tasks import CountComments, LookAtCommit, News, NotePull, PullNews, RepositoryTask
from bot.store.database import Database
from bot.store.pulls import PullCache, WatchedPull
from bot.store.run_news import RunNews

log = structlog.get_logger()

_PROMPT_IDLE_REVIEWS = 3
_LONGEST_WAIT = 30  # In coalescing times.


class Triage:
    def __init__(self, app: App, database: Database, scheduler: Scheduler) -> None:
        self._app = app
        self._database = database
        self._scheduler = scheduler

    async def look_at_commit(self, task: LookAtCommit, trigger: Trigger) -> None:
        pull_cache = PullCache(self._database, task.repository_id)
        if task.news is News.FAILURE and task.run_id:
            await RunNews(self._database, task.repository_id).note(task.run_id)
        searched = await pull_cache.commit(task.sha)
        # Only GitHub knows all of a commit's pull requests. Ask before a failure goes unreported, but not for each.
        if searched is None or task.news is News.FAILED_RUN or (task.news.is_bad and not searched.failed):
            await self._search(task, pull_cache)
        pulls = await pull_cache.pulls_at(task.sha, or_numbered=task.numbers)
        if not pulls:
            log.info("no review", reason="the commit is not the head of an open pull request")
        for pull in pulls:
            if task.news.is_bad or await self._has_comment(task, pull, pull_cache):
                await self._review(task, pull, trigger, patient=task.news is News.PROGRESS)
            else:
                log.info("no review", pr=pull.number, reason="nothing has failed")

    async def note_pull(self, task: NotePull, trigger: Trigger) -> None:
        pull_cache = PullCache(self._database, task.repository_id)
        await pull_cache.note_head(task.number, task.sha)
        if task.change is PullNews.OPENED:
            await pull_cache.note_no_comment(task.number)
        # `look_at_commit` also writes first and reads second, so at least one of the two sees the other's news.
        commit = await pull_cache.commit(task.sha)
        pull = await pull_cache.pull(task.number)
        # A review may have seen failures and kept silent, for a reason that has now gone.
        was_perhaps_skipped = task.change is PullNews.RESTATED and (pull.shows is None or pull.reviewed_sha is not None)
        may_have_failed = was_perhaps_skipped or (commit is not None and commit.failed)
        if may_have_failed or await self._has_comment(task, pull, pull_cache) or await self._changes_config(task):
            await self._review(task, pull, trigger)
        else:
            log.info("no review", reason="nothing has failed")

    async def count_comments(self, task: CountComments, trigger: Trigger) -> None:
        pull = await PullCache(self._database, task.repository_id).pull(task.number)
        expected = 1 if pull.has_comment else 0
        if await self._our_comments(task, task.number) > expected:
            await self._review(task, pull, trigger)

    async def _search(self, task: LookAtCommit, pull_cache: PullCache) -> None:
        if task.news.is_bad or not await pull_cache.pulls_at(task.sha):
            repo = self._repo(task)
            for pull in await repo.pulls_for_commit(task.sha, numbers=task.numbers, head=task.head, run_id=task.run_id):
                await pull_cache.note_head(pull.number, task.sha)
        await pull_cache.note_search(task.sha, failed=task.news.is_bad)

    async def _has_comment(self, task: RepositoryTask, pull: WatchedPull, pull_cache: PullCache) -> bool:
        if pull.shows is not None or pull.under_review:
            return pull.has_comment
        if await self._our_comments(task, pull.number):  # The pull request is older than the database.
            return True
        await pull_cache.note_no_comment(pull.number)
        return False

    async def _our_comments(self, task: RepositoryTask, number: int) -> int:
        repo = self._repo(task)
        bot = await repo.client.bot()
        return len(our_comments(await repo.comments(number), bot))

    async def _changes_config(self, task: NotePull) -> bool:
        """A pull request that breaks the config is told so, though none of its checks has failed."""
        return task.change is not PullNews.RESTATED and await changes_config(self._repo(task), task.number)

    async def _review(
        self, task: RepositoryTask, pull: WatchedPull, trigger: Trigger, *, patient: bool = False
    ) -> None:
        wait = self._scheduler.coalesce_seconds
        if patient and pull.shows in {Signal.RED, Signal.NEUTRAL}:
            # A CI with hundreds of checks reports each success, and few of them change the comment.
            wait *= min(_LONGEST_WAIT, 2 ** max(0, pull.idle_reviews - _PROMPT_IDLE_REVIEWS))
        await self._scheduler.put(task.review(pull.number), trigger, delay=max(0, trigger.at + wait - time.time()))

    def _repo(self, task: RepositoryTask) -> Repo:
        return self._app.client(task.installation_id).repo(task.repository)
