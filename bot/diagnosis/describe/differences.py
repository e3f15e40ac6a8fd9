"""Reads how a failed test's result differs from what it expected, since one edit may fail many tests alike."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from bot.diagnosis.log.lines import Log
from bot.diagnosis.rank.candidates import Candidate
from bot.diagnosis.result import Line
from bot.diagnosis.scan.signs import indentation
from bot.rules.terms import DIFFERENCE

_REACH = 200
_MOST_OF_A_SIDE = 3
_WORD = re.compile(r"\\[nt]|[^\W\d_]+|\d+|.")
_COMMON_VALUE = re.compile(r"(?i)\d+|true|false|none|null|nil|undefined")


class Difference(NamedTuple):
    line: Line
    old: str
    new: str


def differences_of(candidate: Candidate, log: Log) -> list[Difference]:
    """The lines of its report that show one side or the other: those below its error, or else those above."""
    error, span = candidate.error, candidate.span
    if not span:
        return []
    last = max(error.line, min(error.ceiling or span[1], span[1], error.line + _REACH))
    below = [error.line, *(number for number, _ in log.walk(error.line, last))]
    above = sorted(number for number, _ in log.walk(error.line, max(span[0], error.line - _REACH)))
    for numbers in (below, [number for number in above if "│" in log.text(number)]):
        found = list(_differences(numbers, log))
        has_legend = any(not each.line.text for each in found)
        if has_legend or (any(each.old for each in found) and any(each.new for each in found)):
            return found
    return []


def _differences(numbers: list[int], log: Log) -> Iterator[Difference]:
    """A legend has no text, and a heading no side."""
    form, side, depth = None, "", 0
    for number in numbers:
        text, indented = log.text(number), indentation(log.line(number))
        found = DIFFERENCE.search(text)
        form = form or (found and found.re)
        parts = found.groupdict("") if found and found.re is form else {}
        if "heading" in parts:
            side, depth = next((name for name in ("old", "new") if parts[name]), ""), indented
            if side:
                yield Difference(Line(number, text.strip()), "", "")
        elif side and not text:
            continue
        elif side and indented >= depth:
            line = Line(number, text.strip())
            yield Difference(line, line.text, "") if side == "old" else Difference(line, "", line.text)
        elif parts:
            yield Difference(Line(number, parts["text"]), parts["old"], parts["new"])
        else:
            side = ""


def differing(candidate: Candidate, log: Log) -> list[Line]:
    """The first lines of each side that the other side lacks."""
    differences = differences_of(candidate, log)
    old, new = {each.old for each in differences}, {each.new for each in differences}
    went = [each.line for each in differences if each.old and each.old not in new][:_MOST_OF_A_SIDE]
    came = [each.line for each in differences if each.new and each.new not in old][:_MOST_OF_A_SIDE]
    if all(side.strip() in candidate.error.message for side in old | new):
        return []
    headings = [each.line for each in differences if each.line.text.endswith(":") and not (each.old or each.new)][:2]
    lines = {each for each in (*went, *came, *headings) if each.number != candidate.error.line}
    return sorted(lines, key=lambda each: each.number)


def edit_of(differences: list[Difference]) -> tuple[frozenset[str], ...] | None:
    """The words that went and those that came, however often and wherever. None if nothing did.

    Unrelated tests also get a 4 for a 5, so such a value counts only with the rest of its line, which must say more.
    """
    old = Counter(itertools.chain.from_iterable(_WORD.findall(each.old.strip()) for each in differences))
    new = Counter(itertools.chain.from_iterable(_WORD.findall(each.new.strip()) for each in differences))
    went, came = frozenset(old - new), frozenset(new - old)
    words = [word for word in went | came if word.isalnum()]
    if not words or not all(map(_COMMON_VALUE.fullmatch, words)):
        return (went, came) if went | came else None
    around = frozenset(word for word in old & new if word.isalpha())
    return (went, came, around) if around else None
