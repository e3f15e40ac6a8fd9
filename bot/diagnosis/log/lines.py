"""A log's cleaned lines, by number. Only a few pages of them are in memory at a time."""

import bisect
import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import BinaryIO, NamedTuple

from bot.diagnosis.log.clean import LONGEST_LINE, clean, shorten
from bot.diagnosis.log.prefixes import ERROR_MARKER, Prefixes
from bot.diagnosis.request import Request
from bot.rules.budget import Metered
from bot.rules.patterns import Pattern
from bot.rules.policy import Policy

PAGE_BYTES = 1 << 16
_BYTES_KEPT = 16 << 20
_LONGEST_READ = 1 << 18
_SAMPLE_PAGES = 2
_MOST_INTERLEAVED = 16


class _Extent(NamedTuple):
    start: int
    end: int
    first_line: int


class Page:
    def __init__(self, first_line: int, block: bytes, prefixes: Prefixes) -> None:
        self.first_line = first_line
        self._block = clean(block)
        self._prefixes = prefixes
        self.lines, self.streams = prefixes.peel(self._block)
        self.last_line = first_line + len(self.lines) - 1
        self.weight = 2 * len(block) + 64 * len(self.lines)
        """About how much memory it takes."""
        if max(map(len, self.lines)) > LONGEST_LINE:
            self.lines = list(map(shorten, self.lines))

    @functools.cached_property
    def prefixed(self) -> list[bytes]:
        return self._block.split(b"\n")

    @functools.cached_property
    def flagged(self) -> frozenset[int]:
        """The indexes of the lines that the CI system marked as errors."""
        if ERROR_MARKER[:1] not in self._block or ERROR_MARKER not in self._block:  # One byte is found far faster.
            return frozenset()
        lines = enumerate(self.prefixed)
        return frozenset(i for i, line in lines if ERROR_MARKER in line and self._prefixes.is_flagged(line))


class Log:
    def __init__(
        self,
        file: BinaryIO,
        page_bytes: int = PAGE_BYTES,
        *,
        policy: Policy = Policy(),  # noqa: B008
        request: Request = Request(),  # noqa: B008
    ) -> None:
        self._file = file
        self._extents, self.length = _index(file, page_bytes)
        self._first_lines = [extent.first_line for extent in self._extents]
        self._prefixes = Prefixes(self.ends(), policy, request, on_change=self._forget_pages)
        self._pages: dict[int, Page] = {}
        self._weight = 0
        self._current: Page | None = None

    def line(self, number: int) -> bytes:
        page = self._page_of(number)
        return page.lines[number - page.first_line]

    def text(self, number: int) -> str:
        return self.line(number).decode(errors="replace")

    def prefixed(self, number: int) -> bytes:
        page = self._page_of(number)
        return page.prefixed[number - page.first_line]

    def is_flagged(self, number: int) -> bool:
        page = self._page_of(number)
        return number - page.first_line in page.flagged

    def stream(self, number: int) -> bytes:
        page = self._page_of(number)
        return page.streams[number - page.first_line]

    def pages(self, first: int, last: int) -> Iterator[Page]:
        for position in range(self._position(first), self._position(last) + 1):
            yield self._page(position)

    def walk(self, start: int, stop: int) -> Iterator[tuple[int, bytes]]:
        """The lines from beside `start` up to `stop`, in either direction, less those of other ranks and tasks."""
        return self._walk(self.stream(start), start, stop)

    def nearest(self, start: int, count: int, *, resume: int = 0) -> Iterator[tuple[int, bytes]]:
        """Walks `count` lines, backwards if it is negative. Other ranks' lines lie between, but do not count."""
        stream, origin = self.stream(start), resume or start
        if not stream:
            return self._walk(stream, origin, origin + count)
        return itertools.islice(self._walk(stream, origin, origin + count * _MOST_INTERLEAVED), abs(count))

    def _walk(self, stream: bytes, number: int, stop: int) -> Iterator[tuple[int, bytes]]:
        stop = 1 if stop < 1 else min(stop, self.length)
        step = 1 if stop > number else -1
        page = self._page_of(number)
        first, last, lines, streams = page.first_line, page.last_line, page.lines, page.streams
        while number != stop:
            number += step
            if not first <= number <= last:
                page = self._page_of(number)
                first, last, lines, streams = page.first_line, page.last_line, page.lines, page.streams
            if not stream or streams[number - first] == stream:
                yield number, lines[number - first]

    def containing(self, needle: bytes) -> Iterator[tuple[int, bytes]]:
        """The lines that hold `needle`, last first. It is far faster than a scan."""
        for extent in reversed(self._extents):
            block = self._read(extent)
            if b"\x1b" in block or b"\0" in block:  # Either may split the needle.
                block = clean(block)
            found = block.rfind(needle) if needle[-1:] in block else -1
            number, counted_from = extent.first_line + (block.count(b"\n") if found >= 0 else 0), len(block)
            while found >= 0:
                start, end = block.rfind(b"\n", 0, found) + 1, block.index(b"\n", found) + 1
                number, counted_from = number - block.count(b"\n", start, counted_from), start
                yield number, clean(block[start:end])
                found = block.rfind(needle, 0, start)

    def matching(self, patterns: Sequence[Pattern | Metered]) -> Iterator[tuple[int, bytes]]:
        """The lines in which a pattern is found, last first. Only their pages are cleaned."""
        for extent in reversed(self._extents):
            block = self._read(extent)
            starts = sorted(start for pattern in patterns for start, _ in pattern.spans(block, ""))
            breaks = (block.count(b"\n", *between) for between in itertools.pairwise([0, *starts]))
            for index in sorted(set(itertools.accumulate(breaks)), reverse=True):
                yield extent.first_line + index, self.line(extent.first_line + index)

    def peel(self, line: bytes) -> bytes:
        return self._prefixes.peel(line)[0][0]

    def drop_own_prefixes(self) -> None:
        self._prefixes.drop_own()

    def ends(self) -> bytes:
        """The first and the last of the log, as a sample."""
        size = self._extents[-1].end
        head = self._read(_Extent(0, min(size, PAGE_BYTES), 1))
        return clean(head + self._read(_Extent(max(len(head), size - _SAMPLE_PAGES * PAGE_BYTES), size, 1)))

    def _forget_pages(self) -> None:
        self._pages, self._weight, self._current = {}, 0, None

    def _position(self, number: int) -> int:
        return bisect.bisect_right(self._first_lines, number) - 1

    def _page_of(self, number: int) -> Page:
        page = self._current
        if page is None or not page.first_line <= number <= page.last_line:
            page = self._current = self._page(self._position(number))
        return page

    def _page(self, position: int) -> Page:
        page = self._pages.pop(position, None)
        if page is None:
            extent = self._extents[position]
            page = Page(extent.first_line, self._read(extent), self._prefixes)
            self._weight += page.weight
            while self._weight > _BYTES_KEPT and self._pages:
                self._weight -= self._pages.pop(next(iter(self._pages))).weight
        self._pages[position] = page
        return page

    def _read(self, extent: _Extent) -> bytes:
        self._file.seek(extent.start)
        if extent.end - extent.start <= 2 * _LONGEST_READ:
            block = self._file.read(max(0, extent.end - extent.start))
        else:  # Only a page of one line is so large.
            head = self._file.read(_LONGEST_READ)
            self._file.seek(extent.end - _LONGEST_READ)
            block = head + self._file.read(_LONGEST_READ)
        return block if block.endswith(b"\n") else block + b"\n"


def _index(file: BinaryIO, page_bytes: int) -> tuple[list[_Extent], int]:
    """Cuts the file into pages of whole lines. A line longer than a page has a page to itself."""
    extents: list[_Extent] = []
    start, position, lines = 0, 0, 0
    file.seek(0)
    while block := file.read(page_bytes):
        breaks = len(block) - len(block.replace(b"\n", b""))  # Several times as fast as `count`.
        if breaks and position - start >= page_bytes:
            end = position + block.index(b"\n") + 1
            extents.append(_Extent(start, end, lines + 1))
            start, lines, breaks = end, lines + 1, breaks - 1
        if breaks:
            end = position + block.rindex(b"\n") + 1
            extents.append(_Extent(start, end, lines + 1))
            start, lines = end, lines + breaks
        position += len(block)
    if start < position:
        lines += 1
        extents.append(_Extent(start, position, lines))
    return extents, lines
