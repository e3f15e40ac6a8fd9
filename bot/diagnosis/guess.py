"""Finds the most error-like line where no rule knows the tool."""

import functools
import math
import re
from collections.abc import Container
from typing import NamedTuple

from bot.diagnosis.log import Log
from bot.rules.patterns import PatternSet

REACH = 3000
_LONGEST = 300

# What lines are made of, in any tool, and what each says of a line's being the error. The weights are log-odds;
# docs/architecture.md says how they were found.
SIGNS = {
    "labelled": (r"(?i)^\W{0,4}(?:[\w./-]+:? ){0,2}\W?(?:fatal error|fatal|error|err|panic)\W{0,2}[:!\]] *\S.{6}", 1.5),
    "exception": (r"\b[A-Z]\w*(?:Error|Exception)\b(?:: +\S|$)", 1.5),
    "shouted failure": (r"\b(?:FAIL|FAILED|FAILURE)\b|^\s*not ok\b", 2.3),
    "shouted error": (r"\b(?:ERROR|FATAL|CRITICAL|SEVERE)\b", 0.7),
    "crossed or numbered": (r"^\W{0,3}\s*(?:[✖✗✘✕❌×⨯●]|\[-\]|\d+\) )\s*\S", 2.0),
    "inability": (
        r"(?i)\b(?:cannot|can't|could ?not|couldn't|unable to|failed to|no such|not found|denied|refused|timed out"
        r"|(?:does|did|do) ?n[o']t|not (?:installed|allowed|supported|available|set|defined|permitted|up.to.date))\b",
        1.2,
    ),
    "failure": (
        r"(?i)(?:^|[^\w/.-])(?:error|fail(?:ed|ure|s|ing)?|abort(?:ed|ing)?|crash(?:ed)?|killed|fatal)(?:$|[^\w/-])",
        0.5,
    ),
    "complaint": (
        r"(?i)(?:^|[^\w/.-])(?:invalid|missing|unexpected|undefined|unknown|unrecognized|unsupported|illegal|mismatch"
        r"|must|requires?|exceed(?:ed|s)|conflicts?|violations?|differs?|outdated|out of date|broken|bad|wrong)\b",
        1.2,
    ),
    "remedy": (r"(?i)\b(?:please|you (?:need to|must|should)|did you forget to) (?:run|commit|update|add|fix)\b", 1.2),
    "comparison": (r"(?i)\bassert|\bexpect(?:ed|ing)\b|\bactual\b|\bwant\b.*\bgot\b|\bgot\b.*\bwant\b", 1.5),
    "place": (r"^\W*(?:\w+\W+)?[\w./\\-]+\.\w{1,6}[:(]\d+\b.{0,10}[: ] *[A-Za-z]", 0.5),
    "warning": (
        r"(?i)^\W{0,4}(?:\w+\W{1,3})?(?:warn(?:ing)?|notice|note|hint|debug|info|deprecat\w+)\b|warn(?:ing)?\b ?[:\]]",
        -2.0,
    ),
    "passing": (
        r"(?i)^\W*(?:[✓✔√]|ok\b|pass(?:ed)?\b|skip(?:ped)?\b)|\b(?:ok|yes|no|done|pass(?:ed)?|success\w*)\W*$"
        r"|\b(?:0|no|zero|without) (?:\w+ )?(?:errors?|fail\w+|problems|issues)",
        -2.2,
    ),
    "activity": (r"^\W*(?:[A-Z][a-z]+ing|Downloaded|Installed|Compiled)\b|^\s*(?:\$|\++|>) |-W(?:no-)?error", -1.3),
    "frame": (r"^\s*(?:at |from |File \")\S+", -1.2),
    "summary": (
        r"(?i)exit(?:ed)?(?: with)?(?: non-zero)?(?: exit)? (?:code|status|value)|\b(?:build|command|job|script) fail"
        r"|\b\d+ (?:\w+ )?(?:errors?|fail(?:ed|ures?|ing))\b|\b(?:fail(?:ed|ures)|errors)[:=] ?\d",
        -1.2,
    ),
    "pointer": (
        r"(?i)\b(?:see|refer to|check|read)\b.*\b(?:above|details|logs?|information|https?)\b|\bre-?run\b",
        -0.7,
    ),
    "logged": (r"\d\d:\d\d:\d\d", -0.9),
}
SHAPES = {
    "first of its kind": 3.5,
    "after an error": 0.6,
    "heads a block": 1.5,
    "opens the step": 1.2,
    "ends the step": 0.5,
}
REMOTENESS = -0.35
_WEIGHTS = {name: weight for name, (_, weight) in SIGNS.items()} | SHAPES
_NAMES = list(SIGNS)
_ALARMS = frozenset(name for name, (_, weight) in SIGNS.items() if weight > 0)
_WORD = re.compile(rb"[A-Za-z]{2}.*\w{3}|\w{5}")


class Guess(NamedTuple):
    line: int
    signs: frozenset[str]
    distance: int
    """How many candidates lie between it and the step's end."""

    @property
    def likeness(self) -> float:
        return sum(_WEIGHTS[sign] for sign in sorted(self.signs))

    @property
    def score(self) -> float:
        return self.likeness + remoteness(self.distance)

    @property
    def is_alarming(self) -> bool:
        return is_alarming(self.signs)


def candidates(log: Log, first: int, last: int, accounted: Container[int]) -> list[Guess]:
    """Each line near the end that says something and that no rule accounts for, in order."""
    start = max(first, last - REACH)
    lines = [log.line(number)[:_LONGEST].decode(errors="ignore").encode() for number in range(start, last + 1)]
    found = _sign_set().search(lines)
    telling = [i for i, line in enumerate(lines) if start + i not in accounted and _WORD.search(line[:100])]
    guesses, kinds, previous_alarm = [], set(), -3
    for position, i in enumerate(telling):
        signs = {_NAMES[sign] for sign in found.get(i, ())}
        alarming, kind = is_alarming(signs), frozenset(signs & _ALARMS)
        shapes = {
            "first of its kind": alarming and kind not in kinds,
            "after an error": i - previous_alarm < 3,
            "heads a block": alarming and i + 1 < len(lines) and _indentation(lines[i + 1]) > _indentation(lines[i]),
            "opens the step": alarming and position == 0 and start == first,
            "ends the step": position == len(telling) - 1,
        }
        if alarming:
            kinds.add(kind)
            previous_alarm = i
        signs.update(name for name, holds in shapes.items() if holds)
        guesses.append(Guess(start + i, frozenset(signs), len(telling) - 1 - position))
    return guesses


def remoteness(distance: int) -> float:
    return REMOTENESS * math.log2(1 + distance / 4)


def looks_like_an_error(line: bytes) -> bool:
    return is_alarming({_NAMES[sign] for sign in _sign_set().search([line]).get(0, ())})


def is_alarming(signs: set[str] | frozenset[str]) -> bool:
    return not signs.isdisjoint(_ALARMS) and "warning" not in signs and "passing" not in signs


@functools.cache
def _sign_set() -> PatternSet:
    return PatternSet([pattern for pattern, _ in SIGNS.values()])


def _indentation(line: bytes) -> int:
    return len(line) - len(line.lstrip())
