"""Observes what failed, and what failed and then passed. The reviewer has the memory keep it."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, islice, takewhile
from typing import Any

from bot.ci.checks import Check, FailedCheck, State
from bot.ci.concurrency import gather_or_cancel
from bot.ci.log_fetch import JobReadings
from bot.ci.provider import FailedTry
from bot.ci.subject import QUEUE_EVENT, Subject
from bot.github.errors import LogUnavailable
from bot.github.models import BRANCH_EVENTS, Run, own_numbers
from bot.review.logs import LogReader
from bot.store.records import JobResult, Observations, SeenFailure, SeenFlake, Sighting, Stage
from bot.verdicts.change import Change
from bot.verdicts.flaky import possible_flakes
from bot.verdicts.job import FailedJob
from bot.verdicts.repeats import PUSHES_IN_A_ROW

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


class Observer:
    def __init__(self, reader: LogReader, seen: Observations) -> None:
        self.seen = seen
        self._reader = reader
        self._providers = reader.context.providers

    def note_failures(self, subject: Subject, failures: Iterable[FailedCheck]) -> None:
        stage = _stage(subject)
        for job, check in failures:
            may_teach = _may_teach(check, subject)
            if may_teach:
                self.seen.failures += failures_of(job, check, subject)
                self._note_retried_tests(check, {job.name: job.reading}, subject)
            # A queue's commit holds other people's changes, so it is nobody's in particular.
            if self._reader.policy.quote_logs and (stage is Stage.PULL or (stage is Stage.BRANCH and may_teach)):
                self.seen.sightings += _sightings(job, check, subject, self._reader.key_of(check))

    async def read_as_witness(self, check: Check, subject: Subject, change: Change | None = None) -> JobReadings:
        """Reads a base's check as evidence, and learns from it on the way. It is read anew if it names a moved file."""
        readings = await self._reader.read(check)
        if _may_teach(check, subject):
            self._note_retried_tests(check, readings, subject)
        renames = change.renames_named_in(each.diagnosis for each in readings.values()) if change else ()
        return await self._reader.read(check, renames) if renames else readings

    async def learn_from_branch(self, build: Check, subject: Subject, *, only: Collection[str] | None = None) -> None:
        """A retried test shows only in a log, and all logs would cost too much. Failed and troubled jobs go first."""
        troubled = await self._reader.memory.jobs_with_failed_tests()
        jobs = await self._providers.of(build).jobs_of(self._reader.repo, build)
        ran = [check for check in jobs if check.state.has_result]
        self.seen.results += map(result_of, ran)
        failed = [check for check in ran if check.state is State.FAILED and (only is None or check.name in only)]
        passed = [check for check in ran if check.state is State.PASSED and only is None]
        passed.sort(key=lambda check: (check.name in troubled, check.ended), reverse=True)  # Tests tend to end last.
        wanted = max(_SAMPLED_LOGS - len(failed), sum(check.name in troubled for check in passed))
        checks = [*failed, *passed[:wanted]][:_MOST_LOGS]
        read = await gather_or_cancel(self.read_as_witness(check, subject) for check in checks)
        failures = _failed_jobs(checks, read)
        gates = self._providers.gates_among(failures)
        self.note_failures(subject, (each for each in failures if each not in gates))

    async def learn_from_tries(self, checks: Sequence[Check], subject: Subject, *, most: int = _MOST_LOGS) -> None:
        """From those that failed and then passed, in the builds of these checks."""
        if not self._reader.policy.quote_logs:
            return
        try:
            tries = await self._failed_tries([check for check in checks if _may_teach(check, subject)])
        except LogUnavailable:
            return
        for job, check in await self._read([each.check for each in tries if each.passed_later][:most]):
            if job.reading.problem is None:
                flake = self._flake(check, job.name, subject)
                for case in possible_flakes([job]):
                    self.seen.flakes.append(flake(key=case.flake_key.signature, test=case.test, family=case.family))

    async def earlier_tries(self, checks: Sequence[Check]) -> list[FailedJob]:
        """How these jobs failed before they were run again."""
        names, keys = {check.name for check in checks}, {check.key for check in checks}
        tries = (each.check for each in await self._failed_tries(checks))
        return [job for job, _ in await self._read([c for c in tries if c.name in names and c.key not in keys])]

    async def earlier_pushes(self, checks: Sequence[Check]) -> list[list[FailedJob]]:
        """How these jobs failed on each of the branch's last commits, back to one whose build passed."""
        pushes: list[list[FailedJob]] = [[] for _ in range(PUSHES_IN_A_ROW - 1)]
        for ours in {check.ci: check for check in checks}.values():
            provider, names = self._providers.of(ours), {check.name for check in checks if check.ci == ours.ci}
            builds = (each for each in await provider.earlier_pushes(self._reader.repo, ours) if each.state.has_result)
            for push, build in zip(pushes, takewhile(lambda each: each.state is State.FAILED, builds), strict=False):
                jobs = await provider.jobs_of(self._reader.repo, build)
                failed = [check for check in jobs if check.name in names and check.state is State.FAILED]
                push += (job for job, _ in await self._read(failed[:_SAMPLED_LOGS]))
        return pushes

    def _note_retried_tests(self, check: Check, readings: JobReadings, subject: Subject) -> None:
        for job, reading in readings.items():
            flake = self._flake(check, job, subject)
            for test in reading.diagnosis.flaky[:_MOST_TESTS]:
                self.seen.flakes.append(flake(key=test.signature or "", test=test.name, family=test.fingerprint or ""))

    def _flake(self, check: Check, job: str, subject: Subject) -> Callable[..., SeenFlake]:
        branch = (check.run and check.run.head_branch) or subject.branch
        seen, reading = _seen(check, job, subject), self._reader.key_of(check)
        return partial(SeenFlake, **seen, ci=check.ci, branch=branch, sha=subject.sha, reading=reading)

    async def _failed_tries(self, checks: Sequence[Check]) -> list[FailedTry]:
        return [
            each._replace(check=replace(each.check, provider=provider.name))
            for provider, some in self._providers.grouped(check for check in checks if check.was_retried)
            for each in await provider.failed_tries(self._reader.repo, some)
        ]

    async def _read(self, checks: Sequence[Check]) -> list[FailedCheck]:
        return _failed_jobs(checks, await gather_or_cancel(map(self._reader.read, checks)))


def result_of(check: Check) -> JobResult:
    run = check.run
    assert run
    return JobResult(
        ci=check.ci,
        job=check.name,
        run_id=run.id,
        sha=run.head_sha,
        passed=check.state is State.PASSED,
        seen_at=run.created_at,
        check_key=check.key,
    )


def _may_teach(check: Check, subject: Subject) -> bool:
    return subject.is_trusted and (check.run is None or is_trusted(check.run))


def _stage(subject: Subject) -> Stage:
    if subject.is_in_queue:
        return Stage.QUEUE
    return Stage.PULL if subject.pull else Stage.BRANCH


def _failed_jobs(checks: Sequence[Check], read: Sequence[JobReadings]) -> list[FailedCheck]:
    return [
        FailedCheck(FailedJob(name=name, reading=reading, ci=check.ci), check)
        for check, readings in zip(checks, read, strict=True)
        for name, reading in readings.items()
        if check.state is State.FAILED
    ]


def _seen(check: Check, job: str, subject: Subject) -> dict[str, Any]:
    pull = subject.pull.number if subject.pull else None
    if pull is None and check.run and check.run.event == "pull_request":
        pull = next(iter(own_numbers(check.run.pull_requests, check.run.repository)), None)
    return {"check_key": check.key, "job": job, "url": check.url or "", "seen_at": check.ended, "pull": pull}


def failures_of(job: FailedJob, check: Check, subject: Subject) -> list[SeenFailure]:
    return [
        SeenFailure(
            **_seen(check, job.name, subject),
            key=cause.fingerprint,
            test=next(iter(cause.tests), ""),
            rule=cause.rule,
            category=cause.category,
            message=cause.message,
            stage=_stage(subject),
            seconds=check.seconds // len(job.diagnosis.causes),
        )
        for cause in job.diagnosis.causes
    ]


def _sightings(job: FailedJob, check: Check, subject: Subject, reading: str) -> list[Sighting]:
    return [
        Sighting(
            **_seen(check, job.name, subject),
            key=(case.shared_key if subject.pull else case.flake_key).signature,
            test=case.test,
            ci=check.ci,
            author=subject.pull.user.login if subject.pull and subject.pull.user else "",
            branch=subject.branch,
            base_branch=subject.base_branch,
            sha=subject.sha,
            reading=reading,
            is_trusted=_may_teach(check, subject),
        )
        for cause, cases in groupby(job.cases, key=lambda case: case.cause)
        if cause.is_comparable and job.reading.problem is None
        for case in islice(cases, _MOST_TESTS)
    ]
