"""Finds where a test's expected and actual output differ, when it prints both whole and they are too long to show."""

import re

from bot.diagnosis.log.lines import Log

_HEADING = re.compile(rb"\s*(?:expected|want|actual|got|received)(?: output)?:", re.IGNORECASE)
_HEADING_WITHIN = 3
_REACH = 1000
_SHOWN_WHOLE = 8
_SHOWN_OF_EACH = 7
_SHARED_SHOWN = 4


def differing_lines(log: Log, line: int, last: int) -> list[int]:
    """The two headings below `line`, and where their texts first part. Empty if there are no such texts."""
    lines = [(number, text) for number, text in log.walk(line, max(line, min(last, line + _REACH))) if text.strip()]
    headings = [index for index, (_, text) in enumerate(lines) if _HEADING.fullmatch(text)][:2]
    if len(headings) < 2 or headings[0] >= _HEADING_WITHIN or headings[1] - headings[0] <= _SHOWN_WHOLE:
        return []
    one, other = lines[headings[0] + 1 : headings[1]], lines[headings[1] + 1 :]
    shared = next((i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a[1] != b[1]), len(one))
    start = max(0, shared - _SHARED_SHOWN)
    shown = [*one[start : start + _SHOWN_OF_EACH], *other[start : start + _SHOWN_OF_EACH]]
    return [*(lines[index][0] for index in headings), *(number for number, _ in shown)]
