"""Picks the causes of a step in which tests failed."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.diagnosis.log.lines import Log
from bot.diagnosis.rank.candidates import CLUSTER_GAP, Candidate, clusters_of, listed, unmarked_error
from bot.diagnosis.rank.continuation import programs_reason
from bot.diagnosis.rank.relations import Sequel, ended_a_test, explains, follows_from, is_second_hand, was_outlived
from bot.diagnosis.result import Basis
from bot.diagnosis.scan.error import LogError, Strength, leader_of
from bot.diagnosis.scan.marks import Mark
from bot.diagnosis.scan.outline import Outline
from bot.diagnosis.scan.signs import looks_like_an_error
from bot.diagnosis.scan.tests import FailedTest
from bot.rules.rule import Rule

TEST_NAME = Rule(id="unknown/failed-test", category="test", generic=True)
_TEST_OUTPUT = Rule(id="unknown/test-report", category="test", generic=True)
_SUMMARY_LENGTH = 60
_TESTS_FAILED = re.compile(r"(?i)\btests? (?:\S+ )?(?:has |have )?failed")


def with_tests(errors: list[LogError], outline: Outline, log: Log) -> list[Candidate]:
    """The failed tests, and the few errors outside them that are not their chatter: a compiler's, or a crash."""
    tests = _with_loose_reasons([of_test(test, log) for test in outline.failed_tests], errors, log)
    tests.sort(key=lambda each: (each.error.strength is not Strength.OWN, each.basis is not Basis.ERROR))
    firm = [error for error in errors if error.strength is Strength.FIRM]
    crashes = [error for error in firm if error.is_fatal]
    diagnostics = _diagnostics(errors, outline)
    tests, spare = _with_crashes(_with_whole_errors(tests, firm), crashes)
    last_test = max(outline.last_failed_test, outline.last_pass)
    fatal = [Candidate(error) for error in spare if error.line > last_test][:1]
    if any(each.basis is Basis.ERROR for each in tests):
        return [*_behind(tests, crashes, log), *tests, *diagnostics, *fatal]
    # The tool only names its failed tests, so the nearest error is the best account of them.
    unclaimed = [error for error in firm if not error.is_diagnostic and error.line > outline.last_progress]
    if len(tests) == 1 and unclaimed and abs(unclaimed[-1].line - tests[0].error.line) < 2 * CLUSTER_GAP:
        return [*diagnostics, Candidate(leader_of(clusters_of(unclaimed)[-1]), tests[0].test)]
    return [*diagnostics, *fatal, *tests]


def of_test(test: FailedTest, log: Log) -> Candidate:
    error = test.error
    if error and (reasons := [other for other in test.printed if explains(other, error)]) and _asks_why(test, log):
        return Candidate(reasons[-1], test, effect=error, rivals=[error.line])
    if error and error.strength >= Strength.DOUBTED:
        return Candidate(error, test)
    if test.report and not error and (line := _telling_line(log, *test.report)):
        error = unmarked_error(_TEST_OUTPUT, log, line, line)
        error.floor, error.ceiling, error.in_report = *test.report, True
        return Candidate(error, test, Basis.ERROR if looks_like_an_error(log.line(line)) else Basis.TEST_NAME)
    if error:
        return Candidate(error, test, Basis.WRAPPER)
    if test.mark is None:
        return Candidate(LogError([Mark(TEST_NAME, False, 0, 0, {})], 0, test.name, 0), test, Basis.TEST_NAME)
    error = unmarked_error(TEST_NAME, log, test.mark.number, test.mark.number)
    error.marks.append(test.mark)
    return Candidate(error, test, Basis.TEST_NAME)


def _asks_why(test: FailedTest, log: Log) -> bool:
    """Whether its error is second-hand, and has no continuation that gives the reason."""
    if test.error is None or not is_second_hand(test.error, log):
        return False
    return not (test.report and programs_reason(test.error, test.report[1], log))


def _with_loose_reasons(tests: list[Candidate], errors: list[LogError], log: Log) -> list[Candidate]:
    """The tests, with their programs' errors where a runner lets those through without naming the running test."""
    last = max(each.error.line for each in tests)
    printed = [error for error in errors if error.line < last and not (error.is_diagnostic or error.is_fatal)]
    printed = [error for error in printed if explains(error, tests[0].error) and ended_a_test(error, log)]
    asking = [each for each in tests if printed and each.test and not each.effect and _asks_why(each.test, log)]
    if len({error.message for error in printed}) == 1:
        printed = printed[:1] * len(asking)
    if len(printed) != len(asking):  # Nothing says which is whose.
        return tests
    reasons = {each.test: error for each, error in zip(asking, printed, strict=True)}
    return [
        Candidate(reasons[each.test], each.test, effect=each.error) if each.test in reasons else each for each in tests
    ]


def _telling_line(log: Log, first: int, last: int) -> int | None:
    nearby = log.walk(first, min(last, first + CLUSTER_GAP))
    lines = [(number, text) for number, text in nearby if any(map(str.isalnum, text.decode()))]
    likely = (number for number, text in lines if looks_like_an_error(text))
    return next(likely, lines[0][0] if lines else None)


def _diagnostics(errors: list[LogError], outline: Outline) -> list[Candidate]:
    placed = [error for error in errors if error.is_diagnostic and error.capture("file")]
    # A build tool repeats a failed test as an error in the target that ran it.
    placed = [error for error in placed if not (error.rule.generic and _TESTS_FAILED.search(error.message))]
    sequel = Sequel(
        first_test=min(test.first_line for test in outline.failed_tests),
        wrappers=[error for error in errors if error.strength is Strength.WRAPPER],
    )
    lists = listed([error for error in placed if error.line > outline.last_success])
    return [each for each in lists if not was_outlived(each.errors[-1], sequel)]


def _behind(tests: list[Candidate], crashes: list[LogError], log: Log) -> list[Candidate]:
    """The crash that the tests follow from, if all have only an assertion to show."""
    if any(each.error.category not in ("test", None) for each in tests):
        return []
    first = min(tests, key=lambda each: each.error.line)
    return [Candidate(crash) for crash in crashes if follows_from(first, crash, log)][-1:]


def _with_whole_errors(tests: list[Candidate], errors: list[LogError]) -> list[Candidate]:
    """The tests, with the whole error in place of a summary's start of it, where that is elsewhere in the log."""
    whole = {error.message[:_SUMMARY_LENGTH]: error for error in errors}
    completed = []
    for test in tests:
        is_summary = test.basis is Basis.ERROR and test.error.strength is Strength.HINT
        if is_summary and (error := whole.get(test.error.message[:_SUMMARY_LENGTH])):
            completed.append(replace(test, error=error))
        else:
            completed.append(test)
    return completed


def _with_crashes(tests: list[Candidate], crashes: list[LogError]) -> tuple[list[Candidate], Sequence[LogError]]:
    """The tests, with a crash for each that only says it brought its process down, and the crashes that are left."""
    spare, explained = list(crashes), []
    for test in tests:
        if spare and test.basis is Basis.WRAPPER and test.error.is_fatal:
            explained.append(replace(test, error=spare.pop(0), basis=Basis.ERROR))
        else:
            explained.append(test)
    return explained, spare
