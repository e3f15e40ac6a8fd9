"""Which failures have been seen to pass by themselves, and the evidence that withdraws that excuse."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from bot.diagnosis.result import Cause
from bot.rules.rule import meaning_of
from bot.verdicts.change import Change
from bot.verdicts.job import Case, CaseKey, FailedJob
from bot.verdicts.model import Gap, Kind, Verdict
from bot.verdicts.repeats import PUSHES_IN_A_ROW, Repeats
from bot.verdicts.witness import WitnessLog

FLAKY_DAYS = 14


class Recovery(NamedTuple):
    """How a failure has come and gone outside this pull request."""

    url: str
    """Of the latest job that had it."""
    times: int
    out_of: int = 0
    """Among how many runs of the default branch, where that is the evidence."""
    logs: Sequence[WitnessLog] = ()
    """The latest few, as far as they are still kept."""
    is_exact: bool = True
    """False where the test only failed with an error of the same kind."""


@dataclass(frozen=True, kw_only=True)
class Flakes:
    recoveries: Mapping[CaseKey, Recovery] = field(default_factory=dict)
    repeats: Repeats = field(default_factory=Repeats)
    change: Change = field(default_factory=Change)

    def answer(self, case: Case) -> Verdict | None:
        recovery = self.recoveries.get(case.flake_key) if self.recoveries else None
        if recovery is None or not can_pass_by_itself(case.cause):
            return None
        if gap := self._objections.get(case.flake_key):
            return Verdict(gap=gap)
        if recovery.is_exact and not recovery.logs:
            return Verdict(url=recovery.url, gap=Gap.FLAKE_NOT_KEPT)
        flaky = Verdict(Kind.FLAKY, recovery.url, times=recovery.times, out_of=recovery.out_of)
        for log in recovery.logs:
            if verdict := log.support(case, flaky):
                return verdict
        return Verdict(url=recovery.url, gap=Gap.FLAKE_DIFFERS)

    @cached_property
    def _objections(self) -> dict[CaseKey, Gap]:
        """What speaks against a flake in one job does so in all."""
        cases = (case for case in possible_flakes(self.repeats.failed_jobs) if case.flake_key in self.recoveries)
        return {case.flake_key: gap for case in cases if (gap := self._objection(case))}

    def _objection(self, case: Case) -> Gap | None:
        if self.repeats.attempts(case) > 1:
            return Gap.FLAKE_FAILED_TWICE
        if self.repeats.legs(case) > 1:
            return Gap.FLAKE_FAILS_EVERYWHERE
        if self.repeats.pushes(case) >= PUSHES_IN_A_ROW:
            return Gap.FLAKE_FAILED_THREE_PUSHES
        return Gap.FLAKE_WAS_CHANGED if self.change.touches(case) else None


def possible_flakes(jobs: Collection[FailedJob]) -> list[Case]:
    return [case for job in jobs for case in job.cases if can_pass_by_itself(case.cause)]


def can_pass_by_itself(cause: Cause) -> bool:
    """Outside tests, most checks give the same answer until someone changes something, such as a label."""
    if not cause.is_comparable:
        return False
    is_exception = cause.category == "runtime" and cause.location is not None and not cause.is_about_the_pull
    return bool(cause.tests) or is_exception or meaning_of(cause.category).is_accident
