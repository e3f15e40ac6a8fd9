"""Requests to a CI's API. The token goes to the operator's address alone, so no redirect is followed."""

import time
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import BinaryIO, TypeVar

import aiohttp
from pydantic import BaseModel, ValidationError
from yarl import URL

from bot.ci.log_fetch import CiRateLimit, Fetch
from bot.github.download import Download, Progress, Source, download
from bot.github.errors import LogUnavailable, RetryLater
from bot.github.transport import TIMEOUT_SECONDS, Site, proxy_for

Answer = TypeVar("Answer", bound=BaseModel)

_MINUTE = 60
_LONGEST_PAUSE = 3600
_PAUSE_HEADERS = ("retry-after", "ratelimit-reset", "ratelimit-user-reset")


class TokenRefused(LogUnavailable):
    def __init__(self, message: str) -> None:
        super().__init__(message, expired=True)


@dataclass
class Pace:
    """Keeps to a CI's rate limit."""

    ci: str
    per_minute: int | None = None
    _sent: deque[float] = field(default_factory=deque)
    _paused_until: float = 0

    def take_turn(self) -> None:
        now = time.monotonic()
        while self._sent and self._sent[0] <= now - _MINUTE:
            self._sent.popleft()
        if self.per_minute and len(self._sent) >= self.per_minute:
            self._paused_until = max(self._paused_until, self._sent[0] + _MINUTE)
        if now < self._paused_until:
            raise self._refusal()
        self._sent.append(now)

    def pause(self, headers: Mapping[str, str]) -> RetryLater:
        asked = [int(value) for name in _PAUSE_HEADERS if (value := headers.get(name, "")).isdecimal()]
        self._paused_until = time.monotonic() + min(max(asked, default=_MINUTE), _LONGEST_PAUSE)
        return self._refusal()

    def _refusal(self) -> RetryLater:
        return CiRateLimit(f"{self.ci}'s rate limit was reached", after=self._paused_until - time.monotonic())


class Api:
    def __init__(self, session: aiohttp.ClientSession, url: str, headers: Mapping[str, str], pace: Pace) -> None:
        self.site = Site(session)
        self._url = url
        self._headers = headers
        self._pace = pace
        self._ci = pace.ci

    async def get(self, path: str, shape: type[Answer]) -> Answer:
        """`path` is already encoded. Raises `LogUnavailable` or `RetryLater`, in words that a comment may show."""
        url = await self._locate(path)
        try:
            async with self.site.session.get(
                url,
                headers={**self._headers, "accept": "application/json"},
                timeout=aiohttp.ClientTimeout(total=TIMEOUT_SECONDS),
                allow_redirects=False,
                proxy=proxy_for(url),
            ) as response:
                self._vet(response)
                if response.status >= 500:
                    raise RetryLater(f"{self._ci} answered {response.status}")
                if response.status in {404, 410}:
                    raise LogUnavailable(f"{self._ci} does not show that to whyred")
                if response.status >= 400:
                    raise LogUnavailable(f"{self._ci} answered {response.status}")
                return shape.model_validate_json(await response.read())
        except (aiohttp.ClientError, TimeoutError):
            raise RetryLater(f"{self._ci} did not answer") from None
        except ValidationError:
            raise LogUnavailable(f"{self._ci}'s answer was not understood") from None

    def log(self, path: str, *, suffix_ranges: bool = False) -> Fetch:
        headers = {**self._headers, "accept": "text/plain"}
        source = Source(self._ci, partial(self._locate, path), headers, self._vet, suffix_ranges=suffix_ranges)

        async def fetch(file: BinaryIO, /, *, limit: int, progress: Progress | None) -> Download:
            return await download(self.site, source, file, limit=limit, progress=progress)

        return fetch

    async def _locate(self, path: str) -> URL:
        self._pace.take_turn()
        return URL(f"{self._url}/{path}", encoded=True)

    def _vet(self, response: aiohttp.ClientResponse, _redirect: URL | None = None) -> None:
        if response.status == 429:
            raise self._pace.pause(response.headers)
        if response.status in {203, 401, 403}:  # The first comes with a sign-in page.
            raise TokenRefused(f"{self._ci} refused whyred's token")
        if response.status == 204:
            raise LogUnavailable(f"{self._ci} gave an empty answer")
        if 300 <= response.status < 400:
            raise TokenRefused(f"{self._ci} sent whyred elsewhere, perhaps to sign in")
        if response.status == 200 and response.content_type == "text/html":
            raise TokenRefused(f"{self._ci} sent a web page, perhaps to sign in")
