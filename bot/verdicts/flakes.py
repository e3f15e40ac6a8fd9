"""Which failures have been seen to pass by themselves, and the evidence that withdraws that excuse."""

import posixpath
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.diagnosis.names import parts_of
from bot.diagnosis.result import Cause
from bot.report.model import FailedJob, Gap
from bot.verdicts.matrix import fellow_shards, same_matrix

FLAKY_DAYS = 14
_MANY_JOBS = 3
_PASSING_CATEGORIES = ("infrastructure", "timeout", "resource", "crash")
# What a person supplies between two attempts.
_SUPPLIED = re.compile(
    r"(?i)label|milestone|approv|review|assignee|pull.?request|\bPR\b|title|changelog|sign.?off|\bCLA\b"
    r"|news.?(?:fragment|entry)|changeset|release.?note|commit.?message|this branch|\bbump"
    r"|secret|token|credential|api.?key|permission"
)


class Flake(NamedTuple):
    """What failed and then passed: an error in a test or, where no test is named, in a job."""

    signature: str
    test: str = ""
    job: str = ""
    ci: str = ""

    @classmethod
    def of(cls, signature: str, test: str, job: str, ci: str) -> "Flake":
        return cls(signature, test=test) if test else cls(signature, job=job, ci=ci)


def flake_of(job: FailedJob, cause: Cause, test: str) -> Flake:
    return Flake.of(cause.signature(test), test, job.name, job.ci)


def flakes_in(job: FailedJob) -> Iterator[tuple[Flake, Cause]]:
    """What its causes would be, were they flakes."""
    for cause in filter(can_pass_by_itself, job.diagnosis.causes):
        yield from ((flake_of(job, cause, test), cause) for test in cause.tests or ("",))


def can_pass_by_itself(cause: Cause) -> bool:
    """Outside tests, most checks give the same answer until someone changes something, such as a label."""
    if not cause.is_comparable:
        return False
    is_exception = cause.category == "runtime" and cause.location is not None and not is_about_the_pull(cause)
    return bool(cause.tests) or is_exception or cause.category in _PASSING_CATEGORIES


def is_about_the_pull(cause: Cause) -> bool:
    return _SUPPLIED.search(cause.message) is not None


@dataclass(frozen=True, kw_only=True)
class CaseAgainst:
    """What this commit shows."""

    jobs: Sequence[FailedJob]
    passed_jobs: Collection[str]
    earlier_attempts: Sequence[FailedJob]
    changed_files: Collection[str]

    def withdrawn(self, flakes: Collection[Flake]) -> dict[Flake, Gap]:
        failing: dict[Flake, list[tuple[FailedJob, Cause]]] = {}
        for job in self.jobs:
            for flake, cause in flakes_in(job):
                failing.setdefault(flake, []).append((job, cause))
        before = {
            (job.name, cause.fingerprint, flake.test)
            for job in self.earlier_attempts
            for flake, cause in flakes_in(job)
        }
        reasons = {flake: self._reason(flake, seen, before) for flake, seen in failing.items() if flake in flakes}
        return {flake: reason for flake, reason in reasons.items() if reason}

    def _reason(
        self, flake: Flake, seen: list[tuple[FailedJob, Cause]], before: Collection[tuple[str, str, str]]
    ) -> Gap | None:
        if any((job.name, cause.fingerprint, flake.test) in before for job, cause in seen):
            return Gap.FLAKE_FAILED_TWICE
        if self._fails_wherever_it_ran(flake, *seen[0]):
            return Gap.FLAKE_FAILS_EVERYWHERE
        if any(touches(file, cause, flake.test) for _, cause in seen for file in self.changed_files):
            return Gap.FLAKE_WAS_CHANGED
        return None

    def _fails_wherever_it_ran(self, flake: Flake, job: FailedJob, cause: Cause) -> bool:
        """A job of the same matrix that passed ran the test too, unless it is only another shard."""

        def has_it(other: FailedJob) -> bool:
            if flake.test:
                return any(flake.test in theirs.tests for theirs in other.diagnosis.causes)
            return same_matrix(other.name, job.name) and any(
                c.fingerprint == cause.fingerprint for c in other.diagnosis.causes
            )

        names = [other.name for other in self.jobs if has_it(other)]
        if len(names) < _MANY_JOBS:
            return False
        shards = {shard for name in names for shard in fellow_shards(name, self.passed_jobs)}
        return not any(same_matrix(other, name) for other in set(self.passed_jobs) - shards for name in names)


def touches(file: str, cause: Cause, test: str) -> bool:
    """Tools give a path from wherever they run, and a test's name may give only its module or class."""
    name = posixpath.basename(file)
    logged = cause.location.path if cause.location else "\0"
    if f"/{file}".endswith(f"/{logged}") or logged.endswith(f"/{file}"):
        return True
    is_named = name.partition(".")[0] in parts_of(test)[:-1] and "test" in file.lower()
    texts = [test, cause.reproduce or "", *(line.text for line in cause.excerpt)]
    return is_named or (
        bool(test) and any(re.search(rf"(?<![\w.-]){re.escape(name)}\b", text) for text in texts if name in text)
    )
