"""What a failed job's logs do not show to have run. Its last green log shows what it does when all goes well."""

from collections.abc import Iterator, Sequence

from bot.diagnosis.result import Diagnosis, Reach, StepWork
from bot.verdicts.base import BaseJob
from bot.verdicts.job import FailedJob
from bot.verdicts.model import NotRun, Omission

_REST_OF_THE_STEP = NotRun(Omission.REST, is_known=False)


def not_run(job: FailedJob, base: Sequence[BaseJob], green: Diagnosis | None) -> list[NotRun]:
    """Empty only if everything is shown to have run. `base` has the same job's runs there."""
    steps, failed = job.diagnosis.work, job.diagnosis.failed_work
    if job.reading.problem or not failed:
        return [NotRun(Omission.REST, job.name, is_known=False)]
    usual = green.work if green else next((each.diagnosis.work for each in base if each.passed), ())
    on_base = [step for each in base for step in each.diagnosis.failed_work]
    found = [each for step in failed for each in _in_step(step, _same(step, steps, usual), on_base)]
    if not (job.step or usual) and any(step.reach is Reach.BUILT for step in failed):
        found.append(_REST_OF_THE_STEP)
    # The CI's own list of the steps knows better, but does not look inside an action.
    if job.step is None or failed[0].is_inner:
        found += _skipped_steps(failed[0], steps, usual, is_known=job.step is None)
    return list(dict.fromkeys(found))


def _same(step: StepWork, steps: Sequence[StepWork], usual: Sequence[StepWork]) -> StepWork | None:
    """The green run's step. A log names a step by its first line, which several may share."""
    ours, theirs = ([each for each in some if each.key == step.key] for some in (steps, usual))
    position = next(index for index, each in enumerate(ours) if each is step)
    return theirs[position] if position < len(theirs) else None


def _in_step(step: StepWork, green: StepWork | None, on_base: Sequence[StepWork]) -> list[NotRun]:
    missing = list(_missing(step, green, on_base)) if green else []
    is_proved = step.reach in (Reach.END, Reach.BUILT) or (green and _ends_alike(step, green))
    if is_proved and not missing:
        return []
    later = [NotRun(Omission.NAMED, name, is_known=step.skipped_later) for name in step.later if name]
    found = later or missing
    if step.reach is Reach.STOPPED and not any(each.usual for each in found):
        found.insert(0, NotRun(Omission.TESTS))
    return found or [_REST_OF_THE_STEP]


def _ends_alike(step: StepWork, green: StepWork) -> bool:
    """Whether it went on after its failure to the last thing that the green step printed."""
    if step.reach is not Reach.UNKNOWN:
        return False
    return bool(green.summaries or green.closing) and set(green.closing) <= set(step.closing)


def _missing(step: StepWork, green: StepWork, on_base: Sequence[StepWork]) -> Iterator[NotRun]:
    """What the green step did and this one did not."""
    absent = [name for name in green.echoed if name not in step.echoed]
    reworded = len(set(step.echoed) - set(green.echoed))
    for name in filter(None, absent[reworded:]):
        yield NotRun(Omission.NAMED, name, is_known=step.reach is not Reach.END and bool(step.echoed) and not reworded)
    if _ran_as_much(step, green):
        return
    # If the base fails too and yet runs them all, it is not the failure that leaves tests out: the change deletes them.
    if step.reach is Reach.END and any(each.key == step.key and _ran_as_much(each, green) for each in on_base):
        return
    if 0 < step.tests < green.tests:
        # A runner that crashed has counted none of its tests, and a whole run may lack only those that are deleted.
        is_known = step.reach is Reach.STOPPED or (step.reach is not Reach.END and step.summaries == green.summaries)
        yield NotRun(Omission.TESTS, is_known=is_known, missing=green.tests - step.tests, usual=green.tests)
    else:
        yield NotRun(Omission.TESTS, is_known=False)


def _ran_as_much(step: StepWork, green: StepWork) -> bool:
    runs = green.summaries.items()
    return step.tests >= green.tests and all(step.summaries.get(runner, 0) >= times for runner, times in runs)


def _skipped_steps(
    failed: StepWork, steps: Sequence[StepWork], usual: Sequence[StepWork], *, is_known: bool
) -> Iterator[NotRun]:
    """The green run's steps after the one that failed, less those that ran all the same."""
    same = _same(failed, steps, usual)
    if same is None:  # The change edits the step, so nothing says which came after it.
        ours = {step.key for step in steps}
        if any(step.key not in ours and not step.checks_nothing for step in usual[len(steps) :]):
            yield NotRun(Omission.REST, is_known=False)
        return
    ran = [step.key for step in _after(failed, steps)]
    theirs = _after(same, usual)
    is_edited = not set(ran) <= {step.key for step in theirs}
    for step in theirs:
        if step.key in ran:
            ran.remove(step.key)
        elif not step.checks_nothing:
            yield NotRun(Omission.NAMED, step.name, is_known and not is_edited) if step.name else _REST_OF_THE_STEP


def _after(step: StepWork, steps: Sequence[StepWork]) -> Sequence[StepWork]:
    return steps[next(index for index, each in enumerate(steps) if each is step) + 1 :]
