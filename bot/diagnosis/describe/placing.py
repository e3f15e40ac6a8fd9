"""Chooses the places that a cause is shown at, from its frames, its message and its test."""

import posixpath
import re
from collections import Counter

from bot.diagnosis.describe.locations import Locator
from bot.diagnosis.log.failed_steps import Scope
from bot.diagnosis.rank.candidates import Candidate
from bot.diagnosis.redact.quoting import Quoter
from bot.diagnosis.result import Basis, CountedLocation, Location
from bot.diagnosis.scan.error import LogError
from bot.diagnosis.scan.marks import Mark

_LONGEST_MESSAGE = 2000
_TEST_FILE = re.compile(r"[\w./\\@-]+\.(?:py|[cm]?[jt]sx?)(?=$|::| > )")
# Without a folder, only a configuration file's ending tells a place from a host and its port.
_PLACE = re.compile(
    r"""(?<![^\s'"`(])(?P<file>[\w@.-]{0,80}(?:(?:/[\w@.-]{1,80}){1,20}\.[a-z]{1,6}|\.(?:mod|toml|ya?ml|json|xml|ini)))"""
    r"""['"`]?(?::| ?\(|,? (?:at |on )?line )(?P<line>\d{1,6})\b"""
)
_LINE_OF_FILE = re.compile(r"\bline (?P<line>\d{1,6}) (?:of|in) (?P<file>[\w@./-]{1,200}\.[a-z]{1,6})\b")


class Placer:
    def __init__(self, locator: Locator, quoter: Quoter) -> None:
        self._locator = locator
        self._quoter = quoter

    def location(self, candidate: Candidate) -> Location | None:
        if self._quoter.is_silent or not candidate.failure.line:
            return None
        failure = candidate.failure
        # A guessed line owns no frames. An error that a pipe hid is a guess too, but a rule knows it.
        is_guess = candidate.basis is Basis.GUESS and failure.heading == failure.line and not failure.capture("file")
        location = None if is_guess else self._locator.for_author(failure, _test_file(candidate))
        if not is_guess and (location is None or location.path in self._locator.third_party):
            location = self._named_in_message(candidate) or location
        mark = candidate.test.mark if candidate.test else None
        if location is None and mark and "file" in mark.captures:
            location = self._locator.place(mark).location
        if location is None and candidate.basis is not Basis.TEST_NAME and (file := _test_file(candidate)):
            location = self._placed(failure, {"file": file})
        if location and location.path in self._locator.third_party and failure.category == "configuration":
            return None  # It is only where the tool read its settings.
        return self._quoted(location) if location else None

    def _placed(self, failure: LogError, captures: dict[str, str]) -> Location:
        return self._locator.place(Mark(failure.rule, False, failure.line, failure.line, captures)).location

    def _named_in_message(self, candidate: Candidate) -> Location | None:
        """A tool's stack is all its own, but its message may say which of the project's files it was reading."""
        failure, rest = candidate.failure, candidate.continuation
        message = f"{failure.message} {rest.text if rest else ''}"[:_LONGEST_MESSAGE]
        for found in (found for pattern in (_PLACE, _LINE_OF_FILE) for found in pattern.finditer(message)):
            location = self._placed(failure, found.groupdict())
            if location.path not in self._locator.third_party and not posixpath.isabs(location.path):
                return location
        return None

    def build_instruction(self, candidate: Candidate, scope: Scope) -> Location | None:
        if self._quoter.is_silent or not candidate.failure.line:
            return None
        location = self._locator.build_instruction(candidate.failure, scope.last)
        return self._quoted(location) if location else None

    def locations(self, group: list[Candidate]) -> tuple[CountedLocation, ...]:
        """The places that errors state themselves, as a compiler's do. Tracebacks are too slow to search in bulk."""
        if self._quoter.is_silent or group[0].basis is Basis.GUESS:
            return ()
        failures = (failure for candidate in group for failure in (candidate.failure, *candidate.siblings))
        stating = (failure for failure in failures if failure.line and failure.capture("file"))
        counts = Counter(filter(None, map(self._locator.locate, stating)))
        if counts.total() < 2:
            return ()
        return tuple(CountedLocation(self._quoted(location), count) for location, count in counts.items())

    def _quoted(self, location: Location) -> Location:
        return Location(self._quoter.part(location.path), location.line)


def _test_file(candidate: Candidate) -> str | None:
    names = (candidate.own_test_name, candidate.test and candidate.test.suite, candidate.failure.capture("suite"))
    return next((found[0] for name in names if name and (found := _TEST_FILE.match(name))), None)
