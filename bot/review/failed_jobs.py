"""Turns a commit's checks into the report's failed jobs and its tally."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.ci.checks import Check, Checks, FailedCheck, State, shown
from bot.ci.concurrency import gather_or_cancel
from bot.ci.log_fetch import JobReadings
from bot.ci.subject import Subject
from bot.grouping import group_by, in_turn
from bot.review.logs import LogReader
from bot.rules.config.model import Config
from bot.rules.wildcard import matches_any
from bot.verdicts.commit import Tally
from bot.verdicts.job import FailedJob, Reading

_TOO_MANY = "its log was not read, since so many jobs failed"


def without_ignored(checks: Checks, config: Config) -> Checks:
    return replace(checks, each=[check for check in checks.each if not matches_any(config.ignore.jobs, check.name)])


async def read_failures(checks: Checks, config: Config, reader: LogReader) -> list[FailedCheck]:
    failed = sorted(checks.that(State.FAILED), key=lambda check: check.name)
    chosen = {check.key for check in _most_varied(failed)[: reader.context.settings.max_logs]}

    async def read(check: Check) -> JobReadings:
        return await reader.read(check) if check.key in chosen else {check.name: Reading(problem=_TOO_MANY)}

    failures = []
    for check, readings in zip(failed, await gather_or_cancel(map(read, failed)), strict=True):
        for name, reading in readings.items():
            if matches_any(config.ignore.jobs, name):
                continue
            job = FailedJob(
                name=name,
                reading=reading,
                ci=check.ci,
                workflow=_workflow(check, checks),
                url=check.url,
                step=check.step,
                unstable=matches_any(config.unstable.jobs, name) or matches_any(config.unstable.jobs, check.name),
            )
            failures.append(FailedCheck(job, check))
    return failures


def tally(checks: Checks, failures: Sequence[FailedCheck], config: Config, subject: Subject) -> Tally:
    pull, events = subject.pull, {run.event for run in checks.runs}
    has_not_run = pull is not None and not subject.is_in_queue and events.isdisjoint({"pull_request", "push"})
    failed = {check.key for job, check in failures if not job.unstable}
    states = Counter(check.state for check in checks.each)
    cancelled = checks.that(State.CANCELLED)
    return Tally(
        failed=len(failed),
        unstable=len({check.key for _, check in failures} - failed),
        passed=states[State.PASSED],
        running=states[State.RUNNING],
        awaiting_approval=states[State.AWAITING_APPROVAL],
        cancelled=Counter(c.cancellation for c in cancelled if not matches_any(config.unstable.jobs, c.name)),
        more_to_come=not all(run.is_finished for run in checks.runs),
        lacks_check_runs=checks.lacks_check_runs,
        has_conflict=has_not_run and pull is not None and pull.mergeable is False,
        may_have_conflict=events == {"pull_request_target"} and pull is not None and pull.mergeable is None,
    )


def _most_varied(checks: list[Check]) -> list[Check]:
    """One job of each matrix before a second of any."""
    matrices = group_by(checks, lambda check: (check.ci, check.name.partition(" (")[0]))
    return list(in_turn(matrices.values()))


def _workflow(check: Check, checks: Checks) -> str | None:
    """As little as tells the job from others of its name."""
    others = [other for other in checks.each if other.name == check.name and other.run is not check.run]
    if check.run is None or not others:
        return None
    by_event = any(other.ci == check.ci for other in others)
    return shown(f"{check.run.name} ({check.run.event})" if by_event else check.run.name)
