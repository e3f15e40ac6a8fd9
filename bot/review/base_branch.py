"""What the same jobs did on the base that was tested."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from bot.ci.actions.cancellations import explain_cancellations
from bot.ci.actions.tested_base import BaseRuns, base_runs
from bot.ci.checks import Check, Checks, State, is_finished, job_checks, other_checks, state_of
from bot.ci.concurrency import gather_or_cancel
from bot.diagnosis.result import Diagnosis
from bot.github.errors import Denied
from bot.github.models import Annotation, PullRequest, Run
from bot.github.repo import Repo
from bot.report.model import FailedJob
from bot.report.verdicts.base import BaseJob
from bot.report.verdicts.matrix import differ_by_index, same_matrix
from bot.review.history import HistoryRecorder

_MOST_SIBLING_LOGS = 30  # For each run.
_MOST_COMMITS = 4  # Of another CI, whose builds were cancelled one after another.
_ENDED = (State.PASSED, State.FAILED)


@dataclass(frozen=True)
class BaseBranch:
    repo: Repo
    pull: PullRequest
    recorder: HistoryRecorder

    async def for_run(self, run: Run, jobs: Sequence[FailedJob]) -> list[BaseJob]:
        """Each job's record from the first run that did not cancel it, with the rest of its matrix."""
        base = await base_runs(self.repo, self.pull, run)
        found: list[BaseJob] = []
        missing = {job.name for job in jobs}
        cancelled: set[str] = set()
        for then in base.telling:
            if then.head_sha != base.telling[0].head_sha:
                missing &= cancelled  # A job that the base skips, or no longer has, is not looked for in its past.
            if not missing:
                break
            checks = await self._checks_of_run(then, missing)
            cut_short = {check.name for check in checks if check.state is State.CANCELLED}
            passed_over = cut_short | {job.name for job in found}
            records = await self._records(then, [c for c in checks if c.name not in passed_over], missing, base)
            if not is_finished(then):  # A job that waits for another is not listed yet.
                unlisted = missing - {check.name for check in checks}
                records += [_running(name, then.html_url) for name in sorted(unlisted)]
            found += [replace(job, earlier=then.head_sha != base.sha) for job in records]
            missing -= {job.name for job in records}
            cancelled |= missing if state_of(then.conclusion) is State.CANCELLED else cut_short
        return found

    async def for_other_ci(self, ours: Check, jobs: Sequence[FailedJob]) -> list[BaseJob]:
        """From the commit that the pull request is based on or, if that build was cancelled, from one before it."""
        sha = self.pull.base.sha
        for _ in range(_MOST_COMMITS):
            checks = await self._checks_of(ours.ci, sha)
            if not any(check.name == ours.name and check.state is State.CANCELLED for check in checks):
                found = await self._records_of_other_ci(ours, jobs, checks, sha)
                return [replace(job, earlier=sha != self.pull.base.sha) for job in found]
            if (parent := await self.repo.parent(sha)) is None:
                break
            sha = parent
        return []

    async def _checks_of_run(self, run: Run, names: Collection[str]) -> list[Check]:
        """The named jobs, of which those that timed out count as failed, and the others of their matrices."""
        checks = list(job_checks(run, await self.repo.jobs(run.id)))
        own = await explain_cancellations(self._annotations, Checks([run], [c for c in checks if c.name in names]))
        others = (check for check in checks if check.name not in names)
        return [*own.each, *(check for check in others if any(same_matrix(check.name, name) for name in names))]

    async def _records(
        self, run: Run, checks: Sequence[Check], names: Collection[str], base: BaseRuns
    ) -> list[BaseJob]:
        own = [check for check in checks if check.name in names and check.state in _ENDED]
        siblings = [check for check in checks if check.name not in names]
        to_read = [*own, *[check for check in siblings if check.state is State.FAILED][:_MOST_SIBLING_LOGS]]
        failed = [check.name for check in to_read if check.state is State.FAILED]
        since = await self._checks_since(run, base) if failed else []
        await self.recorder.learn_from_attempts(run)
        groups = await gather_or_cancel(self._read(check, run.head_sha, since) for check in to_read)
        return [
            *(job for group in groups for job in group),
            *(BaseJob(name=c.name, url=c.url, passed=True) for c in siblings if c.state is State.PASSED),
            *(_running(check.name, check.url) for check in checks if check.state is State.RUNNING),
        ]

    async def _checks_since(self, then: Run, base: BaseRuns) -> list[Check]:
        """Those of the branch's last finished run, if updating the pull request would bring in what it tested."""
        last = next((run for run in base.newest if state_of(run.conclusion) in _ENDED), None)
        if last is None or last.created_at < then.created_at or last.head_sha in (base.sha, then.head_sha):
            return []
        return list(job_checks(last, await self.repo.jobs(last.id)))

    async def _records_of_other_ci(
        self, ours: Check, jobs: Sequence[FailedJob], checks: Sequence[Check], sha: str
    ) -> list[BaseJob]:
        found: list[BaseJob] = []
        since: list[Check] | None = None
        for check in checks:
            names = [job.name for job in jobs] if check.name == ours.name else [check.name]  # A build has its stages.
            if check.state is State.PASSED:
                found += [BaseJob(name=name, url=check.url, passed=True) for name in names]
            elif check.state is State.RUNNING:
                found += [_running(name, check.url) for name in names]
            elif check.state is State.FAILED and same_matrix(check.name, ours.name):
                if since is None:
                    since = await self._checks_of(ours.ci, self.pull.base.ref)
                found += await self._read(check, sha, since)
        return found

    async def _checks_of(self, ci: str, ref: str) -> list[Check]:
        return [check for check in await other_checks(self.repo, ref) if check.ci == ci]

    async def _annotations(self, check_run_id: int) -> list[Annotation] | None:
        try:
            return await self.repo.annotations(check_run_id)
        except Denied:
            return None

    async def _read(self, check: Check, sha: str, since: Sequence[Check]) -> list[BaseJob]:
        branch = self.pull.base.ref
        readings = await self.recorder.read_on_branch(check, branch=branch, sha=sha)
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


def _running(name: str, url: str | None) -> BaseJob:
    return BaseJob(name=name, url=url, passed=False, running=True)


def _fixed(check: Check, since: Sequence[Check]) -> str | None:
    """A failing test may only have moved to another shard, so they all have to pass."""
    shards = [later for later in since if differ_by_index(later.name, check.name)]
    same = next((later for later in shards if later.name == check.name), None)
    return same.url if same and all(later.state is State.PASSED for later in shards) else None
