"""Writes down what failed, and what failed and then passed."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from bot.ci.actions.jobs import job_checks
from bot.ci.checks import Check, State
from bot.ci.concurrency import gather_or_cancel
from bot.ci.log_fetch import JobReadings
from bot.ci.provider import FailedTry
from bot.ci.subject import QUEUE_EVENT, Subject
from bot.github.errors import LogUnavailable
from bot.github.models import BRANCH_EVENTS, Run, own_numbers
from bot.report.model import FailedJob
from bot.review.failed_jobs import Failures
from bot.review.logs import LogReader
from bot.store.records import JobResult, SeenFailure, SeenFlake, Sighting, Stage
from bot.verdicts.flakes import flakes_in
from bot.verdicts.shared import JobFailure

# Runs of other events, such as a comment, may check out a fork's code under this repository's name.
_TRUSTED_EVENTS = (*BRANCH_EVENTS, "pull_request", "workflow_dispatch", QUEUE_EVENT)
_MOST_LOGS = 20  # For each run.
_SAMPLED_LOGS = 3
_MOST_TESTS = 200  # For each cause in a job.


def is_trusted(run: Run) -> bool:
    """A fork's author controls its logs, and could teach us that any failure is flaky."""
    return not run.from_fork and run.event in _TRUSTED_EVENTS


def teaches(run: Run) -> bool:
    """Whether a finished run may show what is flaky: it was re-run, or it is a branch's own."""
    of_a_branch = run.event in BRANCH_EVENTS and not own_numbers(run.pull_requests, run.repository)
    return is_trusted(run) and (run.run_attempt > 1 or of_a_branch)


class HistoryRecorder:
    def __init__(self, reader: LogReader) -> None:
        self._reader = reader
        self._memory = reader.memory

    async def note_failures(self, subject: Subject, failures: Failures) -> None:
        failures = {job: check for job, check in failures.items() if _may_teach(check, subject)}
        stage = Stage.QUEUE if subject.is_in_queue else Stage.PULL if subject.pull else Stage.BRANCH
        await self._memory.add_failures(
            SeenFailure(
                **_seen(check, job.name, subject),
                fingerprint=cause.fingerprint,
                test=next(iter(cause.tests), ""),
                rule=cause.rule,
                category=cause.category,
                message=cause.message,
                stage=stage,
                seconds=check.seconds // len(job.diagnosis.causes),
            )
            for job, check in failures.items()
            for cause in job.diagnosis.causes
        )
        # A queue's commit holds other people's changes, so it is nobody's in particular.
        if stage is not Stage.QUEUE and self._reader.policy.quote_logs:
            await self._memory.add_sightings(
                s for job, check in failures.items() for s in _sightings(job, check, subject)
            )
        await self._memory.add_flakes(
            flake
            for job, check in failures.items()
            for flake in _retried_tests(check, {job.name: job.reading}, subject)
        )

    async def read_as_witness(self, check: Check, subject: Subject) -> JobReadings:
        """Reads a base's check as evidence, and learns from it on the way."""
        readings = await self._reader.read(check, as_witness=True)
        if _may_teach(check, subject):
            await self._memory.add_flakes(_retried_tests(check, readings, subject))
        return readings

    async def learn_from_branch(self, run: Run, subject: Subject, *, only: Collection[str] | None = None) -> None:
        """A retried test shows only in a log, and all logs would cost too much. Failed and troubled jobs go first."""
        troubled = await self._memory.jobs_with_failed_tests()
        ran = [check for check in job_checks(run, await self._reader.repo.jobs(run.id)) if check.state.has_result]
        await self._memory.add_results(result_of(run, check) for check in ran)
        failed = [check for check in ran if check.state is State.FAILED and (only is None or check.name in only)]
        passed = [check for check in ran if check.state is State.PASSED and only is None]
        passed.sort(key=lambda check: (check.name in troubled, check.ended), reverse=True)  # Tests tend to end last.
        wanted = max(_SAMPLED_LOGS - len(failed), sum(check.name in troubled for check in passed))
        checks = [*failed, *passed[:wanted]][:_MOST_LOGS]
        read = await gather_or_cancel(self.read_as_witness(check, subject) for check in checks)
        jobs = _failed_jobs(zip(checks, read, strict=True))
        gates = self._reader.context.providers.of(ran[0]).consequences(list(jobs.items())) if jobs else []
        await self.note_failures(subject, {job: check for job, check in jobs.items() if job not in gates})

    async def learn_from_tries(self, checks: Sequence[Check], subject: Subject, *, most: int = _MOST_LOGS) -> None:
        """From those that failed and then passed, in the builds of these checks."""
        if not self._reader.policy.quote_logs:
            return
        try:
            tries = await self._failed_tries([check for check in checks if _may_teach(check, subject)])
        except LogUnavailable:
            return
        recovered = [each.check for each in tries if each.passed_later][:most]
        await self._memory.add_flakes(
            _flake(check, job.name, flake.signature, flake.test, subject)
            for job, check in (await self._read(recovered)).items()
            if job.reading.problem is None
            for flake, _ in flakes_in(job)
        )

    async def earlier_tries(self, checks: Sequence[Check]) -> list[FailedJob]:
        """How these jobs failed before they were run again."""
        names, keys = {check.name for check in checks}, {check.key for check in checks}
        tries = (each.check for each in await self._failed_tries(checks))
        return list(await self._read([check for check in tries if check.name in names and check.key not in keys]))

    async def _failed_tries(self, checks: Sequence[Check]) -> list[FailedTry]:
        groups = self._reader.context.providers.grouped(check for check in checks if check.was_retried)
        return [
            each._replace(check=replace(each.check, provider=provider.name))
            for provider, some in groups
            for each in await provider.failed_tries(self._reader.repo, some)
        ]

    async def _read(self, checks: Sequence[Check]) -> Failures:
        return _failed_jobs(zip(checks, await gather_or_cancel(map(self._reader.read, checks)), strict=True))


def result_of(run: Run, check: Check) -> JobResult:
    passed = check.state is State.PASSED
    return JobResult(
        ci=check.ci,
        job=check.name,
        run_id=run.id,
        sha=run.head_sha,
        passed=passed,
        seen_at=run.created_at,
        check_key=check.key,
    )


def _may_teach(check: Check, subject: Subject) -> bool:
    return subject.is_trusted and (check.run is None or is_trusted(check.run))


def _failed_jobs(read: Iterable[tuple[Check, JobReadings]]) -> Failures:
    return {
        FailedJob(name=name, reading=reading, ci=check.ci): check
        for check, readings in read
        for name, reading in readings.items()
        if check.state is State.FAILED
    }


def _seen(check: Check, job: str, subject: Subject) -> dict[str, Any]:
    linked = own_numbers(check.run.pull_requests, check.run.repository) if check.run else ()
    is_a_pulls = check.run is not None and check.run.event == "pull_request"
    pull = subject.pull.number if subject.pull else next(iter(linked), None) if is_a_pulls else None
    return {"check_key": check.key, "job": job, "url": check.url or "", "seen_at": check.ended, "pull": pull}


def _flake(check: Check, job: str, signature: str, test: str, subject: Subject) -> SeenFlake:
    branch = (check.run and check.run.head_branch) or subject.branch
    return SeenFlake(
        **_seen(check, job, subject), fingerprint=signature, test=test, ci=check.ci, branch=branch, sha=subject.sha
    )


def _retried_tests(check: Check, readings: JobReadings, subject: Subject) -> list[SeenFlake]:
    return [
        _flake(check, job, test.signature or "", test.name, subject)
        for job, reading in readings.items()
        for test in reading.diagnosis.flaky[:_MOST_TESTS]
    ]


def _sightings(job: FailedJob, check: Check, subject: Subject) -> list[Sighting]:
    return [
        Sighting(
            **_seen(check, job.name, subject),
            fingerprint=JobFailure.of(job, cause, test).signature if subject.pull else cause.signature(test),
            test=test,
            ci=check.ci,
            author=subject.pull.user.login if subject.pull and subject.pull.user else "",
            branch=subject.branch,
            base_branch=subject.base_branch,
            sha=subject.sha,
        )
        for cause in job.diagnosis.causes
        if cause.is_comparable and job.reading.problem is None
        for test in cause.tests[:_MOST_TESTS] or ("",)
    ]
