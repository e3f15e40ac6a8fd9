"""A log's cleaned lines, by number. Pages of them are kept in memory, up to a bound."""

import bisect
import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import BinaryIO, NamedTuple, TypeVar

from bot.diagnosis.log.clean import LONGEST_LINE, clean, shorten
from bot.diagnosis.log.prefixes import ERROR_MARKER, Prefixes
from bot.diagnosis.request import Request
from bot.rules.budget import Metered
from bot.rules.patterns import Pattern
from bot.rules.policy import Policy

PAGE_BYTES = 1 << 16
_BYTES_KEPT = 12 << 20
_LONGEST_READ = 1 << 18
_PAGES_UNSHARED = 15
_SAMPLE_PAGES = 2
_MOST_INTERLEAVED = 16
_SHORT_SEARCH = 15

_Found = TypeVar("_Found")


class _Extent(NamedTuple):
    start: int
    end: int
    first_line: int


class Page:
    def __init__(self, first_line: int, lines: list[bytes], streams: list[bytes], flagged: frozenset[int]) -> None:
        self.first_line = first_line
        self.last_line = first_line + len(lines) - 1
        self.lines = lines
        self.streams = streams
        self.flagged = flagged
        """The indexes of the lines that the CI system marked as errors."""

    def run(self, stream: bytes, start: int, stop: int) -> Iterator[tuple[int, bytes]]:
        """The stream's lines from `start` to `stop`, in either direction. No loop of Python's touches them."""
        first, last = start - self.first_line, stop - self.first_line
        if first <= last:
            part, numbers = slice(first, last + 1), range(start, stop + 1)
        else:
            part, numbers = slice(first, last - 1 if last else None, -1), range(start, stop - 1, -1)
        lines = zip(numbers, self.lines[part], strict=False)
        return itertools.compress(lines, map(stream.__eq__, self.streams[part])) if stream else lines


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
        self._distinct: dict[bytes, bytes] = {}
        self._prefixed: tuple[int, list[bytes]] = (-1, [])
        self._unshared = 0
        self._weight = 0
        self._current: Page | None = None

    def line(self, number: int) -> bytes:
        page = self._page_of(number)
        return page.lines[number - page.first_line]

    def text(self, number: int) -> str:
        return self.line(number).decode(errors="replace")

    def prefixed(self, number: int) -> bytes:
        position = self._position(number)
        if self._prefixed[0] != position:
            self._prefixed = position, clean(self._read(self._extents[position])).split(b"\n")
        return self._prefixed[1][number - self._first_lines[position]]

    def is_flagged(self, number: int) -> bool:
        page = self._page_of(number)
        return number - page.first_line in page.flagged

    def stream(self, number: int) -> bytes:
        page = self._page_of(number)
        return page.streams[number - page.first_line]

    def pages(self, first: int, last: int) -> Iterator[Page]:
        for position in range(self._position(first), self._position(last) + 1):
            yield self._page(position)

    def pages_from_end(self, lines: int) -> Iterator[Page]:
        """Those of the last so many lines, the last first."""
        first = self._position(max(1, self.length - lines))
        return map(self._page, reversed(range(first, len(self._extents))))

    def walk(self, start: int, stop: int) -> Iterator[tuple[int, bytes]]:
        """The lines from beside `start` up to `stop`, in either direction, less those of other ranks and tasks."""
        return self._walk(self.stream(start), start, stop)

    def nearest(self, start: int, count: int, *, resume: int = 0) -> Iterator[tuple[int, bytes]]:
        """Walks `count` lines, backwards if it is negative. Other ranks' lines lie between, but do not count."""
        stream, origin = self.stream(start), resume or start
        if not stream:
            return self._walk(stream, origin, origin + count)
        return itertools.islice(self._walk(stream, origin, origin + count * _MOST_INTERLEAVED), abs(count))

    def find(
        self, sought: Mapping[bytes, _Found | None], start: int, count: int, resume: int = 0
    ) -> tuple[int, _Found | None]:
        """The first of the `nearest` lines that `sought` has a value for, with that value. Else the last, and None."""
        page, number = self._page_of(start), resume or start
        if not resume and abs(count) <= _SHORT_SEARCH:  # Nearly all end in their first page, and need no walk.
            lines, streams, index = page.lines, page.streams, start - page.first_line
            stream, step, left = streams[index], 1 if count > 0 else -1, abs(count)
            for other in range(index + step, index + count * _MOST_INTERLEAVED + step, step):
                if not 0 <= other < len(lines):
                    break
                if not stream or streams[other] == stream:
                    left -= 1
                    if (found := sought[lines[other]]) is not None or not left:
                        return page.first_line + other, found
        for number, line in self.nearest(start, count, resume=resume):
            if (found := sought[line]) is not None:
                return number, found
        return number, None

    def _walk(self, stream: bytes, number: int, stop: int) -> Iterator[tuple[int, bytes]]:
        stop = 1 if stop < 1 else min(stop, self.length)
        if stop == number:
            return iter(())
        start = number + 1 if stop > number else number - 1
        page = self._page_of(start)
        if page.first_line <= stop <= page.last_line:
            return page.run(stream, start, stop)
        return itertools.chain.from_iterable(self._runs(stream, start, stop))

    def _runs(self, stream: bytes, start: int, stop: int) -> Iterator[Iterator[tuple[int, bytes]]]:
        while True:
            page = self._page_of(start)
            end = max(page.first_line, min(page.last_line, stop))
            yield page.run(stream, start, end)
            if end == stop:
                return
            start = end + 1 if stop > end else end - 1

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
        self._pages.clear()
        self._distinct.clear()
        self._weight, self._current = 0, None

    def _position(self, number: int) -> int:
        return bisect.bisect_right(self._first_lines, number) - 1

    def _page_of(self, number: int) -> Page:
        page = self._current
        if page is None or not page.first_line <= number <= page.last_line:
            page = self._current = self._page(self._position(number))
        return page

    def _page(self, position: int) -> Page:
        if (page := self._pages.get(position)) is None:
            page = self._pages[position] = self._new_page(self._extents[position])
        return page

    def _new_page(self, extent: _Extent) -> Page:
        block = clean(self._read(extent))
        lines, streams = self._prefixes.peel(block)
        if max(map(len, lines)) > LONGEST_LINE:
            lines = list(map(shorten, lines))
        flagged: frozenset[int] = frozenset()
        if ERROR_MARKER[:1] in block and ERROR_MARKER in block:  # One byte is found far faster.
            marked = ((i, line) for i, line in enumerate(block.split(b"\n")) if ERROR_MARKER in line)
            flagged = frozenset(i for i, line in marked if self._prefixes.is_flagged(line))
        return Page(extent.first_line, self._kept(lines, len(block)), streams, flagged)

    def _kept(self, lines: list[bytes], size: int) -> list[bytes]:
        """The lines, with one object for all that are equal. So a long log that repeats itself is read only once."""
        if self._weight > _BYTES_KEPT:
            self._forget_pages()
        if self._unshared:
            self._unshared -= 1
            self._weight += size + 50 * len(lines)
            return lines
        known = len(self._distinct)
        lines = list(map(self._distinct.setdefault, lines, lines))
        new = len(self._distinct) - known
        if new == len(lines):  # After a page of mere progress more are likely, and looking for repeats is wasted.
            self._unshared = _PAGES_UNSHARED
        self._weight += sum(map(len, itertools.islice(reversed(self._distinct), new))) + 80 * new + 16 * len(lines)
        return lines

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
