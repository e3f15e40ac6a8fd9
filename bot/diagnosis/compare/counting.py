"""Counts one step's lines that may tell of a failure, each by the part that it plays there."""

import functools
import itertools
import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.diagnosis import normalise
from bot.diagnosis.compare.mentions import Mentions
from bot.diagnosis.compare.owners import Block, Owners, Stretch
from bot.diagnosis.compare.source import LISTED, Source, Statement, is_in_a_test, name_of
from bot.diagnosis.compare.wording import Wording, wording_of
from bot.diagnosis.compared import LineKind
from bot.diagnosis.describe.location import Locator
from bot.diagnosis.describe.script import Script
from bot.diagnosis.log.lines import Page
from bot.diagnosis.log.prefixes import is_task
from bot.diagnosis.log.steps import commands_of, script_of
from bot.diagnosis.rank.steps import Ranking
from bot.diagnosis.result import Basis
from bot.diagnosis.scan.marks import TEST_ROLES, Mark, Marker
from bot.diagnosis.scan.signs import indentation, is_alarming
from bot.rules.rule import Role, meaning_of

MOST_COMPARED = 50_000
_PAGES_COUNTED = 32  # Before their details are judged, which must be while the pages are still in memory.
_ALL_ONES = bytes.maketrans(b"23456789", b"1" * 8)
_HUNK = b"@@ -"
_ECHOES = (b"> ", b"$ ", b"+ ")
_TURNING_POINTS = (_HUNK, *_ECHOES)
_CAPTURED = re.compile(rb"(?i)\W*[-=]{3} .*(?:captured|std(?:out|err)|\blog)")
_CAPTURED_LINES = 30  # Of what a test printed itself, which may be endless. Its message is compared whole.
_MOST_PLACES = 200
_MOST_OUTPUT = 1000
_FIGURES = re.compile(
    rb"[ |]\d[\d.]{0,9}%?(?:[ |]+\d[\d.]{0,9}%?){2}(?:[ |]|$)|\[ *\d+%\]$"
)  # A row of a table, or of progress.
_A_SIDE = re.compile(rb"(?i)\s*(?:E {3}|[-+] |(?:actual|expected|received|got|want|left|right)\b)")
_ARGUMENT = re.compile(rb"\w+ += ")
_AT_WORK = re.compile(rb"(?i)\W*(?!missing|failing|\w*thing)[a-z]{2,}ing\b")
_LAST_WORDS = 2
_HEADING_REACH = 6
_RESULT_REACH = 25
_GOING_WELL = frozenset({Role.TEST_START, Role.TEST_PASS, Role.TEST_SKIP, Role.SUCCESS})
_WRAPPING = (Role.WRAPPER, Role.SYMPTOM)
_NO_NEWS = frozenset({"warning", "passing", "activity"})
_WARNING = re.compile(rb"(?i)\bwarn(?:ing)?\b")
_SMALL_EXIT_CODE = re.compile(rb"(?i)(?:code|status|error):? (\d\d?)\b")
_LOUD = frozenset({"labelled", "exception", "shouted failure", "shouted error"})
_WORD = re.compile(rb"[A-Za-z]{3}")
_SAYS_SOMETHING = re.compile(rb"[A-Za-z0-9]")
_PARTICULARS = re.compile(rb"(?<= )\[[^\]]*\]|'[^']*'|`[^`]*`|\"[^\"]*\"")

_Compared = tuple[LineKind, Wording, bytes]
"""A line's kind, wording and shape."""


class _Position(Enum):
    """Where in a block a line is."""

    ABOVE_ERROR = auto()
    NEAR_ERROR = auto()
    FAR_BELOW = auto()

    __hash__ = object.__hash__  # An enum's own is written in Python, and this one is asked for at each line.


@dataclass(slots=True)
class _Repeats:
    """The first of some lines that read alike, and how often each stream printed them."""

    number: int
    wording: Wording
    shape: bytes
    times: Mapping[bytes, int]
    source_line: int = 0

    def add(self, other: "_Repeats") -> None:
        """Of their amounts, the worst count."""
        if other.number < self.number:
            self.number, self.shape = other.number, other.shape
        if not isinstance(self.times, defaultdict):  # It was shared until now.
            self.times = defaultdict(int, self.times)
        for stream, count in other.times.items():
            self.times[stream] += count
        if (ours := self.wording) != (theirs := other.wording):
            costs, scores = map(max, ours.costs, theirs.costs), map(min, ours.scores, theirs.scores)
            self.wording = Wording(ours.text, tuple(costs), tuple(scores))

    @property
    def most_times(self) -> int:
        """By any one rank: how many ranks get to report one failure is a matter of timing."""
        by_rank: dict[bytes, int] = {}
        for stream, times in self.times.items():
            rank = b"" if is_task(stream) else stream
            by_rank[rank] = by_rank.get(rank, 0) + times
        return max(by_rank.values())


@functools.lru_cache(maxsize=256)
def _shared(*times: tuple[bytes, int]) -> Mapping[bytes, int]:
    """Most lines are printed equally often, and a dictionary for each would be most of their memory."""
    return dict(times)


def by_look(lines: Iterable[bytes]) -> dict[bytes, bytes]:
    """One of each set of lines that differ only in their digits."""
    return {line.translate(_ALL_ONES): line for line in lines}


class LineCounter:
    """Counts one step's lines."""

    def __init__(self, ranking: Ranking, marker: Marker, locator: Locator) -> None:
        self._ranking = ranking
        self._step = ranking.outline.step
        self._log = marker.log
        self._facts = marker.facts
        self._marker = marker
        self._locator = locator
        self._wording = marker.facts.table(wording_of)
        self._source = Source(marker)
        self._owners = Owners(ranking, marker.log)
        self._mentions = Mentions(ranking)
        self._is_a_mention = marker.facts.table(self._mentions.is_in)
        self._found: dict[tuple[bytes, LineKind, str, str], _Repeats] = {}
        self._details: dict[tuple[bytes, _Position, bytes, str, str], tuple[int, dict[bytes, int]]] = {}
        self._stretches: dict[bytes, Stretch] = {}
        self._marks: dict[int, list[Mark]] = {}
        self._message_ends: dict[Block, int] = {}
        self._tests_with_source: set[str] = set()
        self._failures_in_rows: dict[int, int] = {}
        self._last_words: dict[bytes, deque[tuple[int, bytes]]] = defaultdict(lambda: deque(maxlen=_LAST_WORDS))
        self._wrappers: set[tuple[bytes, bytes]] = set()
        self._in_diff = False
        script = Script(script_of(marker.log, self._step)[0], (), marker.facts, stops_on_error=True)
        self._fails_anywhere = script.saves_status and self._step.last - self._step.first < _MOST_OUTPUT
        """Its script goes on after a command has failed, so any line may be a check's last word."""
        self._warnings_fail = any(self._facts.hits(commands_of(marker.log, self._step), Role.STRICT))

    def lines(self) -> dict[tuple[bytes, LineKind, str, str], _Repeats]:
        """By their wording, kind, cause and test. It stops once there are too many to compare."""
        for count, page in enumerate(self._log.pages(self._step.first, self._step.last), 1):
            if not self._says_nothing(page):
                self._read_page(page)
            if count % _PAGES_COUNTED == 0:
                self._judge_details()
            if len(self._found) > MOST_COMPARED:
                break
        self._judge_details()
        self._add_places()
        self._add_progress()
        if any(not each.test and each.basis in (Basis.GUESS, Basis.WRAPPER) for each in self._ranking.leaders):
            self._add_output()
        return self._found

    def _says_nothing(self, page: Page) -> bool:
        """Whether it is mere progress. The last such page is read, since it may hold a script's last words."""
        if not self._marker.quiet_pages.issuperset((page.first_line, page.last_line + 1)):
            return False
        if self._in_diff or self._owners.own_any(page.first_line, page.last_line):
            return False
        lines = list(by_look(page.lines).values())
        return not any(self._facts.hits(lines, Role.FINDING)) and not any(map(self._may_be_news, lines))

    def _may_be_news(self, line: bytes) -> bool:
        if line.startswith(_TURNING_POINTS) or (self._warnings_fail and _WARNING.search(line)):
            return True
        return is_alarming(self._facts.signs[line]) or self._tally_of(line) is not None

    def _read_page(self, page: Page) -> None:
        first, last = max(self._step.first, page.first_line), min(self._step.last, page.last_line)
        # The tests' results around a line may lie on the page before or after it.
        self._marks = marks = {number: self._marks[number] for number in self._marks if number > first - _RESULT_REACH}
        marks.update(self._marker.marks(first, min(self._step.last, last + _RESULT_REACH)))
        own = slice(first - page.first_line, last + 1 - page.first_line)
        lines = page.lines[own]
        findings = self._findings(list(enumerate(lines, first)))
        for number, line, stream in itertools.compress(zip(itertools.count(first), lines, page.streams[own]), lines):
            stretch = self._stretches.get(stream)
            if stretch is None or number > stretch.until:
                stretch = self._stretches[stream] = self._owners.at(number, stream)
            block = stretch.block
            if self._in_diff or line.startswith(_TURNING_POINTS):
                self._follow(line)
            is_plain = number not in marks and not (block and (block.is_harmless or number == block.message))
            if is_plain and block and number <= block.last:
                self._count_detail(number, line, stream, block)  # Most of a long log's lines.
            elif self._is_a_finding(line, is_marked=number in findings) and self._is_in_no_error(number, block):
                self._by_wording(number, line, LineKind.ECHO)
            elif is_plain:
                self._unmarked(number, line, stream, block)
            else:
                self._read(number, line, stream, block)

    def _findings(self, lines: list[tuple[int, bytes]]) -> set[int]:
        """The numbers of the lines that are findings in themselves. Rows of progress are only counted."""
        findings = set()
        for mark in self._marker.of_role(Role.FINDING, lines):
            if row := mark.captures.get("row"):
                self._failures_in_rows[mark.number] = sum(map(row.count, {"F", "E", mark.captures["failure"]}))
            else:
                findings.add(mark.number)
        return findings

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
        if role is Role.CAUSE or any(map(TEST_ROLES.__contains__, roles)):
            self._error(number, line, marks, inside, is_error=role is Role.CAUSE)
        elif counted := self._tally_of(line):
            self._tally(number, line, *counted, is_known=True)
        elif role in _WRAPPING:
            self._wrapper(number, line, stream)
        elif inside and role in (None, Role.NOISE):
            self._count_detail(number, line, stream, inside)
        elif role is None:
            self._unmarked(number, line, stream, block)
        elif role is not Role.NOISE and not _LOUD.isdisjoint(self._facts.signs[line]):
            self._by_shape(number, line, LineKind.ECHO)

    def _is_chatter(self, line: bytes, marks: Sequence[Mark], block: Block) -> bool:
        """What a runner sets apart as a test's logging is none: if the test fails, it says so elsewhere."""
        heading = self._facts.hits([self._log.line(block.first)])[0]
        if any(hit.rule.role is Role.NOISE and hit.rule.category == "test" for hit in heading):
            return False
        if marks:
            return not _is_going_well(marks) and marks[0].rule.role in (Role.CAUSE, *_WRAPPING)
        return bool(block.test) and is_alarming(self._facts.signs[line])

    def _tally_of(self, line: bytes) -> tuple[bytes, int] | None:
        return self._facts.tally[line] if self._facts.signs[line] else None

    def _tally(self, number: int, line: bytes, about: bytes, failures: int, *, is_known: bool) -> None:
        """A summary stands for as many failures as it counts, so it may count fewer than the base's but not more."""
        if failures:
            kind = LineKind.ECHO if self._mentions.are_counted_by(line, failures, is_known=is_known) else LineKind.ERROR
            self._add(number, Wording(about), about, kind, times=failures)

    def _wrapper(self, number: int, line: bytes, stream: bytes) -> None:
        """One failure makes a tool give up once. If it does so again, as `make -k` does, something else has failed."""
        bare, without_code, code = _parts_of_wrapper(line)
        skeleton = (stream, self._wording[bare].text)
        kind = LineKind.ERROR if skeleton in self._wrappers else LineKind.ECHO
        self._wrappers.add(skeleton)
        self._by_shape(number, without_code, kind)
        if code:  # Some runners exit with the number of their failures.
            self._add(number, Wording(b"exit code"), b"exit code", LineKind.ECHO, times=int(code[0]))

    def _error(self, number: int, line: bytes, marks: Sequence[Mark], block: Block | None, *, is_error: bool) -> None:
        if block and (is_error or any("message" in mark.captures for mark in marks)):
            self._message_ends[block] = block.last
        if block and not is_error:  # A test's result. The report has the error, which is often cut short here.
            self._add(number, Wording(b""), b"", LineKind.DETAIL, block)
        elif not block and is_error and (test := self._passing_test(number, marks)):
            self._by_shape(number, line, LineKind.CHATTER, Block(number, number, b"", test=test))
        elif not block and self._is_a_mention[line]:
            self._by_shape(number, line, LineKind.ECHO)
        elif not block and (not is_error or self._is_running_comment(line)):
            self._by_shape(number, line, LineKind.ERROR)
        else:
            context = self._locator.folder_at(number).name.encode() + self._context(number, line, marks, block)
            wording = self._wording[line]
            if _is_an_accident(marks):  # How much memory was free, or how long a call waited, is chance.
                wording = Wording(wording.text)
            if context:
                wording = wording._replace(text=context + wording.text)
            repeats = self._add(number, wording, self._facts.shape[line], LineKind.ERROR, block)
            if repeats.number == number and block and not block.test:
                repeats.source_line = self._source_line(number, marks)

    def _passing_test(self, number: int, marks: Sequence[Mark]) -> str | None:
        """The test that printed this line, if it stands between two results and is no particular tool's error."""
        if not all(mark.rule.generic for mark in marks):
            return None
        above = self._nearest_result(range(number - 1, number - _RESULT_REACH, -1))
        below = above and self._nearest_result(range(number + 1, number + _RESULT_REACH))
        if above and below and below.rule.role is Role.TEST_PASS and below.pack == above.pack:
            return below.test
        return None

    def _nearest_result(self, numbers: range) -> Mark | None:
        marks = (mark for number in numbers for mark in self._marks.get(number, ()))
        return next((mark for mark in marks if mark.rule.role in TEST_ROLES), None)

    def _is_running_comment(self, line: bytes) -> bool:
        """Its numbers count the work that is going on, not the failures."""
        signs = self._facts.signs[line]
        return "logged" in signs or (signs.isdisjoint(_LOUD) and _AT_WORK.match(line) is not None)

    def _source_line(self, number: int, marks: Sequence[Mark]) -> int:
        """The line that a compiler or a linter names, if nothing else tells the error from its like. Else 0."""
        stated = next((mark for mark in marks if {"file", "line"} <= mark.captures.keys()), None)
        if not stated or self._source.identifies(number):
            return 0
        return self._locator.place(stated).location.line or 0

    def _context(self, number: int, line: bytes, marks: Sequence[Mark], block: Block | None) -> bytes:
        """What an error is about, where its own line does not say. A crash or a 503 reads alike wherever it comes."""
        if stated := next((mark for mark in marks if "file" in mark.captures), None):
            file = self._locator.place(stated).location.path
            return b"" if file.rpartition("/")[2].encode() in line else file.encode()
        if block and not block.test and _is_an_accident(marks) and b"://" not in line:
            return self._facts.shape[next((text for _, text in self._log.nearest(number, -3) if text), b"")]
        return b""

    def _unmarked(self, number: int, line: bytes, stream: bytes, block: Block | None) -> None:
        signs = self._facts.signs[line]
        if counted := self._tally_of(line):
            self._tally(number, line, *counted, is_known=False)
        elif is_alarming(signs) and not self._heads_passing_tests(number, line):
            if "pointer" in signs or ("crossed or numbered" in signs and self._heads_a_report(number, stream)):
                self._by_shape(number, line, LineKind.ECHO)
            else:
                self._error(number, line, (), None, is_error=True)
        elif not signs.isdisjoint(_NO_NEWS) or not _WORD.search(line) or LISTED.match(line):
            return
        elif block or self._fails_anywhere:
            self._calm(number, line, block)
        elif b" " in line and not line[:1].isspace() and not line.endswith(b":"):
            self._last_words[stream].append((number, line))

    def _calm(self, number: int, line: bytes, block: Block | None) -> None:
        if _FIGURES.search(line):
            return
        if block:
            self._by_wording(number, line, LineKind.SEQUEL, block)
        elif not line[:1].isspace():
            self._by_shape(number, line, LineKind.LAST_WORD)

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
        if (message_end := self._message_ends.get(block)) is None:
            position = _Position.ABOVE_ERROR
        elif number > message_end:
            position = _Position.FAR_BELOW
        else:
            position = _Position.NEAR_ERROR
            if block.test and message_end == block.last and _CAPTURED.match(line):
                self._message_ends[block] = number + _CAPTURED_LINES
        key = (line, position, block.task, block.cause, block.test)
        if (counted := self._details.get(key)) is None:
            self._details[key] = number, {stream: 1}
        else:
            counted[1][stream] = counted[1].get(stream, 0) + 1

    def _judge_details(self) -> None:
        lines = [(number, key[0]) for key, (number, _) in self._details.items()]
        frames = {mark.number: mark for mark in self._marker.frames(lines)}
        for (line, position, _, cause, test), (number, counts) in self._details.items():
            frame, times = frames.get(number), _shared(*counts.items())
            compared = self._frame(frame) if frame else self._detail(number, line, position, test)
            for kind, wording, shape in compared:
                self._merge(_Repeats(number, wording, shape, times), kind, cause, test)
        self._details.clear()

    def _detail(self, number: int, line: bytes, position: _Position, test: str) -> Iterable[_Compared]:
        """What a block's line is compared by, if it is. Source that is listed but not marked is free to change."""
        if statement := self._source.statement(number, line):
            return self._statement(statement, line, test)
        if LISTED.match(line) or not _SAYS_SOMETHING.search(line):
            return ()
        signs = self._facts.signs[line]
        if "logged" in signs and position is _Position.NEAR_ERROR and _A_SIDE.match(line):
            signs -= {"logged"}  # The time is in a value that the test compares.
        if position is _Position.ABOVE_ERROR:  # What is indented there is the test's source.
            counts = "logged" not in signs and not line[:1].isspace()
        else:
            counts = is_alarming(signs) or (position is _Position.NEAR_ERROR and "logged" not in signs)
        if not counts:
            return ()
        shape = self._facts.shape[line]
        kind = LineKind.FRAME if position is _Position.ABOVE_ERROR and _ARGUMENT.match(line) else LineKind.DETAIL
        return [(kind, Wording(shape) if "logged" in signs else self._wording[line], shape)]

    def _frame(self, frame: Mark) -> Iterable[_Compared]:
        place = self._locator.place(frame) if "file" in frame.captures else None
        if place is None or place.location.path in self._locator.third_party:
            return ()
        return [_verbatim(LineKind.FRAME, name_of(place))]

    def _statement(self, statement: Statement, line: bytes, test: str) -> Iterator[_Compared]:
        """Two assertions of one test may read alike and fail alike, so the line above counts too."""
        if test and statement.is_assertion:
            yield _verbatim(LineKind.DETAIL, statement.text)
            if statement.above:
                self._tests_with_source.add(test)
                yield _verbatim(LineKind.DETAIL, statement.above + statement.text)
        elif not test and LISTED.match(line):
            yield _verbatim(LineKind.DETAIL, statement.text)
        else:
            yield _verbatim(LineKind.FRAME, statement.text)

    def _add_places(self) -> None:
        """Where each test failed. A place in a test is that test's alone, while others may reach one in the project."""
        failed = ((cause, each) for cause, group in self._ranking.groups.items() for each in group)
        for cause, candidate in itertools.islice(failed, _MOST_PLACES):
            error, test = candidate.error, candidate.test
            if not (test and error.line and (place := self._locator.best_place(error))):
                continue
            if place.location.path in self._locator.third_party:
                continue
            source_line = 0
            if is_in_a_test(place, error):
                name = normalise.steady(test.name.encode(errors="replace"))  # A doctest's name has its line.
                if test.name not in self._tests_with_source:
                    source_line = place.location.line or 0
            else:
                name = name_of(place) + self._source.statement_at(place)
            kind, wording, shape = _verbatim(LineKind.PLACE, b"@" + name)
            self._merge(_Repeats(error.line, wording, shape, {b"": 1}, source_line), kind, cause, test.name)

    def _add_output(self) -> None:
        """Where no rule knows the error, any line may be it."""
        for number in range(max(self._step.first, self._step.last - _MOST_OUTPUT), self._step.last + 1):
            line = self._log.line(number)
            if _SAYS_SOMETHING.search(line) and self._facts.signs[line].isdisjoint(("passing", "activity")):
                wording = self._wording[line]
                text = b"|" + wording.text  # It may be listed as an error too, and must not stand in for one.
                self._add(number, wording._replace(text=text), text, LineKind.OUTPUT)

    def _add_progress(self) -> None:
        """A run that crashes or hangs reports none of its failures, so only its rows of dots tell of them."""
        untold = sum(self._failures_in_rows.values()) - len(self._ranking.outline.tests)
        if untold > 0 and any(each.error.is_fatal for each in self._ranking.leaders):
            self._add(max(self._failures_in_rows), Wording(b"progress"), b"progress", LineKind.ERROR, times=untold)

    def _by_shape(self, number: int, line: bytes, kind: LineKind, block: Block | None = None) -> None:
        self._add(number, Wording(self._facts.shape[line]), self._facts.shape[line], kind, block)

    def _by_wording(self, number: int, line: bytes, kind: LineKind, block: Block | None = None) -> None:
        self._add(number, self._wording[line], self._facts.shape[line], kind, block)

    def _add(
        self, number: int, wording: Wording, shape: bytes, kind: LineKind, block: Block | None = None, times: int = 1
    ) -> _Repeats:
        stream = self._log.stream(number)
        repeats = _Repeats(number, wording, shape, _shared((stream, times)))
        if not block:
            return self._merge(repeats, kind, "", "")
        self._last_words.pop(stream, None)
        return self._merge(repeats, kind, block.cause, block.test)

    def _merge(self, new: _Repeats, kind: LineKind, cause: str, test: str) -> _Repeats:
        repeats = self._found.setdefault((new.wording.text, kind, cause, test), new)
        if repeats is not new:
            repeats.add(new)
        return repeats


@functools.lru_cache(maxsize=256)
def _parts_of_wrapper(line: bytes) -> tuple[bytes, bytes, list[bytes]]:
    """The line without what it quotes, the line without its small exit codes, and those."""
    return _PARTICULARS.sub(b"", line), _SMALL_EXIT_CODE.sub(b"", line), _SMALL_EXIT_CODE.findall(line)


def _verbatim(kind: LineKind, code: bytes) -> _Compared:
    """But for its layout. The arrow keeps it from passing for a line that the witness only listed."""
    text = b">" + b"".join(code.replace(b"'", b'"').split())
    return kind, Wording(text), text


def _is_an_accident(marks: Sequence[Mark]) -> bool:
    return bool(marks) and meaning_of(marks[0].rule.category).is_accident


def _is_going_well(marks: Sequence[Mark]) -> bool:
    roles = {mark.rule.role for mark in marks}
    return not roles.isdisjoint(_GOING_WELL) and roles.isdisjoint((Role.TEST_FAIL, Role.TEST_REPORT))
