"""Reads a scope once, turning marks into failures and giving each to its test."""

import dataclasses
import functools
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass

from bot.diagnosis.failure import Failure, Strength, settled
from bot.diagnosis.framing import Scope
from bot.diagnosis.ledger import FailedTest, Ledger
from bot.diagnosis.log import Log
from bot.diagnosis.marks import ERROR_ROLES, TEST_ROLES, Mark, Marker
from bot.diagnosis.matching import precedence_of
from bot.diagnosis.prefixes import is_task, rank_of
from bot.diagnosis.request import Request
from bot.rules.patterns import compile_pattern
from bot.rules.rule import Role, Rule, Weight

LONGEST_BLOCK = 200
_QUOTING_DISTANCE = 10
_LONGEST_ASIDE = 20_000
_FIRST_PER_RULE = 200
_LATEST = 1000
_MOST_LISTED = 2000


@dataclass(slots=True, eq=False)
class _Stream:
    """Where one rank's or task's output stands."""

    last: Failure | None = None
    floor: int = 0
    details_end: int = 0
    muted_end: int = 0

    def divide(self, number: int, floor: int) -> None:
        if self.last:
            self.last.end_before(number)
        self.last, self.details_end, self.floor = None, 0, floor


class Scan:
    def __init__(
        self, log: Log, marker: Marker, scope: Scope, request: Request, share: Callable[[Failure, str], Failure]
    ) -> None:
        self.scope = scope
        self.truncated = False
        self.overflowed = False
        """There were more errors than are kept."""
        self.last_success = 0
        self.last_pass = 0
        self.last_failed_test = 0
        self.last_wrapper = 0
        self.passed: dict[str, None] = {}
        self.marks: list[Mark] = []
        self.accounted: deque[int] = deque(maxlen=4 * _LATEST)
        """The latest lines that a rule knows to be no cause."""

        self._log = log
        self._request = request
        self._share = share
        self._ledgers: dict[bytes, Ledger] = {}
        self._streams: dict[bytes, _Stream] = {}
        self._unfinished: set[_Stream] = set()
        self._boundary = scope.first
        self._deferred: dict[int, list[Mark]] = {}
        self._first: list[Failure] = []
        self._latest: deque[Failure] = deque(maxlen=_LATEST)
        self._counts: Counter[str] = Counter()
        self._endless: dict[str, int] = {}

        for number, marks in marker.marks(scope.first, scope.last):
            if self._deferred:
                self._flush(before=number)
            self._read(number, marks)
        self._flush(before=log.length + 1)
        self._divide(scope.last + 1, b"")
        for ledger in self._ledgers.values():
            ledger.end(scope.last)

    @property
    def loose(self) -> list[Failure]:
        """The failures outside any test, in order."""
        return sorted(settled([*self._first, *self._latest], None), key=lambda failure: failure.line)

    @property
    def failed_tests(self) -> list[FailedTest]:
        return [test for ledger in self._ledgers.values() for test in ledger.failed()]

    @property
    def flaky_tests(self) -> list[FailedTest]:
        return [test for ledger in self._ledgers.values() for test in ledger.tests if test.passed]

    def _read(self, number: int, marks: list[Mark]) -> None:
        name = self._log.stream(number)
        stream = self._streams.get(name) or self._new_stream(name)
        if self._request.list_matches and len(self.marks) < _MOST_LISTED:
            self.marks += [mark for mark in marks if mark.rule.role not in (Role.TEST_START, Role.TEST_PASS)]
        if number <= stream.muted_end:
            _lose(marks, "it is inside a block of noise")
            return
        if len(marks) == 1 and _is_plain_noise(marks[0].rule) and number not in self._deferred:
            self.accounted.append(number)
            return
        errors, event = self._deferred.pop(number, []), None
        for mark in marks:
            role = mark.rule.role
            if role in TEST_ROLES:
                event = mark if event is None or _test_order(mark) < _test_order(event) else event
            elif role not in ERROR_ROLES:
                self._signal(mark, name, stream)
            elif mark.line > number:
                self._deferred.setdefault(mark.line, []).append(mark)
            else:
                errors.append(mark)
        if event:
            errors = self._test_event(event, errors, name)
            passed = (mark for mark in marks if mark.rule.role is Role.TEST_PASS and mark.test)
            if event.rule.role is Role.TEST_RETRY and (success := next(passed, None)):
                self._test_event(success, [], name)
        if errors:
            self._error(errors, name, stream)

    def _flush(self, before: int) -> None:
        """Reads the messages that earlier marks pointed to, on lines that no rule marked."""
        while self._deferred and (number := min(self._deferred)) < before:
            name = self._log.stream(number)
            self._error(self._deferred.pop(number), name, self._streams.get(name) or self._new_stream(name))

    def _signal(self, mark: Mark, name: bytes, stream: _Stream) -> None:
        role = mark.rule.role
        if role is Role.TRUNCATED:
            self.truncated = True
        elif role is Role.RECOVERED and stream.last:
            stream.last.doubted = True
            stream.last.end_before(mark.number)
            stream.details_end, stream.floor = 0, mark.number
        elif role is Role.REPRODUCE:
            self._note_command(mark, name, stream)
        elif role in (Role.SUCCESS, Role.BOUNDARY):
            ledger = self._ledger(name)
            ledger.close(mark.number)
            ledger.suite = mark.captures.get("suite", ledger.suite)
            ledger.in_retries = "retries" in mark.captures
            self._divide(mark.number, name)
            if role is Role.SUCCESS:
                self.last_success = mark.number

    def _note_command(self, mark: Mark, name: bytes, stream: _Stream) -> None:
        known = self._ledger(name).note_command(mark)
        failure = stream.last
        if failure and not failure.command and not failure.ceiling and mark.number - failure.line < LONGEST_BLOCK:
            if not known or failure.in_report:
                failure.command, failure.test = mark, failure.test or mark.test
            failure.ceiling = mark.number - 1

    def _test_event(self, mark: Mark, errors: list[Mark], name: bytes) -> list[Mark]:
        """Returns the errors on its line that are still to be read."""
        ledger, role = self._ledger(name), mark.rule.role
        self._divide(mark.number, name, keep_line=role is Role.TEST_REPORT)
        if role is Role.TEST_START:
            ledger.start(mark)
            return errors
        if role in (Role.TEST_PASS, Role.TEST_SKIP):
            _lose(errors, "its test passed")
            test = ledger.succeed(mark, skipped=role is Role.TEST_SKIP)
            self.last_pass = mark.number
            if test and role is Role.TEST_PASS and self._request.list_passed:
                self.passed[test] = None
            return []
        if ledger.in_retries and role in (Role.TEST_REPORT, Role.TEST_RETRY):
            ledger.report_attempt(mark)
            return []
        self.last_failed_test = mark.number
        if "message" in mark.captures:
            errors = [*errors, _as_cause(mark)]
        if role is Role.TEST_REPORT:
            ledger.report(mark)
            if errors and errors[-1].line > mark.number:
                self._deferred.setdefault(mark.line, []).append(errors.pop())
            return errors if "message" in mark.captures else [error for error in errors if error.own]
        summary = self._failure(errors, name, mark.number) if "message" in mark.captures else None
        ledger.fail(mark, summary, retried=role is Role.TEST_RETRY)
        return []

    def _error(self, marks: list[Mark], name: bytes, stream: _Stream) -> None:
        failure = self._failure(marks, name, max(stream.floor, self._boundary))
        rule, previous = failure.rule, stream.last
        if rule.role is Role.NOISE and not rule.tests:
            self.accounted.append(failure.line)
            if rule.until:
                stream.muted_end = self._end_of_aside(rule.until, failure.line)
                self.accounted.extend(range(max(failure.line, stream.muted_end - _LATEST), stream.muted_end + 1))
            return
        inner = any(mark.rule.inner for mark in marks)
        if inner and previous and failure.line > previous.line and failure.message == previous.message:
            failure.lose(f"it repeats line {previous.line}")
            return
        if failure.line <= stream.details_end and failure.strength < Strength.DECISIVE and not inner:
            self._detail(failure, previous)
            return
        if previous and _is_quoted_by(previous, failure):
            failure.ceiling, failure.in_report = failure.line, previous.in_report
            self._ledger(name).take(failure)
            return
        if previous and (previous.in_report or failure.start - previous.line < LONGEST_BLOCK):
            _follow(previous, failure, inner=inner)
        if rule.role is not Role.CAUSE:
            self.last_wrapper = failure.line
        elif until := next((mark.rule.until for mark in failure.marks if mark.rule.until), None):
            failure.ceiling = stream.details_end = self._end_of_block(until, failure.line)
        stream.last, stream.floor = failure, failure.line + 1
        self._unfinished.add(stream)
        failure.in_report = self._ledger(name).in_report
        self._ledger(name).take(failure)

    def _detail(self, detail: Failure, whole: Failure | None) -> None:
        """A line inside an error's block is part of it. A rule that knows the line may still name a generic error."""
        if whole and whole.rule.generic and not detail.rule.generic and detail.strength >= Strength.HINT:
            _lose(whole.marks[:1], f"{detail.rule.id} knows this error better")
            lent = detail.marks[0]
            lent.captures = {name: text for name, text in lent.captures.items() if name != "message"}
            whole.marks.insert(0, lent)
        elif whole:
            detail.lose(f"it is part of the error on line {whole.line}")

    def _failure(self, marks: list[Mark], name: bytes, floor: int) -> Failure:
        if len(marks) > 1:
            marks.sort(key=lambda mark: mark.precedence, reverse=True)
            if self._request.list_matches:
                _lose(marks[1:], f"{marks[0].rule.id} has precedence on this line")
        line = marks[0].line
        failure = Failure(marks, line, self._log.text(line), floor, stream=name)
        rank = failure.capture("rank") or (rank_of(name) if name else None)
        if rank is not None and str(rank).isdecimal() and len(str(rank)) < 10:
            failure.ranks.add(int(rank))
        failure.test = next((mark.test for mark in marks if mark.test), None)
        return failure

    def _divide(self, number: int, name: bytes, *, keep_line: bool = False) -> None:
        """No error's block crosses this line."""
        floor = number + (not keep_line)
        if name:
            self._streams[name].divide(number, floor)
            return
        self._boundary = floor
        while self._unfinished:
            self._unfinished.pop().divide(number, floor)

    def _end_of_block(self, until: str, line: int) -> int:
        pattern, end = compile_pattern(until), line
        for number, text in self._log.nearest(line, LONGEST_BLOCK):
            if number > self.scope.last or pattern.finds(text):
                break
            end = number
        return end

    def _end_of_aside(self, until: str, line: int) -> int:
        """A block of noise that never ends is no block: it must not hide the rest of the log."""
        pattern, stop = compile_pattern(until), min(line + _LONGEST_ASIDE, self.scope.last)
        if line >= self._endless.get(until, 0):
            for number, text in self._log.walk(line, stop):
                if pattern.finds(text):
                    return number - 1
            self._endless[until] = stop
        return line

    def _release(self, failure: Failure) -> None:
        self._counts[failure.rule.id] += 1
        if self._counts[failure.rule.id] <= _FIRST_PER_RULE:
            self._first.append(failure)
            return
        self.overflowed |= len(self._latest) == _LATEST and self._latest[0].strength >= Strength.FIRM
        self._latest.append(failure)

    def _ledger(self, stream: bytes) -> Ledger:
        task = stream if stream and is_task(stream) and len(self._ledgers) < _LATEST else b""
        if task not in self._ledgers:
            self._ledgers[task] = Ledger(self._release, self._share)
        return self._ledgers[task]

    def _new_stream(self, name: bytes) -> _Stream:
        if len(self._streams) >= _LATEST:
            self._unfinished.discard(self._streams.pop(next(iter(self._streams))))
        self._streams[name] = _Stream()
        return self._streams[name]


def _follow(previous: Failure, failure: Failure, *, inner: bool) -> None:
    """What one error means for the next in the same stream."""
    previous.end_before(failure.heading)
    if previous.rule.role is Role.WRAPPER and not failure.ranks and failure.rule.role is not Role.WRAPPER:
        failure.ranks |= previous.ranks
    elif failure.rule.role is Role.WRAPPER and failure.stream and not previous.ranks:
        previous.ranks |= failure.ranks
    if inner and previous.strength <= Strength.FIRM:
        previous.doubted = True
        previous.lose(f"the error on line {failure.line} lies behind it")
        failure.outer = previous
        failure.test = failure.test or previous.test
    elif previous.outer is None and _is_raised_from(previous, failure):
        previous.outer = failure


def _is_plain_noise(rule: Rule) -> bool:
    return rule.role is Role.NOISE and not (rule.until or rule.tests)


def _is_quoted_by(previous: Failure, failure: Failure) -> bool:
    """A hint just below a firm error is mostly a line of its diff or source, and must not cut its block short."""
    near = previous.in_report or failure.line - previous.line < _QUOTING_DISTANCE
    return near and failure.strength is Strength.HINT and previous.strength >= Strength.FIRM


def _is_raised_from(previous: Failure, failure: Failure) -> bool:
    """Only a wrapper with a stack of its own can say where the error before it came from."""
    return previous.doubted or any(m.rule.role is Role.WRAPPER and m.number < m.line for m in failure.marks)


def _as_cause(mark: Mark) -> Mark:
    """A test's result may carry the error's first line."""
    rule = _cause_rule(mark.rule)
    return Mark(rule, False, mark.number, mark.line, mark.captures, precedence_of(rule, False, mark.captures))


@functools.lru_cache(maxsize=256)
def _cause_rule(rule: Rule) -> Rule:
    weight = Weight.FIRM if rule.role is Role.TEST_REPORT or rule.category else Weight.HINT
    return dataclasses.replace(rule, role=Role.CAUSE, generic=not rule.category, weight=weight, reproduce=None)


def _test_order(mark: Mark) -> tuple[bool, int, int]:
    return not mark.own, TEST_ROLES.index(mark.rule.role), -len(mark.captures)


def _lose(marks: list[Mark], outcome: str) -> None:
    for mark in marks:
        mark.outcome = mark.outcome or outcome
