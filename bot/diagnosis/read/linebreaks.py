"""Restores the line breaks that a paste lost."""

import itertools
import re
from collections.abc import Iterator
from typing import BinaryIO

from bot.diagnosis.log.bulk import any_of, bulk_source
from bot.rules.rule import Role, Weight
from bot.rules.ruleset import builtin_of

_BLOCK = 1 << 16
_SHORTEST = 200
_OVERLAP = 256

# A gap is a blank line or an indent, unless what follows it lines up a table.
_INDENTED = rb"(?<!Error: )(?: {1,40}(?=[^\s\[:(<])(?!error |warning |Time elapsed)| ?\t)"


def are_lost(file: BinaryIO) -> bool:
    """True of a long text with hardly a line feed in it."""
    file.seek(0)
    size = breaks = 0
    while breaks < 3 and (block := file.read(_BLOCK)):
        size += len(block)
        breaks += block.count(b"\n")
        carriage_returns = b"\r" in block
    file.seek(0)
    return breaks < 3 and (size > _SHORTEST * (breaks + 1) or (not breaks and carriage_returns))


def restore(blocks: Iterator[bytes]) -> Iterator[bytes]:
    first = next(blocks)
    blocks = itertools.chain([first], blocks)
    line_start = _line_start_for(first)
    if not _ends_lines_with_returns(first, line_start):
        return _split(blocks, line_start)
    if b"\r " in first and not re.search(rb"\r[^ ]", first):  # CRLF, whose line feeds became spaces.
        return _split(blocks, re.compile(rb"\r ()"))
    return (block.replace(b"\r", b"\n") for block in blocks)


def _line_start_for(sample: bytes) -> re.Pattern[bytes]:
    rules = builtin_of(Role.LINE_START)
    for stamp in (bulk_source(rule) for rule in rules if rule.weight is Weight.DECISIVE):
        if len(re.findall(stamp, sample[:_BLOCK])) > 1:
            return re.compile(rb" ?(%b)" % stamp)
    ranks = [rule for rule in rules if "(?P<rank>" in (rule.match or "")]
    starts = any_of(rule for rule in rules if rule.weight is not Weight.DECISIVE and rule not in ranks)
    # A rank's prefix takes the line's own start along, so that the two are not parted.
    known = rb" {0,40}(?:%b {0,40}%b?|%b)" % (any_of(ranks), starts, starts)
    not_mid_line = b"".join(b"(?<!%b)" % bulk_source(rule) for rule in builtin_of(Role.LINE_MIDDLE))
    return re.compile(rb"(?<! )%b (%b|%b)" % (not_mid_line, known, _INDENTED))


def _ends_lines_with_returns(sample: bytes, line_start: re.Pattern[bytes]) -> bool:
    """A paste may also hold a few stray ones, at its end or from a progress bar."""
    returns = sample.count(b"\r")
    if returns <= sample.count(b"\n"):
        return False
    return len(sample) <= _SHORTEST * returns or returns >= len(line_start.findall(sample))


def _split(blocks: Iterator[bytes], line_start: re.Pattern[bytes]) -> Iterator[bytes]:
    """Holds back the end of each block, where a match may be incomplete."""
    held, opening = b"", True
    for block in itertools.chain(blocks, [b""]):
        text, pieces, done = held + block, [], 0
        safe = len(text) - _OVERLAP if block else len(text)
        for match in line_start.finditer(text):
            if match.start() >= safe:
                break
            at_top = opening and not match.start()
            pieces += [text[done : match.start()], b"" if at_top else b"\n", _with_blank_line(match[1])]
            done = match.end()
        cut = max(done, safe)
        yield b"".join([*pieces, text[done:cut]])
        held, opening = text[cut:], opening and not cut


def _with_blank_line(start: bytes) -> bytes:
    """Indents are even, so an odd space is one more break."""
    indent = len(start) - len(start.lstrip(b" "))
    return b"\n" + start[1:] if indent % 2 else start
