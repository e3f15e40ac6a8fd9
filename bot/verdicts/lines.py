"""Finds the lines of a job that its witnesses do not account for."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.diagnosis.compared import ComparedLine, ComparedLines, LineKind
from bot.diagnosis.result import Diagnosis, Reach

_MOST_GROWTH = 1.5  # Of a size or a duration, which is seldom the same twice.


def unseen_lines(ours: Iterable[ComparedLine], witnessed: Sequence[ComparedLines]) -> list[ComparedLine]:
    """Those that the witnesses did not print, or not as often, or only with better amounts."""
    if not witnessed:
        return sorted(ours, key=lambda line: line.line)
    stock = _Stock(witnessed)
    # Lines that are the same test's on both sides go first, so that a new test cannot use up an old one's.
    ordered = sorted(ours, key=lambda line: (not stock.has_in_test(line), not line.cause))
    unseen = [line for line in ordered if stock.is_worse(line) or not (stock.take(line) or stock.has_its_like(line))]
    return sorted(unseen, key=lambda line: line.line)


def moved_lines(ours: Iterable[ComparedLine], witnessed: Sequence[ComparedLines]) -> list[ComparedLine]:
    """The errors that may be others in the same words: a line's number is all that is known of them, and it changed.

    Errors that moved equally far were pushed by an edit above them. A test that fails further down got further.
    """
    before = {(line.test, line.wording): line.source_line for compared in witnessed for line in compared.lines}
    by_distance: dict[int, list[ComparedLine]] = {}
    for line in ours:
        if line.source_line and (was := before.get((line.test, line.wording))):
            by_distance.setdefault(line.source_line - was, []).append(line)
    alone = ((distance, lines[0]) for distance, lines in by_distance.items() if len(lines) == 1)
    return [line for distance, line in alone if distance < 0 or (distance > 0 and not line.test)]


def logged_by_new_tests(ours: Diagnosis, base: Diagnosis) -> set[ComparedLine]:
    """The errors that a whole run with more tests than the base's printed before its reports of those that failed.

    None if the base printed one there that this run lacks, since an old failure may then have a new reason.
    """
    steps = [step for each in (ours, base) for step in each.work if step.reach]
    if [step.reach for step in steps] != [Reach.END] * 2 or steps[0].tests <= steps[1].tests:
        return set()
    now, before = _above_the_reports(ours), {line.wording for line in _above_the_reports(base)}
    if not before <= {line.wording for line in now}:
        return set()
    return {line for line in now if line.wording not in before}


def _above_the_reports(diagnosis: Diagnosis) -> list[ComparedLine]:
    first = min((line.line for line in diagnosis.compared_lines if line.cause), default=0)
    return [line for line in diagnosis.compared_lines if line.line < first and line.kind is LineKind.ERROR]


class _Stock:
    """The witnesses' lines. Each accounts for one of ours."""

    def __init__(self, witnessed: Sequence[ComparedLines]) -> None:
        self._witnessed = witnessed
        self._spare: Counter[int] = Counter()
        self._in_test: Counter[tuple[str, int]] = Counter()
        self._shapes: set[int] = set()
        self._with_amounts: dict[tuple[str, int], list[ComparedLine]] = {}
        for compared in witnessed:
            for line in compared.lines:
                self._spare[line.wording] += line.times
                self._in_test[line.test, line.wording] += line.times
                self._shapes.add(line.shape)
                if line.costs or line.scores:
                    self._with_amounts.setdefault((line.test, line.wording), []).append(line)

    def is_worse(self, line: ComparedLine) -> bool:
        alike = self._with_amounts.get((line.test, line.wording), ())
        return bool(alike) and all(_is_worse(line, theirs) for theirs in alike)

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


def _is_worse(ours: ComparedLine, theirs: ComparedLine) -> bool:
    has_grown = any(now > _MOST_GROWTH * before for now, before in zip(ours.costs, theirs.costs, strict=False))
    return has_grown or any(now < before for now, before in zip(ours.scores, theirs.scores, strict=False))


def _is_a_causes_error(line: ComparedLine) -> bool:
    return line.kind is LineKind.ERROR and bool(line.cause)
