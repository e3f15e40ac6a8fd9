"""Which failures other pull requests can be witnesses of."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.diagnosis.result import Cause
from bot.rules.rule import meaning_of
from bot.verdicts.change import Change, is_about_the_code
from bot.verdicts.job import Case, CaseKey
from bot.verdicts.model import Gap, Kind, OtherPull, Verdict
from bot.verdicts.witness import WitnessLog

FEWEST_OTHERS = 2


class Sharing(NamedTuple):
    others: tuple[OtherPull, ...]
    """Unrelated pull requests that fail alike."""
    passed_in_between: bool = False
    is_weak: bool = False
    """They are forks' or our own bot's, which may all carry one mistake or be made up."""
    logs: Sequence[WitnessLog] = ()


@dataclass(frozen=True)
class OtherPulls:
    shared: Mapping[CaseKey, Sharing] = field(default_factory=dict)

    def answer(self, case: Case) -> Verdict | None:
        sharing = self.shared.get(case.shared_key) if self.shared else None
        if sharing is None:
            return None
        if sharing.is_weak:
            return Verdict(gap=Gap.SHARED_WEAKLY, others=sharing.others)
        if len(sharing.others) < FEWEST_OTHERS:
            return Verdict(gap=Gap.ONE_OTHER_PULL, others=sharing.others)
        if sharing.passed_in_between and breaks_every_run(case.cause):
            return Verdict(gap=Gap.PASSED_IN_BETWEEN, others=sharing.others)
        verdict = Verdict(Kind.ELSEWHERE, sharing.others[0].url, others=sharing.others)
        # The key already holds the test's whole message, so a log only adds the lines around it.
        return next(filter(None, (log.support(case, verdict) for log in sharing.logs)), verdict)


def breaks_every_run(cause: Cause) -> bool:
    """Whether it would, were it not the authors' own. With a download, a cache or a mirror may let the odd run pass."""
    return not meaning_of(cause.category).from_outside


def possibly_shared(cases: Iterable[Case], change: Change, *, changes_manifest: bool) -> list[Case]:
    """Three authors can each forget a label, a formatter or a lock file, and be told so in the same words."""
    return [
        case
        for case in cases
        if case.cause.is_comparable
        and is_about_the_code(case.cause, case.test)
        and not (changes_manifest and case.cause.category == "dependency")
        and not change.touches(case)
    ]
