"""Re-runs failed jobs, when a maintainer asks or the config allows. GitHub does so only once their run has ended."""

from collections.abc import Iterator
from dataclasses import dataclass

import structlog

from bot.ci.checks import Checks, State, is_finished
from bot.github.errors import MissingPermission, Refused
from bot.github.models import PullRequest, Run
from bot.github.repo import Repo
from bot.report.model import Cancellation, Finding, Kind, Rerun, RerunState
from bot.review.build_report import Draft
from bot.rules.config.model import Retry
from bot.store.reruns import Note, RerunNotes

log = structlog.get_logger()

_DELIBERATE = (Cancellation.BY_HAND, Cancellation.SUPERSEDED)


@dataclass(frozen=True)
class Reruns:
    repo: Repo
    pull: PullRequest
    notes: RerunNotes
    checks: Checks
    dry_run: bool

    async def ask(self) -> None:
        """Notes a `/whyred retry`, for the review that follows to carry out."""
        state = RerunState.WANTED if await self._is_permitted() else RerunState.NOT_PERMITTED
        ended_badly = [check for check in self.checks.each if check.state in (State.FAILED, State.CANCELLED)]
        for note in {
            Note(str(check.run.id), check.run.run_attempt, state)
            if check.run
            else Note(check.key, 0, RerunState.IMPOSSIBLE)
            for check in ended_badly
        }:
            await self.notes.put(note)

    async def start_wanted(self) -> None:
        notes = await self.notes.latest()
        for run in filter(is_finished, self.checks.runs):
            note = notes.get(str(run.id))
            if note and note.state in (RerunState.WANTED, RerunState.STARTING) and note.attempt == run.run_attempt:
                await self._start(run, automatic=note.automatic)

    async def start_automatic(self, draft: Draft, retry: Retry) -> None:
        """GitHub's own count of attempts sets the limit, so that losing the database cannot make this loop."""
        notes = await self.notes.latest()
        for run in filter(is_finished, self.checks.runs):
            note = notes.get(str(run.id))
            was_tried = note and note.attempt == run.run_attempt and note.state is not RerunState.NOT_PERMITTED
            if run.run_attempt < retry.max_attempt and not was_tried and _run_qualifies(run, draft, retry):
                await self._start(run, automatic=True)

    async def told(self) -> tuple[Rerun, ...]:
        return tuple(self._told(await self.notes.latest()))

    def _told(self, notes: dict[str, Note]) -> Iterator[Rerun]:
        for run in self.checks.runs:
            note = notes.get(str(run.id))
            if note and note.state is RerunState.STARTING:  # The answer to our request was lost.
                note = note._replace(state=RerunState.STARTED) if run.run_attempt > note.attempt else None
            # What was not done is old news once someone has re-run it.
            if note and note.attempt + (note.state is RerunState.STARTED) >= run.run_attempt:
                yield Rerun(run.name or run.path, note.state, note.automatic)
        yield from (Rerun(check.name, RerunState.IMPOSSIBLE) for check in self.checks.each if check.key in notes)

    async def _start(self, run: Run, *, automatic: bool) -> None:
        if self.dry_run:
            log.info("dry run: would re-run failed jobs", run=run.id)
            return
        note = Note(str(run.id), run.run_attempt, RerunState.STARTING, automatic)
        if not await self._is_permitted():
            await self.notes.put(note._replace(state=RerunState.NOT_PERMITTED))
            return
        if (await self.repo.pull(self.pull.number)).head.sha != run.head_sha:
            return  # Through a concurrency group, an old commit's run could cancel the new one's.
        await self.notes.put(note)
        state = RerunState.STARTED
        try:
            await self.repo.rerun_failed_jobs(run.id)
            log.info("re-ran failed jobs", run=run.id, automatic=automatic)
        except Refused as error:
            log.warning("re-run refused", run=run.id, reason=str(error))
            if "already running" not in str(error):
                state = RerunState.NOT_PERMITTED if isinstance(error, MissingPermission) else RerunState.REFUSED
        await self.notes.put(note._replace(state=state))

    async def _is_permitted(self) -> bool:
        return await self.repo.client.may("actions", "write")


def _run_qualifies(run: Run, draft: Draft, retry: Retry) -> bool:
    if any(check.run is run and check.cancellation in _DELIBERATE for check in draft.checks.each):
        return False
    jobs = {job for job, check in draft.failures.items() if check.run is run and not job.unstable}
    judgements = [each for each in draft.report.judgements if each.job in jobs]
    return bool(judgements) and all(
        each.is_fully_explained and all(_qualifies(finding, retry) for finding in each.findings) for each in judgements
    )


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
