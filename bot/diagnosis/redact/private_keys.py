"""Private keys, which run over many lines. Actions masks a header that any secret shares, and leaves the rest."""

import re
from collections.abc import Iterator

from bot.diagnosis.redact import Span
from bot.diagnosis.redact.random_strings import is_wordy

# PEM wraps at 64 characters, OpenSSH at 70, and `base64` at 76.
_ROW = r"[A-Za-z0-9+/]{64}(?:[A-Za-z0-9+/]{6}){0,2}(?![\w+/-])"
_BREAK = r"(?:\\+[rn]|%0[AD]| )+"
_ROWS = rf"(?:^|\\[nr]|%0A|[^\w+/-])(?P<rows>{_ROW}(?:(?:{_BREAK}{_ROW})+{_BREAK}[A-Za-z0-9+/]+)?(?:{_BREAK}{_ROW})*=*)"
_LINE_END = r"(?:\\[rn])*\W*$"  # Node prints a long string a line at a time, as `'…\n' +`.
MAY_HOLD_ROWS = r"[A-Za-z0-9+/]{64}"


def opens_key(line: bytes) -> bool:
    return b"PRIVATE KEY" in line and line.rfind(b"-----BEGIN") > line.rfind(b"-----END")


def key_rows(line: str) -> Iterator[Span]:
    """Without its header a key is like any wrapped base64, in which there is nothing for a person to read."""
    return (found.span("rows") for found in re.finditer(_ROWS, line) if _is_encoded(found["rows"]))


def last_row(line: str, previous: str) -> Iterator[Span]:
    """It is too short to be known alone, but it stands under a full one."""
    for start, end in key_rows(previous):
        row = re.compile(rf"[A-Za-z0-9+/]+=*(?={_LINE_END})").match(line, start)
        if row and re.compile(_LINE_END).match(previous, end):
            yield row.span()


def _is_encoded(rows: str) -> bool:
    """A digest in hexadecimal has one case, and a path is made of words."""
    has_both_cases = rows not in (rows.lower(), rows.upper())
    return has_both_cases and ("+" in rows or len(re.findall(r"\d+", rows)) > 4 or not is_wordy(rows))
