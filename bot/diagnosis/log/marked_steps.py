"""Finds the failed steps of the CIs whose marks are in packs, such as Buildkite and Azure Pipelines."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.diagnosis.log.clean import clean
from bot.diagnosis.log.lines import Log
from bot.diagnosis.log.prefixes import ERROR_MARKER
from bot.diagnosis.log.steps import EPILOGUE_LINES, Step
from bot.diagnosis.request import FailedPart
from bot.rules.patterns import PatternSet, compile_pattern, source_of
from bot.rules.rule import Role, Rule, Weight
from bot.rules.ruleset import builtin_of

_OPENING_LINES = 3
_LAST_LINES = 3  # A step that passes may flag errors too, but does not end with one.


class _Mark(NamedTuple):
    line: int
    rule: Rule

    @property
    def pack(self) -> str:
        return self.rule.id.partition("/")[0]

    @property
    def opens(self) -> bool:
        return self.rule.role is Role.STEP_START

    @property
    def fails(self) -> bool:
        return self.rule.role is Role.STEP_FAILURE

    @property
    def closes(self) -> bool:
        """A hint is an error after which the step may go on."""
        return self.fails and self.rule.weight is not Weight.HINT


def marked_steps(log: Log) -> list[Step]:
    """Those that failed. If none did, the log is of a job that passed, or it just stops in its last step."""
    opening = _opening(log, 1, log.length)
    if not (opening or any(mark.closes for mark in _marks(log, log.length - EPILOGUE_LINES, log.length))):
        return []
    marks = list(_marks(log, 1, log.length))
    closing = {mark.pack for mark in marks if mark.closes}
    # A job may print what looks like another CI's marks.
    start = opening or next((mark for mark in marks if mark.opens and mark.pack in closing), None)
    marks = [mark for mark in marks if mark.pack == start.pack] if start else [mark for mark in marks if mark.closes]
    if failed := list(_steps_marked_failed(log, marks)):
        return failed
    if any(mark.rule.role is Role.JOB_END for mark in marks):
        return [Step(1, log.length, failed=False, has_start=True)]
    return [replace(_step(log, marks[-1], log.length), failed=None)]


def step_of(log: Log, part: FailedPart, last: int) -> Step:
    """All of the part is the step's, whatever it printed, but for its echoed script and what follows its end."""
    first, start = min(part.first_line, last), _opening(log, part.first_line, last)
    step = Step(first, last, failed=True)
    if start:
        marks = _marks(log, max(first, last - EPILOGUE_LINES), last)
        last = max((mark.line for mark in marks if mark.closes and mark.pack == start.pack), default=last)
        step = _step(log, start, last)
    script = {line.strip() for line in part.script.encode(errors="replace").splitlines()}
    printed = (number for number in range(step.first, last) if log.line(number).strip() not in script)
    return replace(step, first=next(printed, last))


def closes_a_step(text: bytes) -> bool:
    rules, patterns = _rules()
    found = patterns.search(clean(text).split(b"\n")).values()
    return any(_Mark(0, rules[hit]).closes for hits in found for hit in hits)


def _steps_marked_failed(log: Log, marks: Sequence[_Mark]) -> Iterator[Step]:
    """Each runs to its failure from its start, or else from the failure before it."""
    starts = [index for index, mark in enumerate(marks) if mark.opens]
    final = max((mark.line for mark in marks if mark.fails), default=0)
    previous = 0
    for index, following in itertools.pairwise([0, *starts, len(marks)]):
        failures = [mark for mark in marks[index:following] if mark.fails]
        if not failures:
            continue
        ends, last = [mark.line for mark in failures if mark.closes], failures[-1].line
        if not (ends or last == final or marks[following].line - last <= _LAST_LINES):
            continue
        for end in (*ends[:-1], last):
            is_first = marks[index].opens and marks[index].line > previous
            yield _step(log, marks[index], end) if is_first else Step(previous + 1, end, failed=True)
            previous = end


def _step(log: Log, start: _Mark, end: int) -> Step:
    """The echoed command names the step, and is no part of what it printed."""
    rule, line = start.rule, start.line
    own = compile_pattern(source_of(rule)).captures(log.line(line)) or {}
    echo = rule.followed_by and line + 1 < end and compile_pattern(rule.followed_by).captures(log.line(line + 1))
    return Step(min(line + (2 if echo else 1), end), end, (echo or own).get("step"), failed=True, has_start=True)


def _opening(log: Log, first: int, last: int) -> _Mark | None:
    return next((mark for mark in _marks(log, first, min(last, first + _OPENING_LINES - 1)) if mark.opens), None)


def _marks(log: Log, first: int, last: int) -> Iterator[_Mark]:
    rules, patterns = _rules()
    for page in log.pages(max(1, first), last):
        skipped = max(0, first - page.first_line)
        lines = page.lines[skipped : last + 1 - page.first_line]
        for index in (each - skipped for each in page.flagged if 0 <= each - skipped < len(lines)):
            lines[index] = ERROR_MARKER + lines[index]
        for index, hits in sorted(patterns.search(lines).items()):
            yield _Mark(page.first_line + skipped + index, rules[min(hits)])


@functools.cache
def _rules() -> tuple[tuple[Rule, ...], PatternSet]:
    """Hints come last, so that they yield."""
    rules = [rule for role in (Role.STEP_START, Role.STEP_FAILURE, Role.JOB_END) for rule in builtin_of(role)]
    rules.sort(key=lambda rule: rule.weight is Weight.HINT)
    return tuple(rules), PatternSet([source_of(rule) for rule in rules])
