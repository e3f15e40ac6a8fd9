"""Picks the lines that show a failure best."""

import itertools
from collections.abc import Iterable, Sequence

from bot.diagnosis.failure import Failure
from bot.diagnosis.framing import Scope
from bot.diagnosis.locations import Locator, is_foreign
from bot.diagnosis.log import Log
from bot.diagnosis.marks import Marker

MOST_LINES = 20
_REACH = 120
_FOREIGN_FRAMES_SHOWN = 2


class Excerpter:
    def __init__(self, log: Log, marker: Marker, locator: Locator) -> None:
        self._log = log
        self._marker = marker
        self._locator = locator

    def lines(self, failure: Failure, siblings: Sequence[Failure], scope: Scope) -> list[int]:
        """The error's own block, nearest lines first; then its siblings; then what surrounds it."""
        line = failure.line
        top = max(scope.first, line - _REACH, failure.floor if failure.in_report else failure.start)
        bottom = min(scope.last, line + _REACH, failure.ceiling or scope.last)
        above, below = self._telling(line, min(top, line)), self._telling(line, max(bottom, line))
        further = [sibling.line for sibling in siblings]
        context = [] if failure.in_report else self._telling(min(top, line), max(scope.first, top - MOST_LINES))
        sequel = [] if failure.in_report else self._telling(max(bottom, line), min(scope.last, bottom + MOST_LINES))
        block = _alternate(below, above)
        wanted = itertools.chain(
            [line], block[:7], further[:9], context[:2], block[7:], further, _alternate(context, sequel)
        )
        return sorted(itertools.islice(dict.fromkeys(wanted), MOST_LINES))

    def _telling(self, start: int, stop: int) -> list[int]:
        """Leaves out blank lines, and long runs of frames that are not the project's, with their source lines."""
        lines = (
            [(number, text) for number, text in self._log.walk(start, stop) if text.strip()] if stop != start else []
        )
        frames = {mark.number: mark for mark in self._marker.frames(lines)}
        foreign = [
            number
            for number, mark in frames.items()
            if "file" not in mark.captures or is_foreign(self._locator.place(mark).location.path)
        ]
        hidden = set(foreign[_FOREIGN_FRAMES_SHOWN:])
        if stop < start:  # A traceback above its message quotes each frame's source below it.
            ordered = sorted(number for number, _ in lines)
            for number, following in itertools.pairwise(ordered):
                if number in hidden and following not in frames and following - number < 3 and following < foreign[0]:
                    hidden.add(following)
        return [number for number, _ in lines if number not in hidden]


def _alternate(first: Iterable[int], second: Iterable[int]) -> list[int]:
    return [number for pair in itertools.zip_longest(first, second) for number in pair if number]
