"""The pipeline: lines, scope, marks, failures, causes."""

import dataclasses
import functools
import itertools
from collections import Counter
from pathlib import Path

from bot.diagnosis.compared import ComparedLines, LineKind
from bot.diagnosis.describe.cause import Describer, grouped, is_admitted, is_declared, test_of
from bot.diagnosis.describe.excerpt import Excerpter
from bot.diagnosis.describe.fingerprint import digest, fingerprint_of
from bot.diagnosis.describe.location import Locator
from bot.diagnosis.log.lines import Log
from bot.diagnosis.log.steps import Scope, commands_of, scopes_of
from bot.diagnosis.rank.candidates import Candidate
from bot.diagnosis.rank.features import WEIGHTS_FILE
from bot.diagnosis.rank.pipes import PIPE_WARNING, last_word, piped_steps_before, says_nothing
from bot.diagnosis.rank.steps import ReadStep, sift
from bot.diagnosis.rank.with_tests import candidates_of, is_an_account
from bot.diagnosis.read import decode
from bot.diagnosis.redact.quoting import Quoter
from bot.diagnosis.request import Request
from bot.diagnosis.result import Basis, Cause, Diagnosis, FailedStep, FlakyTest
from bot.diagnosis.scan.error import LogError, Strength
from bot.diagnosis.scan.marks import Marker
from bot.diagnosis.scan.scanner import Scan
from bot.diagnosis.why import matches_of, near_misses
from bot.rules import packs
from bot.rules.budget import Budget, OutOfTime
from bot.rules.patterns import PatternError
from bot.rules.policy import Policy
from bot.rules.ruleset import RuleSet

MOST_CAUSES = 25
_MOST_SHARED = 1000


def diagnose(log: decode.LogInput, policy: Policy = Policy(), request: Request = Request()) -> Diagnosis:  # noqa: B008
    """Say why the job that wrote this log failed. Raises `UnreadableLog` if it is empty or no text."""
    with decode.opened(log) as opened:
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
    log.drop_own_prefixes()
    try:
        diagnosis = _Reading(log, policy, request).diagnosis()
    except (OutOfTime, PatternError):
        warning = f"The repository's redaction patterns {limit}, so it is not quoted."
        diagnosis = _Reading(log, dataclasses.replace(policy, redact=(), quote_logs=False), request).diagnosis()
    return dataclasses.replace(diagnosis, warnings=(warning, *diagnosis.warnings))


@functools.cache
def engine_version() -> str:
    """Changes whenever the code or the packs do, so that a stored diagnosis is never stale."""
    package = Path(__file__).parents[1]
    code = (file for folder in ("ci", "diagnosis", "rules") for file in sorted((package / folder).rglob("*.py")))
    return digest(*(file.read_text(encoding="utf-8") for file in (*code, *packs.pack_files(), WEIGHTS_FILE)))


def _unless_outlived(cause: Cause, compared: ComparedLines | None, policy: Policy) -> Cause:
    """An admission counts only as the error that ended its step."""
    if not (cause.admitted and compared) or any(rule.id == cause.rule for rule in policy.rules):
        return cause
    own = [each for each in compared.lines if each.cause == cause.fingerprint]
    last = max((each for each in own if each.kind is not LineKind.SEQUEL), key=lambda each: each.line, default=None)
    later = (each for each in compared.lines if last and each.step == last.step and each.line > last.line)
    went_on = any(each.kind in (LineKind.SEQUEL, LineKind.ERROR) for each in later)
    return dataclasses.replace(cause, admitted=not went_on)


def _loose_end(compared: ComparedLines | None) -> int | None:
    lines = compared.lines if compared else ()
    return next((each.line for each in lines if each.kind is LineKind.ERROR and not (each.cause or each.test)), None)


class _Reading:
    """One log, read with one set of rules."""

    def __init__(self, log: Log, policy: Policy, request: Request) -> None:
        budget = Budget(request.rule_seconds)
        self._log = log
        self._policy = policy
        self._request = request
        self._marker = Marker(log, RuleSet(policy, job=request.job, branch=request.branch, budget=budget))
        self._scopes = scopes_of(log, request)
        self._locator = Locator(log, self._marker, policy.paths, self._scopes)
        self._quoter = Quoter(log, policy, budget)
        self._describer = Describer(self._locator, Excerpter(log, self._marker, self._locator), self._quoter)
        self._shared: dict[tuple[str, Strength, bool], LogError] = {}
        self._cases: Counter[str | None] = Counter()
        self._lost_some = False

    def diagnosis(self) -> Diagnosis:
        steps = [self._read(scope) for scope in self._scopes]
        sift(steps)
        scans = [step.scan for step in steps]
        groups: dict[str, tuple[list[Candidate], Scope]] = {}
        for step in steps:
            for key, group in step.groups.items():
                groups.setdefault(key, ([], step.scan.scope))[0].extend(group)
        kept = dict(itertools.islice(groups.items(), MOST_CAUSES))
        causes = tuple(self._cause(key, *entry, alone=len(kept) == 1) for key, entry in kept.items())
        causes = tuple(self._with_runners_up(cause, steps) for cause in causes)
        overflowed = bool(causes) and (self._lost_some or any(scan.overflowed for scan in scans))
        compared = self._printout(steps, causes)
        hidden = self._hidden_by_a_pipe(steps) if len(causes) == 1 else ()
        warnings = [PIPE_WARNING.format(line=cause.line) for cause in hidden]
        if overflowed:
            warnings.append("The log has too many errors to count them all.")
        return Diagnosis(
            causes=(*hidden, *(_unless_outlived(cause, compared, self._policy) for cause in causes)),
            omitted_causes=len(groups) - len(kept) or int(overflowed),
            loose_end=_loose_end(compared),
            flaky=self._flaky(scans),
            truncated=self._request.truncated or any(scan.truncated for scan in scans),
            step=self._name(next((step for step in steps if step.groups), steps[0])),
            steps=tuple(self._failed_step(step) for step in steps),
            compared=compared,
            warnings=tuple(warnings),
            passed=self._passed(scans) if self._request.list_passed else (),
            matches=matches_of(scans, [group for group, _ in kept.values()], self._quoter)
            + near_misses(self._log, self._policy, self._request, scans, self._quoter),
        )

    def _scan(self, scope: Scope) -> Scan:
        return Scan(
            self._log, self._marker, scope, self._request, self._share, lambda number: self._locator.origin(number).name
        )

    def _read(self, scope: Scope) -> ReadStep:
        scan = self._scan(scope)
        candidates = candidates_of(scan, self._log) if scope.failed is not False else []
        for test in filter(None, (each.test for each in candidates)):
            test.passed = False
        for _, test in scan.all_tests():
            self._cases[test.name] += 0 if test.passed else test.cases
        return ReadStep(
            scan, grouped(candidates, self._locator), self._marker.is_clean_up(commands_of(self._log, scope))
        )

    def _with_runners_up(self, cause: Cause, steps: list[ReadStep]) -> Cause:
        step = next(step for step in steps if cause.fingerprint in step.groups)
        if cause.shape is None or cause.fingerprint != next(iter(step.groups)) or step.has_failed_tests:
            return cause
        shapes, runners_up = {cause.shape}, []
        for _ in range(3):
            candidates = candidates_of(step.scan, self._log, lambda line: self._shape(line) in shapes)[:1]
            if not candidates or candidates[0].test or not is_an_account(candidates[0], self._log):
                break
            key, group = next(iter(grouped(candidates, self._locator).items()))
            runner_up = self._cause(key, group, step.scan.scope, alone=True)
            runners_up.append(dataclasses.replace(runner_up, admitted=False))
            shapes.add(self._shape(group[0].failure.line))
        return dataclasses.replace(cause, runners_up=tuple(runners_up))

    def _shape(self, number: int) -> int:
        from bot.diagnosis.compare import likeness  # Its patterns take long to compile.

        return likeness.hashed(likeness.shape(self._log.line(number)))

    def _hidden_by_a_pipe(self, steps: list[ReadStep]) -> tuple[Cause, ...]:
        """Only a guess, since its own step passed: nothing is excused or retried for it."""
        if not says_nothing(steps[0], self._log):
            return ()
        for scope in piped_steps_before(steps[0].scan.scope, self._log):
            if error := last_word(self._scan(scope), self._log):
                [(fingerprint, group)] = grouped([error], self._locator).items()
                return (self._cause(fingerprint, group, scope, alone=True),)
        return ()

    def _name(self, step: ReadStep) -> str | None:
        name = step.scan.scope.step
        return self._quoter.part(name) if name and not self._quoter.is_silent else None

    def _failed_step(self, step: ReadStep) -> FailedStep:
        return FailedStep(
            name=self._name(step),
            causes=tuple(step.groups),
            position=step.scan.scope.position,
            is_clean_up=step.is_aftermath,
            was_tolerated=step.was_tolerated,
        )

    def _cause(self, fingerprint: str, group: list[Candidate], scope: Scope, *, alone: bool) -> Cause:
        cause = self._describer.describe(fingerprint, group, scope, alone=alone)
        first = group[0]
        if cause.category == "infrastructure" and cause.basis is Basis.ERROR:
            script = commands_of(self._log, scope)
            admitted = is_declared(first, self._policy) or is_admitted(first, self._log, script, scope.first)
            cause = dataclasses.replace(cause, admitted=admitted)
        if self._request.causes_only or self._quoter.is_silent:
            return cause
        signatures = {
            self._quoter.part(name) if (name := test_of(each)) else "": self._signature(
                fingerprint, each.failure, self._cases[name] if each.test else 1 + len(each.siblings)
            )
            for each in reversed(group)
        }
        may_give_way = cause.line and not first.test and first.failure.strength is not Strength.OWN
        shape = self._shape(first.failure.line) if may_give_way else None
        return dataclasses.replace(cause, signatures=signatures, shape=shape)

    def _signature(self, fingerprint: str, failure: LogError, cases: int) -> str:
        from bot.diagnosis.compare.signatures import signature_of  # Its patterns take long to compile.

        return signature_of(fingerprint, failure, self._log, max(1, cases))

    def _printout(self, steps: list[ReadStep], causes: tuple[Cause, ...]) -> ComparedLines | None:
        request = self._request
        if request.causes_only and not any(cause.admitted or cause.known for cause in causes):
            return None
        from bot.diagnosis.compare.printing import printout_of  # Its patterns take long to compile.

        return printout_of(steps, self._log, self._marker, self._locator, self._quoter)

    def _share(self, failure: LogError, test: str) -> LogError:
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
            flaky[name] = FlakyTest(name)
            if failure:
                fingerprint = fingerprint_of(failure, test.name, self._locator)
                signature = self._signature(fingerprint, failure, test.cases) if not self._request.causes_only else None
                flaky[name] = FlakyTest(name, fingerprint, signature)
        return tuple(flaky.values())

    def _passed(self, scans: list[Scan]) -> tuple[str, ...]:
        """Tests pass in any step, not only in the one that failed."""
        whole = scans[0]
        if (whole.scope.first, whole.scope.last) != (1, self._log.length):
            whole = self._scan(Scope(1, self._log.length))
        failed = {test.name for test in (*whole.failed_tests, *whole.flaky_tests)}
        return () if self._quoter.is_silent else tuple(self._quoter.part(n) for n in whole.passed if n not in failed)
