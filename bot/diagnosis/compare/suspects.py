"""Lists every line of a failed step that may tell of a failure, whether or not the ranking made a cause of it.

Finding every failure is open-ended, so no excuse rests on that. It rests on comparing these lines with the base's.
"""

import functools
import itertools
import re
from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.diagnosis.compare import likeness
from bot.diagnosis.compare.mentions import Mentions
from bot.diagnosis.compare.owners import Block, Owners
from bot.diagnosis.compared import LineKind
from bot.diagnosis.describe.location import Locator
from bot.diagnosis.log.lines import Log
from bot.diagnosis.rank import features
from bot.diagnosis.scan.marks import TEST_ROLES, Mark, Marker
from bot.rules.rule import Role, meaning_of

_DETAIL_LINES = 30  # After each error of a test. What comes later is mostly the test's own logging.
_LAST_WORDS = 2
_HEADING_REACH = 6
_GOING_WELL = frozenset({Role.TEST_START, Role.TEST_PASS, Role.TEST_SKIP, Role.SUCCESS})
_WRAPPING = (Role.WRAPPER, Role.SYMPTOM)
_NO_NEWS = frozenset({"warning", "passing", "activity"})
# Such errors, like a segmentation fault or a 503, read alike whatever was being done.
_WARNING = re.compile(rb"(?i)\bwarn(?:ing)?\b")
_DIGIT = re.compile(rb"\d")
_SMALL_EXIT_CODE = re.compile(rb"(?i)(?:code|status|error):? (\d\d?)\b")
_LOUD = frozenset({"labelled", "exception", "shouted failure", "shouted error"})
_WORD = re.compile(rb"[A-Za-z]{3}")
_SAYS_SOMETHING = re.compile(rb"[A-Za-z0-9]")
_SOURCE_LISTING = re.compile(rb"\s*(?:[>\xe2\x9d\xaf]+\s*)?\d*\s*(?:\||\xe2\x94\x82)")
_PARTICULARS = re.compile(rb"(?<= )\[[^\]]*\]|'[^']*'|`[^`]*`|\"[^\"]*\"")


class Found(NamedTuple):
    number: int
    wording: bytes
    shape: bytes
    kind: LineKind
    block: Block | None = None
    times: int = 1


class SuspectFinder:
    """Reads one step."""

    def __init__(
        self, log: Log, marker: Marker, locator: Locator, owners: Owners, mentions: Mentions, commands: Sequence[bytes]
    ) -> None:
        self._log = log
        self._marker = marker
        self._locator = locator
        self._owners = owners
        self._mentions = mentions
        self._wording = functools.lru_cache(4096)(likeness.wording)
        self._shape = functools.lru_cache(4096)(likeness.shape)
        self._counted = functools.lru_cache(4096)(likeness.tally)
        self._signs = functools.lru_cache(4096)(features.signs_at_start)
        self._marks: dict[int, list[Mark]] = {}
        self._latest_error: dict[Block, int] = {}
        self._last_words: dict[bytes, deque[tuple[int, bytes]]] = {}
        self._wrappers: set[tuple[bytes, bytes]] = set()
        self._in_diff = False
        self._warnings_fail = any(marker.hits(Role.STRICT, commands))

    def between(self, first: int, last: int) -> Iterator[Found]:
        for page in self._log.pages(first, last):
            start, end = max(first, page.first_line), min(last, page.first_line + len(page.lines) - 1)
            self._marks = dict(self._marker.marks(start, min(last, end + _HEADING_REACH)))
            numbered = list(enumerate(page.lines, page.first_line))
            findings = {mark.number for mark in self._marker.of_role(Role.FINDING, numbered)}
            lines = zip(itertools.count(page.first_line), page.lines, page.streams)
            for number, line, stream in itertools.islice(lines, start - page.first_line, end - page.first_line + 1):
                if (
                    line
                    and self._is_a_finding(line, is_marked=number in findings)
                    and self._is_in_no_error(number, stream)
                ):
                    yield self._by_wording(number, line, LineKind.ECHO)
                    continue
                for found in self._read(number, line, stream) if line else ():
                    if found.block:
                        self._last_words.pop(stream, None)
                    yield found

    def _read(self, number: int, line: bytes, stream: bytes) -> Iterator[Found]:
        block, marks = self._owners.at(number, stream), self._marks.get(number, [])
        is_message = block is not None and number == block.message
        if not is_message and ((block and block.is_harmless) or _is_going_well(marks)):
            self._last_words.pop(stream, None)
            if block and block.is_harmless and self._is_chatter(line, marks, block):
                yield self._by_shape(number, line, LineKind.CHATTER, block)
            return
        role = (
            Role.CAUSE if is_message else next((m.rule.role for m in marks if m.rule.role is not Role.RECOVERED), None)
        )
        inside = block if block and number <= block.last else None
        if role in _WRAPPING:
            yield from (self._by_shape(*each, LineKind.LAST_WORD) for each in self._last_words.pop(stream, ()))
        if role is Role.CAUSE or any(mark.rule.role in TEST_ROLES for mark in marks):
            yield self._error(number, line, marks, inside, is_error=role is Role.CAUSE)
        elif (marks or not inside) and _DIGIT.search(line) and self._signs(line) and (counted := self._counted(line)):
            yield from self._tally(number, line, *counted, is_known=bool(marks))
        elif role in _WRAPPING:
            yield from self._wrapper(number, line, stream)
        elif inside and role in (None, Role.NOISE):
            yield from self._in_block(number, line, inside)
        elif role is None:
            yield from self._unmarked(number, line, stream, block)
        elif role is not Role.NOISE and not _LOUD.isdisjoint(self._signs(line)):
            yield self._by_shape(number, line, LineKind.ECHO)

    def _is_a_finding(self, line: bytes, *, is_marked: bool) -> bool:
        """Such lines have no alarming word, yet they are what a check for formatting or stale files fails on."""
        self._in_diff = line.startswith(b"@@ -") or (self._in_diff and line[:1] in b" +-\\")
        if self._in_diff or is_marked:
            return not self._in_diff or (line[:1] in b"+-" and not line.startswith((b"+++ ", b"--- ")))
        if line.startswith((b"> ", b"$ ", b"+ ")):  # A task runner echoes its command.
            self._warnings_fail |= any(self._marker.hits(Role.STRICT, [line]))
            return False
        return self._warnings_fail and _WARNING.search(line) is not None and not likeness.tally(line)

    def _is_in_no_error(self, number: int, stream: bytes) -> bool:
        block = self._owners.at(number, stream)
        is_past = block and not block.test and number != block.message and (number > block.last or block.is_harmless)
        return (block is None or bool(is_past)) and all(
            m.rule.role is not Role.CAUSE for m in self._marks.get(number, ())
        )

    def _is_chatter(self, line: bytes, marks: Sequence[Mark], block: Block) -> bool:
        if marks:
            return not _is_going_well(marks) and marks[0].rule.role in (Role.CAUSE, *_WRAPPING)
        return bool(block.test) and features.is_alarming(self._signs(line))

    def _by_shape(self, number: int, line: bytes, part: LineKind, block: Block | None = None) -> Found:
        return Found(number, self._shape(line), self._shape(line), part, block)

    def _by_wording(self, number: int, line: bytes, part: LineKind, block: Block | None = None) -> Found:
        return Found(number, self._wording(line), self._shape(line), part, block)

    def _tally(self, number: int, line: bytes, about: bytes, failures: int, *, is_known: bool) -> Iterator[Found]:
        """A summary stands for as many failures as it counts, so it may count fewer than the base's but not more."""
        if failures:
            part = LineKind.ECHO if self._mentions.are_counted_by(line, failures, is_known=is_known) else LineKind.ERROR
            yield Found(number, about, about, part, times=failures)

    def _wrapper(self, number: int, line: bytes, stream: bytes) -> Iterator[Found]:
        """One failure makes a tool give up once. If it does so again, as `make -k` does, something else has failed."""
        skeleton = (stream, self._wording(_PARTICULARS.sub(b"", line)))
        part = LineKind.ERROR if skeleton in self._wrappers else LineKind.ECHO
        self._wrappers.add(skeleton)
        yield self._by_shape(number, _SMALL_EXIT_CODE.sub(b"", line), part)
        if code := _SMALL_EXIT_CODE.search(line):  # Some runners exit with the number of their failures.
            yield Found(number, b"exit code", b"exit code", LineKind.ECHO, times=int(code[1]))

    def _error(self, number: int, line: bytes, marks: Sequence[Mark], block: Block | None, *, is_error: bool) -> Found:
        if block and (is_error or any("message" in mark.captures for mark in marks)):
            self._latest_error[block] = number
        if block and not is_error:  # A test's result. The report has the error, which is often cut short here.
            return Found(number, b"", b"", LineKind.DETAIL, block)
        if not block and self._mentions.is_in(line):
            return self._by_shape(number, line, LineKind.ECHO)
        if not block and (not is_error or "logged" in self._signs(line)):
            return self._by_shape(number, line, LineKind.ERROR)
        context = self._locator.origin(number).name.encode() + self._context(number, line, marks, block)
        return Found(number, context + self._wording(line), self._shape(line), LineKind.ERROR, block)

    def _context(self, number: int, line: bytes, marks: Sequence[Mark], block: Block | None) -> bytes:
        """What an error is about, where its own line does not say."""
        if stated := next((mark for mark in marks if "file" in mark.captures), None):
            file = self._locator.place(stated).location.path
            return b"" if file.rpartition("/")[2].encode() in line else file.encode()
        if block and not block.test and marks and meaning_of(marks[0].rule.category).is_accident and b"://" not in line:
            return self._shape(next((text for _, text in self._log.nearest(number, -3) if text), b""))
        return b""

    def _unmarked(self, number: int, line: bytes, stream: bytes, block: Block | None) -> Iterator[Found]:
        signs = self._signs(line)
        if features.is_alarming(signs) and not self._heads_passing_tests(number, line):
            if "pointer" in signs or self._heads_a_report(number, line, stream):
                yield self._by_shape(number, line, LineKind.ECHO)
            else:
                yield self._error(number, line, (), None, is_error=True)
        elif not signs.isdisjoint(_NO_NEWS) or not _WORD.search(line) or _SOURCE_LISTING.match(line):
            return
        elif block:
            yield self._by_wording(number, line, LineKind.SEQUEL, block)
        elif b" " in line and not line[:1].isspace() and not line.endswith(b":"):
            self._last_words.setdefault(stream, deque(maxlen=_LAST_WORDS)).append((number, line))

    def _in_block(self, number: int, line: bytes, block: Block) -> Iterator[Found]:
        """Source listings are left out: they show the neighbouring code, which is free to change."""
        signs, error = self._signs(line), self._latest_error.get(block)
        is_near = error is not None and (not block.test or number - error <= _DETAIL_LINES)
        is_alarming = features.is_alarming(signs) and error is not None
        is_near |= error is None and not line[:1].isspace()  # What is indented above an error is the test's source.
        if frames := self._marker.frames([(number, line)]):
            place = self._locator.place(frames[0]) if "file" in frames[0].captures else None
            if place and place.location.path not in self._locator.third_party:
                yield self._by_shape(number, f"{place.location.path} {place.function}".encode(), LineKind.DETAIL, block)
        elif _SOURCE_LISTING.match(line) or not _SAYS_SOMETHING.search(line):
            return
        elif "logged" in signs and is_alarming:
            yield self._by_shape(number, line, LineKind.DETAIL, block)
        elif "logged" not in signs and (is_near or is_alarming):
            yield self._by_wording(number, line, LineKind.DETAIL, block)

    def _heads_a_report(self, number: int, line: bytes, stream: bytes) -> bool:
        """It gives the number or the group of the failed test below it."""
        below = (self._owners.at(other, stream) for other in range(number + 1, number + 4))
        return "crossed or numbered" in self._signs(line) and any(block and block.test for block in below)

    def _heads_passing_tests(self, number: int, line: bytes) -> bool:
        """A group of tests may well be called "errors"."""
        depth = features.indentation(line)
        for below, text in self._log.nearest(number, _HEADING_REACH):
            if not line[:1].isspace() or features.indentation(text) <= depth:
                return False
            if _is_going_well(self._marks.get(below, ())):
                return True
            depth = features.indentation(text)
        return False


def _is_going_well(marks: Sequence[Mark]) -> bool:
    roles = {mark.rule.role for mark in marks}
    return not roles.isdisjoint(_GOING_WELL) and roles.isdisjoint((Role.TEST_FAIL, Role.TEST_REPORT))
