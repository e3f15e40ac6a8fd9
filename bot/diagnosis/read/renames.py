"""Rewrites a base's log as if its files had the names that a change gives them."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import BinaryIO

from bot.diagnosis.read.unpacking import spooled
from bot.diagnosis.request import Renames
from bot.rules.patterns import compile_pattern, escape

_IN_A_PATH = r"[\w@./\\-]*"
_START = re.compile(rb"^|(?<=[/\\])")
_END = re.compile(rb"(?<=\w)(?:$|(?=\.))")
_LONGEST_PATH = 400


def renamed(log: BinaryIO, renames: Renames) -> AbstractContextManager[BinaryIO]:
    """The log with each old path replaced by its new one, however a tool spells it."""
    return spooled(_rewritten(log, renames)) if renames else nullcontext(log)


def _rewritten(log: BinaryIO, renames: Renames) -> Iterator[bytes]:
    spellings = {old.encode(): new.encode() for rename in renames for old, new in _spellings(*rename)}
    stems = "|".join(sorted({escape(stem_of(old)) for old, _ in renames}))
    paths = compile_pattern(rf"(?:\x1b\[[0-9;]*m)?(?P<path>{_IN_A_PATH}(?:{stems}){_IN_A_PATH})")
    log.seek(0)
    for line in log:
        done = 0
        for start, end in paths.spans(line, "path"):
            yield line[done:start] + _replaced(line[start:end], spellings)
            done = end
        yield line[done:]


def stem_of(path: str) -> str:
    """What every spelling of the path holds."""
    return posixpath.splitext(posixpath.basename(path))[0]


def _spellings(old: str, new: str) -> Iterator[tuple[str, str]]:
    """From any folder that both paths share, with either slash, and as a module."""
    olds, news = old.split("/"), new.split("/")
    for start in range(len(posixpath.commonprefix([olds[:-1], news[:-1]])) + 1):
        for separator in "/\\":
            yield separator.join(olds[start:]), separator.join(news[start:])
        if len(olds) - start > 1:
            yield ".".join([*olds[start:-1], stem_of(old)]), ".".join([*news[start:-1], stem_of(new)])


def _replaced(path: bytes, spellings: dict[bytes, bytes]) -> bytes:
    """The longest known spelling counts. A name by itself does not after another folder, which may have its own."""
    if len(path) > _LONGEST_PATH:
        return path
    ends = [end.start() for end in _END.finditer(path)][::-1]
    for start in (each.start() for each in _START.finditer(path)):
        is_rooted = not start or path.startswith((b"/", b"\\", b"./", b"../"))
        for end in ends:
            old = path[start:end]
            if old in spellings and (is_rooted or b"/" in old or b"\\" in old):
                return path[:start] + spellings[old] + path[end:]
    return path
