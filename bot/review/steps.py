"""A job can fail in several steps, where later ones run `if: always()`. Each may have a cause of its own."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import zip_longest

from bot.diagnosis.framing import is_aftermath
from bot.diagnosis.result import Cause, Diagnosis
from bot.github.models import Job, Step
from bot.report.model import LaterStep, Reading

MOST_STEPS_READ = 5


def failed_steps(job: Job) -> list[Step]:
    """After the first, those that were cancelled or only clean up do not count."""
    steps = [step for step in job.steps if step.conclusion in ("failure", "timed_out", "cancelled")]
    return steps[:1] + [step for step in steps[1:] if step.conclusion != "cancelled" and step.name[:5] != "Post "]


def times_of(step: Step) -> tuple[datetime, datetime] | None:
    return (step.started_at, step.completed_at) if step.started_at and step.completed_at else None


def of_all_steps(first: Diagnosis, steps: Sequence[Step], diagnoses: Sequence[Diagnosis]) -> Reading:
    """`diagnoses` are of as many of the later `steps` as were read."""
    causes = {cause.fingerprint: cause for cause in first.causes}
    seen, later = [first], []
    for step, diagnosis in zip_longest(steps, diagnoses):
        sure: list[Cause] = []
        if diagnosis and diagnosis not in seen:  # Without fitting times, the same step is found again.
            if is_aftermath(diagnosis.step):
                continue
            seen.append(diagnosis)
            sure = [cause for cause in diagnosis.causes if cause.basis.is_sure]
        causes |= {cause.fingerprint: _joined(causes.get(cause.fingerprint), cause) for cause in sure}
        later.append(LaterStep(name=step.name, number=step.number, fingerprints=tuple(c.fingerprint for c in sure)))
    omitted = sum(diagnosis.omitted_causes for diagnosis in seen)
    loose_end = next((diagnosis.loose_end for diagnosis in seen if diagnosis.loose_end), None)
    whole = replace(first, causes=tuple(causes.values()), omitted_causes=omitted, loose_end=loose_end)
    return Reading(diagnosis=whole, later_steps=tuple(later))


def _joined(earlier: Cause | None, cause: Cause) -> Cause:
    if earlier is None:
        return cause
    tests = tuple(dict.fromkeys((*earlier.tests, *cause.tests)))
    return replace(earlier, tests=tests, occurrences=earlier.occurrences + cause.occurrences)
