"""Chooses the failures that made a step fail, and puts them in order."""

import bisect
import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.diagnosis import guess
from bot.diagnosis.failure import FATAL_CATEGORIES, Failure, Strength, leader_of
from bot.diagnosis.ledger import FailedTest
from bot.diagnosis.log import Log
from bot.diagnosis.marks import Mark
from bot.diagnosis.result import Basis
from bot.diagnosis.scan import Scan
from bot.rules.rule import Rule, Weight

GUESS = Rule(id="unknown/best-guess", category="unknown", title="Best guess")
_TEST_OUTPUT = Rule(id="unknown/test-report", category="test", generic=True)
_TEST_NAME = Rule(id="unknown/failed-test", category="test", generic=True)

_CLUSTER_GAP = 30
_SYMPTOM_RUN = 300
_SUMMARY_LENGTH = 60
# What a failure at the very end of the step is worth.
_WORTH = {Strength.FIRM: 12.0, Strength.HINT: 7.0, Strength.DOUBTED: 6.0, Strength.SYMPTOM: 6.0, Strength.WRAPPER: 1.5}
_SURE = 9.0
_BEST_GUESS = 6.0
_BARE_EXIT_CODE = -5.0


@dataclass(slots=True)
class Finding:
    failure: Failure
    test: FailedTest | None = None
    basis: Basis = Basis.ERROR
    siblings: Sequence[Failure] = ()
    """The further errors of the same compiler, linter or rule, which one entry lists."""
    rivals: Sequence[int] = ()
    """Other lines that may be the cause, where this one is unsure."""


def findings_of(scan: Scan, log: Log) -> list[Finding]:
    loose = scan.loose
    own = [failure for failure in loose if failure.strength is Strength.OWN]
    decisive = [failure for failure in loose if failure.strength is Strength.DECISIVE][:1]
    others = [failure for failure in loose if failure.strength <= Strength.FIRM]
    tests = [_of_test(test, log) for test in scan.failed_tests]
    tests.sort(key=lambda finding: (finding.failure.strength is not Strength.OWN, finding.basis is not Basis.ERROR))

    leading = [*_listed(own), *map(Finding, decisive)]
    if tests:
        return [*leading, *_beside_tests(tests, others, scan)]
    if decisive:
        return leading
    apart = [failure for failure in others if all(abs(failure.line - mine.line) > _CLUSTER_GAP for mine in own)]
    if own:
        return [*leading, *_listed([failure for failure in apart if failure.is_diagnostic])]
    return _without_tests(others, scan, log)


def _of_test(test: FailedTest, log: Log) -> Finding:
    failure = test.failure
    if failure and failure.strength >= Strength.DOUBTED:
        return Finding(failure, test)
    if test.report and not failure and (line := _telling_line(log, *test.report)):
        failure = _unmarked(_TEST_OUTPUT, log, line, line)
        failure.floor, failure.ceiling, failure.in_report = *test.report, True
        return Finding(failure, test, Basis.ERROR if guess.looks_like_an_error(log.line(line)) else Basis.TEST_NAME)
    if failure:
        return Finding(failure, test, Basis.WRAPPER)
    if test.mark is None:
        return Finding(Failure([Mark(_TEST_NAME, False, 0, 0, {})], 0, test.name, 0), test, Basis.TEST_NAME)
    failure = _unmarked(_TEST_NAME, log, _naming_line(log, test.name, test.mark.number), test.mark.number)
    failure.marks.append(test.mark)
    return Finding(failure, test, Basis.TEST_NAME)


def _naming_line(log: Log, name: str, marked: int) -> int:
    nearby = [(marked, log.line(marked)), *log.walk(marked, marked + 3)]
    return next((number for number, text in nearby if name.encode() in text), marked)


def _telling_line(log: Log, first: int, last: int) -> int | None:
    lines = [
        (n, text) for n, text in log.walk(first, min(last, first + 30)) if sum(map(str.isalnum, text.decode())) > 3
    ]
    likely = (number for number, text in lines if guess.looks_like_an_error(text))
    return next(likely, lines[0][0] if lines else None)


def _beside_tests(tests: list[Finding], loose: list[Failure], scan: Scan) -> list[Finding]:
    """Most errors around failing tests are their chatter. A compiler's are not, nor is one that ended the run."""
    firm = [failure for failure in loose if failure.strength is Strength.FIRM]
    diagnostics = _listed([f for f in firm if f.is_diagnostic and f.capture("file") and f.line > scan.last_success])
    last_test = max(scan.last_failed_test, scan.last_pass)
    _complete(tests, firm)
    crashes = [failure for failure in firm if failure.category in FATAL_CATEGORIES]
    # A test that brought its process down gets no report of its own, only a line that says so.
    lost = [
        finding for finding in tests if finding.basis is Basis.WRAPPER and finding.failure.category in FATAL_CATEGORIES
    ]
    for finding, crash in zip(lost, crashes, strict=False):
        finding.failure, finding.basis = crash, Basis.ERROR
    fatal = [failure for failure in crashes[len(lost) :] if failure.line > last_test][:1]
    if all(finding.basis is not Basis.ERROR for finding in tests):
        # The tool only names its failed tests, so the nearest error is the best account of them.
        unclaimed = [f for f in firm if not f.is_diagnostic and f.line > scan.last_success and f.line > scan.last_pass]
        if len(tests) == 1 and unclaimed and abs(unclaimed[-1].line - tests[0].failure.line) < 2 * _CLUSTER_GAP:
            return [*diagnostics, Finding(leader_of(_clusters(unclaimed)[-1]), tests[0].test)]
        return [*diagnostics, *map(Finding, fatal), *tests]
    return [*tests, *diagnostics, *map(Finding, fatal)]


def _complete(tests: list[Finding], loose: list[Failure]) -> None:
    """A summary's line gives an error's start. Where the whole error is elsewhere in the log, that says more."""
    whole = {failure.message[:_SUMMARY_LENGTH]: failure for failure in loose}
    for finding in tests:
        if finding.basis is Basis.ERROR and finding.failure.strength is Strength.HINT:
            finding.failure = whole.get(finding.failure.message[:_SUMMARY_LENGTH], finding.failure)


def _without_tests(failures: list[Failure], scan: Scan, log: Log) -> list[Finding]:
    scope = scan.scope
    wrappers = {failure.line for failure in failures if failure.strength is Strength.WRAPPER}
    guesses = guess.candidates(log, scope.first, scope.last, wrappers.union(scan.accounted))
    firm = [failure for failure in failures if failure.strength is Strength.FIRM]
    if scope.failed is None and _ends_well(scan, firm, guesses):
        return []
    marked = {failure.line for failure in failures}
    unmarked = [guessed for guessed in guesses if guessed.line not in marked]
    scale = _Scale(scan, [guessed.line for guessed in unmarked])
    clusters = [*_clusters(firm, scan), *([failure] for failure in failures if failure.strength < Strength.FIRM)]
    best = max(clusters, key=lambda cluster: (scale.of_cluster(cluster), cluster[-1].line), default=None)
    if unmarked and (best is None or max(map(scale.of_guess, unmarked)) > scale.of_cluster(best)):
        likeliest = max(guesses, key=lambda guessed: guessed.score).line
        best = next((cluster for cluster in clusters if any(failure.line == likeliest for failure in cluster)), None)
        if best is None:
            return [Finding(_unmarked(GUESS, log, likeliest, scope.last), basis=Basis.GUESS, rivals=_rivals(guesses))]
    if best and best[0].strength is Strength.SYMPTOM:
        best = [_first_symptom(failures, best[0])]
    findings = list(_of_cluster(best, firm, scan)) if best else []
    if best and scale.of_cluster(best) < _SURE:
        findings[0].rivals = _rivals(guesses)
    return findings


def _rivals(guesses: list[guess.Guess]) -> list[int]:
    alarming = (guessed for guessed in guesses if guessed.is_alarming)
    return [guessed.line for guessed in (*heapq.nlargest(4, alarming, key=lambda g: g.score), *guesses[-3:])]


class _Scale:
    """Weighs how sure a candidate is against how far it is from the step's end."""

    def __init__(self, scan: Scan, telling: list[int]) -> None:
        self._scan = scan
        self._telling = telling

    def of_cluster(self, cluster: list[Failure]) -> float:
        leader, last, scan = leader_of(cluster), cluster[-1], self._scan
        if leader.strength is Strength.WRAPPER and leader.rule.generic:
            return _BARE_EXIT_CODE - self._remoteness(last.line)
        end = min(last.ceiling or last.line + 10, last.line + 30) if leader.strength is Strength.FIRM else last.line
        outlived = last.line < scan.last_success or (last.line < scan.last_pass and not leader.is_diagnostic)
        penalty = (2.0 if leader.is_diagnostic else 6.0) if outlived else 0.0
        return _WORTH[leader.strength] + leader.is_diagnostic - penalty - self._remoteness(end)

    def of_guess(self, guessed: guess.Guess) -> float:
        return min(_BEST_GUESS, 1 + guessed.likeness * 0.7) - self._remoteness(guessed.line)

    def _remoteness(self, line: int) -> float:
        """Wrappers, noise and blank lines put no distance between an error and the step's end."""
        unread = max(0, self._scan.scope.last - guess.REACH - line)
        return math.log2(1 + (len(self._telling) - bisect.bisect_right(self._telling, line) + unread) / 4)


def _first_symptom(failures: list[Failure], last: Failure) -> Failure:
    """Of a run of symptoms, the first is nearest to the cause. One that is only a hint is the last resort."""
    run = [f for f in failures if f.strength is Strength.SYMPTOM and abs(last.line - f.line) < _SYMPTOM_RUN]
    return min(run, key=lambda failure: failure.rule.weight is Weight.HINT)


def _ends_well(scan: Scan, firm: list[Failure], guesses: list[guess.Guess]) -> bool:
    """For a log that does not say how its job ended."""
    success = max(scan.last_success, scan.last_pass)
    errors = [failure.line for failure in firm if failure.line > success or failure.is_diagnostic]
    errors += [guessed.line for guessed in guesses if guessed.is_alarming and guessed.line > success]
    return success > 0 and not errors and scan.last_wrapper < success


def _of_cluster(cluster: list[Failure], firm: list[Failure], scan: Scan) -> Iterator[Finding]:
    leader = leader_of(cluster)
    if leader.is_diagnostic:
        since = min(scan.last_success, cluster[0].line - 1)
        yield from _listed([failure for failure in firm if failure.is_diagnostic and failure.line > since])
        return
    yield Finding(leader, basis=Basis.ERROR if leader.strength > Strength.SYMPTOM else Basis.WRAPPER)
    if leader.ranks:
        yield from (Finding(f) for f in firm if f is not leader and f.ranks and f.line >= cluster[0].line)
    elif leader.test or leader.category == "test":
        yield from (Finding(f) for f in firm if f is not leader and f.rule is leader.rule)


def _clusters(failures: list[Failure], scan: Scan | None = None) -> list[list[Failure]]:
    """Errors that follow each other closely are one event."""
    dividers = (scan.last_success, scan.last_pass) if scan else ()
    clusters: list[list[Failure]] = []
    for failure in failures:
        previous = clusters[-1][-1] if clusters else None
        if previous and not any(previous.line < divider < failure.line for divider in dividers):
            end = min(previous.ceiling or previous.line, previous.line + _CLUSTER_GAP)
            if failure.start - end <= _CLUSTER_GAP or (failure.ranks and previous.ranks):
                clusters[-1].append(failure)
                continue
        clusters.append([failure])
    return clusters


def _listed(failures: list[Failure]) -> list[Finding]:
    """One entry for each tool, or for each of the repository's rules."""
    by_source: dict[str, list[Failure]] = {}
    for failure in failures:
        source = failure.rule.id if failure.marks[0].own else failure.rule.id.partition("/")[0]
        by_source.setdefault(source, []).append(failure)
    return [Finding(first, siblings=others) for first, *others in by_source.values()]


def _unmarked(rule: Rule, log: Log, line: int, last: int) -> Failure:
    return Failure(
        [Mark(rule, False, line, line, {})], line, log.text(line), line, min(line + 20, last), stream=log.stream(line)
    )
