"""What the same jobs did on the pull request's base branch."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.diagnosis.result import Diagnosis
from bot.github.models import PullRequest, Run
from bot.github.repo import Repo
from bot.report.matrix import differ_by_index, same_matrix
from bot.report.model import FailedJob
from bot.report.verdicts import BaseJob
from bot.review.checks import Check, State, job_checks, other_checks
from bot.review.history import Historian
from bot.review.together import together

_MOST_SIBLING_LOGS = 30  # For each workflow.
_PAGE = 100


@dataclass(frozen=True)
class BaseBranch:
    repo: Repo
    pull: PullRequest
    historian: Historian

    async def for_run(self, run: Run, jobs: Sequence[FailedJob]) -> list[BaseJob]:
        """From the newest finished run there that is older than this one."""
        branch = self.pull.base.ref
        newest = await self.repo.branch_runs(branch, workflow_id=run.workflow_id, limit=_PAGE)
        older = _before(run, newest)
        if newest and not older:
            found = await self.repo.branch_runs(branch, workflow_id=run.workflow_id, created_before=run.created_at)
            older = _before(run, found)
        if not older:
            return []
        then = older[0]
        checks = _wanted(list(job_checks(then, await self.repo.jobs(then.id))), jobs)
        since: list[Check] = []
        if newest[0].id != then.id and any(check.state is State.FAILED for check in checks):
            since = list(job_checks(newest[0], await self.repo.jobs(newest[0].id)))
        await self.historian.learn_from_attempts(then)
        with_tests = {job.name for job in jobs if any(cause.tests for cause in job.diagnosis.causes)}
        failed = [check.name for check in checks if check.state is State.FAILED]
        # A passing job's log shows which tests needed a retry, and whether it ran one that another shard failed.
        worth_reading = [check for check in checks if check.state is State.FAILED or check.name in with_tests]
        groups = await together(
            self._read(check, then.head_sha, since, list_passed=any(same_matrix(check.name, name) for name in failed))
            for check in worth_reading
        )
        unread = [BaseJob(name=c.name, url=c.url, passed=True) for c in checks if c not in worth_reading]
        return [*unread, *(job for group in groups for job in group)]

    async def for_other_ci(self, ours: Check, jobs: Sequence[FailedJob]) -> list[BaseJob]:
        """From the commit that the pull request is based on."""
        sha = self.pull.base.sha
        checks = await self._checks_of(ours.ci, sha)
        found: list[BaseJob] = []
        since: list[Check] | None = None
        for check in checks:
            if check.state is State.PASSED and check.name == ours.name:  # So each of its stages did.
                found += [BaseJob(name=job.name, url=check.url, passed=True) for job in jobs]
            elif check.state is State.PASSED:
                found.append(BaseJob(name=check.name, url=check.url, passed=True))
            elif check.state is State.FAILED and not check.timed_out and same_matrix(check.name, ours.name):
                if since is None:
                    since = await self._checks_of(ours.ci, self.pull.base.ref)
                found += await self._read(check, sha, since)
        return found

    async def _checks_of(self, ci: str, ref: str) -> list[Check]:
        return [check for check in await other_checks(self.repo, ref) if check.ci == ci]

    async def _read(self, check: Check, sha: str, since: Sequence[Check], *, list_passed: bool = True) -> list[BaseJob]:
        branch = self.pull.base.ref
        readings = await self.historian.read_on_branch(check, branch=branch, sha=sha, list_passed=list_passed)
        return [
            BaseJob(
                name=name,
                url=check.url,
                passed=check.state is State.PASSED,
                diagnosis=Diagnosis() if reading.problem else reading.diagnosis,
                fixed_url=_fixed(check, since),
            )
            for name, reading in readings.items()
        ]


def _before(run: Run, candidates: Sequence[Run]) -> list[Run]:
    return [other for other in candidates if (other.created_at, other.id) < (run.created_at, run.id)]


def _wanted(checks: Sequence[Check], jobs: Sequence[FailedJob]) -> list[Check]:
    """The same jobs and the others of their matrices, if they ran to their end."""
    names = {job.name for job in jobs}
    cut_short = {check.name for check in checks if check.state not in (State.PASSED, State.FAILED) or check.timed_out}
    own = [check for check in checks if check.name in names - cut_short]
    others = [check for check in checks if check.name not in names and check.name not in cut_short]
    siblings = [check for check in others if any(same_matrix(check.name, name) for name in names)]
    failed = [check for check in siblings if check.state is State.FAILED]
    return [*own, *failed[:_MOST_SIBLING_LOGS], *(check for check in siblings if check.state is State.PASSED)]


def _fixed(check: Check, since: Sequence[Check]) -> str | None:
    """A failing test may only have moved to another shard, so they all have to pass."""
    shards = [later for later in since if differ_by_index(later.name, check.name)]
    same = next((later for later in shards if later.name == check.name), None)
    return same.url if same and all(later.state is State.PASSED for later in shards) else None
