"""What is compared of one line: its words, and apart from them the amounts that may change a little."""

import functools
import re
from typing import NamedTuple

from bot.diagnosis import normalise
from bot.diagnosis.redact.randomness import HINT, oddness
from bot.rules.patterns import PatternSet

_LONGEST = 50_000
_PER_UNIT = {b"ns": 1e-9, b"us": 1e-6, "µs".encode(): 1e-6, b"ms": 1e-3, b"millisecond": 1e-3}
_PER_UNIT |= {b"m": 60, b"min": 60, b"minute": 60, b"h": 3600}
_PER_UNIT |= {b"kb": 1e3, b"mb": 1e6, b"gb": 1e9, b"tb": 1e12, b"kib": 2**10, b"mib": 2**20, b"gib": 2**30}
_NUMBER = r"(?<![\w.])(\d{1,12}(?:,\d{3}){0,3}(?:\.\d{1,20})?)"
_SIZE = rf"{_NUMBER} ?([kKMGT]i?B)\b"
_COST = rf"{_NUMBER}(?: ?([kKMGT]i?B|B|(?:byte|(?:milli)?second|sec|minute|min)(?=s?\b)|[mnu]?s|µs|m|h)s?(?![A-Za-z])"
_COST += r"|(?<=\.\d{4})\d*(?![\w.]))"
_SCORE = r"(?<![\w.])(\d{1,3}(?:\.\d+)?)(?: ?%|(?= is less)|(?=, but))"
_NAME = rb"[-_.'\"](?:(?<=[a-z][-_.])[A-Za-z0-9]{5,16}(?![A-Za-z0-9])|(?<=['\"])[A-Za-z0-9]{6,16}(?=['\"@]))"
_INNERMOST = r"(?<=\{)[^{}]*(?=\})|(?<=\[)[^\[\]{}]*(?=\])"
_ITEM = r"(?:[^,()]|\([^()]*\)|[()])+"
_ROUND_TIME = r"[ '\"=(](\d{4}-\d\d-\d\d[T ]\d\d:[03]0:00)(?:[.,]0+)?(?:$|[^.,\d]|[.,]\D)"
_SIZED = r"[A-Za-z]+(?:8|16|32|64|128|256|384|512)[a-z]{0,2}"
_ODD_SUFFIX, _ODD_STRING = -5, -2  # In bits. Nine random names in ten are as odd, and few real ones.

# One search says which of the slower steps a line needs.
_CUES = {
    "limit": r"(?i) <=? |\b(?:took|limit|budget|exceed\w*|max(?:imum)?|than|below|under|over|within|at most|too)\b",
    "comparison": normalise.COMPARES,
    "size": r"\d ?[kKMGT]i?B\b",
    "coverage": r"(?i)\bcover(?:age|ed ratio)\b",
    "loss": r"(?i)uncovered|not covered|decreas|drop|miss",
    "name": r"[a-z][-_.][A-Za-z0-9]{5}|['\"][A-Za-z0-9]{6,16}['\"@]",
    "round time": _ROUND_TIME,
    "list": r"[\[{][^\]}]+[, ]",
}
_CUE_NAMES = list(_CUES)


class Wording(NamedTuple):
    text: bytes
    costs: tuple[float, ...] = ()
    scores: tuple[float, ...] = ()


def wording_of(line: bytes) -> Wording:
    line = normalise.without_asides(line[:_LONGEST])
    cues = {_CUE_NAMES[index] for index in _cues().matches(line)}
    costs: tuple[float, ...] = ()
    scores: tuple[float, ...] = ()
    if "coverage" in cues and "loss" not in cues:
        line, scores = _taken(_SCORE, line)
    elif "limit" in cues:
        line, costs = _taken(_COST, line)
    elif "size" in cues and "comparison" not in cues:
        line, costs = _taken(_SIZE, line)
    parts = (line[start : start + normalise.LONGEST] for start in range(0, len(line), normalise.LONGEST))
    # A time on the hour is a test's data, and not the clock's.
    times = re.findall(_ROUND_TIME.encode(), line) if "round time" in cues else []
    line = b"".join([*map(normalise.steady, parts), *times])
    if "name" in cues:
        unnamed = re.sub(_NAME, _unless_random, line)
        if unnamed != line and not re.search(HINT.encode(), line):
            line = unnamed
    if "list" in cues:
        line = re.sub(_INNERMOST.encode(), _in_order, line)
    return Wording(normalise.without_padding(line), costs, scores)


@functools.cache
def _cues() -> PatternSet:
    return PatternSet(list(_CUES.values()))


def _taken(pattern: str, line: bytes) -> tuple[bytes, tuple[float, ...]]:
    """The line without the amounts that the pattern finds, and those in seconds or bytes."""
    amounts = []
    for found in re.finditer(pattern.encode(), line):
        number, *unit = found.groups(b"")
        amounts.append(float(number.replace(b",", b"")) * _PER_UNIT.get(b"".join(unit).lower(), 1))
    return re.sub(pattern.encode(), b"~", line), tuple(amounts)


def _unless_random(found: re.Match[bytes]) -> bytes:
    return found[0][:1] if _is_random(found[0]) else found[0]


@functools.lru_cache(maxsize=4096)
def _is_random(text: bytes) -> bool:
    """Whether a name, given with the quote or separator before it, seems to have been drawn at random."""
    name, is_quoted = text[1:].decode(), text[0] in b"'\""
    if name.isdigit():
        return not is_quoted
    return oddness(name) >= (_ODD_STRING if is_quoted else _ODD_SUFFIX) and not re.fullmatch(_SIZED, name)


def _in_order(found: re.Match[bytes]) -> bytes:
    """The items between two brackets, sorted. Which items a shortened set shows depends on their order too."""
    inside = found[0]
    if b"..." in inside and b":" not in inside and found.string[found.start() - 1] in b"{":
        return b"..."
    items = re.findall(_ITEM.encode(), inside) if b"," in inside else inside.split()
    return b", ".join(sorted(item.strip() for item in items))
