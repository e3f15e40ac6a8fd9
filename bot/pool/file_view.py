"""A file whose bytes are kept elsewhere: in another process, or in a part of a larger file."""

import io
from collections.abc import Callable
from typing import Any, BinaryIO

_BUFFER_BYTES = 1 << 16

ReadAt = Callable[[int, int], bytes]  # Is given a position, and how many bytes to read.


def file_view(read_at: ReadAt, size: int) -> BinaryIO:
    """A seekable file that can only be read. It takes no descriptor."""
    return io.BufferedReader(_RawView(read_at, size), _BUFFER_BYTES)


def read_at(file: BinaryIO, position: int, count: int) -> bytes:
    file.seek(position)
    return file.read(count)


class _RawView(io.RawIOBase):
    def __init__(self, read_at: ReadAt, size: int) -> None:
        self._read_at = read_at
        self._size = size
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + {io.SEEK_SET: 0, io.SEEK_CUR: self._position, io.SEEK_END: self._size}[whence]
        return self._position

    def readinto(self, buffer: Any) -> int:
        count = min(len(buffer), self._size - self._position)
        if count <= 0:
            return 0
        buffer[:count] = self._read_at(self._position, count)
        self._position += count
        return count
