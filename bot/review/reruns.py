"""Re-runs failed jobs, when a maintainer asks or the config allows. GitHub does so only once their run has ended."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

import structlog

from bot.ci.checks import Check, Checks, State, shown
from bot.github.errors import MissingPermission, Refused
from bot.github.models import Job, PullRequest, Run
from bot.github.repo import Repo
from bot.report.model import Rerun, RerunState
from bot.review.build_report import ReportWithChecks
from bot.rules.config.model import Retry
from bot.store.memory import Memory
from bot.store.records import RerunNote
from bot.verdicts.commit import Cancellation
from bot.verdicts.model import Finding, Kind

log = structlog.get_logger()

_DELIBERATE = (Cancellation.BY_HAND, Cancellation.SUPERSEDED)


@dataclass(frozen=True)
class Reruns:
    repo: Repo
    pull: PullRequest
    memory: Memory
    checks: Checks
    dry_run: bool

    async def ask(self) -> None:
        """Notes a `/whyred retry`, for the review that follows to carry out."""
        state = RerunState.WANTED if await self._is_permitted() else RerunState.NOT_PERMITTED
        notes = set()
        for check in self.checks.that(State.FAILED, State.CANCELLED):
            if check.run:
                notes.add(RerunNote(str(check.run.id), check.run.run_attempt, state))
            else:
                notes.add(RerunNote(check.key, 0, RerunState.IMPOSSIBLE))
        for note in notes:
            await self._put(note)

    async def recall(self, asked_at: datetime) -> None:
        """With no database, a retry that was asked for while a run was going is known only from the thread."""
        notes = await self.memory.rerun_notes(self.pull.head.sha)
        for run in self._finished_runs:
            has_failed = any(check.run is run for check in self.checks.that(State.FAILED))
            if has_failed and str(run.id) not in notes and (run.run_started_at or run.created_at) < asked_at:
                await self._put(RerunNote(str(run.id), run.run_attempt, RerunState.WANTED))

    async def start_wanted(self) -> None:
        notes = await self.memory.rerun_notes(self.pull.head.sha)
        for run in self._finished_runs:
            note = notes.get(str(run.id))
            if note and note.state in (RerunState.WANTED, RerunState.STARTING) and note.attempt == run.run_attempt:
                await self._start(run, automatic=note.automatic)

    async def start_automatic(self, built: ReportWithChecks, retry: Retry) -> None:
        """GitHub's own count of attempts sets the limit, so that losing the database cannot make this loop."""
        notes = await self.memory.rerun_notes(self.pull.head.sha)
        for run in self._finished_runs:
            note = notes.get(str(run.id))
            was_tried = note and note.attempt == run.run_attempt and note.state is not RerunState.NOT_PERMITTED
            if run.run_attempt < retry.max_attempt and not was_tried and (chosen := _qualifying(run, built, retry)):
                await self._start(run, automatic=True, job=_alone(run, chosen, built))

    async def told(self) -> tuple[Rerun, ...]:
        return tuple(self._told(await self.memory.rerun_notes(self.pull.head.sha)))

    def _told(self, notes: dict[str, RerunNote]) -> Iterator[Rerun]:
        for run in self.checks.runs:
            note = notes.get(str(run.id))
            if note and note.state is RerunState.STARTING:  # The answer to our request was lost.
                note = note._replace(state=RerunState.STARTED) if run.run_attempt > note.attempt else None
            if note is None:
                continue
            # What was not done is old news once someone has re-run it.
            latest = note.attempt + 1 if note.state is RerunState.STARTED else note.attempt
            if latest >= run.run_attempt:
                yield Rerun(shown(run.name or run.path), note.state, note.automatic)
        yield from (Rerun(check.name, RerunState.IMPOSSIBLE) for check in self.checks.each if check.key in notes)

    async def _start(self, run: Run, *, automatic: bool, job: Job | None = None) -> None:
        if self.dry_run:
            log.info("dry run: would re-run failed jobs", run=run.id)
            return
        note = RerunNote(str(run.id), run.run_attempt, RerunState.STARTING, automatic)
        if not await self._is_permitted():
            await self._put(note._replace(state=RerunState.NOT_PERMITTED))
            return
        if (await self.repo.pull(self.pull.number)).head.sha != run.head_sha:
            return  # Through a concurrency group, an old commit's run could cancel the new one's.
        await self._put(note)
        state = RerunState.STARTED
        try:
            await (self.repo.rerun_job(job.id) if job else self.repo.rerun_failed_jobs(run.id))
            log.info("re-ran failed jobs", run=run.id, automatic=automatic)
        except Refused as error:
            log.warning("re-run refused", run=run.id, reason=str(error))
            if "already running" not in str(error):
                lacking = RerunState.NOT_PERMITTED if self.memory.is_lasting else RerunState.NOT_PERMITTED_IN_WORKFLOW
                state = lacking if isinstance(error, MissingPermission) else RerunState.REFUSED
        await self._put(note._replace(state=state))

    @property
    def _finished_runs(self) -> list[Run]:
        return [run for run in self.checks.runs if run.is_finished]

    async def _put(self, note: RerunNote) -> None:
        await self.memory.put_rerun_note(self.pull.head.sha, note)

    async def _is_permitted(self) -> bool:
        return await self.repo.client.may("actions", "write")


def declined_in_queue(built: ReportWithChecks, asked_at: datetime | None) -> list[Rerun]:
    """The answer to a `/whyred retry` that came after the queue's runs began."""
    runs = [check.run for check in built.checks.that(State.FAILED) if check.run]
    meant = (run for run in runs if asked_at and run.created_at <= asked_at)
    return [Rerun(shown(run.name or run.path), RerunState.IN_QUEUE) for run in meant]


def _qualifying(run: Run, built: ReportWithChecks, retry: Retry) -> list[Check]:
    """None unless every other failed job is excused: beside the author's own failure, a push will follow anyway."""
    if any(check.run is run and check.cancellation in _DELIBERATE for check in built.checks.each):
        return []
    judgements = [each for each in built.report.judgements if built.check_of(each.job).run is run]
    judgements = [each for each in judgements if not each.job.unstable]
    chosen = [e for e in judgements if e.is_fully_explained and all(_qualifies(found, retry) for found in e.findings)]
    is_all_well = all(each.is_excused or each in chosen for each in judgements)
    return [built.check_of(each.job) for each in chosen] if is_all_well else []


def _alone(run: Run, chosen: list[Check], built: ReportWithChecks) -> Job | None:
    """GitHub re-runs one job of a run at a time, or all that failed. Jobs that need it follow either way."""
    others = [job for job, check in built.failures if check.run is run and check not in chosen]
    origin = chosen[0].origin
    return origin if len(chosen) == 1 and any(not job.unstable for job in others) and isinstance(origin, Job) else None


def _qualifies(finding: Finding, retry: Retry) -> bool:
    cause = finding.cause
    is_flaky = finding.verdict.kind is Kind.FLAKY
    # The retry is the experiment for a likely outage. In a test, the change may have broken what it connects to.
    is_doubtful = cause.category == "infrastructure" and bool(cause.tests) and not cause.admitted
    return (
        (cause.category in retry.categories and not is_doubtful)
        or cause.rule in retry.rules
        or (retry.flaky and is_flaky)
    )
