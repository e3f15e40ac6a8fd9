"""Finds the most error-like line where no rule knows the tool."""

import functools
import json
import math
import re
from collections.abc import Container
from typing import NamedTuple

from bot.diagnosis.log.lines import Log
from bot.rules.patterns import PatternSet
from bot.shipped import CONFIG

WEIGHTS_FILE = CONFIG / "weights.json"
REACH = 3000
_LONGEST = 300

# What lines are made of, in any tool. `script/fit` finds how much each says of a line's being the error, and never
# lets an alarming sign or a shape count against a line, or a calming sign for it.
ALARMING_SIGNS = {
    "labelled": r"(?i)^\W{0,4}(?:[\w./-]+[:\]]? ){0,2}\W?(?:fatal error|fatal|error|err|panic)\W{0,2}[:!\]] *\S.{6}",
    "exception": r"\b[A-Z]\w*(?:Error|Exception)\b(?:: +\S|$)",
    "shouted failure": r"\b(?:FAIL|FAILED|FAILURE)\b|^\s*not ok\b",
    "shouted error": r"\b(?:ERROR|FATAL|CRITICAL|SEVERE)\b",
    "crossed or numbered": r"^\W{0,3}\s*(?:[✖✗✘✕❌×⨯●]|\[-\]|\d+\) )\s*\S",
    "inability": (
        r"(?i)\b(?:cannot|can't|could ?not|couldn't|unable to|failed to|no such|not found|denied|refused|timed out"
        r"|(?:does|did|do) ?n[o']t|not (?:installed|allowed|supported|available|set|defined|permitted|up.to.date))\b"
    ),
    "failure": (
        r"(?i)(?:^|[^\w/.-])(?:error|fail(?:ed|ure|s|ing)?|abort(?:ed|ing)?|crash(?:ed)?|killed|fatal)(?:$|[^\w/-])"
    ),
    "complaint": (
        r"(?i)(?:^|[^\w/.-])(?:invalid|missing|unexpected|undefined|unknown|unrecognized|unsupported|illegal|mismatch"
        r"|must|requires?|exceed(?:ed|s)|conflicts?|violations?|differs?|outdated|out of date|broken|bad|wrong)\b"
    ),
    "remedy": r"(?i)\b(?:please|you (?:need to|must|should)|did you forget to) (?:run|commit|update|add|fix)\b",
    "comparison": r"(?i)\bassert|\bexpect(?:ed|ing)\b|\bactual\b|\bwant\b.*\bgot\b|\bgot\b.*\bwant\b",
    "place": r"^\W*(?:\w+\W+)?[\w./\\-]+\.\w{1,6}[:(]\d+\b.{0,10}[: ] *[A-Za-z]",
}
CALMING_SIGNS = {
    "warning": (
        r"(?i)^\W{0,4}(?:\w+\W{1,3})?(?:warn(?:ing)?|notice|note|hint|debug|info|deprecat\w+)\b|warn(?:ing)?\b ?[:\]]"
    ),
    "passing": (
        r"(?i)^\W*(?:[✓✔√]|ok\b|pass(?:ed)?\b|skip(?:ped)?\b)|\b(?:ok|yes|no|done|pass(?:ed)?|success\w*)\W*$"
        r"|\b(?:0|no|zero|without) (?:\w+ )?(?:errors?|fail\w+|problems|issues)"
    ),
    "activity": r"^\W*(?:[A-Z][a-z]+ing|Downloaded|Installed|Compiled)\b|^\s*(?:\$|\++|>) |-W(?:no-)?error",
    "frame": r"^\s*(?:at |from |File \")\S+",
    "summary": (
        r"(?i)exit(?:ed)?(?: with)?(?: non-zero)?(?: exit)? (?:code|status|value)|\b(?:build|command|job|script) fail"
        r"|\b\d+ (?:\w+ )?(?:errors?|fail(?:ed|ures?|ing))\b|\b(?:fail(?:ed|ures)|errors)[:=] ?\d"
    ),
    "pointer": (r"(?i)\b(?:see|refer to|check|read)\b.*\b(?:above|details|logs?|information|https?)\b|\bre-?run\b"),
    "logged": r"\d\d:\d\d:\d\d",
}
SIGNS = ALARMING_SIGNS | CALMING_SIGNS
SHAPES = ("first of its kind", "after an error", "heads a block", "ends the step")
_NAMES = list(SIGNS)
_ALARMS = frozenset(ALARMING_SIGNS)
_WORD = re.compile(rb"[A-Za-z]{2}.*\w{3}|\w{5}")


class Guess(NamedTuple):
    line: int
    signs: frozenset[str]
    distance: int
    """How many candidates lie between it and the step's end."""

    @property
    def likeness(self) -> float:
        return sum(weights()[sign] for sign in sorted(self.signs))

    @property
    def score(self) -> float:
        return self.likeness + weights()["remoteness"] * remoteness(self.distance)

    @property
    def is_alarming(self) -> bool:
        return is_alarming(self.signs)


def guesses_in(log: Log, first: int, last: int, accounted: Container[int]) -> list[Guess]:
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
            "heads a block": alarming and i + 1 < len(lines) and indentation(lines[i + 1]) > indentation(lines[i]),
            "ends the step": position == len(telling) - 1,
        }
        if alarming:
            kinds.add(kind)
            previous_alarm = i
        signs.update(name for name, holds in shapes.items() if holds)
        guesses.append(Guess(start + i, frozenset(signs), len(telling) - 1 - position))
    return guesses


def remoteness(distance: int) -> float:
    """Grows by one as the number of lines to the step's end doubles."""
    return math.log2(1 + distance / 4)


@functools.cache
def weights() -> dict[str, float]:
    """The log-odds of each sign and shape, and of one unit of remoteness."""
    return dict(json.loads(WEIGHTS_FILE.read_bytes()))


def looks_like_an_error(line: bytes) -> bool:
    return is_alarming(signs_of(line))


def signs_of(line: bytes) -> set[str]:
    return {_NAMES[sign] for sign in _sign_set().search([line]).get(0, ())}


def signs_at_start(line: bytes) -> set[str]:
    return signs_of(line[:_LONGEST].decode(errors="ignore").encode())


def is_alarming(signs: set[str] | frozenset[str]) -> bool:
    return not signs.isdisjoint(_ALARMS) and "warning" not in signs and "passing" not in signs


@functools.cache
def _sign_set() -> PatternSet:
    return PatternSet(list(SIGNS.values()))


def indentation(line: bytes) -> int:
    return len(line) - len(line.lstrip())
