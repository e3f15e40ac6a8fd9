"""How often this pull request has had a failure. An accident does not keep happening to one change."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from bot.verdicts.job import Case, FailedJob
from bot.verdicts.matrix import fellow_shards, same_matrix

PUSHES_IN_A_ROW = 3


@dataclass(frozen=True, kw_only=True)
class Repeats:
    failed_jobs: Sequence[FailedJob] = ()
    """Of this commit, like the next two."""
    passed_jobs: Collection[str] = ()
    earlier_attempts: Sequence[FailedJob] = ()
    earlier_pushes: Sequence[Sequence[FailedJob]] = ()
    """The failed jobs of each, back to the last that passed."""

    def attempts(self, case: Case) -> int:
        """Of this commit, in the case's own job."""
        return 1 + self._in_attempts.get(_identity(case), []).count(case.job.name)

    def pushes(self, case: Case) -> int:
        return 1 + sum(_identity(case) in push for push in self._in_pushes)

    def legs(self, case: Case) -> int:
        """How many jobs have it now. It is none if another of their matrix passed."""
        names = self._in_jobs.get(_identity(case), [])
        if not case.test:
            names = [name for name in names if same_matrix(name, case.job.name)]
        return 0 if _has_passing_leg(frozenset(names), self._passed) else len(names)

    @cached_property
    def _passed(self) -> frozenset[str]:
        return frozenset(self.passed_jobs)

    @cached_property
    def _in_jobs(self) -> dict[str, list[str]]:
        return _jobs_by_identity(self.failed_jobs)

    @cached_property
    def _in_attempts(self) -> dict[str, list[str]]:
        return _jobs_by_identity(self.earlier_attempts)

    @cached_property
    def _in_pushes(self) -> list[dict[str, list[str]]]:
        return [_jobs_by_identity(jobs) for jobs in self.earlier_pushes]


def _identity(case: Case) -> str:
    """A test counts however it failed. A lost runner's message names the machine, so its rule stands for it."""
    return case.test or (case.cause.rule if case.cause.admitted else case.cause.fingerprint)


def _jobs_by_identity(jobs: Sequence[FailedJob]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for job in jobs:
        for identity in set(map(_identity, job.cases)):
            found.setdefault(identity, []).append(job.name)
    return found


@lru_cache(maxsize=16)
def _has_passing_leg(failed: frozenset[str], passed: frozenset[str]) -> bool:
    """A job of the same matrix that passed ran the test too, unless it is only another shard."""
    shards = {shard for name in failed for shard in fellow_shards(name, passed)}
    return any(same_matrix(other, name) for other in passed - shards for name in failed)
