"""Is it my change? A wrong "no" lets breakage merge, so each test needs its own evidence, and doubt gives none."""

import datetime
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from bot.diagnosis.result import Basis, Cause, Diagnosis
from bot.report.entries import narrowed
from bot.report.matrix import differ_by_index, same_matrix
from bot.report.model import FailedJob, Finding, Kind, Verdict

FLAKY_DAYS = 14


@dataclass(frozen=True, kw_only=True)
class BaseJob:
    """A job of the base branch that ran to its end."""

    name: str
    url: str | None
    passed: bool
    diagnosis: Diagnosis = field(default_factory=Diagnosis)
    """Empty if its log was not read."""
    fixed_url: str | None = None
    """It failed, and has passed since."""

    def shows_passing(self, test: str | None) -> bool:
        return test in self._passed_tests

    def shows_failing(self, cause: Cause, test: str | None) -> bool:
        if self.passed:
            return False
        if test is not None:
            return (cause.fingerprint, test) in self._failed_tests
        return any(_covers(theirs, cause) for theirs in self.diagnosis.causes)

    @cached_property
    def _passed_tests(self) -> frozenset[str]:
        failed = {test for cause in self.diagnosis.causes for test in cause.tests}
        return frozenset(self.diagnosis.passed) - failed - {test.name for test in self.diagnosis.flaky}

    @cached_property
    def _failed_tests(self) -> frozenset[tuple[str, str]]:
        causes = filter(is_comparable, self.diagnosis.causes)
        return frozenset((cause.fingerprint, test) for cause in causes for test in cause.tests)


class Flake(NamedTuple):
    """What failed and then passed: a cause in a test or, where no test is named, in a job."""

    fingerprint: str
    test: str = ""
    job: str = ""

    @classmethod
    def of(cls, fingerprint: str, test: str | None, job: str) -> "Flake":
        return cls(fingerprint, test=test) if test else cls(fingerprint, job=job)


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
    base = [theirs for theirs in evidence.base if same_matrix(theirs.name, job.name)]
    for cause in job.diagnosis.causes:
        tests: dict[Kind, list[str]] = {}
        verdicts: dict[Kind, Verdict] = {}
        for test in cause.tests or (None,):
            verdict = _verdict(job, cause, test, base, evidence)
            verdicts.setdefault(verdict.kind, verdict)
            tests.setdefault(verdict.kind, []).extend([] if test is None else [test])
        for kind, verdict in verdicts.items():
            yield Finding(job, narrowed(cause, tuple(tests[kind])), verdict)


def _verdict(job: FailedJob, cause: Cause, test: str | None, base: Sequence[BaseJob], evidence: Evidence) -> Verdict:
    if job.unstable:
        return Verdict(Kind.UNSTABLE)
    has_log = job.reading.problem is None
    may_excuse = is_comparable(cause) and not job.diagnosis.omitted_causes
    if has_log and may_excuse and (excuse := _excuse(job, cause, test, base, evidence)):
        return excuse
    if cause.category == "infrastructure":
        return Verdict(Kind.INFRASTRUCTURE if may_excuse else Kind.UNDECIDED)
    if has_log and (is_comparable(cause) or (cause.basis is Basis.TEST_NAME and test)):
        return _new(job, test, base) or Verdict()
    return Verdict()


def _excuse(
    job: FailedJob, cause: Cause, test: str | None, base: Sequence[BaseJob], evidence: Evidence
) -> Verdict | None:
    known = cause.known
    if known and known.issue not in evidence.lapsed_issues and evidence.today <= (known.until or evidence.today):
        return Verdict(Kind.KNOWN, known.issue)
    for theirs in _witnesses(job, test, base):
        if theirs.shows_failing(cause, test):
            return Verdict(Kind.ON_BASE, theirs.url, fixed_url=theirs.fixed_url)
    if urls := evidence.flakes.get(Flake.of(cause.fingerprint, test, job.name)):
        return Verdict(Kind.FLAKY, urls[0], times=len(urls))
    return None


def _witnesses(job: FailedJob, test: str | None, base: Sequence[BaseJob]) -> Sequence[BaseJob]:
    """The base's jobs whose failures may excuse this one's. The job's own record there outweighs its matrix's."""
    own = [theirs for theirs in base if theirs.name == job.name]
    if any(theirs.shows_passing(test) for theirs in own):
        return ()
    if any(theirs.passed for theirs in own):
        return [theirs for theirs in base if test and theirs not in own and differ_by_index(theirs.name, job.name)]
    return sorted(base, key=lambda theirs: theirs.name != job.name)


def _new(job: FailedJob, test: str | None, base: Sequence[BaseJob]) -> Verdict | None:
    own = [theirs for theirs in base if theirs.name == job.name]
    if own and all(theirs.passed for theirs in own):
        return Verdict(Kind.NEW, own[0].url)
    if own and all(theirs.shows_passing(test) for theirs in own):
        return Verdict(Kind.NEW, own[0].url, by_test=True)
    return None


def _covers(theirs: Cause, ours: Cause) -> bool:
    """With no test to go by, one more of the same error, or the same in another file, may be the author's."""
    return (
        is_comparable(theirs)
        and theirs.fingerprint == ours.fingerprint
        and not theirs.tests
        and theirs.occurrences >= ours.occurrences
        and (theirs.location and theirs.location.path) == (ours.location and ours.location.path)
    )
