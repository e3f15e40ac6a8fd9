"""What the repository's own rules say is known."""

import datetime
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from bot.rules.rule import Known, Rule
from bot.rules.wildcard import matches_any
from bot.verdicts.job import Case
from bot.verdicts.model import Gap, Kind, Verdict


@dataclass(frozen=True, kw_only=True)
class KnownFailures:
    test_rules: Sequence[Rule] = ()
    """The `known` rules that name tests and have no pattern."""
    lapsed_issues: Collection[str] = ()
    """Those that can no longer be taken to be open."""
    unreadable_issues: Collection[str] = ()
    """Those of them that GitHub would not show."""
    today: datetime.date = field(default_factory=lambda: datetime.datetime.now(datetime.UTC).date())

    def answer(self, case: Case) -> Verdict | None:
        known = self.claim(case)
        if known is None or (known.until and known.until < self.today):
            return None
        if known.issue in self.unreadable_issues:
            return Verdict(gap=Gap.ISSUE_UNREADABLE)
        if known.issue in self.lapsed_issues:
            return None
        return Verdict(Kind.KNOWN, known.issue)

    def claim(self, case: Case) -> Known | None:
        """That of the rule which matched its error, or of one that only names its test."""
        if not case.test:
            return case.cause.known if case.cause.is_comparable else None
        if case.cause.known:
            return case.cause.known
        for rule in self.test_rules:
            if matches_any(rule.tests, case.test) and (not rule.jobs or matches_any(rule.jobs, case.job.name)):
                return rule.known
        return None
