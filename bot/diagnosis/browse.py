"""More of a log than its causes quote: a range, a search, or the lines that tell most. All are cleaned and redacted."""

import itertools
from collections import deque
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from bot.diagnosis import normalise
from bot.diagnosis.compared import LineKind
from bot.diagnosis.log.failed_steps import failed_steps
from bot.diagnosis.log.lines import Log
from bot.diagnosis.log.steps import Step
from bot.diagnosis.redact.quoting import Quoter
from bot.diagnosis.request import Request
from bot.diagnosis.result import Diagnosis, Line
from bot.diagnosis.scan.signs import is_alarming, signs_at_start
from bot.grouping import in_turn
from bot.rules.budget import Budget
from bot.rules.patterns import Pattern
from bot.rules.policy import Policy

_REACH = 10_000
_MOST_OF_A_KIND = 400
_LOOKALIKES = 3
_AROUND_A_CAUSE = 60
_OPENING = 60


class LogBrowser:
    def __init__(self, decoded: BinaryIO, policy: Policy) -> None:
        request = Request()
        self._log = Log(decoded, policy=policy, request=request)
        self._quoter = Quoter(self._log, policy, Budget(request.rule_seconds))
        self.length = self._log.length

    def line(self, number: int) -> Line:
        return Line(number, self._quoter.line(number))

    def has(self, line: Line) -> bool:
        return 0 < line.number <= self.length and self.line(line.number) == line

    def matching(self, pattern: Pattern, first: int, last: int) -> Iterator[int]:
        return (number for number, text in self._between(first, last) if pattern.finds(text))

    def most_telling(self, diagnosis: Diagnosis) -> Iterator[Line]:
        """Takes turns between the failed step's end, its errors, what surrounds the causes, and how it began."""
        excerpts = [line for cause in diagnosis.causes for line in cause.excerpt]
        compared = diagnosis.compared_lines
        named = {cause.line for cause in diagnosis.causes}
        steps = failed_steps(self._log, Request())
        step = next((each for each in steps if any(each.first <= (n or 0) <= each.last for n in named)), steps[-1])
        shouted, alarming = self._alarming(step)
        sources = (
            range(step.last, max(step.first, step.last - _REACH) - 1, -1),
            (each.line for each in compared if each.kind in (LineKind.ERROR, LineKind.DETAIL)),
            itertools.chain(shouted, alarming),
            in_turn(self._around(number, step) for number in sorted(filter(None, named))),
            range(step.heading or step.first, min(step.last, step.first + _OPENING)),
        )
        seen = {self._log.line(line.number).strip() for line in excerpts if 0 < line.number <= self.length}
        shapes: dict[bytes, int] = {}
        later: list[int] = []

        def news(numbers: Iterable[int]) -> Iterator[int]:
            for number in numbers:
                if (text := self._log.line(number).strip()) and text not in seen:
                    seen.add(text)
                    shape = normalise.shape(text)
                    shapes[shape] = shapes.get(shape, 0) + 1
                    if shapes[shape] <= _LOOKALIKES:
                        yield number
                    else:
                        later.append(number)

        return map(self.line, itertools.chain(in_turn(map(news, sources)), later))

    def _alarming(self, step: Step) -> tuple[Iterable[int], Iterable[int]]:
        """The lines that shout of a failure, as a summary's do, and the other alarming ones. The last come first."""
        shouted, others = deque[int](maxlen=_MOST_OF_A_KIND), deque[int](maxlen=_MOST_OF_A_KIND)
        for number, text in self._between(max(step.first, step.last - _REACH), step.last):
            if is_alarming(signs := signs_at_start(text)):
                (shouted if "shouted failure" in signs else others).appendleft(number)
        return shouted, others

    def _around(self, number: int, step: Step) -> Iterator[int]:
        below = range(number + 1, min(step.last, number + _AROUND_A_CAUSE) + 1)
        return in_turn([below, range(number - 1, max(step.first, number - _AROUND_A_CAUSE) - 1, -1)])

    def _between(self, first: int, last: int) -> Iterator[tuple[int, bytes]]:
        pages = self._log.pages(first, last) if first <= last else ()
        lines = (line for page in pages for line in enumerate(page.lines, page.first_line))
        return ((number, text) for number, text in lines if first <= number <= last)
