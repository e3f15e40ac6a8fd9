"""What came after a failed attempt, and what that says of the verdicts."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from bot.ci.actions.cancellations import explain_cancellations
from bot.ci.actions.jobs import job_checks
from bot.ci.checks import State, shown, state_of
from bot.ci.queue import QueueBranch
from bot.ci.subject import Subject
from bot.diagnosis.result import Cause
from bot.github.models import PullRequest, Run
from bot.github.past import Archive, Attempt
from bot.report.as_json import report_fields
from bot.report.entries import gather
from bot.review.build_report import ReportWithChecks
from bot.review.history import failures_of
from bot.store.records import SeenFailure
from bot.verdicts.model import CiState, Kind

_ACCIDENTS = (Kind.FLAKY, Kind.INFRASTRUCTURE)


class Hindsight(StrEnum):
    PASSED_ON_RERUN = "passed_on_rerun"
    FAILED_ON_RERUN = "failed_on_rerun"
    FIXED_BY_PUSH = "fixed_by_push"
    MERGED_RED = "merged_red"


class After(NamedTuple):
    hindsight: Hindsight | None
    """The first thing that happened."""
    failed_again: set[str]
    """The jobs that did, when they were next run."""
    passed: set[str]
    """The jobs that did, in any later attempt."""
    merged_as: set[str]
    """If this very change was merged: its commit, and the first that the workflow tested from there on."""


async def hindsight_of(
    archive: Archive, run: Run, attempt: Attempt, built: ReportWithChecks, subject: Subject, pull: PullRequest | None
) -> After:
    """`run` and `pull` are as they are today."""
    failed = {check.name for _, check in built.failures}
    keys = {check.key for check in built.checks.each}
    results: dict[str, list[State]] = {}
    for later in (await archive.attempts(run))[attempt.run.run_attempt :]:
        rerun = [check for check in job_checks(later.run, later.jobs) if check.name in failed and check.key not in keys]
        for check in await explain_cancellations(archive.repo, rerun):
            if check.state.has_result:
                results.setdefault(check.name, []).append(check.state)
    again = {name for name, states in results.items() if states[0] is State.FAILED}
    passed = {name for name, states in results.items() if State.PASSED in states}

    since = await _runs_since(archive, run)
    green = next((each for each in since if each.conclusion == "success" and _continues(each, run, pull)), None)
    is_last_push = pull and subject.pull and subject.pull.head.sha == pull.head.sha
    merged_as = set()
    if pull and pull.merged_at and is_last_push:
        on_base = (each for each in since if each.is_on(pull.base.ref))
        tested = [each.head_sha for each in on_base if each.created_at > pull.merged_at]
        merged_as = {pull.merge_commit_sha or "", *tested[:1]}

    hindsight = None
    if again:
        hindsight = Hindsight.FAILED_ON_RERUN
    elif run.conclusion == "success" or (passed and passed == failed):
        hindsight = Hindsight.PASSED_ON_RERUN
    elif green and (green.head_sha == run.head_sha or (subject.is_in_queue and is_last_push)):
        hindsight, passed = Hindsight.PASSED_ON_RERUN, failed
    elif merged_as:
        hindsight = Hindsight.MERGED_RED
    elif green:
        hindsight = Hindsight.FIXED_BY_PUSH
    return After(hindsight, again, passed, merged_as)


async def _runs_since(archive: Archive, run: Run) -> list[Run]:
    """The workflow's that have a result, oldest first."""
    runs = []
    async for each in archive.runs(run.workflow_id):
        if (each.created_at, each.id) <= (run.created_at, run.id):
            break
        if state_of(each.conclusion).has_result:
            runs.append(each)
    return runs[::-1]


def _continues(later: Run, run: Run, pull: PullRequest | None) -> bool:
    if pull and QueueBranch.parse(run.head_branch):
        queued = QueueBranch.parse(later.head_branch)
        return queued is not None and queued.number == pull.number
    if pull and pull.closed_at and later.created_at > pull.closed_at:
        return False
    return (later.head, later.head_branch, later.event) == (run.head, run.head_branch, run.event)


class Said(NamedTuple):
    cause: Cause
    kind: Kind
    jobs: set[str]

    @property
    def failure(self) -> tuple[str, tuple[str, ...]]:
        return self.cause.fingerprint, self.cause.tests

    @property
    def is_named(self) -> bool:
        return self.cause.basis.is_sure and self.cause.category != "unknown"


@dataclass(frozen=True, eq=False, kw_only=True)
class Replayed:
    """One failed attempt. Its reports are not kept, since each holds much of its logs."""

    url: str
    workflow: str
    ended: datetime
    subject: Subject
    state: CiState
    said: list[Said]
    problem: str | None
    """Why none of its logs was read."""
    fields: dict[str, Any]
    failures: list[SeenFailure]
    after: After
    change: tuple[str, str] | None
    """In a few words, what was said without the draft config and with it, where they differ."""

    @classmethod
    def of(
        cls, run: Run, attempt: Attempt, subject: Subject, reports: Sequence[ReportWithChecks], after: After
    ) -> "Replayed":
        report, before, now = reports[-1].report, _in_short(reports[0]), _in_short(reports[-1])
        problems = [job.reading.problem for job in report.jobs]
        return cls(
            url=run.html_url + (f"/attempts/{attempt.run.run_attempt}" if run.run_attempt > 1 else ""),
            workflow=shown(run.name or run.path),
            ended=attempt.ended,
            subject=subject,
            state=report.state,
            said=[Said(e.cause, e.verdict.kind, {job.name for job in e.jobs}) for e in gather(report.findings)],
            problem=problems[0] if problems and all(problems) else None,
            fields=report_fields(report),
            failures=[seen for job, check in reports[-1].failures for seen in failures_of(job, check, subject)],
            after=after,
            change=(before, now) if before != now else None,
        )

    @property
    def kind(self) -> Kind:
        """The verdict that its comment leads with."""
        return self.said[0].kind if self.said else Kind.UNDECIDED

    @property
    def is_scored(self) -> bool:
        """Whether there was anything to read."""
        return bool(self.said) or not self.problem

    def jobs_called(self, *kinds: Kind) -> set[str]:
        return {job for said in self.said if said.kind in kinds for job in said.jobs}

    @property
    def accidents(self) -> set[str]:
        """The jobs that a re-run should mend, since they have no other kind of failure."""
        return self.jobs_called(*_ACCIDENTS) - self.jobs_called(*set(Kind).difference(_ACCIDENTS))


def _in_short(built: ReportWithChecks) -> str:
    """It quotes no log, which one config may redact more of than the other."""
    causes = (f"{entry.cause.rule} ({entry.verdict.kind})" for entry in gather(built.report.findings))
    return f"{built.report.state}: {', '.join(dict.fromkeys(causes)) or 'no cause'}"


class Count(NamedTuple):
    runs: list[Replayed]
    of: int
    tested: int
    """How many of those were re-run or merged, without which hindsight says nothing."""


def score(runs: Sequence[Replayed]) -> dict[str, Count]:
    read = [run for run in runs if run.is_scored]
    new = {run: jobs for run in runs if (jobs := run.jobs_called(Kind.NEW))}
    accidents = {run: jobs for run in runs if (jobs := run.accidents)}
    excused = [run for run in runs if run.state in (CiState.EXCUSED, CiState.UNTESTED) and run.subject.pull]
    merged = [run for run in excused if run.after.merged_as]

    def rerun(called: dict[Replayed, set[str]]) -> int:
        return sum(1 for run, jobs in called.items() if jobs & (run.after.passed | run.after.failed_again))

    passed = [run for run, jobs in new.items() if jobs & run.after.passed]
    failed = [run for run, jobs in accidents.items() if jobs & run.after.failed_again]
    return {
        "named": Count([run for run in read if any(said.is_named for said in run.said)], len(read), 0),
        "with_verdict": Count([run for run in read if run.kind is not Kind.UNDECIDED], len(read), 0),
        "new_then_passed": Count(passed, len(new), rerun(new)),
        "accident_then_failed": Count(failed, len(accidents), rerun(accidents)),
        "excused_then_broke": Count([run for run in merged if _broke_the_branch(run, runs)], len(excused), len(merged)),
    }


def _broke_the_branch(merged: Replayed, runs: Sequence[Replayed]) -> bool:
    """Whether the first runs after the merge have a failure that is new, or that nothing before them had."""
    seen = {said.failure for said in merged.said}
    for run in (run for run in runs if run.subject.pull is None):
        is_new = (said.kind is Kind.NEW or not (said.kind.excuses or said.failure in seen) for said in run.said)
        if run.subject.sha in merged.after.merged_as and any(is_new):
            return True
        seen.update(said.failure for said in run.said)
    return False
