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

    @cached_property
    def passed_tests(self) -> frozenset[str]:
        failed = {test for cause in self.diagnosis.causes for test in cause.tests}
        return frozenset(self.diagnosis.passed) - failed - {test.name for test in self.diagnosis.flaky}


class _Base:
    """What the base branch says about one of the pull request's jobs. Its own record there outweighs its matrix's."""

    def __init__(self, name: str, jobs: Sequence[BaseJob]) -> None:
        self._own = [job for job in jobs if job.name == name]
        self._own_passed = any(job.passed for job in self._own)
        is_kin = differ_by_index if self._own_passed else same_matrix
        kin = [job for job in jobs if job.name != name and is_kin(job.name, name)]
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
    base = _Base(job.name, evidence.base)
    for cause in job.diagnosis.causes:
        tests: dict[Kind, list[str]] = {}
        verdicts: dict[Kind, Verdict] = {}
        for test in cause.tests or (None,):
            verdict = _verdict(job, cause, test, base, evidence)
            verdicts.setdefault(verdict.kind, verdict)
            tests.setdefault(verdict.kind, []).extend([] if test is None else [test])
        for kind, verdict in verdicts.items():
            yield Finding(job, narrowed(cause, tuple(tests[kind])), verdict)


def _verdict(job: FailedJob, cause: Cause, test: str | None, base: _Base, evidence: Evidence) -> Verdict:
    if job.unstable:
        return Verdict(Kind.UNSTABLE)
    has_log = job.reading.problem is None
    may_excuse = is_comparable(cause) and not job.diagnosis.omitted_causes
    if has_log and may_excuse and (excuse := _excuse(job, cause, test, base, evidence)):
        return excuse
    if cause.category == "infrastructure":
        return Verdict(Kind.INFRASTRUCTURE if may_excuse else Kind.UNDECIDED)
    if has_log and (is_comparable(cause) or (cause.basis is Basis.TEST_NAME and test)):
        return base.passes(test) or Verdict()
    return Verdict()


def _excuse(job: FailedJob, cause: Cause, test: str | None, base: _Base, evidence: Evidence) -> Verdict | None:
    known = cause.known
    if known and known.issue not in evidence.lapsed_issues and evidence.today <= (known.until or evidence.today):
        return Verdict(Kind.KNOWN, known.issue)
    if on_base := base.fails_too(cause, test):
        return on_base
    if urls := evidence.flakes.get(Flake.of(cause.fingerprint, test, job.name)):
        return Verdict(Kind.FLAKY, urls[0], times=len(urls))
    return None


def _covers(theirs: Cause, ours: Cause) -> bool:
    """With no test to go by, one more of the same error, or the same in another file, may be the author's."""
    return (
        theirs.fingerprint == ours.fingerprint
        and not theirs.tests
        and theirs.occurrences >= ours.occurrences
        and (theirs.location and theirs.location.path) == (ours.location and ours.location.path)
    )
