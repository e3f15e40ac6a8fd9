"""Turns a log as people bring it into a seekable file of UTF-8 lines."""

import codecs
import io
import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import BinaryIO, cast

from bot.diagnosis import linebreaks

LogInput = bytes | os.PathLike[str] | BinaryIO

_BLOCK = 1 << 20
_SAMPLE = 1 << 16
_LARGEST_UNPACKED = 4 << 30
_TEXT_BYTES = bytes([0, *range(7, 16), 27, *range(32, 127), *range(128, 256)])


class UnreadableLog(ValueError):
    """The file holds no log. The message says what it holds instead."""


@dataclass(slots=True)
class Source:
    file: BinaryIO
    cut_short: bool = False


@contextmanager
def opened(log: LogInput) -> Iterator[Source]:
    """A plain log is read in place. Any other is rewritten to a temporary file, which has no name to leave behind."""
    with ExitStack() as cleanup:
        if isinstance(log, bytes):
            log = io.BytesIO(log)
        elif isinstance(log, os.PathLike):
            log = cleanup.enter_context(open(log, "rb"))  # noqa: PTH123
        source = Source(log if log.seekable() else _spool(_blocks(log), cleanup))
        if _sample(source.file).startswith(b"\x1f\x8b"):
            source.file = _spool(_gunzipped(source), cleanup)
        if encoding := _wide_encoding(_sample(source.file)):
            text = codecs.iterdecode(_blocks(source.file), encoding, "replace")
            source.file = _spool((piece.encode() for piece in text), cleanup)
        _require_text(source.file)
        if linebreaks.are_lost(source.file):
            source.file = _spool(linebreaks.restore(_blocks(source.file)), cleanup)
        yield source


def _sample(file: BinaryIO) -> bytes:
    file.seek(0)
    sample = file.read(_SAMPLE)
    file.seek(0)
    return sample


def _blocks(file: BinaryIO) -> Iterator[bytes]:
    while block := file.read(_BLOCK):
        yield block


def _spool(blocks: Iterable[bytes], cleanup: ExitStack) -> BinaryIO:
    import tempfile

    spool = cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    spool.writelines(blocks)
    spool.seek(0)
    return cast(BinaryIO, spool)


def _gunzipped(source: Source) -> Iterator[bytes]:
    import gzip
    import zlib

    size = 0
    with gzip.GzipFile(fileobj=source.file, mode="rb") as unpacked:
        try:
            while block := unpacked.read1(_BLOCK):
                size += len(block)
                if size > _LARGEST_UNPACKED:
                    raise UnreadableLog(f"the gzip file unpacks to more than {_LARGEST_UNPACKED >> 30} GB")
                yield block
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            if not size:
                raise UnreadableLog(f"the gzip file is damaged: {error}") from error
            source.cut_short = True


def _wide_encoding(sample: bytes) -> str | None:
    if sample.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Without a mark, UTF-16 shows as a NUL beside each ASCII character, always on the same side.
    even, odd, half = sample[::2].count(0), sample[1::2].count(0), len(sample) // 2
    if max(even, odd) > half * 0.7 and min(even, odd) < half * 0.1:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _require_text(file: BinaryIO) -> None:
    file.seek(0)
    sample = next((text for block in _blocks(file) if (text := block.strip(b"\0 \t\r\n\xef\xbb\xbf"))), b"")[:_SAMPLE]
    if not sample:
        raise UnreadableLog("the file is empty")
    if sample.startswith(b"PK\x03\x04"):
        raise UnreadableLog("the file is a zip archive, not a log")
    controls = len(sample.translate(None, _TEXT_BYTES))
    if controls > 2 and controls > (len(sample) - sample.count(0)) * 0.04:
        raise UnreadableLog("the file is binary, not a log")
