"""Which commit of the base branch a run really tested, and the branch's runs that can tell of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.github.errors import NotFound
from bot.github.models import PullRequest, Run
from bot.github.repo import Repo

_MOST_RUNS = 8  # Each costs a list of jobs, if all before it were cancelled.


@dataclass(frozen=True)
class BaseRuns:
    """Of one workflow, the most telling first."""

    sha: str
    """The commit that was tested."""
    telling: Sequence[Run]
    """Those of that commit, and then those before it."""
    newest: Sequence[Run]
    """The branch's latest, whatever they tested."""


async def base_runs(repo: Repo, pull: PullRequest, run: Run) -> BaseRuns:
    newest = await repo.branch_runs(pull.base.ref, workflow_id=run.workflow_id)
    if not newest:
        return BaseRuns(pull.base.sha, (), ())
    branch = _Branch(repo, pull, run, newest)
    # A push tests the head as it stands. Any other run tests a merge, which its re-runs test again.
    sha, runs = await (branch.at_merge_base() if run.event == "push" else branch.at_tip())
    return BaseRuns(sha, runs[:_MOST_RUNS], newest)


@dataclass(frozen=True)
class _Branch:
    repo: Repo
    pull: PullRequest
    run: Run
    newest: Sequence[Run]

    async def at_tip(self) -> tuple[str, list[Run]]:
        """Each push starts a run, so the last run before ours names the tip of that time."""
        older = await self._until(self.run.created_at)
        older = [each for each in older if (each.created_at, each.id) < (self.run.created_at, self.run.id)]
        if not older:
            return self.pull.base.sha, []
        sha = older[0].head_sha
        again = [each for each in self.newest if each.head_sha == sha and each not in older]
        runs = sorted([*older, *again], key=lambda each: each.head_sha != sha)
        return (self.pull.base.sha if await self._started_no_run(after=older) else sha), runs

    async def at_merge_base(self) -> tuple[str, list[Run]]:
        commit = await self.repo.merge_base(self.pull.base.ref, self.run.head_sha)
        own = [each for each in self.newest if each.head_sha == commit.sha]
        own = own or await self.repo.branch_runs(self.pull.base.ref, workflow_id=self.run.workflow_id, sha=commit.sha)
        older = await self._until(own[-1].created_at if own else commit.made_at)
        return commit.sha, [*own, *(each for each in older if each.head_sha != commit.sha)]

    async def _until(self, time: datetime) -> list[Run]:
        """The plain list is asked first, since all pull requests share it."""
        return [each for each in self.newest if each.created_at <= time] or await self.repo.branch_runs(
            self.pull.base.ref, workflow_id=self.run.workflow_id, created_before=time
        )

    async def _started_no_run(self, *, after: Sequence[Run]) -> bool:
        """Whether the pull request is based on a later push, which a path filter or `[skip ci]` kept from running."""
        based_on, last_run = self.pull.base.sha, after[0].head_sha
        if any(each.head_sha == based_on for each in (*after, *self.newest)):
            return False
        try:
            return (await self.repo.merge_base(last_run, based_on)).sha == last_run
        except NotFound:  # The branch was rewritten.
            return True
