"""A repository as it stood at an earlier time. The pipeline sees GitHub only through a `Repo`, so this is all of it."""

import re
import zlib
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from cachetools import LRUCache
from yarl import URL

from bot.github.api import PAGE_SIZE, Api, Query
from bot.github.client import Client
from bot.github.errors import NotFound
from bot.github.models import ChangedFile, CheckSuite, Issue, Job, PullRequest, Run, Status
from bot.github.replies import Reply
from bot.github.repo import MOST_COMPARED_FILES, CommitComparison, Repo, created_until
from bot.github.runs import newest_first
from bot.github.transport import ApiRequest

MOST_RUNS = 10_000

_KEPT_BYTES = 8 << 20
_SHA = re.compile("[0-9a-f]{7,64}")
_WORST_FIRST = ("failure", "timed_out", "cancelled", "success")
_RUNNING = {"status": "in_progress", "conclusion": None}


class Attempt(NamedTuple):
    run: Run
    """As the attempt left it."""
    jobs: list[Job]
    ended: datetime


@dataclass(frozen=True)
class _CachedApi(Api):
    """Asks nothing twice, since the past does not change."""

    kept: LRUCache[URL, Reply] = field(default_factory=lambda: LRUCache(_KEPT_BYTES, lambda r: len(r.body) + 2000))

    async def attempt(self, request: ApiRequest) -> Reply:
        if packed := self.kept.get(request.url):
            return replace(packed, body=zlib.decompress(packed.body))
        reply = await super().attempt(request)
        if reply.status in {200, 404}:
            with suppress(ValueError):  # It is too large to keep.
                self.kept[request.url] = replace(reply, body=zlib.compress(reply.body, 1))
        return reply


class Archive:
    """A repository's runs as GitHub has them today."""

    def __init__(self, client: Client, full_name: str) -> None:
        self.repo = Client(_CachedApi(client.api.transport)).repo(full_name)
        self._pages: dict[tuple[int | None, int], list[Run]] = {}

    async def runs(self, workflow_id: int | None = None) -> AsyncIterator[Run]:
        """Newest first, up to `MOST_RUNS`. A filtered list would stop at 1,000, and may lack some."""
        listed = set()
        for page in range(1, MOST_RUNS // PAGE_SIZE + 1):
            if (workflow_id, page) not in self._pages:
                self._pages[workflow_id, page] = await self.repo.recent_runs(workflow_id, page=page)
            for run in self._pages[workflow_id, page]:
                if run.id not in listed:  # A new run pushes the others on to the next page.
                    listed.add(run.id)
                    yield run
            if len(self._pages[workflow_id, page]) < PAGE_SIZE:
                return

    async def attempts(self, run: Run) -> list[Attempt]:
        """Oldest first. They are timed by their jobs, since a run has only its latest attempt's times."""
        every, began = await self.repo.all_jobs(run.id), run.created_at
        attempts: list[Attempt] = []
        for number in range(1, run.run_attempt + 1):
            jobs = [job for job in every if job.run_attempt == number]
            if attempts:  # The jobs that were not run again keep their old times.
                starts = (job.started_at for job in jobs if job.started_at and job.started_at > attempts[-1].ended)
                began = min(starts, default=run.run_started_at or attempts[-1].ended)
            conclusion = run.conclusion
            if number < run.run_attempt:
                conclusion = next((each for each in _WORST_FIRST if each in {job.conclusion for job in jobs}), "stale")
            changes = {"run_attempt": number, "run_started_at": began, "conclusion": conclusion}
            ended = max([began, *(job.completed_at for job in jobs if job.completed_at)])
            attempts.append(Attempt(run.model_copy(update=changes), jobs, ended))
        return attempts

    def at(self, time: datetime, run: Run) -> "PastRepo":
        """As the review of this run would have found it then."""
        return _PastClient(self.repo.client.api, archive=self, time=time, run=run).repo(self.repo.full_name)


@dataclass(frozen=True, kw_only=True)
class _PastClient(Client):
    archive: Archive
    time: datetime
    run: Run

    def repo(self, full_name: str) -> "PastRepo":
        return PastRepo(self, full_name)


class PastRepo(Repo):
    """It has one workflow's runs and no other checks, whose earlier states GitHub does not keep. Files are today's."""

    def __init__(self, client: _PastClient, full_name: str) -> None:
        super().__init__(client, full_name)
        self._archive, self._time, self._run = client.archive, client.time, client.run
        self._listed = {self._run.id: self._run}
        self._left_at: dict[str, str] = {}  # By branch: where the pull request under review left it.

    def now(self) -> datetime:
        return self._time

    async def under_review(self, pull: PullRequest) -> PullRequest:
        """The run's own pull request. It learns where that left its base, which may since have taken it in or gone."""
        head = await self._head_of(pull)
        self._left_at[pull.base.ref] = left_at = await self._fork_point(pull, head)
        changes = {"head": pull.head.model_copy(update={"sha": head or pull.head.sha}), "mergeable": True}
        base = pull.base.model_copy(update={"sha": left_at})
        return pull.model_copy(update=changes | {"base": base, "state": "open", "merge_commit_sha": None})

    async def pull(self, number: int) -> PullRequest:
        return await self._pull_then(await super().pull(number))

    async def open_pulls_from(self, head: str) -> list[PullRequest]:
        return [then for pull in await self.pulls_from(head) if (then := await self._pull_then(pull)).is_open]

    async def pull_files(self, number: int) -> list[ChangedFile]:
        pull = await super().pull(number)
        head = await self._head_of(pull)
        if head == pull.head.sha:
            return await super().pull_files(number)
        if head and len(files := (await self._compare(pull.base.sha, head)).files) < MOST_COMPARED_FILES:
            return list(files)
        raise NotFound(f"GitHub no longer shows what #{number} changed at the time")

    async def issue(self, number: int) -> Issue:
        issue = await super().issue(number)
        if self._is_later(issue.created_at):
            return issue.model_copy(update={"state": "closed"})
        return issue.model_copy(update={"state": "open"}) if self._is_later(issue.closed_at) else issue

    async def runs(self, sha: str) -> list[Run]:
        return await self._page_of_runs(self._run.workflow_id, {"head_sha": sha})

    async def jobs(self, run_id: int) -> list[Job]:
        return self._jobs_then((await self._attempts(run_id))[-1])

    async def attempt_jobs(self, run_id: int, number: int) -> list[Job]:
        return [job for job in await self.all_jobs(run_id) if job.run_attempt == number]

    async def all_jobs(self, run_id: int) -> list[Job]:
        return [job for attempt in await self._attempts(run_id) for job in self._jobs_then(attempt)]

    async def check_suites(self, sha: str) -> list[CheckSuite]:
        return []

    async def statuses(self, sha: str) -> list[Status]:
        return []

    async def _page_of_runs(self, workflow_id: int | None, query: Query) -> list[Run]:
        runs = []
        async for run in self._archive.runs(workflow_id):
            if not self._is_later(run.created_at):
                runs.append(run)
            if len(runs) == PAGE_SIZE:
                break
        if len(runs) == PAGE_SIZE and query.keys() - {"page"}:  # What is wanted may lie further back.
            runs += await super()._page_of_runs(workflow_id, {"created": created_until(self._time), **query})
        runs = newest_first(run for run in runs if _fits(run, query) and not self._is_later(run.created_at))
        self._listed |= {run.id: run for run in runs}
        return [await self._run_then(run) for run in runs]

    async def _compare(self, base: str, head: str) -> CommitComparison:
        return await super()._compare(await self._commit(base, head), await self._commit(head, base))

    async def _commit(self, ref: str, compared_with: str) -> str:
        """A branch's tip of the time, as far as its runs tell."""
        if _SHA.fullmatch(ref):
            return ref
        if ref in self._left_at and compared_with == self._run.head_sha:
            return self._left_at[ref]
        runs = await self.branch_runs(ref, workflow_id=self._run.workflow_id)
        return runs[0].head_sha if runs else self._left_at.get(ref, ref)

    async def _fork_point(self, pull: PullRequest, head: str | None) -> str:
        with suppress(NotFound):
            return (await self.merge_base(pull.base.sha, head)).sha if head else ""
        return ""

    async def _pull_then(self, pull: PullRequest) -> PullRequest:
        head = pull.head.model_copy(update={"sha": await self._head_of(pull) or pull.head.sha})
        state = "open" if self._is_later(pull.closed_at) else pull.state
        return pull.model_copy(update={"head": head, "state": "closed" if self._is_later(pull.created_at) else state})

    async def _head_of(self, pull: PullRequest) -> str | None:
        """None if it has been pushed to since, and no run tells what came before."""
        if self._run.is_from(pull):
            return self._run.head_sha
        if not self._is_later(pull.updated_at):
            return pull.head.sha
        for run in await self.runs_from(pull.head.ref, workflow_id=self._run.workflow_id):
            if run.is_from(pull):
                return run.head_sha
        return None if self._is_later(await self.committed_at(pull.head.sha)) else pull.head.sha

    async def _run_then(self, run: Run) -> Run:
        if run.updated_at and not self._ends_later(run.id, run.updated_at):
            return run
        if run.run_attempt == 1:  # A busy workflow has too many going to list each one's jobs.
            return run.model_copy(update=_RUNNING)
        attempt = (await self._attempts(run.id))[-1]
        return attempt.run.model_copy(update=_RUNNING) if self._ends_later(run.id, attempt.ended) else attempt.run

    async def _attempts(self, run_id: int) -> Sequence[Attempt]:
        first, *others = await self._archive.attempts(self._listed.get(run_id) or await self.run(run_id))
        return [first, *(each for each in others if not self._is_later(each.run.run_started_at))]

    def _jobs_then(self, attempt: Attempt) -> list[Job]:
        running = {"conclusion": None, "completed_at": None, "steps": ()}
        return [j.model_copy(update=running) if self._ends_later(j.run_id, j.completed_at) else j for j in attempt.jobs]

    def _ends_later(self, run_id: int, end: datetime | None) -> bool:
        """Times are whole seconds, so another run's end in the very same one may have come after."""
        return self._is_later(end) or (end == self._time and run_id != self._run.id)

    def _is_later(self, time: datetime | None) -> bool:
        return time is not None and time > self._time


def _fits(run: Run, query: Query) -> bool:
    own = {"branch": run.head_branch, "event": run.event, "head_sha": run.head_sha}
    is_in_time = "created" not in query or created_until(run.created_at) <= str(query["created"])
    return is_in_time and all(query.get(name, value) == value for name, value in own.items())
