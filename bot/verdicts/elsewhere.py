"""Which failures other pull requests can be witnesses of."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.diagnosis.result import Cause
from bot.rules.rule import meaning_of
from bot.verdicts.change import Change
from bot.verdicts.job import Case, CaseKey
from bot.verdicts.model import Gap, Kind, OtherPull, Verdict

FEWEST_OTHERS = 2
_PROSE = re.compile(r"(?i)\.(?:md|rst|adoc)$|(?:^|/)(?:change(?:s|log)|news|history|authors)(?:\.txt)?$")


class Sharing(NamedTuple):
    others: tuple[OtherPull, ...]
    """Unrelated pull requests that fail alike."""
    passed_in_between: bool = False


@dataclass(frozen=True)
class OtherPulls:
    shared: Mapping[CaseKey, Sharing] = field(default_factory=dict)

    def answer(self, case: Case) -> Verdict | None:
        sharing = self.shared.get(case.shared_key) if self.shared else None
        if sharing is None:
            return None
        if len(sharing.others) < FEWEST_OTHERS:
            return Verdict(gap=Gap.ONE_OTHER_PULL, others=sharing.others)
        if sharing.passed_in_between and breaks_every_run(case.cause):
            return Verdict(gap=Gap.PASSED_IN_BETWEEN, others=sharing.others)
        return Verdict(Kind.ELSEWHERE, sharing.others[0].url, others=sharing.others)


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


def is_about_the_code(cause: Cause, test: str) -> bool:
    """As opposed to a check of each pull request's own title, labels or changelog entry."""
    meaning = meaning_of(cause.category)
    is_in_source = cause.location and meaning.lists_many and not _PROSE.search(cause.location.path)
    if test or is_in_source or meaning.from_outside:
        return True
    names_no_place = cause.location is None and cause.category in ("lint", "test", "runtime")
    return not (names_no_place or cause.is_about_the_pull)


def overlap(one: Collection[str], other: Collection[str]) -> bool:
    """Whether two changes touch one file. Prose does not count, since every change may add to a changelog."""
    return any(not _PROSE.search(file) for file in set(one).intersection(other))
