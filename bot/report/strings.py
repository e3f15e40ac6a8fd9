"""Numbers and lists as a sentence has them, and a stranger's text made safe to print."""

import re
from collections.abc import Iterable, Sequence, Sized
from datetime import datetime
from itertools import groupby


def count(number: int, noun: str, nouns: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else nouns or noun + 's'}"


def plural(noun: str, items: Sized) -> str:
    return noun if len(items) == 1 else f"{noun}s"


def ranges(numbers: Iterable[int]) -> str:
    """Such as "0-2, 5"."""
    runs = groupby(enumerate(sorted(set(numbers))), key=lambda pair: pair[1] - pair[0])
    spans = [[number for _, number in run] for _, run in runs]
    return ", ".join(f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0]) for span in spans)


def series(items: Sequence[str], *, limit: int | None = None) -> str:
    """Such as "a, b and c", or "a, b and 7 more"."""
    if limit is not None and len(items) > limit:
        items = [*items[:limit], f"{len(items) - limit:,} more"]
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def day(time: datetime) -> str:
    return f"{time.day} {time:%b}"


def size(bytes_: int) -> str:
    """In binary or decimal units, whichever makes the number round."""
    for unit, power in (("G", 3), ("M", 2), ("k", 1)):
        if bytes_ >= 1024**power and bytes_ % 1024**power == 0:
            return f"{bytes_ // 1024**power} {unit.upper()}iB"
        if bytes_ >= 1000**power:
            return f"{bytes_ / 1000**power:.3g} {unit}B"
    return count(bytes_, "byte")


# Control characters but tab and line feed; marks that reorder text; and the halves of an undecodable file name.
_ACTIVE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Spells out whatever a terminal would obey, as in `\\x1b`."""
    return _ACTIVE.sub(lambda found: ascii(found[0])[1:-1], text)
