"""Gathers the findings of many jobs into the comment's entries, one for each cause."""

import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from bot.diagnosis.naming import same_test
from bot.diagnosis.result import Basis, Cause
from bot.report.model import FailedJob, Finding, Kind, Verdict

_MOST_NAME_COMPARISONS = 200_000
_BASES = list(Basis)
_KINDS = list(Kind)


@dataclass(slots=True)
class Entry:
    findings: list[Finding]
    """The first is the one that is shown."""
    joined: list[FailedJob] = field(default_factory=list)
    """Jobs whose logs only name a test that fails here."""

    @property
    def cause(self) -> Cause:
        return self.findings[0].cause

    @property
    def verdict(self) -> Verdict:
        all_fixed = all(finding.verdict.fixed_url for finding in self.findings)
        return self.findings[0].verdict if all_fixed else replace(self.findings[0].verdict, fixed_url=None)

    @property
    def jobs(self) -> list[FailedJob]:
        return list(dict.fromkeys([*(finding.job for finding in self.findings), *self.joined]))

    @property
    def tests(self) -> list[str]:
        return list(dict.fromkeys(test for finding in self.findings for test in finding.cause.tests))

    @property
    def ranks(self) -> set[int]:
        return {rank for finding in self.findings for rank in finding.cause.ranks}


def gather(findings: Iterable[Finding]) -> list[Entry]:
    """What the author must fix comes first. An excuse holds only where it was earned, so it splits a cause's entry."""
    groups: dict[tuple[str, Kind | None], list[Finding]] = {}
    for finding in sorted(findings, key=_importance):
        groups.setdefault((finding.cause.fingerprint, _excuse(finding)), []).append(finding)
    entries = [Entry(group) for group in groups.values()]
    explained = [entry for entry in entries if entry.cause.basis is Basis.ERROR and entry.tests]
    for entry in entries:
        if entry.cause.basis is Basis.TEST_NAME:
            entry.findings = [rest for finding in entry.findings if (rest := _join(finding, explained))]
    kept = [entry for entry in entries if entry.findings]
    return sorted(kept, key=lambda entry: (*_importance(entry.findings[0]), -len(entry.jobs), -len(entry.tests)))


def _excuse(finding: Finding) -> Kind | None:
    return finding.verdict.kind if finding.verdict.kind.excuses else None


def _importance(finding: Finding) -> tuple[int, int, int]:
    place_in_job = [cause.fingerprint for cause in finding.job.diagnosis.causes].index(finding.cause.fingerprint)
    return _KINDS.index(finding.verdict.kind), _BASES.index(finding.cause.basis), place_in_job


def _join(finding: Finding, explained: Sequence[Entry]) -> Finding | None:
    """Hands the finding's tests to the entries that show how they fail, and returns what is left of it."""
    left = finding.cause.tests
    for entry in explained:
        if _excuse(entry.findings[0]) != _excuse(finding):
            continue
        elsewhere = {test for other in entry.findings if other.job is not finding.job for test in other.cause.tests}
        unmatched = tuple(test for test in left if test not in elsewhere)
        if len(unmatched) * len(elsewhere) <= _MOST_NAME_COMPARISONS:
            unmatched = tuple(test for test in unmatched if not any(same_test(test, other) for other in elsewhere))
        if len(unmatched) < len(left):
            entry.joined.append(finding.job)
            left = unmatched
    if left == finding.cause.tests:
        return finding
    return replace(finding, cause=narrowed(finding.cause, left)) if left else None


def narrowed(cause: Cause, tests: tuple[str, ...]) -> Cause:
    """The cause in only some of its tests. Its command runs the first test, so it may have to change, or go."""
    if not tests or tests[0] == cause.tests[0]:
        return replace(cause, tests=tests)
    first, reproduce = shlex.quote(cause.tests[0]), None
    if cause.reproduce and not cause.reproduce_is_quoted and cause.reproduce.endswith(f" {first}"):
        reproduce = cause.reproduce.removesuffix(first) + shlex.quote(tests[0])
    return replace(cause, tests=tests, reproduce=reproduce)
