"""Finds the secrets in a text, in each of the ways in `secrets`, and masks them.

A comment's edit history is public, so a leak cannot be taken back. Where in doubt, this masks.
"""

import functools
import itertools
import re
from collections.abc import Iterable

from bot.diagnosis.redact import Span
from bot.diagnosis.redact.commands import MAY_RUN_ONE, passwords_in_commands, with_rest_of_argument
from bot.diagnosis.redact.names import MAY_NAME_ONE, named_secrets
from bot.diagnosis.redact.private_keys import MAY_HOLD_ROWS, key_rows, last_row, opens_key
from bot.diagnosis.redact.random_strings import prefixed_tokens
from bot.diagnosis.redact.shapes import SHAPES
from bot.rules.patterns import PatternSet, compile_pattern

MASK = "[redacted]"
LINES_ABOVE = 30

# These are slow, so each runs only on the lines that its pattern finds.
_FINDERS = {MAY_NAME_ONE: named_secrets, MAY_RUN_ONE: passwords_in_commands, MAY_HOLD_ROWS: key_rows}
_SOURCES = (*SHAPES, *_FINDERS)
# Colour codes, real or spelt out, and characters that take no room. Either can part a secret from its name.
_DECORATION = re.compile(
    rb"(?:\x1b|\\{1,8}(?:x1[bB]|u001[bB]|u\{1[bB]\}|0?33|e)|ESC|\^\[|#x1B;?)\[[0-9;]*[mK]"
    rb"|[\x00-\x08\x0b-\x1f\x7f]|\xc2[\x80-\x9f]|\xe2\x80[\x8b-\x8f\xa8-\xae]|\xe2\x81[\xa0-\xa9]"
)
_LONE_ITEM = re.compile(rb"""[E+>-]?[ \[(]*(?P<item>(["']).*\2)[,\]) ]*""")
_VALUE_FIELD = re.compile(rb"""\b[Vv]alue\\*["']? *[:=]""")


def redact(text: str) -> str:
    """For any text that may be shown or kept: a job's name as well as many lines of a log."""
    masked, in_key, lines = [], False, text.encode(errors="replace").split(b"\n")
    for index, line in enumerate(lines):
        above = (lines[earlier] for earlier in reversed(range(index)))
        body = in_key and b"-----END" not in line
        masked.append(MASK if body else mask(line, secrets_in(line, above)))
        in_key = body or opens_key(line)
    return "\n".join(masked)


def secrets_in(line: bytes, above: Iterable[bytes] = ()) -> list[Span]:
    """`above` gives the lines before this one, nearest first."""
    spans, above = [*_find(line), *_find_under_decoration(line)], iter(above)
    if previous := next(above, b""):
        spans += [*_continued(line, previous), *_in_list(line, itertools.chain([previous], above))]
    return sorted(spans)


def mask(line: bytes, secrets: Iterable[Span], start: int = 0, end: int | None = None) -> str:
    """The part of the line from `start` to `end`, in which even the edge of a secret is masked."""
    end = len(line) if end is None else end
    pieces, masked_to = [], -1
    for first, last in secrets:
        if first < end and last > start:
            if first > masked_to:
                pieces += [line[start : max(start, first)], MASK.encode()]
            start = masked_to = min(last, end)
    return b"".join([*pieces, line[start:end]]).decode(errors="replace")


def _find(line: bytes) -> list[Span]:
    text = line.decode("latin-1")
    spans = list(prefixed_tokens(text))
    for index in _builtin_set().search([line]).get(0, ()):
        source = _SOURCES[index]
        spans += _FINDERS[source](text) if source in _FINDERS else compile_pattern(source).spans(line, "secret")
    return [with_rest_of_argument(text, span) for span in spans]


def _find_under_decoration(line: bytes) -> list[Span]:
    hidden = {position for found in _DECORATION.finditer(line) for position in range(*found.span())}
    if not hidden:
        return []
    shown = [position for position in range(len(line)) if position not in hidden]
    return [(shown[start], shown[end - 1] + 1) for start, end in _find(_DECORATION.sub(b"", line)) if start < end]


def _continued(line: bytes, previous: bytes) -> list[Span]:
    """What only the line above shows to be secret: a key's last row, or a `value:` under its `name:`."""
    spans = list(last_row(line.decode("latin-1"), previous.decode("latin-1")))
    if field := _VALUE_FIELD.search(line):
        shift = len(previous) + 1 - field.start()
        joined = named_secrets((previous + b" " + line[field.start() :]).decode("latin-1"))
        spans += [(start - shift, end - shift) for start, end in joined if start > len(previous)]
    return spans


def _in_list(line: bytes, above: Iterable[bytes]) -> list[Span]:
    """A long list of arguments is printed one to a line."""
    if not (own := _LONE_ITEM.fullmatch(line)):
        return []
    items = itertools.takewhile(bool, map(_LONE_ITEM.fullmatch, itertools.islice(above, LINES_ABOVE)))
    before = b"".join(reversed([item["item"] + b", " for item in items if item]))
    shift = len(before) - own.start("item")
    return [(start - shift, end - shift) for start, end in _find(before + own["item"]) if start >= len(before)]


@functools.cache
def _builtin_set() -> PatternSet:
    return PatternSet(_SOURCES)
