"""That the base passed does not make a failure the change's: the two runs may differ in more than the code."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.diagnosis.result import Diagnosis
from bot.verdicts.base import BaseJob
from bot.verdicts.change import Change
from bot.verdicts.environment import lacks_a_secret, may_have_dropped_an_option, named_by
from bot.verdicts.job import Case
from bot.verdicts.model import BasePass, Gap, Moved, Verdict

_WORKFLOW = re.compile(r"(?:^|/)\.github/.*\.ya?ml$")


def proved(
    new: Verdict, case: Case, base: BaseJob, moved: Sequence[Moved], change: Change | None, unheard: Sequence[Gap]
) -> Verdict:
    """The verdict that the case is new, or why it cannot stand. `unheard` are the witnesses that were not reached."""
    if base.skipped_the_step:
        return Verdict(gap=Gap.BASE_SKIPPED_THE_STEP, stand_in=new.stand_in)
    named = named_by(case, moved, change)
    doubt = _doubt(case, base.diagnosis, moved, named, change) or next(iter(unheard), None)
    if doubt is None:
        return replace(new, base_pass=BasePass(base.url, base.age) if moved else None)
    base_pass = BasePass(base.url, base.age, named or tuple(moved))
    return Verdict(gap=doubt, by_test=new.by_test, stand_in=new.stand_in, base_pass=base_pass)


def _doubt(
    case: Case, base: Diagnosis, moved: Sequence[Moved], named: Sequence[Moved], change: Change | None
) -> Gap | None:
    if change and change.adds_the_failing_line(case):
        return None
    if named:
        return Gap.MOVED
    if change and change.is_only_prose and not change.is_named_by(case):
        return Gap.ONLY_PROSE
    if change and may_have_dropped_an_option(case, change):
        return Gap.MAY_HAVE_MOVED
    if lacks_a_secret(case, base, moved):
        return Gap.NO_SECRETS
    if base.compared and not base.causes and case.cause.shape in base.compared.ordinary:
        return Gap.BASE_PRINTS_IT
    return None


def lacks_the_step(base: Diagnosis, ours: Diagnosis, change: Change | None) -> bool:
    """Whether a log that passed has no step like one that failed here, though the change edits no workflow."""
    if base.causes or (change and any(map(_WORKFLOW.search, change.files))):
        return False
    # Arguments may name a commit, or the files that changed.
    ran = [step.name.split()[:2] for step in base.work if step.name]
    failed = [step.name.split()[:2] for step in ours.failed_work if step.name and not step.checks_nothing]
    is_the_same_job = any(step.name.split()[:2] in ran for step in ours.work)
    return is_the_same_job and bool(failed) and failed[0] not in ran
