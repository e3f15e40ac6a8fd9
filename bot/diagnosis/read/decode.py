"""Turns a log as people bring it into a seekable file of UTF-8 lines."""

import codecs
import io
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import BinaryIO

import webencodings

from bot.diagnosis.read import linebreaks
from bot.diagnosis.read.unpacking import CutShort, blocks_of, compression_of, decompressed, spooled
from bot.diagnosis.read.unpacking import UnreadableLog as UnreadableLog

LogInput = bytes | os.PathLike[str] | BinaryIO

_SAMPLE = 1 << 16
_LARGEST_JSON = 64 << 20
_OTHER_PACKERS = {b"\x28\xb5\x2f\xfd": "zstd", b"7z\xbc\xaf\x27\x1c": "7-Zip", b"Rar!\x1a\x07": "RAR"}
_TEXT_BYTES = bytes([0, *range(7, 16), 27, *range(32, 127), *range(128, 256)])
# Copied with "Show timestamps" on, GitHub's page may give each line's time a line of its own.
_TIME_ALONE = rb"(?m)^[A-Z][a-z]{2}, \d\d? [A-Z][a-z]{2} \d{4} [\d:]{8} GMT\r?\n"


@dataclass(slots=True)
class OpenedLog:
    file: BinaryIO
    cut_short: bool = False


@contextmanager
def opened(log: LogInput) -> Iterator[OpenedLog]:
    """A plain log is read in place. Any other is rewritten to a temporary file."""
    with decoded(log) as source, ExitStack() as cleanup:
        if messages := _circleci_messages(source.file):
            source.file = cleanup.enter_context(spooled(messages))
        _require_text(source.file)
        if _has_times_alone(sample_of(source.file)):
            lines = (line for line in source.file if not re.match(_TIME_ALONE, line))
            source.file = cleanup.enter_context(spooled(lines))
            _require_text(source.file)
        if linebreaks.are_lost(source.file):
            source.file = cleanup.enter_context(spooled(linebreaks.restore(blocks_of(source.file))))
        yield source


@contextmanager
def decoded(log: LogInput) -> Iterator[OpenedLog]:
    """The file, seekable, decompressed and no longer in UTF-16, whether or not it is a log."""
    if isinstance(log, io.TextIOBase) or not (isinstance(log, bytes | os.PathLike) or hasattr(log, "seekable")):
        raise TypeError(
            f"a log is bytes, a pathlib.Path or a file opened in binary mode, not {type(log).__name__}: "
            "give text.encode() for a text, or Path(name) for a file's name"
        )
    with ExitStack() as cleanup:
        if isinstance(log, bytes):
            log = io.BytesIO(log)
        elif isinstance(log, os.PathLike):
            log = cleanup.enter_context(open(log, "rb"))  # noqa: PTH123
        source = OpenedLog(log if log.seekable() else cleanup.enter_context(spooled(blocks_of(log))))
        if compression := compression_of(sample_of(source.file)):
            source.file = cleanup.enter_context(spooled(_as_far_as_it_goes(source, compression)))
        text, encoding = webencodings.iter_decode(blocks_of(source.file), webencodings.UTF8)
        if encoding is not webencodings.UTF8:
            source.file = cleanup.enter_context(spooled(piece.encode() for piece in text))
        del text  # It holds the first block, and that block decoded.
        source.file.seek(0)
        yield source


def sample_of(file: BinaryIO) -> bytes:
    file.seek(0)
    sample = file.read(_SAMPLE)
    file.seek(0)
    return sample


def _as_far_as_it_goes(source: OpenedLog, compression: str) -> Iterator[bytes]:
    try:
        yield from decompressed(source.file, compression)
    except CutShort:
        source.cut_short = True


def _circleci_messages(file: BinaryIO) -> list[bytes]:
    """CircleCI's API gives a step's output as `[{"type": "out", "message": ...}]`."""
    sample = sample_of(file).removeprefix(codecs.BOM_UTF8).lstrip()
    if not (sample.startswith(b"[") and sample[1:].lstrip().startswith(b"{") and b'"message"' in sample):
        return []
    import json

    try:
        pieces = json.loads(file.read(_LARGEST_JSON).decode("utf-8-sig", "replace"), strict=False)
        is_output = all(piece["type"] in ("out", "err") for piece in pieces)
        return [piece["message"].encode(errors="replace") for piece in pieces] if is_output else []
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return []


def _has_times_alone(sample: bytes) -> bool:
    return b" GMT" in sample and 4 * len(re.findall(_TIME_ALONE, sample)) > sample.count(b"\n")


def _require_text(file: BinaryIO) -> None:
    file.seek(0)
    stripped = (block.strip(b"\0 \t\r\n\xef\xbb\xbf") for block in blocks_of(file))
    sample = next(filter(None, stripped), b"")[:_SAMPLE]
    if not sample:
        raise UnreadableLog("the file is empty")
    if sample.startswith(b"PK\x03\x04"):
        raise UnreadableLog("the file is a zip archive, not a log")
    if packer := next((name for magic, name in _OTHER_PACKERS.items() if sample.startswith(magic)), None):
        raise UnreadableLog(f"the file is packed with {packer}, so unpack it first")
    controls = len(sample.translate(None, _TEXT_BYTES))
    if controls > 2 and controls > (len(sample) - sample.count(0)) * 0.04:
        raise UnreadableLog("the file is binary, not a log")
