"""Says which cause, if any, a line of a failed step belongs to."""

import bisect
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from bot.diagnosis.log.lines import Log
from bot.diagnosis.rank import features
from bot.diagnosis.rank.candidates import Candidate
from bot.diagnosis.scan.error import LogError
from bot.diagnosis.scan.failed_tests import FailedTest
from bot.diagnosis.scan.scanner import Scan

_LONGEST_BLOCK = 200
_OVERLAPS = 8


class Block(NamedTuple):
    first: int
    last: int
    task: bytes
    cause: str = ""
    """Empty for the output of a test that failed only by its subtests."""
    test: str = ""
    message: int = 0
    """The line that states the error."""
    sequel_end: int = 0
    """Up to here, what follows it may still be about it."""
    is_harmless: bool = False
    """Noise, or the output of a test that passed."""


class Owners:
    def __init__(
        self, log: Log, scan: Scan, groups: Mapping[str, list[Candidate]], quote: Callable[[str], str]
    ) -> None:
        self._log = log
        self._scan = scan
        harmless = (Block(first, last, task, "", test, is_harmless=True) for first, last, task, test in scan.harmless)
        self._blocks: dict[bytes, list[Block]] = {}
        for block in sorted([*self._of_causes(groups, quote), *harmless]):
            self._blocks.setdefault(block.task, []).append(block)

    def at(self, number: int, stream: bytes) -> Block | None:
        """A cause's own block comes before its sequel, and that before harmless output."""
        blocks = self._blocks.get(self._scan.task_of(stream), ())
        end = bisect.bisect_left(blocks, (number + 1,))
        found = [each for each in blocks[max(0, end - _OVERLAPS) : end] if number <= max(each.last, each.sequel_end)]
        return max(reversed(found), key=lambda each: (number <= each.last, bool(each.cause)), default=None)

    def _of_causes(self, groups: Mapping[str, list[Candidate]], quote: Callable[[str], str]) -> Iterator[Block]:
        owners: dict[FailedTest | str, tuple[str, str, int]] = {}
        for key, group in groups.items():
            for candidate in group:
                name = candidate.test.name if candidate.test else candidate.failure.test
                test = quote(name) if name else ""
                if candidate.test:
                    owners[candidate.test] = key, test, candidate.failure.line
                    owners.setdefault(candidate.test.name, owners[candidate.test])
                if candidate.failure.line and not _holds(candidate.test, candidate.failure.line):
                    links = [*candidate.failure.chain()][:_OVERLAPS]
                    yield from (self._block(failure, key, test) for failure in (*links, *candidate.siblings))
        for task, each in self._scan.all_tests():
            if not each.passed:
                key, test, message = owners.get(each) or owners.get(each.name) or ("", quote(each.name), 0)
                yield from (Block(*span, task, key, test, message) for span in each.spans)
            elif each.was_retried:
                yield from (Block(*span, task, "", each.name, is_harmless=True) for span in each.spans)

    def _block(self, failure: LogError, cause: str, test: str) -> Block:
        """Unless a rule says where it ends, it is the lines that are indented below it."""
        reach = min(failure.ceiling or self._scan.scope.last, failure.line + _LONGEST_BLOCK, self._scan.scope.last)
        last = reach
        if not any(mark.rule.until for mark in failure.marks):
            outside = (number for number, text in self._log.walk(failure.line, reach) if text[:1].strip())
            last = next(outside, reach + 1) - 1 if reach > failure.line else failure.line
        last = max(last, *(mark.number for mark in failure.marks))
        task = self._scan.task_of(failure.stream)
        is_whole = test or (failure.is_diagnostic and failure.capture("line"))
        return Block(self._top(failure), last, task, cause, test, failure.line, sequel_end=0 if is_whole else reach)

    def _top(self, failure: LogError) -> int:
        """A fault of the network comes at the end of a chain of errors that only say what could not be done."""
        top = failure.heading
        if failure.category == "infrastructure":
            for number, text in self._log.walk(top, min(top, max(self._scan.scope.first, top - _LONGEST_BLOCK))):
                if text[:1].strip() and not features.looks_like_an_error(text) and not text.endswith(b":"):
                    break
                top = number
        return top


def _holds(test: FailedTest | None, line: int) -> bool:
    return test is not None and any(first <= line <= last for first, last in test.spans)
