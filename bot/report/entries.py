"""Gathers the findings of many jobs into the comment's entries, one for each cause."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from bot.diagnosis.names import parts_of, same_test
from bot.diagnosis.result import Basis, Cause, Location
from bot.grouping import group_by
from bot.report.model import FileLink
from bot.verdicts.job import FailedJob
from bot.verdicts.model import Finding, Kind, Verdict

_MOST_NAMESAKES = 50
_BASES = list(Basis)
_KINDS = list(Kind)


@dataclass(slots=True)
class Entry:
    findings: list[Finding]
    """The first is the one that is shown."""
    joined: list[FailedJob] = field(default_factory=list)
    """Jobs whose logs only name a test that fails here."""
    shown_by: FailedJob | None = None
    """Its log shows how a test that is only named here fails. Its verdict keeps the two apart."""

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

    def as_one_cause(self, sources: Mapping[Location, FileLink]) -> Cause:
        """With the tests of all its jobs, and the repository's own path where that was found."""
        link = sources.get(self.cause.location) if self.cause.location else None
        return replace(self.cause, tests=tuple(self.tests), location=link.location if link else self.cause.location)


def gather(findings: Iterable[Finding]) -> list[Entry]:
    """What the author must fix comes first. An excuse holds only where it was earned, so it splits a cause's entry."""
    ordered = sorted(findings, key=lambda finding: (*_importance(finding), finding.quoted_test is not None))
    groups = group_by(ordered, lambda finding: (finding.cause.fingerprint, _excuse(finding)))
    entries = [Entry(group) for group in groups.values()]
    if only_named := [entry for entry in entries if entry.cause.basis is Basis.TEST_NAME]:
        explained = _Explained(entries)
        for entry in only_named:
            entry.findings = [rest for finding in entry.findings if (rest := explained.join(finding))]
            entry.shown_by = next(filter(None, map(explained.job_that_shows, entry.findings)), None)
    kept = [entry for entry in entries if entry.findings]
    return sorted(kept, key=lambda entry: (*_importance(entry.findings[0]), -len(entry.jobs), -len(entry.tests)))


def _excuse(finding: Finding) -> Kind | None:
    return finding.verdict.kind if finding.verdict.kind.excuses else None


def _importance(finding: Finding) -> tuple[int, int, int]:
    place_in_job = [cause.fingerprint for cause in finding.job.diagnosis.causes].index(finding.cause.fingerprint)
    return _KINDS.index(finding.verdict.kind), _BASES.index(finding.cause.basis), place_in_job


class _Explained:
    """The tests whose errors some log shows, by the last part of their names, which every spelling of a name has."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._tests: dict[str, list[tuple[str, Finding, Entry]]] = {}
        for entry in entries:
            if entry.cause.basis is not Basis.ERROR:
                continue
            for finding in entry.findings:
                for test in finding.cause.tests:
                    self._tests.setdefault(parts_of(test)[-1], []).append((test, finding, entry))

    def join(self, finding: Finding) -> Finding | None:
        """Hands the finding's tests to the entries that show how they fail, and returns what is left of it."""
        left = []
        for test in finding.cause.tests:
            if (entry := self._entry_of(test, finding)) is None:
                left.append(test)
            elif finding.job not in entry.joined:
                entry.joined.append(finding.job)
        if len(left) == len(finding.cause.tests):
            return finding
        return finding.narrowed(tuple(left)) if left else None

    def job_that_shows(self, finding: Finding) -> FailedJob | None:
        return next((other.job for test in finding.cause.tests[:1] for other, _ in self._others(test, finding)), None)

    def _entry_of(self, test: str, finding: Finding) -> Entry | None:
        return next((entry for other, entry in self._others(test, finding) if _excuse(other) == _excuse(finding)), None)

    def _others(self, test: str, finding: Finding) -> Iterator[tuple[Finding, Entry]]:
        for name, other, entry in self._tests.get(parts_of(test)[-1], [])[:_MOST_NAMESAKES]:
            if other.job is not finding.job and same_test(test, name):
                yield other, entry
