"""Is it my change? A wrong "no" lets breakage merge, so each test needs its own evidence, and doubt gives none."""

import datetime
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

from bot.diagnosis.fingerprint import normalised
from bot.diagnosis.result import Basis, Cause, Diagnosis
from bot.report.entries import narrowed
from bot.report.matrix import fellow_shards, same_matrix
from bot.report.model import FailedJob, Finding, Kind, Verdict
from bot.rules.packs import builtin_rules

FLAKY_DAYS = 14
# Here a message without a place only sums up, as in "Unused files (2)", or its numbers matter, as a version's do.
_SUMMED_UP = ("build", "dependency", "lint", "test")


@dataclass(frozen=True, kw_only=True)
class BaseJob:
    """What one job did on the base."""

    name: str
    url: str | None
    passed: bool
    diagnosis: Diagnosis = field(default_factory=Diagnosis)
    """Empty if its log was not read."""
    fixed_url: str | None = None
    """It failed, and has passed since."""
    running: bool = False
    earlier: bool = False
    """It is of a commit before the one that was tested, whose own job was cancelled."""

    @cached_property
    def passed_tests(self) -> frozenset[str]:
        failed = {test for cause in self.diagnosis.causes for test in cause.tests}
        return frozenset(self.diagnosis.passed) - failed - {test.name for test in self.diagnosis.flaky}


class _Base:
    """What the base branch says about one of the pull request's jobs. Its own record there outweighs its matrix's."""

    def __init__(self, name: str, jobs: Sequence[BaseJob]) -> None:
        self._own = [job for job in jobs if job.name == name]
        self._own_passed = any(job.passed for job in self._own)
        kin = [job for job in jobs if job.name != name and same_matrix(job.name, name)]
        if self._own_passed:
            shards = fellow_shards(name, [job.name for job in kin])
            kin = [job for job in kin if job.name in shards]
        self._failures = [
            (job, cause)
            for job in (*self._own, *kin)
            for cause in job.diagnosis.causes
            if not job.passed and is_comparable(cause)
        ]
        self._by_test = {(c.fingerprint, test): job for job, c in reversed(self._failures) for test in c.tests}

    def fails_too(self, cause: Cause, test: str | None) -> Verdict | None:
        if test is None:
            witness = next((job for job, theirs in self._failures if _covers(theirs, cause)), None)
            contradicted = self._own_passed
        else:
            witness = self._by_test.get((cause.fingerprint, test))
            contradicted = any(test in job.passed_tests for job in self._own)
        return Verdict(Kind.ON_BASE, witness.url, fixed_url=witness.fixed_url) if witness and not contradicted else None

    def passes(self, test: str | None) -> Verdict | None:
        if self._own and all(job.passed for job in self._own):
            return Verdict(Kind.NEW, self._own[0].url)
        if self._own and all(test in job.passed_tests for job in self._own):
            return Verdict(Kind.NEW, self._own[0].url, by_test=True)
        return None


class Flake(NamedTuple):
    """What failed and then passed: a cause in a test or, where no test is named, in a job."""

    fingerprint: str
    test: str = ""
    job: str = ""
    ci: str = ""

    @classmethod
    def of(cls, fingerprint: str, test: str | None, job: str, ci: str) -> "Flake":
        return cls(fingerprint, test=test) if test else cls(fingerprint, job=job, ci=ci)


@dataclass(frozen=True, kw_only=True)
class Evidence:
    today: datetime.date
    base: Sequence[BaseJob] = ()
    """Of the same workflow, or the same CI."""
    flakes: Mapping[Flake, Sequence[str]] = field(default_factory=dict)
    """A link to each time that it happened outside this pull request, newest first."""
    lapsed_issues: Collection[str] = ()
    """The issues of `known` rules that can no longer be taken to be open."""


def is_comparable(cause: Cause) -> bool:
    return cause.basis is Basis.ERROR and cause.category != "unknown"


def judge(job: FailedJob, evidence: Evidence) -> Iterator[Finding]:
    base = _Base(job.name, evidence.base)
    for cause in job.diagnosis.causes:
        alike: dict[tuple[Kind, bool], tuple[Verdict, list[str]]] = {}
        for test in cause.tests or (None,):
            verdict = _verdict(job, cause, test, base, evidence)
            _, tests = alike.setdefault((verdict.kind, bool(verdict.fixed_url)), (verdict, []))
            tests += [] if test is None else [test]
        for verdict, tests in alike.values():
            yield narrowed(Finding(job, cause, verdict), tuple(tests))


def _verdict(job: FailedJob, cause: Cause, test: str | None, base: _Base, evidence: Evidence) -> Verdict:
    if job.unstable:
        return Verdict(Kind.UNSTABLE)
    has_log = job.reading.problem is None
    may_excuse = is_comparable(cause) and not (job.diagnosis.omitted_causes or job.diagnosis.loose_end)
    if has_log and may_excuse and (excuse := _excuse(job, cause, test, base, evidence)):
        return excuse
    if cause.category == "infrastructure":
        # A test cannot reach a server that the change broke, either. A repository's own rule knows better.
        is_sure = may_excuse and (test is None or cause.rule not in _built_in_infrastructure())
        return Verdict(Kind.INFRASTRUCTURE if is_sure else Kind.UNDECIDED)
    if has_log and (is_comparable(cause) or (cause.basis is Basis.TEST_NAME and test)):
        return base.passes(test) or Verdict()
    return Verdict()


@cache
def _built_in_infrastructure() -> set[str]:
    return {rule.id for rule in builtin_rules() if rule.category == "infrastructure"}


def _excuse(job: FailedJob, cause: Cause, test: str | None, base: _Base, evidence: Evidence) -> Verdict | None:
    known = cause.known
    if known and known.issue not in evidence.lapsed_issues and evidence.today <= (known.until or evidence.today):
        return Verdict(Kind.KNOWN, known.issue)
    if on_base := base.fails_too(cause, test):
        return on_base
    if urls := evidence.flakes.get(Flake.of(cause.fingerprint, test, job.name, job.ci)):
        return Verdict(Kind.FLAKY, urls[0], times=len(urls))
    return None


def _covers(theirs: Cause, ours: Cause) -> bool:
    """With no test to go by, one more of the same error, or the same in another file, may be the author's."""
    return (
        theirs.fingerprint == ours.fingerprint
        and not theirs.tests
        and theirs.occurrences >= ours.occurrences
        and (theirs.location and theirs.location.path) == (ours.location and ours.location.path)
        and _particulars(ours) <= _particulars(theirs)
    )


def _particulars(cause: Cause) -> set[str]:
    """What the excerpt says that the fingerprint does not, such as in which function, or of which package."""
    if cause.location and cause.location.line:
        file = cause.location.path.rpartition("/")[2]
        return {normalised(line.text.rpartition(file)[2]) for line in cause.excerpt if file in line.text}
    if cause.category in _SUMMED_UP:
        return {cause.message, *(normalised(line.text) for line in cause.excerpt if line.number > (cause.line or 0))}
    return set()
