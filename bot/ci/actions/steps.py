"""A job can fail in several steps, where later ones run `if: always()`. Each may have a cause of its own."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from bot.ci.checks import shown
from bot.diagnosis.request import Request
from bot.diagnosis.result import FailedStep
from bot.github.models import Job, JobStep
from bot.verdicts.job import LaterStep, Reading

_PARALLEL_GROUP = "Parallel group"  # GitHub's name for the step that waits for those of a `parallel` block.
_INSTANT = timedelta(seconds=1)


def failed_steps(job: Job) -> list[JobStep]:
    """The steps that failed the job. Those that ran side by side count as one, since the log mixes their lines."""
    steps: list[JobStep] = []
    for step in _ended_badly(job):
        if not steps:
            steps.append(step)
        elif _only_waits(step, job):
            steps[-1] = _joined(steps[-1], step, steps[-1].name)
        elif _overlap(steps[-1], step):
            steps[-1] = _joined(steps[-1], step, f"{steps[-1].name} + {step.name}")
        elif not step.name.startswith("Post "):  # An action's own clean-up.
            steps.append(step)
    return steps


def skipped_steps(job: Job) -> tuple[str, ...]:
    """Those after its first failure. A step that a lost runner never reached has no conclusion."""
    first = next((step.number for step in job.steps if step.conclusion not in ("success", "skipped")), 0)
    left_out = (step for step in job.steps if step.number > first and step.conclusion in ("skipped", None))
    # A workflow may have a step of one name for each system.
    ran = {step.name for step in job.steps if job.conclusion == step.conclusion == "success"}
    return tuple(shown(step.name) for step in left_out if step.name != _PARALLEL_GROUP and step.name not in ran)


def failed_before_cancellation(job: Job) -> bool:
    """Whether a cancelled job had failed already. What runs `if: always()` afterwards may fail for want of files."""
    failed = next((step for step in job.steps if _has_failed(step) and not step.name.startswith("Post ")), None)
    if job.conclusion != "cancelled" or failed is None:
        return False
    interrupted = _interrupted(job)
    return interrupted is None or failed.number < interrupted.number or _overlap(interrupted, failed)


def _ended_badly(job: Job) -> list[JobStep]:
    failed = [step for step in job.steps if _has_failed(step)]
    # In a job that failed, a cancelled step is a server that the workflow stopped.
    if failed and (job.conclusion == "failure" or failed_before_cancellation(job)):
        return failed
    interrupted = _interrupted(job)
    return [interrupted, *failed] if interrupted else failed


def _has_failed(step: JobStep) -> bool:
    return step.conclusion in ("failure", "timed_out")


def _interrupted(job: Job) -> JobStep | None:
    """The step that was under way when the job was stopped, and not a server that ran behind it."""
    cancelled = [step for step in job.steps if step.conclusion == "cancelled" and step.name != _PARALLEL_GROUP]
    for step in cancelled:
        if not _ran_in_background(step, job):
            return step
    return cancelled[-1] if cancelled else None


def _ran_in_background(step: JobStep, job: Job) -> bool:
    return any(_overlap(step, later) for later in job.steps if later.number > step.number)


def _only_waits(step: JobStep, job: Job) -> bool:
    """Whether it took on a background step's failure. The API does not say, but it ends as soon as it can."""
    if step.name == _PARALLEL_GROUP:
        return True
    earlier = [each for each in job.steps if each.number < step.number]
    if not (step.started_at and step.completed_at and any(_ran_in_background(each, job) for each in earlier)):
        return False
    ends = (step.started_at, *(each.completed_at for each in earlier if each.completed_at))
    return any(timedelta(0) <= step.completed_at - end <= _INSTANT for end in ends)


def _overlap(step: JobStep, later: JobStep) -> bool:
    if later.conclusion == "skipped" or not (step.completed_at and later.started_at):
        return False
    return later.started_at < step.completed_at


def _joined(step: JobStep, later: JobStep, name: str) -> JobStep:
    ended = max(filter(None, (step.completed_at, later.completed_at)), default=None)
    return step.model_copy(update={"name": name, "completed_at": ended})


def asking_for(steps: Sequence[JobStep], job: Job, request: Request) -> Request:
    times = [(step.started_at, step.completed_at) for step in steps if step.started_at and step.completed_at]
    if not times or len(times) < len(steps):
        return request
    in_background = any(_ran_in_background(step, job) for step in steps)
    return replace(request, failed_step=times[0], later_failed_steps=tuple(times[1:]), in_background=in_background)


def with_steps(reading: Reading, steps: Sequence[JobStep]) -> Reading:
    """Pairs GitHub's failed steps with those found in the log: by their times, or else by their order."""
    found = reading.diagnosis.steps
    by_position = {each.position: each for each in found if each.position is not None}
    if not by_position and len(found) == len(steps):
        by_position = dict(enumerate(found))
    later = []
    for position, step in enumerate(steps[1:], 1):
        in_log = by_position.get(position, FailedStep(name=None))
        if not in_log.is_clean_up:
            later.append(LaterStep(name=shown(step.name), number=step.number, fingerprints=in_log.causes))
    unread = len(steps) - len(found)
    if reading.problem and not found:  # The problem itself tells of the first.
        unread -= 1
    return replace(reading, later_steps=tuple(later), unread_steps=max(0, unread))
