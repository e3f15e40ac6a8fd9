"""Lists every line of a failed step that may tell of a failure, whether or not the ranking made a cause of it.

Finding every failure is open-ended, so no excuse rests on that. It rests on comparing these lines with the base's.
"""

import functools
import itertools
import re
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from bot.diagnosis import normalise
from bot.diagnosis.compare.mentions import Mentions
from bot.diagnosis.compare.owners import Block, Owners, Stretch
from bot.diagnosis.compared import ComparedLine, ComparedLines, LineKind
from bot.diagnosis.describe.location import Locator
from bot.diagnosis.log.lines import Page
from bot.diagnosis.log.prefixes import is_task
from bot.diagnosis.log.steps import commands_of
from bot.diagnosis.rank.steps import Ranking
from bot.diagnosis.redact.quoting import Quoter
from bot.diagnosis.scan.marks import TEST_ROLES, Mark, Marker
from bot.diagnosis.scan.signs import indentation, is_alarming
from bot.rules.rule import Role, meaning_of

_MOST_LINES = 1_000_000
_MOST_COMPARED = 50_000
_MOST_ORDINARY = 50_000
_MOST_QUOTED = 100  # Of each kind, within causes and outside them.
_PAGES_COUNTED = 32  # Before their details are judged, which must be while the pages are still in memory.
_ALL_ONES = bytes.maketrans(b"23456789", b"1" * 8)
_HUNK = b"@@ -"
_ECHOES = (b"> ", b"$ ", b"+ ")
_TURNING_POINTS = (_HUNK, *_ECHOES)
_DETAIL_LINES = 30  # After each error of a test. What comes later is mostly the test's own logging.
_LAST_WORDS = 2
_HEADING_REACH = 6
_GOING_WELL = frozenset({Role.TEST_START, Role.TEST_PASS, Role.TEST_SKIP, Role.SUCCESS})
_WRAPPING = (Role.WRAPPER, Role.SYMPTOM)
_NO_NEWS = frozenset({"warning", "passing", "activity"})
_WARNING = re.compile(rb"(?i)\bwarn(?:ing)?\b")
_DIGIT = re.compile(rb"\d")
_SMALL_EXIT_CODE = re.compile(rb"(?i)(?:code|status|error):? (\d\d?)\b")
_LOUD = frozenset({"labelled", "exception", "shouted failure", "shouted error"})
_WORD = re.compile(rb"[A-Za-z]{3}")
_SAYS_SOMETHING = re.compile(rb"[A-Za-z0-9]")
_SOURCE_LISTING = re.compile(rb"\s*(?:[>\xe2\x9d\xaf]+\s*)?\d*\s*(?:\||\xe2\x94\x82)")
_PARTICULARS = re.compile(rb"(?<= )\[[^\]]*\]|'[^']*'|`[^`]*`|\"[^\"]*\"")


class _Place(Enum):
    """Where in a block a line is."""

    ABOVE_ERROR = auto()
    NEAR_ERROR = auto()
    FAR_BELOW = auto()

    __hash__ = object.__hash__  # An enum's own is written in Python, and this one is asked for at each line.


@dataclass(slots=True)
class _Repeats:
    """The first of some lines that read alike, and how often each stream printed them."""

    number: int
    shape: bytes = b""
    times: dict[bytes, int] = field(default_factory=dict)

    @property
    def most_times(self) -> int:
        """By any one rank: how many ranks get to report one failure is a matter of timing."""
        by_rank: dict[bytes, int] = {}
        for stream, times in self.times.items():
            rank = b"" if is_task(stream) else stream
            by_rank[rank] = by_rank.get(rank, 0) + times
        return max(by_rank.values())


def compared_lines(rankings: Sequence[Ranking], marker: Marker, locator: Locator, quoter: Quoter) -> ComparedLines:
    lines: list[ComparedLine] = []
    quoted: Counter[tuple[LineKind, bool]] = Counter()
    name_of = functools.cache(quoter.name)
    for index, ranking in enumerate(rankings):
        step = ranking.outline.step
        if step.failed is False or ranking.is_aftermath:
            continue
        if step.last - step.first > _MOST_LINES:
            return ComparedLines(is_whole=False)
        found = _Counting(ranking, marker, locator).lines()
        if len(lines) + len(found) > _MOST_COMPARED:
            return ComparedLines(is_whole=False)
        for (wording, kind, cause, test), repeats in sorted(found.items(), key=lambda item: item[1].number):
            quoted[kind, bool(cause)] += 1
            lines.append(
                ComparedLine(
                    wording=normalise.hashed(quoter.salt_for(repeats.number) + wording),
                    shape=normalise.hashed(quoter.salt + repeats.shape),
                    times=repeats.most_times,
                    kind=kind,
                    step=index,
                    cause=cause,
                    test=test and name_of(test),
                    line=repeats.number,
                    text=quoter.line(repeats.number) if quoted[kind, bool(cause)] <= _MOST_QUOTED else "",
                )
            )
    ordinary = _shapes(marker, quoter.salt) - {each.shape for each in lines}
    return ComparedLines(lines=tuple(lines), ordinary=ordinary)


def _shapes(marker: Marker, salt: bytes) -> frozenset[int]:
    """Those of all lines, or of a very long log's last. Leaving one out can only prevent an excuse."""
    log, known = marker.log, marker.facts.shape
    shapes: set[int] = set()
    done: set[int] = set()
    for page in log.pages_from_end(_MOST_LINES):
        for alike, line in _by_look(page.lines).items():
            if hash(alike) not in done:
                done.add(hash(alike))
                shapes.add(normalise.hashed(salt + (known.get(line) or normalise.shape(line))))  # Not worth keeping.
        if len(shapes) > _MOST_ORDINARY:
            break
        if len(done) > _MOST_ORDINARY:
            done.clear()
    return frozenset(shapes)


def _by_look(lines: Iterable[bytes]) -> dict[bytes, bytes]:
    """One of each set of lines that differ only in their digits."""
    return {line.translate(_ALL_ONES): line for line in lines}


class _Counting:
    """Counts one step's lines."""

    def __init__(self, ranking: Ranking, marker: Marker, locator: Locator) -> None:
        self._step = ranking.outline.step
        self._log = marker.log
        self._facts = marker.facts
        self._marker = marker
        self._locator = locator
        self._owners = Owners(ranking, marker.log)
        self._mentions = Mentions(ranking)
        self._found: dict[tuple[bytes, LineKind, str, str], _Repeats] = {}
        self._details: dict[tuple[bytes, _Place, bytes, str, str], _Repeats] = {}
        self._stretches: dict[bytes, Stretch] = {}
        self._marks: dict[int, list[Mark]] = {}
        self._latest_error: dict[Block, int] = {}
        self._last_words: dict[bytes, deque[tuple[int, bytes]]] = {}
        self._wrappers: set[tuple[bytes, bytes]] = set()
        self._in_diff = False
        self._warnings_fail = any(self._facts.hits(commands_of(marker.log, self._step), Role.STRICT))

    def lines(self) -> dict[tuple[bytes, LineKind, str, str], _Repeats]:
        """By their wording, kind, cause and test. It stops once there are too many to compare."""
        for count, page in enumerate(self._log.pages(self._step.first, self._step.last), 1):
            if not self._says_nothing(page):
                self._read_page(page)
            if count % _PAGES_COUNTED == 0:
                self._judge_details()
            if len(self._found) > _MOST_COMPARED:
                break
        self._judge_details()
        return self._found

    def _says_nothing(self, page: Page) -> bool:
        """Whether it is mere progress. The last such page is read, since it may hold a script's last words."""
        if not self._marker.quiet_pages.issuperset((page.first_line, page.last_line + 1)):
            return False
        if self._in_diff or self._owners.own_any(page.first_line, page.last_line):
            return False
        lines = list(_by_look(page.lines).values())
        return not any(self._facts.hits(lines, Role.FINDING)) and not any(map(self._may_be_news, lines))

    def _may_be_news(self, line: bytes) -> bool:
        if line.startswith(_TURNING_POINTS) or (self._warnings_fail and _WARNING.search(line)):
            return True
        return is_alarming(self._facts.signs[line]) or self._tally_of(line) is not None

    def _read_page(self, page: Page) -> None:
        first, last = max(self._step.first, page.first_line), min(self._step.last, page.last_line)
        self._marks = marks = dict(self._marker.marks(first, min(self._step.last, last + _HEADING_REACH)))
        own = slice(first - page.first_line, last + 1 - page.first_line)
        lines = page.lines[own]
        findings = {mark.number for mark in self._marker.of_role(Role.FINDING, list(enumerate(lines, first)))}
        for number, line, stream in itertools.compress(zip(itertools.count(first), lines, page.streams[own]), lines):
            stretch = self._stretches.get(stream)
            if stretch is None or number > stretch.until:
                stretch = self._stretches[stream] = self._owners.at(number, stream)
            block = stretch.block
            if self._in_diff or line.startswith(_TURNING_POINTS):
                self._follow(line)
            if block and number <= block.last and not (block.is_harmless or number in marks or number == block.message):
                self._count_detail(number, line, stream, block)  # Most of a long log's lines.
            elif self._is_a_finding(line, is_marked=number in findings) and self._is_in_no_error(number, block):
                self._by_wording(number, line, LineKind.ECHO)
            else:
                self._read(number, line, stream, block)

    def _follow(self, line: bytes) -> None:
        """Notes where a diff starts and ends, and a task runner's echo of a command that fails on warnings."""
        self._in_diff = line.startswith(_HUNK) or (self._in_diff and line[:1] in b" +-\\")
        if not self._in_diff and line.startswith(_ECHOES):
            self._warnings_fail |= any(self._facts.hits([line], Role.STRICT))

    def _is_a_finding(self, line: bytes, *, is_marked: bool) -> bool:
        """Such lines have no alarming word, yet they are what a check for formatting or stale files fails on."""
        if self._in_diff:
            return line[:1] in b"+-" and not line.startswith((b"+++ ", b"--- "))
        if is_marked:
            return True
        if not self._warnings_fail or line.startswith(_ECHOES):
            return False
        return _WARNING.search(line) is not None and not self._facts.tally[line]

    def _is_in_no_error(self, number: int, block: Block | None) -> bool:
        if block and (block.test or number == block.message or (number <= block.last and not block.is_harmless)):
            return False
        return all(mark.rule.role is not Role.CAUSE for mark in self._marks.get(number, ()))

    def _read(self, number: int, line: bytes, stream: bytes, block: Block | None) -> None:
        marks = self._marks.get(number, [])
        roles = [mark.rule.role for mark in marks if mark.rule.role is not Role.RECOVERED]
        if block and number == block.message:
            roles.insert(0, Role.CAUSE)
        elif (block and block.is_harmless) or _is_going_well(marks):
            self._last_words.pop(stream, None)
            if block and block.is_harmless and self._is_chatter(line, marks, block):
                self._by_shape(number, line, LineKind.CHATTER, block)
            return
        self._sort_out(number, line, stream, block, roles)

    def _sort_out(self, number: int, line: bytes, stream: bytes, block: Block | None, roles: Sequence[Role]) -> None:
        marks, role = self._marks.get(number, []), roles[0] if roles else None
        inside = block if block and number <= block.last else None
        if role in _WRAPPING:
            for last_word in self._last_words.pop(stream, ()):
                self._by_shape(*last_word, LineKind.LAST_WORD)
        if role is Role.CAUSE or any(each in TEST_ROLES for each in roles):
            self._error(number, line, marks, inside, is_error=role is Role.CAUSE)
        elif (marks or not inside) and (counted := self._tally_of(line)):
            self._tally(number, line, *counted, is_known=bool(marks))
        elif role in _WRAPPING:
            self._wrapper(number, line, stream)
        elif inside and role in (None, Role.NOISE):
            self._count_detail(number, line, stream, inside)
        elif role is None:
            self._unmarked(number, line, stream, block)
        elif role is not Role.NOISE and not _LOUD.isdisjoint(self._facts.signs[line]):
            self._by_shape(number, line, LineKind.ECHO)

    def _is_chatter(self, line: bytes, marks: Sequence[Mark], block: Block) -> bool:
        if marks:
            return not _is_going_well(marks) and marks[0].rule.role in (Role.CAUSE, *_WRAPPING)
        return bool(block.test) and is_alarming(self._facts.signs[line])

    def _tally_of(self, line: bytes) -> tuple[bytes, int] | None:
        return self._facts.tally[line] if self._facts.signs[line] and _DIGIT.search(line) else None

    def _tally(self, number: int, line: bytes, about: bytes, failures: int, *, is_known: bool) -> None:
        """A summary stands for as many failures as it counts, so it may count fewer than the base's but not more."""
        if failures:
            kind = LineKind.ECHO if self._mentions.are_counted_by(line, failures, is_known=is_known) else LineKind.ERROR
            self._add(number, about, about, kind, times=failures)

    def _wrapper(self, number: int, line: bytes, stream: bytes) -> None:
        """One failure makes a tool give up once. If it does so again, as `make -k` does, something else has failed."""
        skeleton = (stream, self._facts.wording[_PARTICULARS.sub(b"", line)])
        kind = LineKind.ERROR if skeleton in self._wrappers else LineKind.ECHO
        self._wrappers.add(skeleton)
        self._by_shape(number, _SMALL_EXIT_CODE.sub(b"", line), kind)
        if code := _SMALL_EXIT_CODE.search(line):  # Some runners exit with the number of their failures.
            self._add(number, b"exit code", b"exit code", LineKind.ECHO, times=int(code[1]))

    def _error(self, number: int, line: bytes, marks: Sequence[Mark], block: Block | None, *, is_error: bool) -> None:
        if block and (is_error or any("message" in mark.captures for mark in marks)):
            self._latest_error[block] = number
        if block and not is_error:  # A test's result. The report has the error, which is often cut short here.
            self._add(number, b"", b"", LineKind.DETAIL, block)
        elif not block and self._mentions.is_in(line):
            self._by_shape(number, line, LineKind.ECHO)
        elif not block and (not is_error or "logged" in self._facts.signs[line]):
            self._by_shape(number, line, LineKind.ERROR)
        else:
            context = self._locator.origin(number).name.encode() + self._context(number, line, marks, block)
            self._add(number, context + self._facts.wording[line], self._facts.shape[line], LineKind.ERROR, block)

    def _context(self, number: int, line: bytes, marks: Sequence[Mark], block: Block | None) -> bytes:
        """What an error is about, where its own line does not say. A crash or a 503 reads alike wherever it comes."""
        if stated := next((mark for mark in marks if "file" in mark.captures), None):
            file = self._locator.place(stated).location.path
            return b"" if file.rpartition("/")[2].encode() in line else file.encode()
        if block and not block.test and marks and meaning_of(marks[0].rule.category).is_accident and b"://" not in line:
            return self._facts.shape[next((text for _, text in self._log.nearest(number, -3) if text), b"")]
        return b""

    def _unmarked(self, number: int, line: bytes, stream: bytes, block: Block | None) -> None:
        signs = self._facts.signs[line]
        if is_alarming(signs) and not self._heads_passing_tests(number, line):
            if "pointer" in signs or ("crossed or numbered" in signs and self._heads_a_report(number, stream)):
                self._by_shape(number, line, LineKind.ECHO)
            else:
                self._error(number, line, (), None, is_error=True)
        elif not signs.isdisjoint(_NO_NEWS) or not _WORD.search(line) or _SOURCE_LISTING.match(line):
            return
        elif block:
            self._by_wording(number, line, LineKind.SEQUEL, block)
        elif b" " in line and not line[:1].isspace() and not line.endswith(b":"):
            self._last_words.setdefault(stream, deque(maxlen=_LAST_WORDS)).append((number, line))

    def _heads_a_report(self, number: int, stream: bytes) -> bool:
        """Whether it gives the number or the group of a failed test below it."""
        below = (self._owners.at(other, stream).block for other in range(number + 1, number + 4))
        return any(block and block.test for block in below)

    def _heads_passing_tests(self, number: int, line: bytes) -> bool:
        """A group of tests may well be called "errors"."""
        depth = indentation(line)
        for below, text in self._log.nearest(number, _HEADING_REACH):
            if not line[:1].isspace() or indentation(text) <= depth:
                return False
            if _is_going_well(self._marks.get(below, ())):
                return True
            depth = indentation(text)
        return False

    def _count_detail(self, number: int, line: bytes, stream: bytes, block: Block) -> None:
        """Ranks and attempts repeat a block's lines, so they are counted first, and each is judged once."""
        if (error := self._latest_error.get(block)) is None:
            place = _Place.ABOVE_ERROR
        elif not block.test or number - error <= _DETAIL_LINES:
            place = _Place.NEAR_ERROR
        else:
            place = _Place.FAR_BELOW
        key = (line, place, block.task, block.cause, block.test)
        if (repeats := self._details.get(key)) is None:
            repeats = self._details[key] = _Repeats(number)
        repeats.times[stream] = repeats.times.get(stream, 0) + 1

    def _judge_details(self) -> None:
        for (line, place, _, cause, test), repeats in self._details.items():
            if texts := self._detail(repeats.number, line, place):
                wording, shape = texts
                self._merge((wording, LineKind.DETAIL, cause, test), repeats.number, shape, repeats.times)
        self._details.clear()

    def _detail(self, number: int, line: bytes, place: _Place) -> tuple[bytes, bytes] | None:
        """The wording and shape that a block's line is compared by, if it is. Listed source is free to change."""
        if frames := self._marker.frames([(number, line)]):
            return self._frame(frames[0])
        if _SOURCE_LISTING.match(line) or not _SAYS_SOMETHING.search(line):
            return None
        signs = self._facts.signs[line]
        if place is _Place.ABOVE_ERROR:  # What is indented there is the test's source.
            counts = "logged" not in signs and not line[:1].isspace()
        else:
            counts = is_alarming(signs) or (place is _Place.NEAR_ERROR and "logged" not in signs)
        if not counts:
            return None
        shape = self._facts.shape[line]
        return shape if "logged" in signs else self._facts.wording[line], shape

    def _frame(self, frame: Mark) -> tuple[bytes, bytes] | None:
        place = self._locator.place(frame) if "file" in frame.captures else None
        if place is None or place.location.path in self._locator.third_party:
            return None
        shape = self._facts.shape[f"{place.location.path} {place.function}".encode()]
        return shape, shape

    def _by_shape(self, number: int, line: bytes, kind: LineKind, block: Block | None = None) -> None:
        self._add(number, self._facts.shape[line], self._facts.shape[line], kind, block)

    def _by_wording(self, number: int, line: bytes, kind: LineKind, block: Block | None = None) -> None:
        self._add(number, self._facts.wording[line], self._facts.shape[line], kind, block)

    def _add(
        self, number: int, wording: bytes, shape: bytes, kind: LineKind, block: Block | None = None, times: int = 1
    ) -> None:
        stream = self._log.stream(number)
        if block:
            self._last_words.pop(stream, None)
            self._merge((wording, kind, block.cause, block.test), number, shape, {stream: times})
        else:
            self._merge((wording, kind, "", ""), number, shape, {stream: times})

    def _merge(self, key: tuple[bytes, LineKind, str, str], number: int, shape: bytes, times: dict[bytes, int]) -> None:
        if (repeats := self._found.get(key)) is None:
            self._found[key] = _Repeats(number, shape, times)
            return
        if number < repeats.number:
            repeats.number, repeats.shape = number, shape
        for stream, count in times.items():
            repeats.times[stream] = repeats.times.get(stream, 0) + count


def _is_going_well(marks: Sequence[Mark]) -> bool:
    roles = {mark.rule.role for mark in marks}
    return not roles.isdisjoint(_GOING_WELL) and roles.isdisjoint((Role.TEST_FAIL, Role.TEST_REPORT))
