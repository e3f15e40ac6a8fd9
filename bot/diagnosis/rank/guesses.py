"""Scores a step's last lines by how much each reads like its error, for where no rule knows the tool."""

import functools
import json
import math
import re
from collections.abc import Container
from typing import NamedTuple

from bot.diagnosis.scan.marks import Marker
from bot.diagnosis.scan.signs import ALARMS, indentation, is_alarming
from bot.shipped import CONFIG

WEIGHTS_FILE = CONFIG / "weights.json"
REACH = 3000
SHAPES = ("first of its kind", "after an error", "heads a block", "ends the step")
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


def guesses_in(marker: Marker, first: int, last: int, accounted: Container[int]) -> list[Guess]:
    """Each line near the end that says something and that no rule accounts for, in order."""
    start = max(first, last - REACH)
    lines = [marker.log.line(number) for number in range(start, last + 1)]
    telling = [i for i, line in enumerate(lines) if start + i not in accounted and _WORD.search(line[:100])]
    guesses, kinds, previous_alarm = [], set(), -3
    for position, i in enumerate(telling):
        signs = set(marker.facts.signs[lines[i]])
        alarming, kind = is_alarming(signs), frozenset(signs & ALARMS)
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
