"""Which commit a run was really tested on, and the runs that can tell of that commit."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.ci.provider import Lookup
from bot.ci.queue import QueueBranch
from bot.ci.stacks import Stack, stack_of
from bot.ci.subject import QUEUE_EVENT, Subject
from bot.github.errors import NotFound
from bot.github.models import BRANCH_EVENTS, Run
from bot.github.repo import Repo
from bot.verdicts.model import StandIn

_MOST_RUNS = 8  # Each costs a list of jobs, if all before it were cancelled.
_PULL_EVENTS = ("pull_request", "push")


@dataclass(frozen=True)
class BaseRuns:
    """Of one workflow, the most telling first."""

    sha: str
    """The commit that was tested. Empty if none of the runs is of it."""
    telling: Sequence[Run]
    """Those of that commit, and then those before it."""
    newest: Sequence[Run] = ()
    """The branch's latest, whatever they tested."""
    stand_in: StandIn | None = None

    @property
    def has_own_run(self) -> bool:
        return any(run.head_sha == self.sha for run in self.telling)


async def base_runs(lookup: Lookup, run: Run) -> AsyncIterator[BaseRuns]:
    """The places to look, best first. Each costs calls, so stop once every job has been found."""
    repo, subject = lookup.repo, lookup.subject
    if subject.is_in_queue or subject.pull is None:
        on_commit = await _on_commit(repo, run, subject.base_sha, (QUEUE_EVENT, *BRANCH_EVENTS))
        if on_commit.telling:
            yield _named_by_queue(subject, on_commit)
        else:
            yield await _of_merged_pull(repo, run, subject, subject.base_sha)
        return
    branch = await _Branch.open(repo, subject, run, subject.base_branch)
    tested = await branch.tested() if branch.newest else BaseRuns(subject.base_sha, ())
    if tested.has_own_run:
        yield tested
    fallback = lookup.fallback_branch or subject.repository.default_branch
    stack = await stack_of(repo, subject.pull) if subject.base_branch != fallback else None
    if stack and stack.parent:
        runs = await _on_commit(repo, run, stack.sha, _PULL_EVENTS)
        stand_in = StandIn(f"#{stack.parent.number}", stack.parent.html_url, "the parent")
        yield replace(runs, sha=runs.sha if stack.is_the_base else "", stand_in=stand_in)
    if not tested.has_own_run:
        if not stack:  # The workflow runs for pull requests, and on the branch at most now and then.
            queued = await _on_commit(repo, run, tested.sha, (QUEUE_EVENT,))
            yield queued if queued.telling else await _of_merged_pull(repo, run, subject, tested.sha)
        yield tested
    if stack:
        trunk = await _Branch.open(repo, subject, run, fallback)
        yield await trunk.under(stack, is_configured=lookup.fallback_branch is not None)


async def _on_commit(repo: Repo, ours: Run, sha: str, events: Sequence[str]) -> BaseRuns:
    runs = [run for run in await repo.runs(sha) if run.workflow_id == ours.workflow_id] if sha else []
    runs = [run for run in runs if run.event in events and not (run.from_fork and run.event in BRANCH_EVENTS)]
    return BaseRuns(sha, sorted(runs, key=lambda run: (run.created_at, run.id), reverse=True)[:_MOST_RUNS])


def _named_by_queue(subject: Subject, runs: BaseRuns) -> BaseRuns:
    """A commit that no push has tested is not on the branch yet."""
    ahead = QueueBranch.parse(runs.telling[0].head_branch)
    if ahead is None or any(run.event in BRANCH_EVENTS for run in runs.telling):
        return runs
    url = f"{subject.repository.html_url}/pull/{ahead.number}"
    return replace(runs, stand_in=StandIn(f"#{ahead.number}", url, "the entry ahead"))


async def _of_merged_pull(repo: Repo, ours: Run, subject: Subject, sha: str) -> BaseRuns:
    """The last run of the pull request whose merge made the base's commit."""
    merged = await repo.merged_pull(sha) if sha else None
    if merged is None:
        return BaseRuns("", ())
    stand_in = StandIn(subject.base_branch, merged.html_url, "judged by the pull request that was last merged into it")
    return replace(await _on_commit(repo, ours, merged.head.sha, ("pull_request",)), stand_in=stand_in)


@dataclass(frozen=True)
class _Branch:
    repo: Repo
    subject: Subject
    run: Run
    name: str
    newest: Sequence[Run]

    @classmethod
    async def open(cls, repo: Repo, subject: Subject, run: Run, name: str) -> "_Branch":
        return cls(repo, subject, run, name, await repo.branch_runs(name, workflow_id=run.workflow_id))

    async def tested(self) -> BaseRuns:
        # A push tests the head as it stands. Any other run tests a merge, which its re-runs test again.
        sha, runs = await (self._at_merge_base(self.run.head_sha) if self.run.event == "push" else self._at_tip())
        return BaseRuns(sha, runs[:_MOST_RUNS], self.newest)

    async def under(self, stack: Stack, *, is_configured: bool) -> BaseRuns:
        """Where the stack left this branch: what has broken there since is no part of it."""
        sha, runs = await self._at_merge_base(self.subject.base_sha) if self.newest else ("", [])
        if is_configured and not runs:
            sha, runs = "", await self._before_ours()
        is_the_base = sha and not stack.parent and await self.repo.have_same_files(sha, self.subject.base_sha)
        return BaseRuns(sha if is_the_base else "", runs[:_MOST_RUNS], stand_in=StandIn(self.name))

    async def _before_ours(self) -> list[Run]:
        older = await self._until(self.run.created_at) if self.newest else []
        return [each for each in older if (each.created_at, each.id) < (self.run.created_at, self.run.id)]

    async def _at_tip(self) -> tuple[str, list[Run]]:
        """Each push starts a run, so the last run before ours names the tip of that time."""
        if not (older := await self._before_ours()):
            return self.subject.base_sha, []
        sha = older[0].head_sha
        again = [each for each in self.newest if each.head_sha == sha and each not in older]
        runs = sorted([*older, *again], key=lambda each: each.head_sha != sha)
        return (self.subject.base_sha if await self._started_no_run(after=older) else sha), runs

    async def _at_merge_base(self, head: str) -> tuple[str, list[Run]]:
        commit = await self.repo.merge_base(self.name, head)
        own = [each for each in self.newest if each.head_sha == commit.sha]
        own = own or await self.repo.branch_runs(self.name, workflow_id=self.run.workflow_id, sha=commit.sha)
        older = await self._until(own[-1].created_at if own else commit.made_at)
        return commit.sha, [*own, *(each for each in older if each.head_sha != commit.sha)]

    async def _until(self, time: datetime) -> list[Run]:
        """The plain list is asked first, since all pull requests share it."""
        return [each for each in self.newest if each.created_at <= time] or await self.repo.branch_runs(
            self.name, workflow_id=self.run.workflow_id, created_before=time
        )

    async def _started_no_run(self, *, after: Sequence[Run]) -> bool:
        """Whether the pull request is based on a later push, which a path filter or `[skip ci]` kept from running."""
        based_on, last_run = self.subject.base_sha, after[0].head_sha
        if any(each.head_sha == based_on for each in (*after, *self.newest)):
            return False
        try:
            return (await self.repo.merge_base(last_run, based_on)).sha == last_run
        except NotFound:  # The branch was rewritten.
            return True
