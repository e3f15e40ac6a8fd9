"""Which failures have been seen to pass by themselves, and the evidence that withdraws that excuse."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from bot.diagnosis.result import Cause
from bot.rules.rule import meaning_of
from bot.verdicts.change import Change
from bot.verdicts.job import Case, CaseKey, FailedJob
from bot.verdicts.matrix import fellow_shards, same_matrix
from bot.verdicts.model import Gap, Kind, Verdict

FLAKY_DAYS = 14
_MANY_JOBS = 3


class Recovery(NamedTuple):
    """How a failure has come and gone outside this pull request."""

    url: str
    """Of the latest job that had it."""
    times: int
    out_of: int = 0
    """Among how many runs of the default branch, where that is the evidence."""


@dataclass(frozen=True, kw_only=True)
class Flakes:
    recoveries: Mapping[CaseKey, Recovery] = field(default_factory=dict)
    failed_jobs: Sequence[FailedJob] = ()
    """Of this commit, like the next two."""
    passed_jobs: Collection[str] = ()
    earlier_attempts: Sequence[FailedJob] = ()
    change: Change = field(default_factory=lambda: Change(()))

    def answer(self, case: Case) -> Verdict | None:
        recovery = self.recoveries.get(case.flake_key) if self.recoveries else None
        if recovery is None or not can_pass_by_itself(case.cause):
            return None
        if gap := self._withdrawn.get(case.flake_key):
            return Verdict(gap=gap)
        return Verdict(Kind.FLAKY, recovery.url, times=recovery.times, out_of=recovery.out_of)

    @cached_property
    def _withdrawn(self) -> dict[CaseKey, Gap | None]:
        """What speaks against a flake in one job does so in all."""
        alike: dict[CaseKey, list[Case]] = {}
        for case in possible_flakes(self.failed_jobs):
            if case.flake_key in self.recoveries:
                alike.setdefault(case.flake_key, []).append(case)
        before = {_in_its_job(case) for case in possible_flakes(self.earlier_attempts)}
        return {key: self._objection(cases, before) for key, cases in alike.items()}

    def _objection(self, cases: Sequence[Case], before: Collection[tuple[str, str, str]]) -> Gap | None:
        if any(_in_its_job(case) in before for case in cases):
            return Gap.FLAKE_FAILED_TWICE
        if self._fails_wherever_it_ran(cases[0]):
            return Gap.FLAKE_FAILS_EVERYWHERE
        if any(map(self.change.touches, cases)):
            return Gap.FLAKE_WAS_CHANGED
        return None

    def _fails_wherever_it_ran(self, case: Case) -> bool:
        names = self._failing[case.test or case.cause.fingerprint]
        if not case.test:
            names = [name for name in names if same_matrix(name, case.job.name)]
        return len(names) >= _MANY_JOBS and not _has_passing_leg(frozenset(names), frozenset(self.passed_jobs))

    @cached_property
    def _failing(self) -> dict[str, list[str]]:
        """The jobs in which each test fails, and each cause, by its fingerprint."""
        jobs: dict[str, list[str]] = {}
        for job in self.failed_jobs:
            for name in {name for case in job.cases for name in (case.test, case.cause.fingerprint)}:
                jobs.setdefault(name, []).append(job.name)
        return jobs


def possible_flakes(jobs: Collection[FailedJob]) -> list[Case]:
    return [case for job in jobs for case in job.cases if can_pass_by_itself(case.cause)]


def can_pass_by_itself(cause: Cause) -> bool:
    """Outside tests, most checks give the same answer until someone changes something, such as a label."""
    if not cause.is_comparable:
        return False
    is_exception = cause.category == "runtime" and cause.location is not None and not cause.is_about_the_pull
    return bool(cause.tests) or is_exception or meaning_of(cause.category).is_accident


def _in_its_job(case: Case) -> tuple[str, str, str]:
    return case.job.name, case.cause.fingerprint, case.test


@lru_cache(maxsize=16)
def _has_passing_leg(failed: frozenset[str], passed: frozenset[str]) -> bool:
    """A job of the same matrix that passed ran the test too, unless it is only another shard."""
    shards = {shard for name in failed for shard in fellow_shards(name, passed)}
    return any(same_matrix(other, name) for other in passed - shards for name in failed)
