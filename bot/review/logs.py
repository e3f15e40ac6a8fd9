"""Gets a check's log, or whatever stands in for it, and has it diagnosed. Each is read once for all pull requests."""

import hashlib
import zlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property, partial
from typing import BinaryIO

import structlog
from pydantic import TypeAdapter, ValidationError

from bot.ci.actions.steps import asking_for, failed_steps, with_steps
from bot.ci.actions.time_outs import with_time_out
from bot.ci.check_text import annotations_as_log, jenkins_stages, output_as_log
from bot.ci.checks import Check, State, ended, is_finished
from bot.ci.jenkins.console import share_out
from bot.diagnosis import UnreadableLog, engine_version
from bot.diagnosis.request import Request
from bot.diagnosis.result import Basis, Diagnosis
from bot.github.download import Download
from bot.github.errors import Denied, LogUnavailable, RetryLater, Throttled
from bot.github.models import Annotation, CheckRun, Job, RepositoryName, Run, Status
from bot.github.repo import Repo
from bot.pool.child import PoolError
from bot.pool.pool import RepositoryPool
from bot.report.model import Reading
from bot.review.context import Context
from bot.rules.config.model import digest
from bot.rules.policy import Policy
from bot.store.readings import Readings

log = structlog.get_logger()

Progress = Callable[[str, int, int | None], None]  # A job's name, the bytes so far, and in all if that is known.
JobReadings = dict[str, Reading]
"""By job. A check is one job, unless it is a Jenkins build, which has one for each failed stage."""

_STORED = TypeAdapter(JobReadings)
_TRIES_FOR_A_LATE_LOG = 3
_LATE_LOG_WINDOW = timedelta(minutes=10)


@dataclass
class _Visit:
    """The reading of one check."""

    check: Check
    request: Request
    provisional: bool = False
    """Another try may do better, so this one is not stored."""
    degraded: bool = False

    def went_wrong(self, error: Exception, *, try_again: bool = False) -> None:
        log.warning("log not read", job=self.check.name, reason=str(error))
        self.degraded = True
        self.provisional |= try_again


@dataclass(kw_only=True)
class LogReader:
    context: Context
    repo: Repo
    repository: RepositoryName
    policy: Policy
    branch: str | None
    attempt: int = 0
    progress: Progress | None = None
    wants_another_try: bool = field(default=False, init=False)

    async def read(self, check: Check, *, as_witness: bool = False) -> JobReadings:
        request = Request(
            job=check.name,
            branch=self.branch,
            list_passed=as_witness,
            to_compare=True,
            as_witness=as_witness,
            rule_seconds=self.context.rule_seconds,
        )
        visit = _Visit(check, request)
        key = self._key(visit)
        # What could not be had while its run was going is asked for once more when that has ended.
        key_if_degraded = f"{key} early" if check.run and not is_finished(check.run) else key
        stored = Readings(self.context.database, self.repository.id)
        async with self.context.turn(self.repository.id, key):
            if data := await stored.get(key) or (key_if_degraded != key and await stored.get(key_if_degraded)):
                with suppress(ValidationError):
                    return _STORED.validate_json(zlib.decompress(data))
            readings = await self._read(visit)
            if check.timed_out:
                said = await self._diagnose_text(visit, f"##[error]{check.timed_out}")
                readings = {job: with_time_out(each, check.timed_out, said) for job, each in readings.items()}
            if visit.provisional:
                self.wants_another_try = True
            else:
                data = zlib.compress(_STORED.dump_json(readings))
                await stored.put(key_if_degraded if visit.degraded else key, data, complete=not visit.degraded)
        return readings

    def _key(self, visit: _Visit) -> str:
        origin = visit.check.origin
        output = origin.output if isinstance(origin, CheckRun) else None  # A CI may fill it in after the end.
        source = (
            visit.check.key,
            visit.check.timed_out,
            output,
            self._has_console(visit.check),
            self.context.max_log_bytes,
        )
        return hashlib.sha256(ascii((source, visit.request, self._rules, engine_version())).encode()).hexdigest()

    @cached_property
    def _rules(self) -> str:
        return digest(self.policy)

    @cached_property
    def _pool(self) -> RepositoryPool:
        return self.context.pool.for_repository(self.repository.id)

    async def _read(self, visit: _Visit) -> JobReadings:
        name = visit.check.name
        match origin := visit.check.origin:
            case Job():
                return {name: await self._job(visit, origin)}
            case Run(conclusion="startup_failure"):
                return {name: Reading(problem="the workflow could not start, so check its file")}
            case Run():
                return {name: Reading(problem="the workflow failed outside any job, so check its file")}
            case CheckRun():
                readings = await self._check_run(visit, origin)
            case Status():
                said = await self._diagnose_text(visit, origin.description)
                readings = {name: Reading(diagnosis=said, problem="its log is not on GitHub")}
        return await self._with_console(visit, readings) if self._has_console(visit.check) else readings

    async def _job(self, visit: _Visit, job: Job) -> Reading:
        steps = failed_steps(job)
        visit.request = asking_for(steps, visit.request)
        reading = with_steps(await self._download(visit, partial(self._download_job, visit, job)), steps)
        # A runner that dies fails no step, and leaves only an annotation.
        if visit.check.state is State.FAILED and not visit.check.timed_out and not (steps and reading.diagnosis.causes):
            annotations = await self._annotations(visit, job.check_run_id)
            said = await self._diagnose_text(visit, annotations_as_log(annotations))
            # "Exit code 1" would only hide that the log is missing.
            if causes := tuple(cause for cause in said.causes if cause.basis is not Basis.WRAPPER):
                return reading.with_causes((*causes, *reading.diagnosis.causes))
        return reading

    async def _download_job(self, visit: _Visit, job: Job, file: BinaryIO) -> Download:
        fetch = partial(self.repo.download_log, limit=self.context.max_log_bytes, progress=self._progress_of(visit))
        try:
            return await fetch(job.id, file)
        except LogUnavailable:
            run = visit.check.run
            if not (run and run.run_started_at and job.started_at and job.started_at < run.run_started_at):
                raise
            # A partial re-run has copied the job under a new id, which may have no log.
            jobs = await self.repo.all_jobs(run.id)
            twins = [each.id for each in jobs if (each.name, each.started_at) == (job.name, job.started_at)]
            if min(twins, default=job.id) == job.id:
                raise
            return await fetch(min(twins), file)

    async def _check_run(self, visit: _Visit, check: CheckRun) -> JobReadings:
        if stages := {f"{check.name} / {path}": text for path, text in jenkins_stages(check.output).items()}:
            return {job: Reading(diagnosis=await self._diagnose_text(visit, text, job)) for job, text in stages.items()}
        annotations = await self._annotations(visit, check.id) if check.output.annotations_count else []
        text = output_as_log(check.output, annotations)
        problem = None if text else "its log is not on GitHub"
        return {check.name: Reading(diagnosis=await self._diagnose_text(visit, text), problem=problem)}

    def _has_console(self, check: Check) -> bool:
        return bool(self.context.jenkins and self.context.jenkins.serves(check.build_url, self.repository.full_name))

    async def _with_console(self, visit: _Visit, readings: JobReadings) -> JobReadings:
        assert self.context.jenkins
        fetch = partial(self.context.jenkins.download_console, visit.check.build_url, self.repository.full_name)
        if len(readings) == 1:
            visit.request = replace(visit.request, job=next(iter(readings)))
        limit, progress = self.context.max_log_bytes, self._progress_of(visit)
        console = await self._download(visit, partial(fetch, limit=limit, progress=progress))
        return share_out(console, readings, build=visit.check.name)

    async def _download(self, visit: _Visit, fetch: Callable[[BinaryIO], Awaitable[Download]]) -> Reading:
        """One bad log must not hold up the report, so it becomes a reading with a problem."""
        try:
            async with self._pool.spool() as file:
                got = await fetch(file)
                diagnosis = await self._pool.diagnose(file, self.policy, replace(visit.request, truncated=got.cut))
            return Reading(diagnosis=diagnosis, cut_to=self.context.max_log_bytes if got.cut else None)
        except Throttled:
            raise
        except RetryLater as error:
            visit.went_wrong(error, try_again=True)
            return Reading(problem="its log could not be downloaded")
        except Denied as error:
            visit.went_wrong(error)
            return Reading(problem="whyred may not read its log")
        except (LogUnavailable, UnreadableLog, PoolError) as error:
            visit.went_wrong(error, try_again=self._may_pass(error, visit.check))
            return Reading(
                problem=str(error) if isinstance(error, LogUnavailable) else f"its log was not read: {error}"
            )

    def _may_pass(self, error: Exception, check: Check) -> bool:
        if isinstance(error, LogUnavailable):
            is_recent = datetime.now(UTC) - ended(check) < _LATE_LOG_WINDOW
            return is_recent and not error.expired and self.attempt < _TRIES_FOR_A_LATE_LOG
        return isinstance(error, PoolError) and self.attempt == 0

    async def _annotations(self, visit: _Visit, check_run_id: int) -> list[Annotation]:
        try:
            return await self.repo.annotations(check_run_id)
        except Throttled:
            raise
        except (RetryLater, Denied) as error:
            visit.went_wrong(error, try_again=isinstance(error, RetryLater))
            return []

    async def _diagnose_text(self, visit: _Visit, text: str, job: str | None = None) -> Diagnosis:
        if not text.strip():
            return Diagnosis()
        request = replace(visit.request, job=job or visit.check.name, failed_step=None, later_failed_steps=())
        try:
            return await self._pool.diagnose(text.encode(errors="replace"), self.policy, request)
        except (UnreadableLog, PoolError) as error:
            visit.went_wrong(error, try_again=self._may_pass(error, visit.check))
            return Diagnosis(warnings=(f"{error}.",))

    def _progress_of(self, visit: _Visit) -> Callable[[int, int | None], None] | None:
        return partial(self.progress, visit.check.name) if self.progress else None
