"""Lists of runs that can be trusted. GitHub's filtered lists come from a search index, which can lack weeks of runs."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.github.api import PAGE_SIZE
from bot.github.errors import NotFound
from bot.github.models import CheckSuite, Run
from bot.github.repo import Repo

_MOST_RECOVERED = 20  # Each costs two calls.
_LONGEST_LULL = timedelta(days=1)
_RUN_IN_URL = re.compile(r"/actions/runs/([0-9]+)/job/")


async def commit_runs(repo: Repo, sha: str, suites: Sequence[CheckSuite] | None) -> list[Run]:
    """A commit's runs. Each has a check suite, so `suites` show what the index lacks. They are None if unreadable."""
    runs = await repo.runs(sha)
    if suites is None or _without_run(suites, runs):
        runs += [run for run in await repo.recent_runs() if run.head_sha == sha]
    lacking = [suite for suite in _without_run(suites or (), runs) if suite.latest_check_runs_count != 0]
    for suite in sorted(lacking, key=lambda suite: suite.conclusion == "success")[:_MOST_RECOVERED]:
        with suppress(NotFound):  # The run was deleted.
            if run := await _run_of(repo, suite):
                runs.append(run)
    return newest_first(runs)


async def event_runs(repo: Repo, event: str, *, is_announced: bool = False) -> list[Run]:
    """The latest runs that an event of this kind started, newest first.

    With `is_announced`, webhooks tell of each as well, so a repository that seems to have none is not asked again.
    """
    runs = await repo.runs_of_event(event)
    if runs or not is_announced:
        runs += await repo.recent_runs()
    return newest_first(run for run in runs if run.event == event)


async def runs_before(repo: Repo, ours: Run) -> list[Run]:
    """Those like it on earlier commits of its branch: the last of each commit, newest first."""
    runs = await repo.recent_runs(ours.workflow_id)
    if len(runs) >= PAGE_SIZE and ours.head_branch:
        runs += await repo.runs_from(ours.head_branch, workflow_id=ours.workflow_id)
    by_commit: dict[str, Run] = {}
    for run in newest_first(runs):
        if (run.head, run.event) == (ours.head, ours.event) and run.id < ours.id and run.head_sha != ours.head_sha:
            by_commit.setdefault(run.head_sha, run)
    return list(by_commit.values())


class BranchRuns(NamedTuple):
    """One workflow's runs of a branch."""

    repo: Repo
    branch: str
    workflow_id: int
    newest: list[Run]
    """Newest first, with none missing between them."""
    has_older: bool

    @classmethod
    async def up_to(cls, repo: Repo, branch: str, ours: Run, tested: str | None = None) -> "BranchRuns":
        """Those up to the time of our run at least, or up to the commit that it is known to have tested."""
        listed = await repo.branch_runs(branch, workflow_id=ours.workflow_id)
        has_caught_up = any(run.head_sha == tested or run.created_at > ours.created_at for run in listed)
        if has_caught_up or (listed and listed[0].head_sha == await repo.tip(branch)):
            return cls(repo, branch, ours.workflow_id, listed, has_older=True)
        recent = await repo.recent_runs(ours.workflow_id)
        own = [run for run in recent if run.is_on(branch)]
        if listed and recent and listed[0].created_at >= recent[-1].created_at:
            own += listed
        return cls(repo, branch, ours.workflow_id, newest_first(own), has_older=len(recent) >= PAGE_SIZE)

    async def until(self, time: datetime) -> list[Run]:
        """Those up to that time, newest first. It is empty where the last of them may be missing."""
        runs = [run for run in self.newest if run.created_at <= time]
        if runs or not self.has_older:
            return runs
        runs = await self.repo.branch_runs(self.branch, workflow_id=self.workflow_id, created_before=time)
        # Nothing vouches for this list, and in so busy a workflow a long lull is likelier a gap in the index.
        return runs if runs and time - runs[0].created_at <= _LONGEST_LULL else []


def newest_first(runs: Iterable[Run]) -> list[Run]:
    once = {run.id: run for run in runs}.values()
    return sorted(once, key=lambda run: (run.created_at, run.id), reverse=True)


def _without_run(suites: Iterable[CheckSuite], runs: Iterable[Run]) -> list[CheckSuite]:
    listed = {run.check_suite_id for run in runs}
    return [suite for suite in suites if suite.from_actions and suite.id not in listed]


async def _run_of(repo: Repo, suite: CheckSuite) -> Run | None:
    """The suite's run, which only the address of one of its jobs names."""
    for check in await repo.suite_check_runs(suite.id):
        if check.is_a_job and (found := _RUN_IN_URL.search(f"{check.html_url} {check.details_url}")):
            run = await repo.run(int(found[1]))
            return run if run.head_sha == suite.head_sha else None
    return None
