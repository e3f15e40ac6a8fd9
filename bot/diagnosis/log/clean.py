"""Makes a block of a log read as it would on a terminal. It works in bulk, since Python is slow line by line."""

import functools
import re

from bot.rules.patterns import source_of
from bot.rules.terms import ERROR_RECORD, GARBLED_SYMBOL

LONGEST_LINE = 8192

_ESCAPE = re.compile(rb"\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]_][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][0-9A-B]|[=>78Mc])?")
# How some viewers spell colour codes once a log is saved or pasted.
_SPELT_ESCAPE = re.compile(rb"\^\[\[[0-9;]*[mK]")
_JENKINS_NOTE = re.compile(rb"\x1b\[8mha:[^\x1b\n]*\x1b\[0m")
_BOM = b"\xef\xbb\xbf"


def clean(block: bytes) -> bytes:
    """The same number of lines, in valid UTF-8, without colour, NULs, text that was drawn over or what Windows adds."""
    if b"\0" in block:
        block = block.replace(b"\0", b"")
    if b"\x1b" in block:
        block = _ESCAPE.sub(b"", _JENKINS_NOTE.sub(b"", block))
    if b"^" in block:
        block = _SPELT_ESCAPE.sub(b"", block)
    if not block.isascii():
        # RE2 stops silently at an invalid byte. No-break spaces come with a paste from a web page.
        block = (
            _ungarbled(block.decode(errors="replace")).replace("\N{NO-BREAK SPACE}", " ").encode().replace(_BOM, b"")
        )
    if b"\r" in block:
        block = block.replace(b"\r\n", b"\n")
    if b"\r" in block:
        block = b"\n".join([_last_drawn(line) if b"\r" in line else line for line in block.split(b"\n")])
    for mark, record in _error_records():
        if mark in block:
            block = record.sub(_first_line_of, block)
    return block


def shorten(line: bytes) -> bytes:
    """Keeps both ends, and cuts between words so that no secret is left half recognisable."""
    if len(line) <= LONGEST_LINE:
        return line
    head = line[: LONGEST_LINE // 2].rpartition(b" ")[0]
    tail = line[-LONGEST_LINE // 4 :].partition(b" ")[2]
    return head + " … ".encode() + tail


def _ungarbled(text: str) -> str:
    for start, symbols in _garbled_symbols().items():
        if start in text:
            for garbled, symbol in symbols:
                text = text.replace(garbled, symbol)
    return text


@functools.cache
def _garbled_symbols() -> dict[str, list[tuple[str, str]]]:
    """Each spelling with its symbol, by its first character, which most pages can be seen not to hold."""
    symbols: dict[str, list[tuple[str, str]]] = {}
    for rule in GARBLED_SYMBOL.rules:
        for garbled in source_of(rule).split("|"):
            symbols.setdefault(garbled[0], []).append((garbled, rule.title or ""))
    return symbols


@functools.cache
def _error_records() -> list[tuple[bytes, re.Pattern[bytes]]]:
    """For each shell that wraps a line of a program's output: the text that gives it away, and the whole record."""
    whole = (
        r"(?m){0.preceded_by}(?P<rest>(?:\n.*){{0,4}}?)\n{0.until}(?:\n.*){{1,8}}?{0.contains}.*(?:\n(?:\S+Z )? *$)?"
    )
    return [((rule.contains or "").encode(), re.compile(whole.format(rule).encode())) for rule in ERROR_RECORD.rules]


def _first_line_of(record: re.Match[bytes]) -> bytes:
    """The program's line, in the record's last row, so that it stands right above the program's next."""
    rest = re.sub(rb"\n(?:\S+Z )?", b"", record["rest"])
    return b"\n" * record[0].count(b"\n") + record["time"] + record["message"] + rest


def _last_drawn(line: bytes) -> bytes:
    return next((drawn for drawn in reversed(line.split(b"\r")) if drawn.strip()), b"")
