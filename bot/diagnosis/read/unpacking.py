"""Temporary files and decompression, under the one limit on a log's size."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING, BinaryIO, cast

if TYPE_CHECKING:
    from io import BufferedIOBase

_LARGEST_LOG = 4 << 30
_BLOCK = 1 << 20
_JUDGED_AFTER = 256 << 20
_MAGIC = {
    b"\x1f\x8b": "gzip",
    b"\xfd7zXZ\0": "xz",
    **{b"BZh%d" % level: "bzip2" for level in range(1, 10)},
}


class UnreadableLog(ValueError):
    """The file holds no log. The message says what it holds instead."""


class CutShort(Exception):
    """A compressed file broke off, after some of it was read."""


def blocks_of(file: IO[bytes]) -> Iterator[bytes]:
    while block := file.read(_BLOCK):
        yield block


def require_within_limit(size: float) -> None:
    if size > _LARGEST_LOG:
        raise UnreadableLog(f"the file unpacks to more than {_LARGEST_LOG >> 30} GB")


@contextmanager
def spooled(blocks: Iterable[bytes]) -> Iterator[BinaryIO]:
    """The blocks in a temporary file, which has no name to leave behind."""
    import tempfile

    with tempfile.TemporaryFile() as spool:
        for block in blocks:
            require_within_limit(spool.tell() + len(block))
            spool.write(block)
        spool.seek(0)
        yield cast(BinaryIO, spool)


def compression_of(sample: bytes) -> str | None:
    return next((name for magic, name in _MAGIC.items() if sample.startswith(magic)), None)


def decompressed(file: BinaryIO, compression: str) -> Iterator[bytes]:
    """A huge file is judged by how far its start has swelled, so that refusing it does not take unpacking it."""
    import bz2
    import gzip
    import lzma
    import zlib

    packed_size, size = file.seek(0, 2), 0
    file.seek(0)
    module = {"gzip": gzip, "xz": lzma, "bzip2": bz2}[compression]
    with cast("BufferedIOBase", module.open(file, "rb")) as unpacked:
        try:
            while block := unpacked.read1(_BLOCK):
                size += len(block)
                if size > _JUDGED_AFTER:
                    require_within_limit(size * packed_size / file.tell())
                yield block
        except (EOFError, OSError, zlib.error, lzma.LZMAError) as error:
            if size:
                raise CutShort from error
            raise UnreadableLog(f"the {compression} file is damaged: {error}") from error
