"""Where an error is in the code: its place, its frames, and the source that a tool lists beside it.

Line numbers move with any change, so a place is known by its file, its function and its source.
"""

import re
from typing import NamedTuple

from bot.diagnosis.describe.location import Place
from bot.diagnosis.scan.error import LogError
from bot.diagnosis.scan.marks import Marker
from bot.diagnosis.scan.signs import indentation

LISTED = re.compile(rb"\s*(?:[>\xe2\x9d\xaf]+\s*)?\d*\s*(?:\||\xe2\x94\x82)")
_POINTED_AT = b">   "
_CARET = re.compile(rb"(?:[\s|~_-]|\xe2\x94\x82)*\^")
_CODE = re.compile(rb"\s*(?!#|//|/?\*)\S.*\w")
_ASSERTION = re.compile(rb"(?i)\s*(?:await |with |return )?[\w.]*(?:assert|expect|raises)|.*\.should\b")
_TESTS_OWN = re.compile(r"(?:^|[/._-])(?:tests?|specs?|__tests__)[/._-]|Tests?\.\w+$")
_ABOUT_A_NAME = re.compile(
    rb"(?i)unused|(?:never|not) used|undefined|not defined|undeclared|redefin|import|cannot find"
)
_CHANGED = re.compile(rb"\+(?:\s|\w)")
_DIGITS = re.compile(r"\d+")
_REACH = 6


class Statement(NamedTuple):
    """A line of source that a tool marks as the one that failed."""

    text: bytes
    above: bytes = b""
    """The code before it, if that is listed."""

    @property
    def is_assertion(self) -> bool:
        return _ASSERTION.match(self.text) is not None


class Source:
    def __init__(self, marker: Marker) -> None:
        self._log = marker.log
        self._marker = marker

    def statement(self, number: int, line: bytes) -> Statement | None:
        """The line's source, if it has an arrow before it, a caret below it or a frame above it."""
        if line.startswith(_POINTED_AT):
            above = (text for _, text in self._log.nearest(number, -_REACH) if text.startswith(b"    "))
            return Statement(line[1:], next(filter(_CODE.match, above), b""))
        if gutter := LISTED.match(line):
            if _CARET.match(line) or not any(_CARET.match(text) for _, text in self._log.nearest(number, 1)):
                return None
            listed = (LISTED.match(text) for _, text in self._log.nearest(number, -2))
            above = (each.string[each.end() :] for each in listed if each)
            return Statement(line[gutter.end() :], next(filter(_CODE.match, above), b""))
        if line.startswith(b"    "):
            outer = [each for each in self._log.nearest(number, -1) if indentation(each[1]) < indentation(line)]
            if outer and self._marker.frames(outer):
                return Statement(line)
        return None

    def identifies(self, number: int) -> bool:
        """Whether the error on this line is known by more than its line's number: by a name, its source or a diff."""
        line = self._log.line(number)
        near = [line, *(text for _, text in self._log.nearest(number, _REACH))]
        return bool(_ABOUT_A_NAME.search(line)) or any(_CARET.match(text) or _CHANGED.match(text) for text in near)

    def statement_at(self, place: Place) -> bytes:
        """The marked source above a frame that names no function, which is all that tells it from its file's others."""
        above = () if place.function else self._log.nearest(place.number, -_REACH)
        return next((text for _, text in above if text.startswith(_POINTED_AT)), b"")


def name_of(place: Place) -> bytes:
    """Its file and function. Folders and numbers differ with the system, and a receiver with the caller."""
    file, function = place.location.path.rpartition("/")[2], (place.function or "").rpartition(".")[2]
    return _DIGITS.sub("", f"{file} {function}").encode(errors="replace")


def is_in_a_test(place: Place, error: LogError) -> bool:
    return _TESTS_OWN.search(place.location.path) is not None or "assert" in error.message.lower()
