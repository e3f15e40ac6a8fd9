"""Finds the lines of a job that its witnesses do not account for."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.diagnosis.compared import ComparedLine, ComparedLines, LineKind


def unseen_lines(ours: Iterable[ComparedLine], witnessed: Sequence[ComparedLines]) -> list[ComparedLine]:
    """Those that the witnesses did not print, or not as often."""
    if not witnessed:
        return sorted(ours, key=lambda line: line.line)
    stock = _Stock(witnessed)
    # Lines that are the same test's on both sides go first, so that a new test cannot use up an old one's.
    ordered = sorted(ours, key=lambda line: (not stock.has_in_test(line), not line.cause))
    unseen = [line for line in ordered if not stock.take(line) and not stock.has_its_like(line)]
    return sorted(unseen, key=lambda line: line.line)


class _Stock:
    """The witnesses' lines. Each accounts for one of ours."""

    def __init__(self, witnessed: Sequence[ComparedLines]) -> None:
        self._witnessed = witnessed
        self._spare: Counter[int] = Counter()
        self._in_test: Counter[tuple[str, int]] = Counter()
        self._shapes: set[int] = set()
        for compared in witnessed:
            for line in compared.lines:
                self._spare[line.wording] += line.times
                self._in_test[line.test, line.wording] += line.times
                self._shapes.add(line.shape)

    def has_in_test(self, line: ComparedLine) -> bool:
        return self._in_test[line.test, line.wording] > 0

    def take(self, line: ComparedLine) -> bool:
        """Whether there was such a line left. A cause's error counts only in the same test."""
        is_spare = self._spare[line.wording] >= line.times
        if self._in_test[line.test, line.wording] >= line.times:
            self._in_test[line.test, line.wording] -= line.times
            self._spare[line.wording] -= line.times
            return is_spare or bool(line.test)
        if not is_spare or _is_a_causes_error(line):
            return False
        self._spare[line.wording] -= line.times
        return True

    def has_its_like(self, line: ComparedLine) -> bool:
        """Of a line that is no error, the numbers do not matter."""
        if _is_a_causes_error(line):
            return False
        if line.kind in (LineKind.LAST_WORD, LineKind.CHATTER) and line.shape in self._shapes:
            return True
        return any(line.shape in compared.ordinary for compared in self._witnessed)


def _is_a_causes_error(line: ComparedLine) -> bool:
    return line.kind is LineKind.ERROR and bool(line.cause)
