"""The pipeline: lines, scope, marks, failures, causes."""

import dataclasses
import functools
import itertools
from pathlib import Path

from bot.diagnosis import source
from bot.diagnosis.causes import Describer, grouped
from bot.diagnosis.excerpt import Excerpter
from bot.diagnosis.failure import Failure, Strength
from bot.diagnosis.finding import Finding
from bot.diagnosis.fingerprint import digest, fingerprint_of
from bot.diagnosis.framing import Scope, scopes_of
from bot.diagnosis.locations import Locator
from bot.diagnosis.log import Log
from bot.diagnosis.marks import Marker
from bot.diagnosis.near_misses import near_misses
from bot.diagnosis.outcomes import matches_of
from bot.diagnosis.quoting import Quoter
from bot.diagnosis.ranking import findings_of, loose_end
from bot.diagnosis.request import Request
from bot.diagnosis.result import Diagnosis, FlakyTest
from bot.diagnosis.scan import Scan
from bot.rules import packs
from bot.rules.budget import Budget, OutOfTime
from bot.rules.patterns import PatternError
from bot.rules.policy import Policy
from bot.rules.ruleset import RuleSet

MOST_CAUSES = 25
_MOST_SHARED = 1000


def diagnose(log: source.LogInput, policy: Policy = Policy(), request: Request = Request()) -> Diagnosis:  # noqa: B008
    """Say why the job that wrote this log failed. Raises `UnreadableLog` if it is empty or no text."""
    with source.opened(log) as opened:
        if opened.cut_short:
            request = dataclasses.replace(request, truncated=True)
        return diagnose_lines(Log(opened.file, policy=policy, request=request), policy, request)


def diagnose_lines(log: Log, policy: Policy, request: Request) -> Diagnosis:
    """Sheds the repository's patterns if they are too slow: first its rules, then its redaction, and all quotes too."""
    limit = f"took more than the limit of {request.rule_seconds:g} seconds of CPU on this log"
    try:
        return _Reading(log, policy, request).diagnosis()
    except OutOfTime:
        warning = f"The repository's rules {limit}, so only the built-in ones were applied."
    except PatternError as error:
        warning = f"The repository's rules were not applied: {error}."
    policy = dataclasses.replace(policy, rules=(), ignore_lines=())
    try:
        diagnosis = _Reading(log, policy, request).diagnosis()
    except (OutOfTime, PatternError):
        warning = f"The repository's redaction patterns {limit}, so it is not quoted."
        diagnosis = _Reading(log, dataclasses.replace(policy, redact=(), quote_logs=False), request).diagnosis()
    return dataclasses.replace(diagnosis, warnings=(warning, *diagnosis.warnings))


@functools.cache
def engine_version() -> str:
    """Changes whenever the code or the packs do, so that a stored diagnosis is never stale."""
    folders = (Path(__file__).parent, Path(packs.__file__).parent)
    files = [*(file for folder in folders for file in sorted(folder.glob("*.py"))), *packs.pack_files()]
    return digest(*(file.read_text(encoding="utf-8") for file in files))


class _Reading:
    """One log, read with one set of rules."""

    def __init__(self, log: Log, policy: Policy, request: Request) -> None:
        budget = Budget(request.rule_seconds)
        self._log = log
        self._policy = policy
        self._request = request
        self._marker = Marker(log, RuleSet(policy, job=request.job, branch=request.branch, budget=budget))
        self._locator = Locator(log, self._marker, policy.paths)
        self._quoter = Quoter(log, policy, budget)
        self._describer = Describer(self._locator, Excerpter(log, self._marker, self._locator), self._quoter)
        self._shared: dict[tuple[str, Strength, bool], Failure] = {}
        self._lost_some = False
        self._loose_end: int | None = None

    def diagnosis(self) -> Diagnosis:
        scans = [self._scan(scope) for scope in scopes_of(self._log, self._request)]
        groups = self._groups(scans)
        kept = dict(itertools.islice(groups.items(), MOST_CAUSES))
        causes = tuple(self._describer.describe(key, *entry, alone=len(kept) == 1) for key, entry in kept.items())
        overflowed = bool(causes) and (self._lost_some or any(scan.overflowed for scan in scans))
        step = scans[0].scope.step
        return Diagnosis(
            causes=causes,
            omitted_causes=len(groups) - len(kept) or int(overflowed),
            loose_end=self._loose_end,
            flaky=self._flaky(scans),
            truncated=self._request.truncated or any(scan.truncated for scan in scans),
            step=self._quoter.part(step) if step and not self._quoter.is_silent else None,
            warnings=("The log has too many errors to count them all.",) if overflowed else (),
            passed=self._passed(scans) if self._request.list_passed else (),
            matches=matches_of(scans, [group for group, _ in kept.values()], self._quoter)
            + near_misses(self._log, self._policy, self._request, scans, self._quoter),
        )

    def _scan(self, scope: Scope) -> Scan:
        return Scan(self._log, self._marker, scope, self._request, self._share)

    def _groups(self, scans: list[Scan]) -> dict[str, tuple[list[Finding], Scope]]:
        groups: dict[str, tuple[list[Finding], Scope]] = {}
        for scan in scans:
            findings = findings_of(scan, self._log) if scan.scope.failed is not False else []
            self._loose_end = self._loose_end or loose_end(scan, findings)
            for key, group in grouped(findings, self._locator).items():
                groups.setdefault(key, (group, scan.scope))
        # A later failed command is worth an entry only when its cause is known.
        sure = {key: entry for key, entry in groups.items() if entry[0][0].basis.is_sure}
        first = dict(itertools.islice(groups.items(), 1))
        return {
            key: entry for key, entry in groups.items() if key in sure or key in first or entry[1] is scans[0].scope
        }

    def _share(self, failure: Failure, test: str) -> Failure:
        """Keeps memory flat when thousands of tests fail."""
        key = (fingerprint_of(failure, test, self._locator), failure.strength, failure.in_report)
        if key not in self._shared and len(self._shared) >= _MOST_SHARED:
            self._lost_some = True
            return next(reversed(self._shared.values()))
        return self._shared.setdefault(key, failure)

    def _flaky(self, scans: list[Scan]) -> tuple[FlakyTest, ...]:
        flaky = {}
        for test in (test for scan in scans for test in scan.flaky_tests if not self._quoter.is_silent):
            sure = test.was_retried or not scans[0].scope.failed
            failure = test.failure if sure and test.failure and test.failure.strength > Strength.SYMPTOM else None
            name = self._quoter.part(test.name)
            flaky[name] = FlakyTest(name, fingerprint_of(failure, test.name, self._locator) if failure else None)
        return tuple(flaky.values())

    def _passed(self, scans: list[Scan]) -> tuple[str, ...]:
        """Tests pass in any step, not only in the one that failed."""
        whole = scans[0]
        if (whole.scope.first, whole.scope.last) != (1, self._log.length):
            whole = self._scan(Scope(1, self._log.length))
        failed = {test.name for test in (*whole.failed_tests, *whole.flaky_tests)}
        return () if self._quoter.is_silent else tuple(self._quoter.part(n) for n in whole.passed if n not in failed)
