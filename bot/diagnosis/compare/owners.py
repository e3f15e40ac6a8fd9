"""Gives each span of a step's outline, and each error's block, to the cause and test that the ranking made of it."""

import bisect
import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bot.diagnosis.log.lines import Log
from bot.diagnosis.rank.steps import Ranking
from bot.diagnosis.scan.blocks import extent_of
from bot.diagnosis.scan.error import LogError
from bot.diagnosis.scan.tests import FailedTest
from bot.grouping import group_by

_OVERLAPS = 8


@dataclass(slots=True, eq=False)
class Block:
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


class Stretch(NamedTuple):
    """Lines from some line on that have one owner."""

    block: Block | None
    until: float


class Owners:
    def __init__(self, ranking: Ranking, log: Log) -> None:
        self._ranking = ranking
        self._outline = ranking.outline
        self._log = log
        blocks = [*self._of_errors(), *self._of_spans()]
        blocks.sort(key=lambda each: (each.first, each.last, each.cause, each.test, each.message))
        self._blocks = group_by(blocks, lambda block: block.task)
        self._starts = {task: [each.first for each in blocks] for task, blocks in self._blocks.items()}

    def at(self, number: int, stream: bytes) -> Stretch:
        """The block that owns a line. A cause's own block comes before its sequel, and that before harmless output."""
        task = self._outline.task_of(stream)
        blocks = self._blocks.get(task, [])
        end = bisect.bisect_right(self._starts.get(task, ()), number)
        until = blocks[end].first - 1 if end < len(blocks) else math.inf
        owner, best = None, (False, False)
        for block in blocks[max(0, end - _OVERLAPS) : end]:
            is_inside = number <= block.last
            if not is_inside and number > block.sequel_end:
                continue
            until = min(until, block.last if is_inside else block.sequel_end)
            if (is_inside, bool(block.cause)) >= best:
                owner, best = block, (is_inside, bool(block.cause))
        return Stretch(owner, until)

    def own_any(self, first: int, last: int) -> bool:
        stretches = (self.at(first, task) for task in self._blocks)
        return any(each.block or each.until < last for each in stretches)

    def _of_errors(self) -> Iterator[Block]:
        for cause, group in self._ranking.groups.items():
            for candidate in group:
                error, test = candidate.error, candidate.test
                if error.line and not (test and any(first <= error.line <= last for first, last in test.spans)):
                    name = test.name if test else error.test
                    links = itertools.islice(error.chain(), _OVERLAPS)
                    yield from (self._of_error(each, cause, name or "") for each in (*links, *candidate.siblings))

    def _of_error(self, error: LogError, cause: str, test: str) -> Block:
        first, last, reach = extent_of(error, self._log, self._outline.step)
        is_whole = test or (error.is_diagnostic and error.capture("line"))
        task = self._outline.task_of(error.stream)
        return Block(first, last, task, cause, test, error.line, sequel_end=0 if is_whole else reach)

    def _of_spans(self) -> Iterator[Block]:
        told: dict[FailedTest | str, tuple[str, int]] = {}
        for cause, group in self._ranking.groups.items():
            for candidate in group:
                if candidate.test:
                    told[candidate.test] = cause, candidate.error.line
                    told.setdefault(candidate.test.name, told[candidate.test])
        for first, last, task, name, test in self._outline.spans:
            if test and (not test.passed or test in told):
                cause, message = told.get(test) or told.get(name) or ("", 0)
                yield Block(first, last, task, cause, name, message)
            elif not test or test.was_retried:
                yield Block(first, last, task, test=name, is_harmless=True)
