"""Picks the lines that show a failure best."""

import itertools
from collections.abc import Iterable

from bot.diagnosis.describe.locations import Locator
from bot.diagnosis.log.failed_steps import Scope
from bot.diagnosis.log.lines import Log
from bot.diagnosis.rank.candidates import Candidate
from bot.diagnosis.scan.marks import Marker
from bot.rules.rule import Role

MOST_LINES = 20
_MOST_AMONG_OTHERS = 12
_OTHER_WORDINGS = 2
_REACH = 120
_FOREIGN_FRAMES_SHOWN = 2


class Excerpter:
    def __init__(self, log: Log, marker: Marker, locator: Locator) -> None:
        self._log = log
        self._marker = marker
        self._locator = locator

    def lines(self, group: list[Candidate], scope: Scope, *, alone: bool) -> list[int]:
        """Its landmarks; its own block, nearest lines first; its siblings; and, if it is alone, what surrounds it."""
        candidate = group[0]
        failure, line = candidate.failure, candidate.failure.line
        top = min(line, max(scope.first, line - _REACH, failure.floor if failure.in_report else failure.start))
        bottom = max(line, min(scope.last, line + _REACH, failure.ceiling or scope.last))
        block = _alternate(self._telling(line, bottom), self._telling(line, top))
        further = [sibling.line for sibling in candidate.siblings] or _other_wordings(group)
        before = self._telling(top, min(top, max(scope.first, top - MOST_LINES)))
        after = self._telling(bottom, max(bottom, min(scope.last, bottom + MOST_LINES)))
        before, after = ([], []) if failure.in_report else (before, self._up_to_noise(after))
        essential = [line, *self._landmarks(candidate), *block[:7], *further[:8], *further[-1:], *before[:2]]
        around = _alternate(before, after) if alone or len(block) < 3 else []
        wanted = dict.fromkeys([*essential, *candidate.rivals, *block[7:], *further, *around])
        return sorted(itertools.islice(wanted, MOST_LINES if alone else _MOST_AMONG_OTHERS))

    def _up_to_noise(self, numbers: list[int]) -> list[int]:
        marked = self._marker.marks(numbers[0], numbers[-1]) if numbers else ()
        noise = next((number for number, marks in marked if marks[0].rule.role is Role.NOISE), None)
        return [number for number in numbers if noise is None or number < noise]

    def _landmarks(self, candidate: Candidate) -> list[int]:
        """Lines that belong in the excerpt however far away: the test's heading, outer errors, the project's frame."""
        failure, test = candidate.failure, candidate.test
        heading = [test.first_line, *(test.report or ())[:1]] if test else []
        outer = [link.line for link in itertools.islice(failure.chain(), 8) if link.rule.role is Role.CAUSE]
        place = self._locator.best_place(failure)
        return [*heading, *outer[-1:], *([place.number] if place else [])]

    def _telling(self, start: int, stop: int) -> list[int]:
        """Leaves out blank lines, and long runs of frames that are not the project's, with their source lines."""
        lines = (
            [(number, text) for number, text in self._log.walk(start, stop) if text.strip()] if stop != start else []
        )
        frames = {mark.number: mark for mark in self._marker.frames(lines)}
        foreign = [
            number
            for number, mark in frames.items()
            if "file" not in mark.captures or self._locator.place(mark).location.path in self._locator.third_party
        ]
        hidden = set(foreign[_FOREIGN_FRAMES_SHOWN:])
        if stop < start:  # A traceback above its message quotes each frame's source below it.
            ordered = sorted(number for number, _ in lines)
            for number, following in itertools.pairwise(ordered):
                if number in hidden and following not in frames and following - number < 3 and following < foreign[0]:
                    hidden.add(following)
        return [number for number, _ in lines if number not in hidden]


def _other_wordings(group: list[Candidate]) -> list[int]:
    """Where further tests fail with the same error in other words, such as other numbers."""
    failures = (candidate.failure for candidate in group[:50] if candidate.failure.line and not candidate.failure.ranks)
    wordings = {failure.message: failure.line for failure in failures if failure.message != group[0].failure.message}
    return list(wordings.values())[:_OTHER_WORDINGS]


def _alternate(first: Iterable[int], second: Iterable[int]) -> list[int]:
    return [number for pair in itertools.zip_longest(first, second) for number in pair if number]
