"""Streams a log into a file. It resumes when cut, and keeps only the end of a log that is too large."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import BinaryIO, NamedTuple

import aiohttp
from yarl import URL

from bot.github.errors import LogUnavailable, StorageDown
from bot.github.transport import Site, describe, proxy_for

Progress = Callable[[int, int | None], None]  # Bytes so far, and in all if that is known.

_PAUSES = (0.2, 0.6, 1.8)
_MAX_REQUESTS = 12  # Redirects and restarts included.
_MAX_SECONDS = 20 * 60
_CHUNK_BYTES = 1 << 18
_MAX_HALF_LINE_BYTES = 1 << 16


class Download(NamedTuple):
    cut: bool


@dataclass(frozen=True)
class Source:
    name: str
    locate: Callable[[], Awaitable[URL]]  # Asked again when its answer has expired.
    headers: Mapping[str, str] = field(default_factory=dict)
    # Raises for a reply that must not be read, or for a redirect to this URL that must not be followed.
    vet: Callable[[aiohttp.ClientResponse, URL | None], None] | None = None
    suffix_ranges: bool = False  # It takes only a range that counts from the end, so nothing can be resumed.


async def download(site: Site, source: Source, file: BinaryIO, *, limit: int, progress: Progress | None) -> Download:
    """The file never holds more than `limit` bytes, and is left rewound."""
    transfer = _Transfer(site, source, _Tail(file, limit), progress)
    try:
        async with asyncio.timeout(_MAX_SECONDS):
            return await transfer.run()
    except TimeoutError:
        raise StorageDown(f"the download from {source.name} took over {_MAX_SECONDS // 60} minutes") from None


def keep_end(log: bytes, file: BinaryIO, *, limit: int) -> Download:
    """As `download`, for a log that is already at hand."""
    tail = _Tail(file, limit)
    tail.fit(len(log))
    tail.take(log, 0)
    return tail.finish()


class _Tail:
    """Collects the log's bytes from `start` on, whichever parts of it arrive, and however often."""

    def __init__(self, file: BinaryIO, limit: int) -> None:
        self._file = file
        self.limit = limit
        self._half_line = 0  # How much more may be dropped in search of the first whole line.
        self.start = 0
        self.end = 0  # The next byte that we need.

    def fit(self, size: int) -> bool:
        """Start over further on, if a log of this size cannot be kept from where we began."""
        if size - self.start <= self.limit:
            return False
        self.start = self.end = size - self.limit
        self._half_line = min(_MAX_HALF_LINE_BYTES, self.limit // 2)
        self._file.seek(0)
        self._file.truncate()
        return True

    def take(self, chunk: bytes, position: int) -> None:
        wanted = chunk[self.end - position : max(0, self.start + self.limit - position)]
        if position > self.end or not wanted:
            return
        self.end += len(wanted)
        self._file.write(self._without_half_line(wanted))

    def _without_half_line(self, data: bytes) -> bytes:
        """Half a line may hold half a secret, which redaction would not recognise."""
        dropped, line_break, _ = data[: self._half_line].partition(b"\n")
        self._half_line = 0 if line_break else self._half_line - len(dropped)
        return data[len(dropped) + len(line_break) :]

    def finish(self) -> Download:
        self._file.flush()
        self._file.seek(0)
        return Download(cut=self.start > 0)


class _Interrupted(Exception):
    """This request failed in a way that another may not."""


class _Transfer:
    def __init__(self, site: Site, source: Source, tail: _Tail, progress: Progress | None) -> None:
        self._site = site
        self._source = source
        self._tail = tail
        self._progress = progress
        self._url: URL | None = None
        self._ranges = True

    async def run(self) -> Download:
        pauses = iter(_PAUSES)
        for _ in range(_MAX_REQUESTS):
            self._url = self._url or await self._source.locate()
            try:
                if await self._request(self._url):
                    return self._tail.finish()
            except (_Interrupted, aiohttp.ClientError, TimeoutError) as fault:
                if (pause := next(pauses, None)) is None:
                    reason = str(fault) if isinstance(fault, _Interrupted) else describe(fault)
                    raise StorageDown(f"the download from {self._source.name} failed: {reason}") from None
                await asyncio.sleep(pause)
        raise LogUnavailable(f"{self._source.name} never came to the end of its log")

    async def _request(self, url: URL) -> bool:
        """Whether the log is now complete."""
        headers = {**self._source.headers, "accept-encoding": "identity"}
        if self._source.suffix_ranges:
            headers["range"] = f"bytes=-{self._tail.limit + 1}"  # The spare byte shows that there was more.
        elif self._tail.end and self._ranges:
            headers["range"] = f"bytes={self._tail.end}-"  # Azure ignores a range that counts from the end.
        timeout = aiohttp.ClientTimeout(connect=self._site.timeout, sock_read=self._site.timeout)
        async with self._site.session.get(
            url, headers=headers, timeout=timeout, allow_redirects=False, proxy=proxy_for(url)
        ) as response:
            location = response.headers.get("location") if 300 <= response.status < 400 else None
            target = url.join(URL(location, encoded=True)) if location else None
            if self._source.vet:
                self._source.vet(response, target)
            if target:
                self._url = target
                return False
            self._expect_log(response.status)
            return await self._read(response)

    def _expect_log(self, status: int) -> None:
        if status in {404, 410}:
            raise LogUnavailable.from_status(status)
        if status == 416 and self._source.suffix_ranges:
            raise LogUnavailable("its log is empty")
        if status in {401, 403}:  # A signed URL lasts a minute.
            self._url = None
        if status == 416:  # We were cut off after the last byte.
            self._ranges = False
        if status not in {200, 206}:
            raise _Interrupted(f"it answered {status}")

    async def _read(self, response: aiohttp.ClientResponse) -> bool:
        position = self._tail.end if response.status == 206 and not self._source.suffix_ranges else 0
        size = None
        if "content-encoding" in response.headers:
            self._ranges = False  # They would count compressed bytes.
        elif response.content_length is not None:
            size = position + response.content_length
            if self._tail.fit(size) and not self._source.suffix_ranges:
                return False
        async for chunk in response.content.iter_chunked(_CHUNK_BYTES):
            self._tail.take(chunk, position)
            position += len(chunk)
            if self._progress:
                self._progress(position, size)
        # With no length given, only now do we know where the end is.
        return not self._tail.fit(position)
