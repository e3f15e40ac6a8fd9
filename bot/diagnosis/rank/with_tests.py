"""Chooses the failures that made a step fail, and puts them in order."""

import re
from collections.abc import Callable

from bot.diagnosis.log.lines import Log
from bot.diagnosis.rank import features
from bot.diagnosis.rank.candidates import CLUSTER_GAP, Candidate, clusters_of, listed, unmarked_failure
from bot.diagnosis.rank.without_tests import winners
from bot.diagnosis.result import Basis, Line
from bot.diagnosis.scan.error import LogError, Strength, leader_of
from bot.diagnosis.scan.failed_tests import FailedTest
from bot.diagnosis.scan.marks import Mark
from bot.diagnosis.scan.scanner import Scan
from bot.rules.rule import Rule

TEST_NAME = Rule(id="unknown/failed-test", category="test", generic=True)
_TEST_OUTPUT = Rule(id="unknown/test-report", category="test", generic=True)
_SUMMARY_LENGTH = 60
_EXIT_STATUS = re.compile(rb"(?i)\b(?:return(?:ed)?|exit(?:ed)?)(?: with)?(?: non-zero)?(?: exit)?[ _]?(?:code|status)")
_CAPTURED_WITHIN = 200


def candidates_of(scan: Scan, log: Log, is_usual: Callable[[int], bool] = lambda _: False) -> list[Candidate]:
    candidates = _ranked(scan, log, is_usual)
    for candidate in candidates:
        if candidate.failure.line and candidate.failure.message.endswith(":"):
            candidate.continuation = _continuation(candidate.failure, scan, log)
        elif candidate.test and candidate.test.report:
            candidate.continuation = _programs_reason(candidate.failure, candidate.test.report[1], log)
    return candidates


def is_an_account(candidate: Candidate, log: Log) -> bool:
    if candidate.basis is not Basis.GUESS:
        return bool(candidate.test) or candidate.basis is Basis.ERROR
    signs = features.signs_of(log.line(candidate.failure.line))
    return features.is_alarming(signs) and "summary" not in signs


def _continuation(heading: LogError, scan: Scan, log: Log) -> Line | None:
    """The first line below that says something, past further headings. A stack says nothing."""
    last = min(heading.line + CLUSTER_GAP, heading.ceiling or scan.scope.last, scan.scope.last)
    margin = heading.text.partition(heading.message)[0].strip()  # What the tool puts before each line.
    for number, text in log.walk(heading.line, last):
        if number == scan.last_wrapper or "frame" in features.signs_of(text):
            break
        rest = log.text(number).strip().removeprefix(margin).strip()
        if any(map(str.isalnum, rest)) and not rest.endswith(":"):
            return Line(number, rest)
    return None


def _programs_reason(assertion: LogError, last: int, log: Log) -> Line | None:
    """An assertion on a program's exit status leaves the reason to the captured output below it.

    The assertion stays the failure, so that a fault which the test staged is never taken for an outage.
    """
    line, end = assertion.line, assertion.ceiling or last
    said = (log.line(number) for number in (line - 1, line) if number > 0)
    if not line < end < last or not any(map(_EXIT_STATUS.search, said)):
        return None
    for number, text in log.walk(end, min(last, end + _CAPTURED_WITHIN)):
        signs = features.signs_of(text)
        if signs & {"labelled", "exception"} and features.is_alarming(signs) and not _EXIT_STATUS.search(text):
            return Line(number, f"— {log.text(number).strip()}")
    return None


def _ranked(scan: Scan, log: Log, is_usual: Callable[[int], bool] = lambda _: False) -> list[Candidate]:
    loose = [failure for failure in scan.loose if failure.strength is Strength.OWN or not is_usual(failure.line)]
    own = [failure for failure in loose if failure.strength is Strength.OWN]
    decisive = [failure for failure in loose if failure.strength is Strength.DECISIVE][:1]
    others = [failure for failure in loose if failure.strength <= Strength.FIRM]
    tests = [_of_test(test, log) for test in scan.failed_tests]
    tests.sort(
        key=lambda candidate: (candidate.failure.strength is not Strength.OWN, candidate.basis is not Basis.ERROR)
    )

    leading = [*listed(own), *map(Candidate, decisive)]
    if tests:
        return [*leading, *_beside_tests(tests, others, scan)]
    if decisive:
        return leading
    apart = [failure for failure in others if all(abs(failure.line - mine.line) > CLUSTER_GAP for mine in own)]
    if own:
        return [*leading, *listed([failure for failure in apart if failure.is_diagnostic])]
    # A test that failed and later passed, with no word of a retry, may simply have been run twice.
    twice = [test for test in scan.flaky_tests if not test.was_retried]
    candidates = winners(others, scan, log, lambda line: is_usual(line) or (bool(twice) and line <= scan.last_pass))
    if twice and scan.scope.failed and not any(is_an_account(candidate, log) for candidate in candidates):
        return [_of_test(test, log) for test in twice]
    return candidates


def _of_test(test: FailedTest, log: Log) -> Candidate:
    failure = test.failure
    if failure and failure.strength >= Strength.DOUBTED:
        return Candidate(failure, test)
    if test.report and not failure and (line := _telling_line(log, *test.report)):
        failure = unmarked_failure(_TEST_OUTPUT, log, line, line)
        failure.floor, failure.ceiling, failure.in_report = *test.report, True
        return Candidate(
            failure, test, Basis.ERROR if features.looks_like_an_error(log.line(line)) else Basis.TEST_NAME
        )
    if failure:
        return Candidate(failure, test, Basis.WRAPPER)
    if test.mark is None:
        return Candidate(LogError([Mark(TEST_NAME, False, 0, 0, {})], 0, test.name, 0), test, Basis.TEST_NAME)
    failure = unmarked_failure(TEST_NAME, log, test.mark.number, test.mark.number)
    failure.marks.append(test.mark)
    return Candidate(failure, test, Basis.TEST_NAME)


def _telling_line(log: Log, first: int, last: int) -> int | None:
    nearby = log.walk(first, min(last, first + CLUSTER_GAP))
    lines = [(number, text) for number, text in nearby if any(map(str.isalnum, text.decode()))]
    likely = (number for number, text in lines if features.looks_like_an_error(text))
    return next(likely, lines[0][0] if lines else None)


def _beside_tests(tests: list[Candidate], loose: list[LogError], scan: Scan) -> list[Candidate]:
    """Most errors around failing tests are their chatter. A compiler's are not, nor is one that ended the run."""
    firm = [failure for failure in loose if failure.strength is Strength.FIRM]
    diagnostics = listed([f for f in firm if f.is_diagnostic and f.capture("file") and f.line > scan.last_success])
    diagnostics = [each for each in diagnostics if not _was_tolerated(each, tests, loose)]
    last_test = max(scan.last_failed_test, scan.last_pass)
    _complete(tests, firm)
    crashes = [failure for failure in firm if failure.is_fatal]
    # A test that brought its process down gets no report of its own, only a line that says so.
    lost = [candidate for candidate in tests if candidate.basis is Basis.WRAPPER and candidate.failure.is_fatal]
    for candidate, crash in zip(lost, crashes, strict=False):
        candidate.failure, candidate.basis = crash, Basis.ERROR
    fatal = [failure for failure in crashes[len(lost) :] if failure.line > last_test][:1]
    if all(candidate.basis is not Basis.ERROR for candidate in tests):
        # The tool only names its failed tests, so the nearest error is the best account of them.
        unclaimed = [f for f in firm if not f.is_diagnostic and f.line > scan.last_success and f.line > scan.last_pass]
        if len(tests) == 1 and unclaimed and abs(unclaimed[-1].line - tests[0].failure.line) < 2 * CLUSTER_GAP:
            return [*diagnostics, Candidate(leader_of(clusters_of(unclaimed)[-1]), tests[0].test)]
        return [*diagnostics, *map(Candidate, fatal), *tests]
    return [*map(Candidate, _crash_behind(tests, crashes)), *tests, *diagnostics, *map(Candidate, fatal)]


def _crash_behind(tests: list[Candidate], crashes: list[LogError]) -> list[LogError]:
    """A program that a test starts may print its crash outside the test's report, which has only an assertion."""
    if any(candidate.failure.category not in ("test", None) for candidate in tests):
        return []
    first = min(candidate.failure.line for candidate in tests)
    known = (crash for crash in crashes if crash.category == "crash" and not crash.is_bare_trace)
    return [crash for crash in known if 0 < first - crash.line <= _CAPTURED_WITHIN][-1:]


def _was_tolerated(lint: Candidate, tests: list[Candidate], loose: list[LogError]) -> bool:
    """The step went on from a linter to its tests, and no task runner said that the linter had failed."""
    last = (lint.failure, *lint.siblings)[-1]
    first_test = min(candidate.test.first_line for candidate in tests if candidate.test)
    if last.category != "lint" or last.line > first_test or last.stream:
        return False
    wrappers = (failure for failure in loose if failure.strength is Strength.WRAPPER)
    return not any(last.line < each.line < first_test and each.pack != last.pack for each in wrappers)


def _complete(tests: list[Candidate], loose: list[LogError]) -> None:
    """A summary's line gives an error's start. Where the whole error is elsewhere in the log, that says more."""
    whole = {failure.message[:_SUMMARY_LENGTH]: failure for failure in loose}
    for candidate in tests:
        if candidate.basis is Basis.ERROR and candidate.failure.strength is Strength.HINT:
            candidate.failure = whole.get(candidate.failure.message[:_SUMMARY_LENGTH], candidate.failure)
