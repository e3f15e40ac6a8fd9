"""Reads a scope once, turning marks into failures and giving each to its test."""

import dataclasses
import functools
from collections import Counter, deque
from collections.abc import Callable

from bot.diagnosis.log.lines import Log
from bot.diagnosis.log.prefixes import is_task, rank_of
from bot.diagnosis.log.steps import Scope
from bot.diagnosis.names import spoken
from bot.diagnosis.request import Request
from bot.diagnosis.scan.blocks import Stream
from bot.diagnosis.scan.error import LogError, Strength, settled
from bot.diagnosis.scan.failed_tests import FailedTest, Span, TestTracker
from bot.diagnosis.scan.marks import ERROR_ROLES, TEST_ROLES, Mark, Marker, is_plain_noise
from bot.diagnosis.scan.matching import Hit, precedence_of
from bot.rules.rule import Role, Rule, Weight

_EXPLAINING = frozenset({Role.CAUSE, Role.SYMPTOM, Role.WRAPPER, Role.RECOVERED, Role.REPRODUCE})
_FIRST_PER_RULE = 200
_LATEST = 1000
_MOST_ACCOUNTED = 4000
_MOST_STREAMS = 1000
_MOST_LISTED = 2000
_MOST_HARMLESS = 50_000


class Scan:
    def __init__(
        self,
        log: Log,
        marker: Marker,
        scope: Scope,
        request: Request,
        share: Callable[[LogError, str], LogError],
        package_at: Callable[[int], str] = lambda _: "",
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
        self.accounted: deque[int] = deque(maxlen=_MOST_ACCOUNTED)
        """The latest lines that a rule knows to be no cause."""

        self.harmless: list[tuple[int, int, bytes, str]] = []
        """Blocks of noise and the output of tests that passed, each with its task and test."""
        self._log = log
        self._rules = marker.rules
        self._request = request
        self._share = share
        self._trackers: dict[bytes, TestTracker] = {b"": self._new_tracker(b"")}
        self._streams: dict[bytes, Stream] = {}
        self._unfinished: set[Stream] = set()
        self._boundary = scope.first
        self._deferred: dict[int, list[Mark]] = {}
        self._outlived: deque[int] = deque(maxlen=16)
        self._first: list[LogError] = []
        self._latest: deque[LogError] = deque(maxlen=_LATEST)
        self._counts: Counter[str] = Counter()

        for number, marks in marker.marks(scope.first, scope.last, self._may_matter, self._wants_noise):
            if self._deferred:
                self._flush(before=number)
            if marks[0].own:
                with marker.rules.budget:
                    self._read(number, marks)
            else:
                self._read(number, marks)
        self._flush(before=log.length + 1)
        self._divide(scope.last + 1, self._stream(b""))
        for tracker in self._trackers.values():
            tracker.end(scope.last)
            tracker.tell_namesakes_apart(package_at)

    @property
    def loose(self) -> list[LogError]:
        """The failures outside any test, in order."""
        return sorted(settled([*self._first, *self._latest], None), key=lambda failure: failure.line)

    @property
    def failed_tests(self) -> list[FailedTest]:
        return [test for tracker in self._trackers.values() for test in tracker.failed()]

    @property
    def flaky_tests(self) -> list[FailedTest]:
        """A runner may spell a test in one way for its attempts, and in another when it has failed for good."""
        tests = [test for tracker in self._trackers.values() for test in tracker.tests]
        if not (passed := [test for test in tests if test.passed]):
            return []
        failed = {spoken(test.name): test.name for test in tests if not test.passed}
        return [test for test in passed if failed.get(spoken(test.name), test.name) == test.name]

    def all_tests(self) -> list[tuple[bytes, FailedTest]]:
        """Each with its task."""
        return [(task, test) for task, tracker in self._trackers.items() for test in tracker.tests]

    def task_of(self, stream: bytes) -> bytes:
        return stream if stream in self._trackers else b""

    def _may_matter(self, hits: tuple[Hit, ...], number: int) -> bool:
        """The errors of a test's further attempts cannot outweigh its first report, and they are most of some logs."""
        if len(hits) == 1 and is_plain_noise(hits[0].rule):
            return self._wants_noise(number)
        if len(self._trackers) > 1 or not self._trackers[b""].is_repeating:
            return True
        return any(hit.own or hit.rule.role not in _EXPLAINING or hit.rule.weight is Weight.DECISIVE for hit in hits)

    def _wants_noise(self, up_to: int) -> bool:
        """Noise counts near the end, where a cause may be guessed, and on a line that an earlier mark points to."""
        return self._request.list_matches or bool(self._deferred) or up_to > self.scope.last - _MOST_ACCOUNTED

    def _read(self, number: int, marks: list[Mark]) -> None:
        stream = self._stream(self._log.stream(number))
        if self._request.list_matches and len(self.marks) < _MOST_LISTED:
            self.marks += [mark for mark in marks if mark.rule.role not in (Role.TEST_START, Role.TEST_PASS)]
        if number <= stream.muted_end and not any(mark.own for mark in marks):
            _lose(marks, "it is inside a block of noise")
        elif len(marks) == 1 and is_plain_noise(marks[0].rule) and number not in self._deferred:
            self.accounted.append(number)
        else:
            self._sort_out(number, marks, stream)

    def _sort_out(self, number: int, marks: list[Mark], stream: Stream) -> None:
        errors, events = self._deferred.pop(number, []), []
        for mark in marks:
            if mark.rule.role in TEST_ROLES:
                events.append(mark)
            elif mark.rule.role is Role.RECOVERED and (opened := [each.line for each in marks if each.line > number]):
                self._outlived += opened
            elif mark.rule.role not in ERROR_ROLES:
                self._signal(mark, stream)
            elif mark.line > number:
                self._deferred.setdefault(mark.line, []).append(mark)
            else:
                errors.append(mark)
        if events:
            event = min(events, key=_test_order)
            errors = self._test_event(event, errors, stream)
            passes = (mark for mark in events if mark.rule.role is Role.TEST_PASS and mark.test)
            if event.rule.role is Role.TEST_RETRY and (success := next(passes, None)):
                self._test_event(success, [], stream)
        if errors:
            self._error(errors, stream)

    def _flush(self, before: int) -> None:
        """Reads the messages that earlier marks pointed to, on lines that no rule marked."""
        while self._deferred and (number := min(self._deferred)) < before:
            self._error(self._deferred.pop(number), self._stream(self._log.stream(number)))

    def _signal(self, mark: Mark, stream: Stream) -> None:
        role, tracker = mark.rule.role, self._tracker(stream)
        if role is Role.TRUNCATED:
            self.truncated = True
        elif role is Role.RECOVERED:
            stream.recover(mark.number)
        elif role is Role.REPRODUCE:
            stream.note_command(mark, for_known_test=tracker.note_command(mark))
        elif role in (Role.SUCCESS, Role.BOUNDARY):
            tracker.close(mark.number)
            tracker.suite = mark.captures.get("suite", tracker.suite)
            tracker.in_retries = "retries" in mark.captures
            self._divide(mark.number, stream)
            if role is Role.SUCCESS:
                self.last_success = mark.number

    def _test_event(self, mark: Mark, errors: list[Mark], stream: Stream) -> list[Mark]:
        """Returns the errors on its line that are still to be read."""
        tracker, role = self._tracker(stream), mark.rule.role
        self._divide(mark.number, stream, keep_line=role is Role.TEST_REPORT)
        if role is Role.TEST_START:
            tracker.start(mark)
            return errors
        if role in (Role.TEST_PASS, Role.TEST_SKIP):
            _lose(errors, "its test passed")
            test = tracker.succeed(mark, skipped=role is Role.TEST_SKIP)
            self.last_pass = mark.number
            if test and role is Role.TEST_PASS and self._request.list_passed:
                self.passed[test] = None
            return []
        if tracker.in_retries and role in (Role.TEST_REPORT, Role.TEST_RETRY):
            tracker.report_attempt(mark)
            return []
        self.last_failed_test = mark.number
        # Without a message, the line is only the test's name, whatever that looks like.
        errors = [*errors, _as_cause(mark)] if "message" in mark.captures else [error for error in errors if error.own]
        if role is Role.TEST_REPORT:
            tracker.report(mark)
            if errors and errors[-1].line > mark.number:
                self._deferred.setdefault(mark.line, []).append(errors.pop())
            return errors
        tracker.fail(
            mark, self._failure(errors, stream, mark.number) if errors else None, retried=role is Role.TEST_RETRY
        )
        return []

    def _error(self, marks: list[Mark], stream: Stream) -> None:
        failure = self._failure(marks, stream, max(stream.floor, self._boundary))
        rule, tracker = failure.rule, self._tracker(stream)
        if rule.role is Role.NOISE and not rule.tests:
            if rule.until:
                stream.mute(failure.marks[0])
            end = max(failure.line, stream.muted_end)
            self._acquit(self.task_of(stream.name), [(failure.line, end)])
            self.accounted.extend(range(max(failure.line, end - _LATEST), end + 1))
            return
        failure.in_report = tracker.in_report
        if stream.add(failure):
            self._unfinished.add(stream)
            if rule.role is Role.WRAPPER and rule.generic and tracker.in_report:  # The CI's own word ends any report.
                tracker.close(failure.line)
            tracker.take(failure)
            if rule.role is not Role.CAUSE:
                self.last_wrapper = failure.line

    def _failure(self, marks: list[Mark], stream: Stream, floor: int) -> LogError:
        if len(marks) > 1:
            marks.sort(key=lambda mark: mark.precedence, reverse=True)
            if self._request.list_matches:
                _lose(marks[1:], f"{marks[0].rule.id} has precedence on this line")
        line = marks[0].line
        failure = LogError(marks, line, self._log.text(line), floor, stream=stream.name, doubted=line in self._outlived)
        rank = failure.capture("rank") or (rank_of(stream.name) if stream.name else None)
        if rank is not None and str(rank).isdecimal() and len(str(rank)) < 10:
            failure.ranks.add(int(rank))
        failure.test = next(filter(None, (mark.test for mark in marks)), None)
        return failure

    def _divide(self, number: int, stream: Stream, *, keep_line: bool = False) -> None:
        """A line without a prefix divides every rank's output."""
        floor = number + (not keep_line)
        if stream.name:
            stream.divide(number, floor)
            return
        self._boundary = floor
        while self._unfinished:
            self._unfinished.pop().divide(number, floor)

    def _release(self, failure: LogError) -> None:
        self._counts[failure.rule.id] += 1
        if self._counts[failure.rule.id] <= _FIRST_PER_RULE:
            self._first.append(failure)
            return
        self.overflowed |= len(self._latest) == _LATEST and self._latest[0].strength >= Strength.FIRM
        self._latest.append(failure)

    def _tracker(self, stream: Stream) -> TestTracker:
        task = stream.name if is_task(stream.name) else b""
        if task not in self._trackers and len(self._trackers) >= _MOST_STREAMS:
            task = b""
        if task not in self._trackers:
            self._trackers[task] = self._new_tracker(task)
        return self._trackers[task]

    def _new_tracker(self, task: bytes) -> TestTracker:
        return TestTracker(self._release, self._share, functools.partial(self._acquit, task))

    def _acquit(self, task: bytes, spans: list[Span], test: str = "") -> None:
        if len(self.harmless) < _MOST_HARMLESS:
            self.harmless += [(first, last, task, test) for first, last in spans if last > first]

    def _stream(self, name: bytes) -> Stream:
        if name not in self._streams:
            if len(self._streams) >= _MOST_STREAMS:
                self._unfinished.discard(self._streams.pop(next(iter(self._streams))))
            self._streams[name] = Stream(name, self._log, self._rules, self.scope.last)
        return self._streams[name]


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
