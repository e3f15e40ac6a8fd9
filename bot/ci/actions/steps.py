"""A job can fail in several steps, where later ones run `if: always()`. Each may have a cause of its own."""

from collections.abc import Sequence
from dataclasses import replace

from bot.ci.checks import shown
from bot.diagnosis.request import Request
from bot.github.models import Job, Step
from bot.verdicts.job import LaterStep, Reading


def failed_steps(job: Job) -> list[Step]:
    """After the first, those that were cancelled or are an action's own clean-up do not count."""
    steps = [step for step in job.steps if step.conclusion in ("failure", "timed_out", "cancelled")]
    return steps[:1] + [step for step in steps[1:] if step.conclusion != "cancelled" and step.name[:5] != "Post "]


def asking_for(steps: Sequence[Step], request: Request) -> Request:
    times = [(step.started_at, step.completed_at) for step in steps if step.started_at and step.completed_at]
    if not times or len(times) < len(steps):
        return request
    return replace(request, failed_step=times[0], later_failed_steps=tuple(times[1:]))


def with_steps(reading: Reading, steps: Sequence[Step]) -> Reading:
    """Pairs GitHub's failed steps with those found in the log: by their times, or else by their order."""
    found = reading.diagnosis.steps
    by_position = {each.position: each for each in found if each.position is not None}
    by_position = by_position or dict(enumerate(found if len(found) == len(steps) else found[:1]))
    later = [
        LaterStep(name=shown(step.name), number=step.number, fingerprints=each.causes if each else ())
        for position, step in enumerate(steps)
        if position and not ((each := by_position.get(position)) and each.is_clean_up)
    ]
    unread = len(steps) - max(len(found), bool(reading.problem))
    return replace(reading, later_steps=tuple(later), unread_steps=max(0, unread))
