"""Picks the lines that show a failure best."""

import itertools
import re
from collections.abc import Sequence

from bot.diagnosis.describe.differences import differing
from bot.diagnosis.describe.location import Locator
from bot.diagnosis.log.lines import Log
from bot.diagnosis.log.steps import Step
from bot.diagnosis.rank.candidates import Candidate
from bot.diagnosis.scan.error import LogError
from bot.diagnosis.scan.marks import Mark, Marker
from bot.diagnosis.scan.signs import looks_like_an_error
from bot.grouping import in_turn
from bot.rules.rule import Role
from bot.rules.terms import COMPARED_VALUE, PASSED

MOST_LINES = 20
_MOST_AMONG_OTHERS = 12
_OTHER_WORDINGS = 2
_REACH = 120
_FOREIGN_FRAMES_SHOWN = 2
_GOING_WELL = (Role.TEST_PASS, Role.TEST_SKIP)
_CHANGED = re.compile(rb"(?:E )?\s*[-+](?: |[^-+\s])")
# A count of steps, a row of dots, or a bar.
_PROGRESS = re.compile(rb"^\s*\[ *\d+(?:%|/\d+)\] |\[ *\d+%\]$|\d%\||^[.sx]{10,}$")

_HEADING_WITHIN = 3
_LONGEST_OUTPUT = 1000
_SHOWN_WHOLE = 8
_SHOWN_OF_EACH = 7
_SHARED_SHOWN = 4


class Excerpter:
    def __init__(self, log: Log, marker: Marker, locator: Locator) -> None:
        self._log = log
        self._marker = marker
        self._locator = locator

    def lines(self, group: list[Candidate], step: Step, *, alone: bool) -> list[int]:
        """Its landmarks; its own block, nearest lines first; its siblings; and, if it is alone, what surrounds it."""
        candidate = group[0]
        error, line = candidate.error, candidate.error.line
        top = min(line, max(step.first, line - _REACH, error.floor if error.in_report else error.start))
        bottom = max(line, min(step.last, line + _REACH, error.ceiling or step.last))
        landmarks = [line, *self._landmarks(candidate, step)]
        if differences := differing_lines(self._log, line, min(error.ceiling or step.last, step.last)):
            return sorted(itertools.islice(dict.fromkeys([*landmarks, *differences]), MOST_LINES))
        package = self._installed_package(error)
        above = self._without_asides(self._telling(line, top, package))
        block = list(in_turn([self._telling(line, bottom, package), above]))
        further = _each_wording_first(candidate.siblings) or _other_wordings(group)
        before = self._telling(top, min(top, max(step.first, top - MOST_LINES)), package)
        after = self._telling(bottom, max(bottom, min(step.last, bottom + MOST_LINES)), package)
        before = [] if error.in_report else self._since_progress(before, top)
        after = [] if error.in_report else self._up_to_noise(after)
        if span := candidate.span:  # What lies beyond is other tests'.
            block = [number for number in block if number <= span[1]]
            before, after = [number for number in before if number >= span[0]], []
        diff = [number for number in block if number > line and _CHANGED.match(self._log.line(number))]
        diff += self._patch_below(line, bottom if candidate.test else min(step.last, line + _REACH))
        essential = [*landmarks, *block[:7], *further[:8], *further[-1:], *before[:2]]
        around = list(in_turn([before, after])) if alone or len(block) < 3 else []
        wanted = dict.fromkeys([*essential, *candidate.rivals, *diff, *block[7:], *further, *around])
        shown = (number for number in wanted if number in landmarks or not self._goes_well(number))
        return sorted(itertools.islice(shown, MOST_LINES if alone else _MOST_AMONG_OTHERS))

    def _goes_well(self, number: int) -> bool:
        """Whether it says that a test passed, or only starts another."""
        roles = {mark.rule.role for _, marks in self._marker.marks(number, number) for mark in marks}
        has_passed = not roles.isdisjoint(_GOING_WELL) or PASSED.search(self._log.text(number)) is not None
        return has_passed or roles == {Role.TEST_START}

    def _patch_below(self, line: int, last: int) -> list[int]:
        """The names, hunks and changed lines of a patch, which a tool prints after all that it has to say."""
        below = itertools.dropwhile(lambda each: not each[1].startswith(b"+++ "), self._log.walk(line, max(line, last)))
        patch = itertools.takewhile(lambda each: each[1][:1] in b"+-@ \\di", below)
        return [number for number, text in patch if text.startswith((b"+++ ", b"@@")) or _CHANGED.match(text)]

    def _without_asides(self, numbers: list[int]) -> list[int]:
        """Of the lines above an error, nearest first, leaves out each block of noise, such as a page of advice."""
        marked = self._marker.marks(numbers[-1], numbers[0]) if numbers else ()
        for start, (mark, *_) in marked:
            if mark.rule.role is Role.NOISE and mark.rule.until:
                ends = self._marker.rules.pattern(mark.rule.until, own=mark.own).finds
                end = min((number for number in numbers if number > start and ends(self._log.line(number))), default=0)
                numbers = [number for number in numbers if not start <= number < end]
        return numbers

    def _up_to_noise(self, numbers: list[int]) -> list[int]:
        marked = self._marker.marks(numbers[0], numbers[-1]) if numbers else ()
        ends = (Role.NOISE, Role.TEST_START, *_GOING_WELL)
        end = next((number for number, marks in marked if marks[0].rule.role in ends), None)
        return [number for number in numbers if end is None or number < end]

    def _since_progress(self, numbers: list[int], top: int) -> list[int]:
        """Of the lines above `top`, nearest first, those after the step last made headway."""
        if not numbers:
            return []
        marked = dict(self._marker.marks(numbers[-1], numbers[0]))
        headway = [number for number, marks in marked.items() if any(mark.rule.role in _GOING_WELL for mark in marks)]
        headway += [number for number, text in self._log.walk(top, numbers[-1]) if _is_progress(text)]
        since = max(headway, default=0)
        noise = {number for number, marks in marked.items() if marks[0].rule.role is Role.NOISE}
        noise -= set(numbers[:2])  # Just above the error, it is often the command that failed.
        return [number for number in numbers if number > since and number not in noise]

    def _landmarks(self, candidate: Candidate, step: Step) -> list[int]:
        """Lines that belong in the excerpt however far away: the test's heading, outer errors, the project's frame."""
        error, test = candidate.error, candidate.test
        lines = []
        if test:
            lines += [test.first_line, *(test.report or ())[:1]]
            lines += [each.number for each in differing(candidate, self._log)]
        lines += [link.line for link in itertools.islice(error.chain(), 8) if link.rule.role is Role.CAUSE][-1:]
        if place := self._locator.best_place(error):
            lines.append(place.number)
        if candidate.continuation:
            lines.append(candidate.continuation.number)
        if error.stream and not (test or error.ranks):
            lines += self._verdict_on_task(error, step)
        return lines

    def _verdict_on_task(self, error: LogError, step: Step) -> list[int]:
        """What ran a task says, outside that task's own lines, which command it was."""
        marked = self._marker.marks(error.line, min(step.last, error.line + MOST_LINES))
        wrappers = (number for number, marks in marked if marks[0].rule.role in (Role.WRAPPER, Role.SYMPTOM))
        return [number for number in wrappers if not self._log.stream(number)][:1]

    def _installed_package(self, error: LogError) -> str | None:
        """A project that tests its installed self has its frames in a folder such as `site-packages/shop/`."""
        place = self._locator.best_place(error)
        installed = place and self._locator.third_party.installed_part(place.location.path)
        return "/".join(installed.split("/")[:2]) + "/" if installed else None

    def _is_foreign(self, frame: Mark, package: str | None) -> bool:
        if "file" not in frame.captures:
            return True
        path = self._locator.place(frame).location.path
        return path in self._locator.third_party and not (package and package in path)

    def _telling(self, start: int, stop: int, package: str | None) -> list[int]:
        """Leaves out blank lines, progress, and long runs of frames that are not the project's, with their source."""
        walked = self._log.walk(start, stop) if stop != start else ()
        lines = [(number, text) for number, text in walked if text.strip() and not _is_progress(text)]
        frames = {mark.number: mark for mark in self._marker.frames(lines)}
        foreign = [number for number, mark in frames.items() if self._is_foreign(mark, package)]
        hidden = set(foreign[_FOREIGN_FRAMES_SHOWN:])
        if stop < start:  # A traceback above its message quotes each frame's source below it.
            ordered = sorted(number for number, _ in lines)
            for number, following in itertools.pairwise(ordered):
                if number in hidden and following not in frames and following - number < 3 and following < foreign[0]:
                    hidden.add(following)
        return [number for number, _ in lines if number not in hidden]


def _is_progress(line: bytes) -> bool:
    return _PROGRESS.search(line) is not None and not looks_like_an_error(line)


def _each_wording_first(siblings: Sequence[LogError]) -> list[int]:
    """Of many errors, those that say something new come before those that repeat one."""
    firsts = {sibling.message: sibling.line for sibling in reversed(siblings)}
    return [*sorted(firsts.values()), *(sibling.line for sibling in siblings)]


def _other_wordings(group: list[Candidate]) -> list[int]:
    """Where further tests fail with the same error in other words, such as other numbers."""
    errors = (candidate.error for candidate in group[:50] if candidate.error.line and not candidate.error.ranks)
    wordings = {error.message: error.line for error in errors if error.message != group[0].error.message}
    return list(wordings.values())[:_OTHER_WORDINGS]


def differing_lines(log: Log, line: int, last: int) -> list[int]:
    """The two headings below `line`, and where their texts first part. Empty if there are no such texts."""
    lines = [
        (number, text) for number, text in log.walk(line, max(line, min(last, line + _LONGEST_OUTPUT))) if text.strip()
    ]
    headings = [index for index, (_, text) in enumerate(lines) if _is_heading(text)][:2]
    if len(headings) < 2 or headings[0] >= _HEADING_WITHIN or headings[1] - headings[0] <= _SHOWN_WHOLE:
        return []
    one, other = lines[headings[0] + 1 : headings[1]], lines[headings[1] + 1 :]
    shared = next((i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a[1] != b[1]), len(one))
    start = max(0, shared - _SHARED_SHOWN)
    shown = [*one[start : start + _SHOWN_OF_EACH], *other[start : start + _SHOWN_OF_EACH]]
    return [*(lines[index][0] for index in headings), *(number for number, _ in shown)]


def _is_heading(line: bytes) -> bool:
    side = COMPARED_VALUE.search(line.decode(errors="replace"))
    return side is not None and not side["value"]
