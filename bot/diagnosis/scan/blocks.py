"""Follows one rank's or task's output, and works out where each error's block ends and how it bears on the next."""

from collections import deque

from bot.diagnosis.log.lines import Log
from bot.diagnosis.log.steps import Step
from bot.diagnosis.scan.error import LogError, Strength
from bot.diagnosis.scan.marks import Mark, Marker
from bot.diagnosis.scan.signs import looks_like_an_error
from bot.rules.rule import Role

_LONGEST_BLOCK = 200
_LONGEST_ASIDE = 20_000
_QUOTING_DISTANCE = 10


class Stream:
    def __init__(self, name: bytes, marker: Marker, last_line: int) -> None:
        self.name = name
        self.floor = 0
        """The first line that no earlier error has claimed."""
        self.muted_end = 0
        self._log = marker.log
        self._marker = marker
        self._last_line = last_line
        self._previous: LogError | None = None
        self._details_end = 0
        self._endless: dict[str, int] = {}
        self._blocks: dict[str, deque[int]] = {}
        """For each `until`, the lines of its latest block."""

    def add(self, error: LogError) -> bool:
        """False if it is only a part of the error before it."""
        previous = self._previous
        if previous:
            if error.is_inner and error.line > previous.line and error.message == previous.message:
                error.lose(f"it repeats line {previous.line}")
                return False
            if error.line <= self._details_end and error.strength < Strength.DECISIVE and not error.is_inner:
                previous.add_detail(error)
                return False
            if _is_quoted_by(previous, error):
                error.ceiling = error.line
                return True
            if previous.in_report or error.start - previous.line < _LONGEST_BLOCK:
                self._link(previous, error)
        bounding = next((mark for mark in error.marks if mark.rule.until), None)
        if bounding and error.rule.role is Role.CAUSE:
            error.ceiling = self._details_end = self._end_of_block(bounding, error.line)
        self._previous, self.floor = error, error.line + 1
        return True

    def divide(self, number: int, floor: int) -> None:
        """No error's block crosses this line."""
        if self._previous:
            self._previous.end_before(number)
        self._previous, self._details_end, self.floor = None, 0, floor

    def recover(self, number: int) -> None:
        if self._previous:
            self._previous.doubted = True
            self._previous.end_before(number)
            self._details_end, self.floor = 0, number

    def note_command(self, mark: Mark, *, for_known_test: bool) -> None:
        error = self._previous
        if error and not error.command and not error.ceiling and mark.number - error.line < _LONGEST_BLOCK:
            if error.in_report or not for_known_test:
                error.command, error.test = mark, error.test or mark.test
            error.end_before(mark.number)

    def mute(self, mark: Mark) -> None:
        """A block of noise that never ends is no block: it must not hide the rest of the log."""
        line, until = mark.line, mark.rule.until or ""
        if line < self._endless.get(until, 0):
            return
        pattern, stop = self._marker.rules.pattern(until, own=mark.own), min(line + _LONGEST_ASIDE, self._last_line)
        end = next((number for number, text in self._log.walk(line, stop) if pattern.finds(text)), None)
        if end is None:
            self._endless[until] = stop
        else:
            self.muted_end = end - 1

    def _link(self, previous: LogError, error: LogError) -> None:
        previous.end_before(error.heading)
        if previous.rule.role is Role.WRAPPER and not error.ranks and error.rule.role is not Role.WRAPPER:
            error.ranks |= previous.ranks
        elif error.rule.role is Role.WRAPPER and error.stream and not previous.ranks:
            previous.ranks |= error.ranks
        if error.is_inner and previous.strength <= Strength.FIRM:
            previous.doubted = True
            previous.lose(f"the error on line {error.line} lies behind it")
            error.outer, error.test = previous, error.test or previous.test
        elif previous.outer is None and (previous.doubted or _wraps_with_a_stack(error)):
            previous.outer = error

    def _end_of_block(self, mark: Mark, line: int) -> int:
        """Blocks may overlap, so the search goes on from where the last one ended."""
        until = mark.rule.until or ""
        ends, block = self._marker.facts.captures(until, mark.own), self._blocks.get(until)
        while block and block[0] < line:
            block.popleft()
        if not block or block[0] != line:
            block = self._blocks[until] = deque([line])
        for number, text in self._log.nearest(line, _LONGEST_BLOCK + 1 - len(block), resume=block[-1]):
            if number > self._last_line or ends[text] is not None:
                break
            block.append(number)
        return block[-1]


def extent_of(error: LogError, log: Log, step: Step) -> tuple[int, int, int]:
    """The first and last lines of an error's block, and the last line that may still be about it.

    Unless a rule says where it ends, the block is the lines that are indented below it.
    """
    last = reach = min(error.ceiling or step.last, error.line + _LONGEST_BLOCK, step.last)
    if error.line < reach and not any(mark.rule.until for mark in error.marks):
        last = next((number - 1 for number, text in log.walk(error.line, reach) if text[:1].strip()), reach)
    first = error.heading
    if error.category == "infrastructure":  # It ends a chain of errors that only say what could not be done.
        for number, text in log.walk(first, min(first, max(step.first, first - _LONGEST_BLOCK))):
            if text[:1].strip() and not looks_like_an_error(text) and not text.endswith(b":"):
                break
            first = number
    return first, max(last, *(mark.number for mark in error.marks)), reach


def _is_quoted_by(previous: LogError, error: LogError) -> bool:
    """A hint just below a firm error is mostly a line of its diff or source, and must not cut its block short."""
    near = previous.in_report or error.line - previous.line < _QUOTING_DISTANCE
    return near and error.strength is Strength.HINT and previous.strength >= Strength.FIRM


def _wraps_with_a_stack(error: LogError) -> bool:
    """Only such a wrapper can say where the error before it came from."""
    return any(mark.rule.role is Role.WRAPPER and mark.number < mark.line for mark in error.marks)
