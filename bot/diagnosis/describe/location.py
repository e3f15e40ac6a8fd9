"""Finds where a failure is in the project's own code, and chooses the places that a cause is shown at."""

import functools
import itertools
import math
import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.diagnosis.log.paths import HERE, NOT_RELATIVE, Paths, ends_with
from bot.diagnosis.log.steps import Step
from bot.diagnosis.rank.candidates import Candidate
from bot.diagnosis.redact.quoting import Quoter
from bot.diagnosis.result import ANY_FOLDER, Basis, CountedLocation, Frame, Location
from bot.diagnosis.scan.error import LogError
from bot.diagnosis.scan.facts import Hit, LineFacts
from bot.diagnosis.scan.folders import Folder
from bot.diagnosis.scan.marks import Mark, Marker
from bot.diagnosis.scan.outline import Outline
from bot.rules.budget import Budget
from bot.rules.policy import Policy
from bot.rules.rule import Role, meaning_of
from bot.rules.ruleset import RuleSet
from bot.rules.terms import DOC_TEST, PLACE, TEST_FILE

_REACH = 150
_NEAR = 25
_BESIDE_A_GUESS = 3
_LONGEST_CHAIN = 8
_MOST_TRACES = 5
_MOST_FRAMES = 40
_LOADING = ("<module>", "<top (required)>")
_NAMED_AS_TEST = re.compile(r"[.-](?:test|spec)\.\w+$")
_ASSERTION_HELPER = re.compile(r"(?:^|[.:#])_*(?:assert|Assert|fail$|raise_)[^.:]*$")

_LONGEST_MESSAGE = 2000
# Without a folder, only a configuration file's ending tells a place from a host and its port.
_PLACE = re.compile(
    r"""(?<![^\s'"`(])(?P<file>[\w@.-]{0,80}(?:(?:/[\w@.-]{1,80}){1,20}\.[a-z]{1,6}|\.(?:mod|toml|ya?ml|json|xml|ini)))"""
    r"""['"`]?(?::| ?\(|,? (?:at |on )?line )(?P<line>\d{1,6})\b"""
)
_MENTION = re.compile(r"""(?<![^\s'"`(\[])(?P<file>[\w@./-]{1,200}\.[a-z]{1,6})[:(](?P<line>[1-9]\d{0,5})\b""")
_LEADING_PLACE = re.compile(r"^(?P<file>[\w-]{1,80}\.(?!com|org|net|io|dev|local)[a-z]{1,6}):(?P<line>\d{1,6}):")
_LINE_OF_FILE = re.compile(r"\bline (?P<line>\d{1,6}) (?:of|in) (?P<file>[\w@./-]{1,200}\.[a-z]{1,6})\b")


class Place(NamedTuple):
    location: Location
    number: int
    """The line of the log that gives it."""
    function: str | None = None


class Locator:
    def __init__(self, marker: Marker, paths: Paths, outlines: Sequence[Outline]) -> None:
        self.log = marker.log
        self.facts = marker.facts
        self._marker = marker
        self.paths = paths
        self._outlines = outlines
        self.third_party = ThirdParty(marker.facts)
        self.locate = functools.lru_cache(maxsize=2048)(self._locate)

    def _locate(self, error: LogError) -> Location | None:
        place = self.best_place(error)
        return place.location if place else None

    def best_place(self, error: LogError) -> Place | None:
        """The deepest frame that is the project's. A project that tests its installed self has only installed ones."""
        installed = None
        for link in itertools.islice(error.chain(), _LONGEST_CHAIN):
            places = self.places(link)
            for place in [place for place in places if not _ASSERTION_HELPER.search(place.function or "")] or places:
                if place.location.path not in self.third_party:
                    return place
                if installed is None and self.third_party.installed_part(place.location.path):
                    installed = place
        return installed

    def for_author(self, error: LogError, test_file: str | None) -> Location | None:
        """Where to look. Many tests fail at one line of a harness or a dependency, but the fault is seldom there."""
        location = self.locate(error)
        if location and test_file:
            path = self._from_root(test_file.replace("\\", "/"), error.line)
            if location.path in self.third_party:
                return location if path in self.third_party else Location(path)
            is_longer = path.endswith(f"/{location.path}") and not NOT_RELATIVE.match(path)
            if is_longer and _NAMED_AS_TEST.search(location.path):
                return Location(path, location.line)  # Jest's frames start at its `rootDir`, but its headings do not.
        if location and error.category == "test" and self._is_harness(location.path):
            places = self.places(error)
            if any(each.location == location and each.function in _LOADING for each in places):
                return location  # The helper itself does not load, whoever asks for it.
            callers = (place.location for place in places)
            own = (each for each in callers if each.path not in self.third_party and not self._is_harness(each.path))
            return next((each for each in own if "/" in each.path), location)
        return location

    def trace(self, error: LogError) -> Iterator[Place]:
        """The frames that may be the project's. Only its repository can say whether an installed package is."""
        for link in itertools.islice(error.chain(), _LONGEST_CHAIN):
            for place in self.places(link):
                path = place.location.path
                is_a_helper = _ASSERTION_HELPER.search(place.function or "") or self._is_harness(path)
                if path not in self.third_party or (self.third_party.installed_part(path) and not is_a_helper):
                    yield place

    def _is_harness(self, path: str) -> bool:
        return bool(self.facts.hits_in(path, Role.HARNESS))

    def places(self, error: LogError) -> list[Place]:
        """Deepest first. Stack traces put their deepest frame nearest to the message, whichever side they are on."""
        stated = [mark for mark in error.marks if "file" in mark.captures][:1]
        if stated and self.place(stated[0]).location.path not in self.third_party:
            return [self.place(stated[0], error.capture("package"))]
        line = max(error.line, error.marks[0].number)
        top = error.floor if error.in_report else max(error.start, min(error.floor, error.line))
        # The frames above an inner error are its outer error's.
        above = [] if error.is_inner else self._frames(line, max(top, line - 4 * _REACH))
        below = self._frames(line, max(line, min(error.ceiling or line + _REACH, line + _REACH)))
        if not error.in_report and below and below[0].number - line > _NEAR:
            below = []
        has_heading = error.heading < error.line - 1 and not error.in_report
        frames = above if has_heading and above else below + above
        return [self.place(mark) for mark in (*stated, *frames) if "file" in mark.captures]

    def place(self, mark: Mark, package: str | None = None) -> Place:
        captures = mark.captures
        path = _path_of(mark)
        if package := captures.get("package", package):
            path = f"{package.replace('.', '/')}/{path}"
        whole, below, glob = self._from_root(path, mark.number), HERE.sub("", path), ""
        if not NOT_RELATIVE.match(path) and ends_with(whole, below) and not self.folder_at(mark.number).is_exact:
            glob = whole.removesuffix(below) + ANY_FOLDER + below
        return Place(Location(whole, _line_of(mark), glob), mark.number, captures.get("function"))

    def folder_at(self, number: int, stream: bytes | None = None) -> Folder:
        """The folder that a line comes from. Giving its stream saves reading the line's page."""
        for outline in self._outlines:
            if outline.step.first <= number <= outline.step.last:
                return outline.folders.at(number, stream)
        return Folder()

    def package_of(self, error: LogError) -> str:
        """What tells it from the same error in another package. Nothing for one in no file, or in shared code."""
        package = self.folder_at(error.line, error.stream)
        if not package.name or error.category == "infrastructure" or not (location := self.locate(error)):
            return ""
        is_shared = package.folder and not location.path.startswith(f"{package.folder}/")
        return "" if is_shared or location.path in self.third_party else package.name

    def _from_root(self, logged: str, number: int) -> str:
        path = self.paths.in_repository(logged)
        if NOT_RELATIVE.match(logged) or path != HERE.sub("", logged) or path in self.third_party:
            return path
        parts = self.folder_at(number).folder.split("/")
        if not parts[0]:
            return path
        # Some tools print paths from a workspace above them, so that the path repeats the folder's end.
        kept = next((i for i in range(len(parts)) if path.startswith("/".join([*parts[i:], ""]))), len(parts))
        return posixpath.normpath("/".join([*parts[:kept], path]))

    def build_instruction(self, error: LogError, last: int) -> Location | None:
        """Some builds say, under the output of the instruction that failed, where that instruction is."""
        numbers = range(error.line + 1, min(error.line + _REACH, last) + 1)
        below = [(number, self.log.line(number)) for number in numbers]  # Of any stream: the build itself speaks.
        mark = next((each for each in self._marker.of_role(Role.INSTRUCTION, below) if "file" in each.captures), None)
        return Location(self.paths.in_repository(_path_of(mark)), _line_of(mark)) if mark else None

    def _frames(self, line: int, stop: int) -> list[Mark]:
        return self._marker.frames(list(self.log.walk(line, stop))) if stop != line else []


def _path_of(mark: Mark) -> str:
    return mark.captures["file"].strip().removeprefix("file://").replace("\\", "/")


def _line_of(mark: Mark) -> int | None:
    line = mark.captures.get("line", "")
    return (int(line) or None) if line.isdecimal() and len(line) < 10 else None


class LocationPicker:
    def __init__(self, locator: Locator, quoter: Quoter) -> None:
        self._locator = locator
        self._quoter = quoter

    def location(self, candidate: Candidate) -> Location | None:
        if self._quoter.is_silent or not candidate.error.line:
            return None
        error = candidate.error
        # A guessed line owns no frames. An error that a pipe hid is a guess too, but a rule knows it.
        is_guess = candidate.basis is Basis.GUESS and error.heading == error.line and not error.capture("file")
        location = None if is_guess else self._locator.for_author(error, _test_file(candidate))
        if location is None or location.path in self._locator.third_party:
            location = self._named_in_message(candidate) or location
        if location and not error.is_diagnostic and (example := DOC_TEST.search(candidate.own_test_name or "")):
            start = self._location_of(error, example.groupdict())
            if location.path == start.path or posixpath.isabs(location.path):
                location = start
        mark = candidate.test.mark if candidate.test else None
        if location is None and mark and "file" in mark.captures:
            location = self._locator.place(mark).location
        if location is None and candidate.basis is not Basis.TEST_NAME and (file := _test_file(candidate)):
            location = self._location_of(error, {"file": file})
        if location and location.path in self._locator.third_party and error.category == "configuration":
            return None  # It is only where the tool read its settings.
        return self._quoted(location) if location else None

    def _location_of(self, error: LogError, captures: dict[str, str]) -> Location:
        return self._locator.place(Mark(error.rule, False, error.line, error.line, captures)).location

    def _named_in_message(self, candidate: Candidate) -> Location | None:
        """A tool's stack is all its own, but its message may say which of the project's files it was reading."""
        error, rest = candidate.error, candidate.continuation
        message = f"{error.message} {rest.text if rest else ''}"[:_LONGEST_MESSAGE]
        for found in (
            found for pattern in (_LEADING_PLACE, _PLACE, _LINE_OF_FILE) for found in pattern.finditer(message)
        ):
            location = self._location_of(error, found.groupdict())
            if location.path not in self._locator.third_party and not posixpath.isabs(location.path):
                return location
        return None

    def in_excerpt(self, candidate: Candidate, shown: Sequence[int]) -> Location | None:
        """The first place that the error's line names or, for a list of findings or a guess, a line near it."""
        error, meaning = candidate.error, meaning_of(candidate.error.category)
        if meaning.of_the_runner or meaning.from_outside:
            return None
        numbers = [number for number in shown if number == error.line or (meaning.lists_many and number > error.line)]
        if candidate.basis is Basis.GUESS:
            numbers += [number for number in shown if 0 < number - error.line <= _BESIDE_A_GUESS]
        for found in filter(None, (PLACE.search(self._locator.log.text(each)[:_LONGEST_MESSAGE]) for each in numbers)):
            location = self._location_of(error, found.groupdict())
            if location.path not in self._locator.third_party:
                return self._quoted(location)
        return None

    def build_instruction(self, candidate: Candidate, step: Step) -> Location | None:
        if self._quoter.is_silent or not candidate.error.line:
            return None
        location = self._locator.build_instruction(candidate.error, step.last)
        return self._quoted(location) if location else None

    def locations(self, group: list[Candidate]) -> tuple[CountedLocation, ...]:
        """The places that errors state themselves, as a compiler's do. Tracebacks are too slow to search in bulk."""
        if self._quoter.is_silent or group[0].basis is Basis.GUESS:
            return ()
        errors = (error for candidate in group for error in candidate.errors)
        stating = (error for error in errors if error.line and error.capture("file"))
        counts = Counter(filter(None, map(self._locator.locate, stating)))
        if counts.total() < 2:
            return ()
        return tuple(CountedLocation(self._quoted(location), count) for location, count in counts.items())

    def traces(self, group: list[Candidate]) -> tuple[tuple[Frame, ...], ...]:
        errors = (each.error for each in group[:_MOST_TRACES] if each.error.line and each.basis is not Basis.GUESS)
        traces = [self._frames(self._locator.trace(error)) for error in dict.fromkeys(errors)]
        if not any(traces):
            traces = [self.mentions(group[0].error, [group[0].error.line])[:1]]
        return tuple(dict.fromkeys(filter(None, traces)))

    def mentions(self, error: LogError, numbers: Iterable[int]) -> tuple[Frame, ...]:
        """The places that these lines name."""
        texts = (self._locator.log.text(number)[:_LONGEST_MESSAGE] for number in numbers if number)
        found = (each.groupdict() for text in texts for each in _MENTION.finditer(text))
        return self._frames(Place(self._location_of(error, captures), error.line) for captures in found)

    def _frames(self, places: Iterable[Place]) -> tuple[Frame, ...]:
        if self._quoter.is_silent:
            return ()
        frames, name = list(dict.fromkeys((each.location, each.function) for each in places)), self._quoter.name
        return tuple(
            Frame(Location(name(location.path), location.line), function and name(function))
            for location, function in frames[:_MOST_FRAMES]
        )

    def _quoted(self, location: Location) -> Location:
        path = self._quoter.part(location.path)
        return location if path == location.path else Location(path, location.line)


def _test_file(candidate: Candidate) -> str | None:
    names = (candidate.own_test_name, candidate.test and candidate.test.suite, candidate.error.capture("suite"))
    return next((found["file"] for name in names if name and (found := TEST_FILE.search(name))), None)


class ThirdParty:
    def __init__(self, facts: LineFacts) -> None:
        self._facts = facts
        self._hits = functools.lru_cache(maxsize=2048)(self._search)

    def __contains__(self, path: str) -> bool:
        return bool(self._hits(path))

    def installed_part(self, path: str) -> str | None:
        """The path from where packages are installed. None for the project's code, and for the system's."""
        parts = (hit.captures["installed"] for hit in self._hits(path) if "installed" in hit.captures)
        return min(parts, key=len, default=None)

    def _search(self, path: str) -> tuple[Hit, ...]:
        return self._facts.hits_in(path, Role.THIRD_PARTY)


@functools.cache
def builtin_third_party() -> ThirdParty:
    return ThirdParty(LineFacts(RuleSet(Policy(), job=None, branch=None, budget=Budget(math.inf))))
