"""Writes down what failed, and what failed and then passed."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from bot.ci.checks import Check, State, ended, job_checks
from bot.ci.concurrency import gather_or_cancel
from bot.github.models import BRANCH_EVENTS, Job, PullRequest, Run, own_numbers
from bot.report.model import FailedJob
from bot.report.verdicts.flakes import flakes_in
from bot.review.failed_jobs import Failures
from bot.review.logs import JobReadings, LogReader
from bot.store.history import History, SeenFailure, SeenFlake

# Runs of other events, such as a comment, may check out a fork's code under this repository's name.
_TRUSTED_EVENTS = (*BRANCH_EVENTS, "pull_request", "workflow_dispatch")
_MOST_LOGS = 20  # For each run.
_SAMPLED_LOGS = 3
_MOST_TESTS = 200  # For each cause in a job.


def is_trusted(run: Run) -> bool:
    """A fork's author controls its logs, and could teach us that any failure is flaky."""
    return not run.from_fork and run.event in _TRUSTED_EVENTS


@dataclass(frozen=True)
class _Whose:
    pull: int | None
    branch: str
    sha: str

    @classmethod
    def of(cls, run: Run) -> "_Whose":
        pull = next(iter(own_numbers(run.pull_requests, run.repository)), None)
        return cls(pull, run.head_branch or "", run.head_sha)

    def flake(self, check: Check, job: str, fingerprint: str, test: str) -> SeenFlake:
        return SeenFlake(
            check_key=check.key,
            fingerprint=fingerprint,
            job=job,
            ci=check.ci,
            test=test,
            url=check.url or "",
            seen_at=ended(check),
            pull=self.pull,
            branch=self.branch,
            sha=self.sha,
        )

    def retried_tests(self, check: Check, readings: JobReadings) -> list[SeenFlake]:
        return [
            self.flake(check, job, test.signature or "", test.name)
            for job, reading in readings.items()
            for test in reading.diagnosis.flaky[:_MOST_TESTS]
        ]


class HistoryRecorder:
    def __init__(self, reader: LogReader) -> None:
        self._reader = reader
        self.history = History(reader.context.database, reader.repository.id)

    async def note_failures(self, pull: PullRequest, failures: Failures) -> None:
        failures = {
            job: check
            for job, check in failures.items()
            if not pull.from_fork and (check.run is None or is_trusted(check.run))
        }
        await self.history.add_failures(
            SeenFailure(
                check_key=check.key,
                fingerprint=cause.fingerprint,
                job=job.name,
                test=next(iter(cause.tests), ""),
                url=job.url or "",
                pull=pull.number,
                seen_at=ended(check),
                rule=cause.rule,
                category=cause.category,
                message=cause.message,
            )
            for job, check in failures.items()
            for cause in job.diagnosis.causes
        )
        whose = _Whose(pull.number, pull.head.ref, pull.head.sha)
        await self.history.add_flakes(
            flake for job, check in failures.items() for flake in whose.retried_tests(check, {job.name: job.reading})
        )

    async def read_on_branch(self, check: Check, *, branch: str, sha: str) -> JobReadings:
        """Reads a base branch's check as evidence, and learns from it on the way."""
        readings = await self._reader.read(check, as_witness=True)
        await self.history.add_flakes(_Whose(None, branch, sha).retried_tests(check, readings))
        return readings

    async def learn_from_branch(self, run: Run) -> None:
        """A retried test shows only in a log, and all logs would cost too much. Troubled jobs go first."""
        troubled = await self.history.jobs_with_failed_tests()
        jobs = await self._reader.repo.jobs(run.id)
        ran = [check for check in job_checks(run, jobs) if check.state in (State.PASSED, State.FAILED)]
        ran.sort(key=lambda check: (check.name in troubled, ended(check)), reverse=True)  # Tests tend to end last.
        number = min(_MOST_LOGS, max(_SAMPLED_LOGS, sum(check.name in troubled for check in ran)))
        branch = run.head_branch or ""
        await gather_or_cancel(self.read_on_branch(check, branch=branch, sha=run.head_sha) for check in ran[:number])

    async def learn_from_attempts(self, run: Run) -> None:
        if run.run_attempt == 1 or not is_trusted(run) or not self._reader.policy.quote_logs:
            return
        recovered = _recovered(run, await self._reader.repo.all_jobs(run.id))[:_MOST_LOGS]
        whose = _Whose.of(run)
        for check, readings in zip(recovered, await gather_or_cancel(map(self._reader.read, recovered)), strict=True):
            await self.history.add_flakes(
                whose.flake(check, job, flake.signature, flake.test)
                for job, reading in readings.items()
                if reading.problem is None
                for flake, _ in flakes_in(FailedJob(name=job, reading=reading, ci=check.ci))
            )

    async def earlier_attempts(self, suspects: Collection[Check]) -> list[FailedJob]:
        """How these jobs failed before they were run again."""
        runs = {check.run.id: check.run for check in suspects if check.run and check.run.run_attempt > 1}
        names, keys = {check.name for check in suspects}, {check.key for check in suspects}
        failed: dict[str, Check] = {}
        for run in runs.values():
            for attempt in _by_attempt(run, await self._reader.repo.all_jobs(run.id)):
                failed |= {each.key: each for each in attempt if each.state is State.FAILED and each.name in names}
        earlier = [check for key, check in failed.items() if key not in keys]
        return [
            FailedJob(name=name, reading=reading, ci=check.ci)
            for check, readings in zip(earlier, await gather_or_cancel(map(self._reader.read, earlier)), strict=True)
            for name, reading in readings.items()
        ]


def _by_attempt(run: Run, jobs: Iterable[Job]) -> list[list[Check]]:
    attempts: defaultdict[int, list[Job]] = defaultdict(list)
    for job in jobs:
        attempts[job.run_attempt].append(job)
    return [list(job_checks(run, attempt)) for _, attempt in sorted(attempts.items())]


def _recovered(run: Run, jobs: Iterable[Job]) -> list[Check]:
    """The jobs that failed in one attempt and passed in the last that has them."""
    failed: dict[str, Check] = {}
    passing: dict[str, bool] = {}
    for checks in _by_attempt(run, jobs):
        failed = {check.key: check for check in checks if check.state is State.FAILED} | failed
        not_passed = {check.name for check in checks if check.state is not State.PASSED}
        passing |= {check.name: check.name not in not_passed for check in checks}
    return [check for check in failed.values() if passing[check.name]]
