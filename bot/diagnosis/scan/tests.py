"""Keeps account of a log's tests: which failed, with what error, and which passed after all."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from bot.diagnosis import normalise
from bot.diagnosis.names import parts_of, same_test
from bot.diagnosis.scan.error import LogError, Strength, strongest
from bot.diagnosis.scan.folders import Folders
from bot.diagnosis.scan.marks import Mark
from bot.grouping import group_by

_MOST_RUNNING = 500
_MOST_PER_TEST = 200
_MOST_PRINTED = 10
_MOST_NAMESAKES = 50
_MOST_WITH_A_REPORT = 300
_MOST_WITH_A_MARK = 3000
_MOST_WITH_AN_ERROR = 10_000
_MOST_SHARED = 1000
_MOST_PASSED_SPANS = 50_000
_FILE_OR_FOLDER = re.compile(r"/|\.[a-z]+$")  # Other suites, such as tox's, run the same tests again.
Lines = tuple[int, int]


@dataclass(slots=True, eq=False)
class FailedTest:
    name: str
    suite: str | None
    first_line: int
    """Where the log first says that it failed."""
    mark: Mark | None = None
    """The line that names it most fully."""
    error: LogError | None = None
    printed: Sequence[LogError] = ()
    """Its latest errors, in its output and its report."""
    report: tuple[int, int] | None = None
    command: Mark | None = None
    has_report: bool = False
    has_verdict: bool = False
    retried: bool = False
    passed: bool = False
    called_flaky: bool = False
    cases: int = 0
    """How many errors of one kind a run of it gave, as the rows of a table do."""
    spans: list[Lines] = field(default_factory=list)
    """The stretches of the log that are its own."""
    home: str = ""
    """What starts its name, if a test of that name failed in another file or package too."""

    @property
    def own_name(self) -> str:
        """As its runner knows it."""
        return self.name.removeprefix(f"{self.home} › ")

    @property
    def was_retried(self) -> bool:
        """The tool says so. Otherwise a test that failed and passed may just have been run twice, in two settings."""
        return self.retried or self.called_flaky


@dataclass(slots=True)
class _Output:
    """The errors that one test printed, while it ran or in its report."""

    name: str
    opening: Mark
    reported: list[FailedTest] = field(default_factory=list)
    errors: list[LogError] = field(default_factory=list)
    repeats: bool = False
    since: int = 0
    """Where it began to print, or went on."""
    spans: list[Lines] = field(default_factory=list)


class TestTracker:
    def __init__(self, release: Callable[[LogError], None]) -> None:
        self.tests: list[FailedTest] = []
        self.passed_spans: list[tuple[Lines, str]] = []
        """What the tests that passed printed, with their names."""
        self.overflowed = False
        self.suite: str | None = None
        self.in_retries = False
        """The section now being read tells of attempts that were run again."""
        self._containers: set[str] = set()
        self._release = release
        self._shared: dict[tuple[str, str, Strength, bool], LogError] = {}
        self._by_last_part: dict[str, list[FailedTest]] = {}
        self._by_name: dict[str, FailedTest] = {}
        self._running: dict[str, _Output] = {}
        self._open: _Output | None = None

    @property
    def in_report(self) -> bool:
        return self._open is not None and bool(self._open.reported)

    @property
    def is_repeating(self) -> bool:
        """The test that is printing has been run and explained before."""
        return self._open is not None and self._open.repeats

    def take(self, error: LogError) -> None:
        """Gives an error to the test that is printing, or else releases it."""
        if self._open is None:
            self._release(error)
            return
        errors = self._open.errors
        if len(errors) >= _MOST_PER_TEST:
            self._overflow(errors.pop(_MOST_PER_TEST // 2))
        errors.append(error)

    def start(self, mark: Mark) -> None:
        self._note_nesting(mark)
        self.close(mark.number)
        if name := mark.test:
            self._open = self._running.pop(name, None) or _Output(name, mark)
            self._open.since = mark.number
            self._open.repeats = _is_explained(self._by_name.get(name))
            self._running[name] = self._open
            if len(self._running) > _MOST_RUNNING:
                self._abandon(self._running.pop(next(iter(self._running))))

    def report(self, mark: Mark) -> None:
        name = mark.test or (self._open.name if self._open else None)
        self._note_nesting(mark)
        # Several headings in a row may stand above one error.
        above = self._open.reported if self._open and self._open.opening.line > mark.number else []
        if above:
            self._open = None
        output = self._finish(name if name in self._running else None, mark.number)
        if name is None:
            return
        test = self._find(name, lambda test: not test.has_report) or self._add(name, mark)
        test.has_report, test.passed = True, test.passed and test.retried
        self._rename(test, name, mark)
        if output:
            self._explain(test, output.errors)
            test.spans += output.spans
        reported = [*above[-_MOST_RUNNING:], test]
        self._open = _Output(name, mark, reported, repeats=not above and _is_explained(test), since=mark.number)

    def report_attempt(self, mark: Mark) -> None:
        """An attempt that was run again. Its test passed in the end, unless the log says otherwise."""
        self.close(mark.number)
        if name := mark.test:
            test = self._find(name) or self._add(name, mark, passed=True)
            self._rename(test, name, mark)
            self._open = _Output(name, mark, [test], since=mark.number)

    def fail(self, mark: Mark, summary: LogError | None, *, retried: bool = False) -> None:
        name = mark.test or (self._open.name if self._open else None)
        output = self._finish(name, mark.number)
        if name is None:
            if retried:  # A bare word of a retry is for the latest tests.
                for recent in self.tests[-_MOST_NAMESAKES:]:
                    recent.retried = True
            return
        test = self._named(name) or self._find(name, lambda test: not test.has_verdict)
        test = test or self._find(name, self._is_of_this_suite) or self._add(name, mark)
        test.spans += [*(output.spans if output else ()), (mark.number, max(mark.number, mark.line))]
        if output:
            test.has_report = False  # A new run brings a new report.
        test.has_verdict, test.retried = True, test.retried or retried
        test.passed = test.passed and retried and output is None
        self._rename(test, name, mark)
        self._explain(test, output.errors if output else [])
        if summary and summary.settle(name) and (not test.error or test.error.strength < summary.strength):
            self._explain(test, [summary])
        elif summary:
            summary.lose("the test's report says more")

    def succeed(self, mark: Mark, *, skipped: bool = False) -> str | None:
        """Returns the test's name."""
        name = mark.test or (self._open.name if self._open and not self.in_report else None)
        output = self._finish(name, mark.number)
        if output:
            for error in output.errors:
                error.lose("its test was skipped" if skipped else "its test passed")
            if len(self.passed_spans) < _MOST_PASSED_SPANS:
                self.passed_spans += [((first, last), output.name) for first, last in output.spans if last > first]
        if not name or not self.tests or skipped:
            return name
        if test := self._named(name) or self._find(name, lambda test: test.retried):
            for attempt in {test, *self._by_last_part.get(parts_of(name)[-1], ())}:
                attempt.passed |= attempt.name == test.name and attempt.suite == self.suite
                attempt.called_flaky |= attempt.passed and "retries" in mark.captures
        return name

    def note_command(self, mark: Mark) -> bool:
        test = self._find(mark.test) if mark.test else None
        if test:
            test.command = test.command or mark
        return test is not None

    def close(self, number: int) -> None:
        """Ends the output of whichever test was printing."""
        output, self._open = self._open, None
        if output is None:
            return
        if not output.reported and len(output.spans) < _MOST_PER_TEST:
            output.spans.append((output.since, number - 1))
        for test in output.reported:
            test.spans.append((output.since, number - 1))
            if len(self.tests) <= _MOST_WITH_A_REPORT:
                test.report = test.report or (output.opening.number, number - 1)
            self._explain(test, output.errors)

    def end(self, last: int) -> None:
        """A test that never finished may have crashed or hung the run, if it was the last to print."""
        output = self._open
        if output and not output.reported and any(error.is_fatal for error in output.errors):
            output.errors = [error for error in output.errors if error.is_fatal]
            self.fail(output.opening, None)
        self.close(last + 1)
        for output in self._running.values():
            self._abandon(output)
        self._running.clear()

    def tell_namesakes_apart(self, folders: Folders) -> None:
        namesakes = group_by((test for test in self.tests if not test.passed), lambda test: test.name)
        for tests in (tests for tests in namesakes.values() if len(tests) > 1):
            files = [test.suite if _FILE_OR_FOLDER.search(test.suite or "") else "" for test in tests]
            packages = [folders.at(test.first_line).name for test in tests]
            telling = [names for names in (packages, files) if all(names) and len(set(names)) > 1]
            if not telling:
                continue
            for test, *home in zip(tests, *telling, strict=True):
                test.home = " › ".join(home)
                test.name = f"{test.home} › {test.name}"
                self._by_name.setdefault(test.name, test)

    def failed(self) -> Iterator[FailedTest]:
        """Leaves out a test that failed only because its subtests did, and one that is reported twice."""
        failed = [test for test in self.tests if not test.passed]
        parents = {name for test in failed for name in _ancestors(test.own_name)}
        if any(test.name not in self._containers for test in failed):
            parents |= self._containers
        for test in failed:
            first = self._by_name.get(test.name, test)
            repeated = first is not test and not first.passed and _message_of(test) in (None, _message_of(first))
            explained = test.error is not None and test.error.strength >= Strength.FIRM
            if not repeated and (explained or test.own_name not in parents):
                yield test

    def _note_nesting(self, mark: Mark) -> None:
        """One runner's test may be a whole program of another's tests, as ctest's often are."""
        if (
            self._open
            and len(self._containers) < _MOST_RUNNING
            and self._open.opening.pack != mark.pack
            and not mark.own
        ):
            self._containers.add(self._open.name)

    def _finish(self, name: str | None, number: int) -> _Output | None:
        printing = self._open
        self.close(number)
        if name is None:
            return None
        if name not in self._running and printing and not printing.reported and same_test(name, printing.name):
            name = printing.name
        return self._running.pop(name, None)

    def _abandon(self, output: _Output) -> None:
        test = self._find(output.name) if output.errors else None
        if test and not test.passed:
            test.spans += output.spans
            self._explain(test, output.errors)
        else:
            for error in output.errors:
                self._release(error)

    def _overflow(self, error: LogError) -> None:
        if error.strength >= Strength.DECISIVE and self._open:
            self._open.errors[0] = max(self._open.errors[0], error, key=lambda error: error.strength)

    def _explain(self, test: FailedTest, errors: list[LogError]) -> None:
        """A report is the tool's own account of a failure, so it wins a tie with what the test printed."""
        if not errors:
            return
        errors = [error for error in errors if error.settle(test.name)]
        for error in _wrongly_known([*filter(None, [test.error]), *errors]):
            error.disown()
        errors = [error for error in errors if error.marks]
        if test.error and not test.error.marks:
            test.error = None
        if not errors:
            return
        self._note_printed(test, errors)
        new = strongest(errors, latest=not errors[0].in_report and errors[0].category != "test")
        for error in errors:
            if error is not new:
                new.absorb(error)
        test.cases = max(test.cases, sum(each.rule is new.rule and not each.ranks for each in errors))
        old = test.error
        if old is new:
            return
        if old and (old.strength, old.in_report) >= (new.strength, new.in_report):
            old.absorb(new)
            return
        if old:
            new.absorb(old)
        test.error = new if len(self.tests) <= _MOST_WITH_AN_ERROR else self._share(new, test.name)

    def _note_printed(self, test: FailedTest, errors: list[LogError]) -> None:
        if len(self.tests) <= _MOST_WITH_A_REPORT:
            test.printed = [*test.printed, *errors][-_MOST_PRINTED:]

    def _share(self, error: LogError, test: str) -> LogError:
        """An earlier error that says the same, which keeps memory flat however many tests fail."""
        key = (error.rule.id, normalise.gist(error.message, test), error.strength, error.in_report)
        if key not in self._shared and len(self._shared) >= _MOST_SHARED:
            self.overflowed = True
            return next(reversed(self._shared.values()))
        return self._shared.setdefault(key, error)

    def _named(self, name: str) -> FailedTest | None:
        test = self._by_name.get(name)
        return test if test and self._is_of_this_suite(test) else None

    def _is_of_this_suite(self, test: FailedTest) -> bool:
        """Two crates or packages may each have a test of one name."""
        return test.suite in (None, self.suite)

    def _find(self, name: str, fits: Callable[[FailedTest], bool] = lambda _: True) -> FailedTest | None:
        if (exact := self._by_name.get(name)) and fits(exact):
            return exact
        namesakes = self._by_last_part.get(parts_of(name)[-1], ())
        return next((test for test in namesakes if fits(test) and same_test(test.name, name)), None)

    def _add(self, name: str, mark: Mark, *, passed: bool = False) -> FailedTest:
        test = FailedTest(name, self.suite, mark.number, passed=passed, called_flaky=passed)
        self.tests.append(test)
        self._by_name.setdefault(name, test)
        namesakes = self._by_last_part.setdefault(parts_of(name)[-1], [])
        namesakes.append(test)
        del namesakes[:-_MOST_NAMESAKES]
        return test

    def _rename(self, test: FailedTest, name: str, mark: Mark) -> None:
        if len(name) > len(test.name):
            if self._by_name.get(test.name) is test:
                del self._by_name[test.name]
            test.name, test.mark = name, None
            self._by_name.setdefault(name, test)
        fuller = test.mark is None or (name == test.name and mark.rule.reproduce and not test.mark.rule.reproduce)
        if fuller and len(self.tests) <= _MOST_WITH_A_MARK:
            test.mark = mark


def _wrongly_known(errors: list[LogError]) -> list[LogError]:
    """Those that a `known` rule marks, if the test only printed them and failed with another."""
    known = [error for error in errors if any(mark.own and mark.rule.known for mark in error.marks)]
    if not known:
        return []
    others = (each for each in errors if each not in known and each.strength >= Strength.FIRM)
    if all(any(other.message in each.text or each.is_inner for each in known) for other in others):
        return []
    return known


def _is_explained(test: FailedTest | None) -> bool:
    return bool(test and test.error and test.error.in_report and test.error.strength >= Strength.FIRM)


def _message_of(test: FailedTest) -> str | None:
    return test.error.message if test.error else None


def _ancestors(name: str) -> Iterator[str]:
    for separator in ("/", " > ", " › "):
        position = name.find(separator)
        while position > 0:
            yield name[:position]
            position = name.find(separator, position + 1)
