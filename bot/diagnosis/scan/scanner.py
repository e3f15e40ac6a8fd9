"""Reads a step once, turning marks into errors and giving each to its test."""

import dataclasses
import functools
from collections import Counter, deque
from collections.abc import Iterator

from bot.diagnosis.log.paths import Paths
from bot.diagnosis.log.prefixes import is_task, rank_of
from bot.diagnosis.log.steps import Step
from bot.diagnosis.names import spoken
from bot.diagnosis.request import Request
from bot.diagnosis.scan.blocks import Stream
from bot.diagnosis.scan.error import LogError, Strength
from bot.diagnosis.scan.facts import Hit, precedence_of
from bot.diagnosis.scan.folders import Folders
from bot.diagnosis.scan.marks import ERROR_ROLES, TEST_ROLES, Mark, Marker, is_plain_noise
from bot.diagnosis.scan.outline import Outline, Span
from bot.diagnosis.scan.tests import FailedTest, TestTracker
from bot.rules.rule import Role, Rule, Weight

_EXPLAINING = frozenset({Role.CAUSE, Role.SYMPTOM, Role.WRAPPER, Role.RECOVERED, Role.REPRODUCE})
_FIRST_PER_RULE = 200
_LATEST = 1000
_MOST_ACCOUNTED = 4000
_MOST_STREAMS = 1000
_MOST_LISTED = 2000
_MOST_PROGRESS = 10_000
_MOST_NOISE_BLOCKS = 50_000


def scan(marker: Marker, step: Step, paths: Paths, request: Request) -> Outline:
    return _Scanner(marker, step, request).outline(Folders(marker, step, paths))


class _Scanner:
    def __init__(self, marker: Marker, step: Step, request: Request) -> None:
        self._log = marker.log
        self._marker = marker
        self._step = step
        self._request = request
        self._truncated = self._overflowed = False
        self._last_success = self._last_pass = self._last_failed_test = self._last_wrapper = 0
        self._passed: dict[str, None] = {}
        self._marks: list[Mark] = []
        self._progress: list[Mark] = []
        self._progress_counts: Counter[Role] = Counter()
        self._accounted: deque[int] = deque(maxlen=_MOST_ACCOUNTED)
        self._noise: list[Span] = []
        self._trackers: dict[bytes, TestTracker] = {b"": TestTracker(self._release)}
        self._streams: dict[bytes, Stream] = {}
        self._unfinished: set[Stream] = set()
        self._boundary = step.first
        self._deferred: dict[int, list[Mark]] = {}
        self._outlived: deque[int] = deque(maxlen=16)
        self._first: list[LogError] = []
        self._latest: deque[LogError] = deque(maxlen=_LATEST)
        self._counts: Counter[str] = Counter()

    def outline(self, folders: Folders) -> Outline:
        self._read_all()
        trackers = self._trackers.values()
        for tracker in trackers:
            tracker.end(self._step.last)
            tracker.tell_namesakes_apart(folders)
        errors = [error for error in (*self._first, *self._latest) if error.settle(None)]
        tests = [test for tracker in trackers for test in tracker.tests]
        return Outline(
            step=self._step,
            spans=list(self._spans()),
            errors=sorted(errors, key=lambda error: error.line),
            tests=tests,
            failed_tests=[test for tracker in trackers for test in tracker.failed()],
            flaky_tests=_flaky(tests),
            passed=list(self._passed),
            tasks=frozenset(self._trackers),
            folders=folders,
            accounted=self._accounted,
            marks=self._marks,
            progress=self._progress,
            last_success=self._last_success,
            last_pass=self._last_pass,
            last_failed_test=self._last_failed_test,
            last_wrapper=self._last_wrapper,
            truncated=self._truncated,
            overflowed=self._overflowed or any(tracker.overflowed for tracker in trackers),
        )

    def _read_all(self) -> None:
        step, note = self._step, self._note_progress
        for number, marks in self._marker.marks(step.first, step.last, self._may_matter, self._wants_noise, note):
            if self._deferred:
                self._flush(before=number)
            if marks[0].own:
                with self._marker.rules.budget:
                    self._read(number, marks)
            else:
                self._read(number, marks)
        self._flush(before=self._log.length + 1)
        self._divide(self._step.last + 1, self._stream(b""))

    def _note_progress(self, mark: Mark) -> None:
        """Each role has its own limit, so that a flood of echoes cannot hide a stop."""
        self._progress_counts[mark.rule.role] += 1
        if self._progress_counts[mark.rule.role] <= _MOST_PROGRESS:
            self._progress.append(mark)

    def _spans(self) -> Iterator[Span]:
        yield from self._noise
        for task, tracker in self._trackers.items():
            yield from (Span(*lines, task, name) for lines, name in tracker.passed_spans)
            for test in tracker.tests:
                yield from (Span(*lines, task, test.name, test) for lines in test.spans)

    def _may_matter(self, hits: tuple[Hit, ...], number: int) -> bool:
        """The errors of a test's further attempts cannot outweigh its first report, and they are most of some logs."""
        if len(hits) == 1 and is_plain_noise(hits[0].rule):
            return self._wants_noise(number)
        if len(self._trackers) > 1 or not self._trackers[b""].is_repeating:
            return True
        return any(hit.own or hit.rule.role not in _EXPLAINING or hit.rule.weight is Weight.DECISIVE for hit in hits)

    def _wants_noise(self, up_to: int) -> bool:
        """Noise counts near the end, where a cause may be guessed, and on a line that an earlier mark points to."""
        return self._request.list_matches or bool(self._deferred) or up_to > self._step.last - _MOST_ACCOUNTED

    def _read(self, number: int, marks: list[Mark]) -> None:
        stream = self._stream(self._log.stream(number))
        if self._request.list_matches and len(self._marks) < _MOST_LISTED:
            self._marks += [mark for mark in marks if mark.rule.role not in (Role.TEST_START, Role.TEST_PASS)]
        if number <= stream.muted_end and not any(mark.own for mark in marks):
            for mark in marks:
                mark.lose("it is inside a block of noise")
        elif len(marks) == 1 and is_plain_noise(marks[0].rule) and number not in self._deferred:
            self._accounted.append(number)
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
            self._truncated = True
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
                self._last_success = mark.number

    def _test_event(self, mark: Mark, errors: list[Mark], stream: Stream) -> list[Mark]:
        """Returns the errors on its line that are still to be read."""
        tracker, role = self._tracker(stream), mark.rule.role
        if role is Role.TEST_REPORT and "message" not in mark.captures:  # Its heading may start above the match.
            mark.number = max(self._step.first, mark.number - mark.rule.before)
        self._divide(mark.number, stream, keep_line=role is Role.TEST_REPORT)
        if role is Role.TEST_START:
            tracker.start(mark)
            return errors
        if role in (Role.TEST_PASS, Role.TEST_SKIP):
            for error in errors:
                error.lose("its test passed")
            test = tracker.succeed(mark, skipped=role is Role.TEST_SKIP)
            self._last_pass = mark.number
            if test and role is Role.TEST_PASS and self._request.list_passed:
                self._passed[test] = None
            return []
        if tracker.in_retries and role in (Role.TEST_REPORT, Role.TEST_RETRY):
            tracker.report_attempt(mark)
            return []
        self._last_failed_test = mark.number
        # Without a message, the line is only the test's name, whatever that looks like.
        errors = [*errors, _as_cause(mark)] if "message" in mark.captures else [error for error in errors if error.own]
        if role is Role.TEST_REPORT:
            tracker.report(mark)
            if errors and errors[-1].line > mark.number:
                self._deferred.setdefault(mark.line, []).append(errors.pop())
            return errors
        tracker.fail(
            mark, self._error_of(errors, stream, mark.number) if errors else None, retried=role is Role.TEST_RETRY
        )
        return []

    def _error(self, marks: list[Mark], stream: Stream) -> None:
        error = self._error_of(marks, stream, max(stream.floor, self._boundary))
        rule, tracker = error.rule, self._tracker(stream)
        if rule.role is Role.NOISE and not rule.tests:
            if rule.until:
                stream.mute(error.marks[0])
            end = max(error.line, stream.muted_end)
            if end > error.line and len(self._noise) < _MOST_NOISE_BLOCKS:
                task = stream.name if stream.name in self._trackers else b""
                self._noise.append(Span(error.line, end, task))
            self._accounted.extend(range(max(error.line, end - _LATEST), end + 1))
            return
        error.in_report = tracker.in_report
        if stream.add(error):
            self._unfinished.add(stream)
            if rule.role is Role.WRAPPER and rule.generic and tracker.in_report:  # The CI's own word ends any report.
                tracker.close(error.line)
            tracker.take(error)
            if rule.role is not Role.CAUSE:
                self._last_wrapper = error.line

    def _error_of(self, marks: list[Mark], stream: Stream, floor: int) -> LogError:
        if len(marks) > 1:
            marks.sort(key=lambda mark: mark.precedence, reverse=True)
            if self._request.list_matches:
                for mark in marks[1:]:
                    mark.lose(f"{marks[0].rule.id} has precedence on this line")
        line = marks[0].line
        error = LogError(marks, line, self._log.text(line), floor, stream=stream.name, doubted=line in self._outlived)
        rank = error.capture("rank") or (rank_of(stream.name) if stream.name else None)
        if rank is not None and str(rank).isdecimal() and len(str(rank)) < 10:
            error.ranks.add(int(rank))
        error.test = next(filter(None, (mark.test for mark in marks)), None)
        return error

    def _divide(self, number: int, stream: Stream, *, keep_line: bool = False) -> None:
        """A line without a prefix divides every rank's output."""
        floor = number if keep_line else number + 1
        if stream.name:
            stream.divide(number, floor)
            return
        self._boundary = floor
        while self._unfinished:
            self._unfinished.pop().divide(number, floor)

    def _release(self, error: LogError) -> None:
        self._counts[error.rule.id] += 1
        if self._counts[error.rule.id] <= _FIRST_PER_RULE:
            self._first.append(error)
            return
        self._overflowed |= len(self._latest) == _LATEST and self._latest[0].strength >= Strength.FIRM
        self._latest.append(error)

    def _tracker(self, stream: Stream) -> TestTracker:
        task = stream.name if is_task(stream.name) else b""
        if task not in self._trackers and len(self._trackers) >= _MOST_STREAMS:
            task = b""
        if task not in self._trackers:
            self._trackers[task] = TestTracker(self._release)
        return self._trackers[task]

    def _stream(self, name: bytes) -> Stream:
        if name not in self._streams:
            if len(self._streams) >= _MOST_STREAMS:
                self._unfinished.discard(self._streams.pop(next(iter(self._streams))))
            self._streams[name] = Stream(name, self._marker, self._step.last)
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


def _flaky(tests: list[FailedTest]) -> list[FailedTest]:
    """Those that passed in the end. A runner may spell a test in one way for its attempts, and in another at last."""
    if not (passed := [test for test in tests if test.passed]):
        return []
    failed = {spoken(test.name): test.name for test in tests if not test.passed}
    return [test for test in passed if failed.get(spoken(test.name), test.name) == test.name]
