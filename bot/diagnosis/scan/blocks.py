"""Follows one rank's or task's output, and works out where each error's block ends and how it bears on the next."""

from collections import deque

from bot.diagnosis.log.lines import Log
from bot.diagnosis.scan.error import LogError, Strength
from bot.diagnosis.scan.marks import Mark
from bot.rules.rule import Role
from bot.rules.ruleset import RuleSet

_LONGEST_BLOCK = 200
_LONGEST_ASIDE = 20_000
_QUOTING_DISTANCE = 10


class Stream:
    def __init__(self, name: bytes, log: Log, rules: RuleSet, last_line: int) -> None:
        self.name = name
        self.floor = 0
        """The first line that no earlier error has claimed."""
        self.muted_end = 0
        self._log = log
        self._rules = rules
        self._last_line = last_line
        self._previous: LogError | None = None
        self._details_end = 0
        self._endless: dict[str, int] = {}
        self._blocks: dict[str, deque[int]] = {}
        """For each `until`, the lines of its latest block."""

    def add(self, failure: LogError) -> bool:
        """False if it is only a part of the error before it."""
        previous = self._previous
        if previous:
            if failure.is_inner and failure.line > previous.line and failure.message == previous.message:
                failure.lose(f"it repeats line {previous.line}")
                return False
            if failure.line <= self._details_end and failure.strength < Strength.DECISIVE and not failure.is_inner:
                _add_detail(previous, failure)
                return False
            if _is_quoted_by(previous, failure):
                failure.ceiling = failure.line
                return True
            if previous.in_report or failure.start - previous.line < _LONGEST_BLOCK:
                _link(previous, failure)
        bounding = next((mark for mark in failure.marks if mark.rule.until), None)
        if bounding and failure.rule.role is Role.CAUSE:
            failure.ceiling = self._details_end = self._end_of_block(bounding, failure.line)
        self._previous, self.floor = failure, failure.line + 1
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
        failure = self._previous
        if failure and not failure.command and not failure.ceiling and mark.number - failure.line < _LONGEST_BLOCK:
            if failure.in_report or not for_known_test:
                failure.command, failure.test = mark, failure.test or mark.test
            failure.end_before(mark.number)

    def mute(self, mark: Mark) -> None:
        """A block of noise that never ends is no block: it must not hide the rest of the log."""
        line, until = mark.line, mark.rule.until or ""
        if line < self._endless.get(until, 0):
            return
        pattern, stop = self._rules.pattern(until, own=mark.own), min(line + _LONGEST_ASIDE, self._last_line)
        end = next((number for number, text in self._log.walk(line, stop) if pattern.finds(text)), None)
        if end is None:
            self._endless[until] = stop
        else:
            self.muted_end = end - 1

    def _end_of_block(self, mark: Mark, line: int) -> int:
        """Blocks may overlap, so the search goes on from where the last one ended."""
        until = mark.rule.until or ""
        ends, block = self._rules.remembered(until, own=mark.own), self._blocks.get(until)
        while block and block[0] < line:
            block.popleft()
        if not block or block[0] != line:
            block = self._blocks[until] = deque([line])
        for number, text in self._log.nearest(line, _LONGEST_BLOCK + 1 - len(block), resume=block[-1]):
            if number > self._last_line or ends[text] is not None:
                break
            block.append(number)
        return block[-1]


def _add_detail(whole: LogError, detail: LogError) -> None:
    """A rule that knows a line inside a generic error's block names that error."""
    if whole.rule.generic and not detail.rule.generic and detail.strength >= Strength.HINT:
        whole.lose(f"{detail.rule.id} knows this error better")
        namer = detail.marks[0]
        namer.captures = {name: text for name, text in namer.captures.items() if name != "message"}
        whole.marks.insert(0, namer)
    else:
        detail.lose(f"it is part of the error on line {whole.line}")


def _is_quoted_by(previous: LogError, failure: LogError) -> bool:
    """A hint just below a firm error is mostly a line of its diff or source, and must not cut its block short."""
    near = previous.in_report or failure.line - previous.line < _QUOTING_DISTANCE
    return near and failure.strength is Strength.HINT and previous.strength >= Strength.FIRM


def _link(previous: LogError, failure: LogError) -> None:
    previous.end_before(failure.heading)
    if previous.rule.role is Role.WRAPPER and not failure.ranks and failure.rule.role is not Role.WRAPPER:
        failure.ranks |= previous.ranks
    elif failure.rule.role is Role.WRAPPER and failure.stream and not previous.ranks:
        previous.ranks |= failure.ranks
    if failure.is_inner and previous.strength <= Strength.FIRM:
        previous.doubted = True
        previous.lose(f"the error on line {failure.line} lies behind it")
        failure.outer, failure.test = previous, failure.test or previous.test
    elif previous.outer is None and (previous.doubted or _wraps_with_a_stack(failure)):
        previous.outer = failure


def _wraps_with_a_stack(failure: LogError) -> bool:
    """Only such a wrapper can say where the error before it came from."""
    return any(mark.rule.role is Role.WRAPPER and mark.number < mark.line for mark in failure.marks)
