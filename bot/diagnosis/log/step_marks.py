"""Finds failed steps by a pack's `step-start` and `step-failure` rules, for a CI whose marks are that simple."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from bot.diagnosis.log.lines import Log
from bot.rules.patterns import PatternSet, compile_pattern, source_of
from bot.rules.rule import Role, Rule
from bot.rules.ruleset import builtin_of

_EPILOGUE_LINES = 2000  # What hooks may print after the failure. Any other log costs only a look at these.


class MarkedStep(NamedTuple):
    first: int
    last: int
    name: str | None


def marked_steps(log: Log) -> Iterator[MarkedStep]:
    """Each runs to its failure from its pack's last start, or else from the failure before it."""
    if not any(_marks(log, Role.STEP_FAILURE, max(1, log.length - _EPILOGUE_LINES))):
        return
    marks = sorted([*_marks(log, Role.STEP_START, 1), *_marks(log, Role.STEP_FAILURE, 1)], key=lambda mark: mark[0])
    starts: dict[str, tuple[int, Rule]] = {}
    previous = 0
    for number, rule in marks:
        pack = rule.id.partition("/")[0]
        if rule.role is Role.STEP_START:
            starts[pack] = number, rule
            continue
        yield _step(log, *starts[pack], number) if pack in starts else MarkedStep(previous + 1, number, None)
        starts, previous = {}, number


def _step(log: Log, start: int, rule: Rule, end: int) -> MarkedStep:
    """The echoed command names the step, and is no part of what it printed."""
    echo = rule.followed_by and start + 1 < end and compile_pattern(rule.followed_by).captures(log.line(start + 1))
    return MarkedStep(start + 2, end, echo.get("step")) if echo else MarkedStep(start + 1, end, None)


def _marks(log: Log, role: Role, first: int) -> Iterator[tuple[int, Rule]]:
    rules, patterns = _rules_of(role)
    for page in log.pages(first, log.length):
        for index, hits in patterns.search(page.lines).items():
            yield page.first_line + index, rules[hits[0]]


@functools.cache
def _rules_of(role: Role) -> tuple[tuple[Rule, ...], PatternSet]:
    rules = builtin_of(role)
    return rules, PatternSet([source_of(rule) for rule in rules])
