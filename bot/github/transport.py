"""Sends one identity's requests: authorised, conditional, retried where that is safe, and held back when throttled."""

import asyncio
import time
import urllib.request
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import aiohttp
from cachetools import LRUCache
from gidgethub import sansio
from yarl import URL

from bot.github.errors import Overloaded, Refused, RetryLater, Throttled
from bot.github.hosts import DEFAULT_API_URL, same_origin
from bot.github.replies import Quota, Reply

USER_AGENT = "whyred"
TIMEOUT_SECONDS = 15.0  # GitHub itself gives up after 10.
_API_VERSION = "2022-11-28"
_PAUSES = (0.2, 0.6)  # Before the second and the third try.
_MAX_REDIRECTS = 3
_MAX_IN_FLIGHT = 8
_CACHE_BYTES = 4 << 20
_LOOPBACK = {"localhost", "127.0.0.1", "::1"}


def open_session() -> aiohttp.ClientSession:
    # A limit on connections would let one stalled installation hold up the rest, and cookies would be shared.
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0), cookie_jar=aiohttp.DummyCookieJar(), headers={"user-agent": USER_AGENT}
    )


def proxy_for(url: URL) -> str | None:
    """By HTTPS_PROXY, HTTP_PROXY and NO_PROXY. aiohttp's `trust_env` would also send the passwords in ~/.netrc."""
    proxy = urllib.request.getproxies().get(url.scheme)
    if not proxy or url.host in _LOOPBACK or urllib.request.proxy_bypass(url.authority):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def describe(fault: Exception) -> str:
    """A network fault in a few words. aiohttp's own text may hold a signed URL."""
    if isinstance(fault, TimeoutError):
        return "it timed out"
    if isinstance(fault, aiohttp.ClientSSLError):
        return f"TLS failed with {fault.host}"
    if isinstance(fault, aiohttp.ClientConnectorError):
        return f"cannot connect to {fault.host}:{fault.port}"
    return "the connection broke"


class Call(NamedTuple):
    """One request, for metrics."""

    installation_id: int | None
    method: str
    route: str  # A template, so it names no repository.
    status: int  # 0 if there was no answer.
    quota: Quota | None


@dataclass(frozen=True)
class Site:
    """A GitHub, and how to reach it."""

    session: aiohttp.ClientSession
    api_url: str = DEFAULT_API_URL
    timeout: float = TIMEOUT_SECONDS
    observe: Callable[[Call], None] | None = None


@dataclass(frozen=True)
class ApiRequest:
    method: str
    route: str
    url: URL
    body: dict[str, Any] | None = None
    wants_redirect: bool = False  # The caller expects to be sent to another host, and will go there without a token.

    def __str__(self) -> str:
        return f"{self.method} {self.url.path}"


class Identity(Protocol):
    async def authorization(self) -> str | None: ...

    def rejected(self, reply: Reply, *, again: bool) -> None:
        """Learn from a 401 so that the next try may pass, or raise `BadCredentials` if none can."""


class _Cached(NamedTuple):
    headers: dict[str, str]
    packed: bytes

    @property
    def reply(self) -> Reply:
        return Reply(200, self.headers, zlib.decompress(self.packed))


class Transport:
    def __init__(self, site: Site, identity: Identity, installation_id: int | None = None) -> None:
        self.site = site
        self.installation_id = installation_id
        self.quota: Quota | None = None
        self._identity = identity
        self._is_offline = False
        self._throttled_until = 0.0
        self._in_flight = asyncio.Semaphore(_MAX_IN_FLIGHT)
        self._cache: LRUCache[URL, _Cached] = LRUCache(_CACHE_BYTES, getsizeof=lambda entry: len(entry.packed) + 1000)

    async def send(self, request: ApiRequest) -> Reply:
        """Any reply that is worth no further try. The caller judges those of status 400 and above."""
        if self._is_offline:
            return self._replay(request)
        pauses = iter(_PAUSES)
        rejections = 0
        while True:
            if (wait := self._throttled_until - time.monotonic()) > 0:
                raise Throttled(f"GitHub's rate limit holds for another {wait:.0f} s", after=wait)
            repeatable = True
            try:
                authorization = await self._identity.authorization()
                repeatable = request.method != "POST"  # A POST that seems to have failed may have taken effect.
                reply = await self._follow(request, authorization)
                if reply.status != 401:
                    return self._unless_passing_fault(request, reply)
                repeatable = True
                self._identity.rejected(reply, again=rejections > 0)
                rejections += 1
                raise RetryLater(str(reply.error(str(request))))
            except RetryLater as fault:
                pause = next(pauses, None)
                if pause is None or fault.after or isinstance(fault, Throttled) or not repeatable:
                    raise
            await asyncio.sleep(pause)

    def go_offline(self) -> None:
        """From now on, repeats the replies that it has had and asks nothing. For a caller that cannot wait."""
        self._is_offline = True

    def _replay(self, request: ApiRequest) -> Reply:
        cached = self._cache.get(request.url) if request.method == "GET" else None
        if cached is None:
            raise RetryLater(f"{request} was not asked, since GitHub had stopped answering")
        return cached.reply

    def _unless_passing_fault(self, request: ApiRequest, reply: Reply) -> Reply:
        error = reply.error(str(request)) if reply.status >= 400 else None
        if isinstance(error, Throttled):
            self._throttled_until = time.monotonic() + error.after
        if isinstance(error, RetryLater):
            raise Overloaded(str(error), after=error.after) if reply.status in {502, 504} else error
        return reply

    async def _follow(self, request: ApiRequest, authorization: str | None) -> Reply:
        """A renamed repository redirects. aiohttp would turn a POST into a GET there, which looks like success."""
        url = request.url
        for _ in range(1 + _MAX_REDIRECTS):
            reply = await self._conditionally(request, url, authorization)
            if not 300 <= reply.status < 400:
                return reply
            url = url.join(URL(reply.headers.get("location", ""), encoded=True))
            if request.wants_redirect and reply.status != 301:
                return Reply(reply.status, {"location": str(url)}, b"")
            if not same_origin(url, request.url):
                raise Refused(f"{request} was redirected to {url.host}. Is GITHUB_API_URL the API's address?")
        raise Refused(f"{request} was redirected in a loop")

    async def _conditionally(self, request: ApiRequest, url: URL, authorization: str | None) -> Reply:
        """An unchanged resource is answered with 304, which costs no quota."""
        headers = sansio.create_headers(USER_AGENT) | {"x-github-api-version": _API_VERSION}
        if authorization:
            headers["authorization"] = authorization
        cached = self._cache.get(url) if request.method == "GET" else None
        if cached:
            headers["if-none-match"] = cached.headers["etag"]
        reply = await self._exchange(request, url, headers)
        if cached and reply.status == 304:
            return cached.reply
        if request.method == "GET" and reply.status == 200 and "etag" in reply.headers:
            kept = {name: reply.headers[name] for name in ("etag", "content-type", "link") if name in reply.headers}
            packed = zlib.compress(reply.body, 1)
            if len(packed) < _CACHE_BYTES // 2:
                self._cache[url] = _Cached(kept, packed)
        return reply

    async def _exchange(self, request: ApiRequest, url: URL, headers: dict[str, str]) -> Reply:
        timeout = aiohttp.ClientTimeout(total=self.site.timeout)
        try:
            async with (
                self._in_flight,
                self.site.session.request(
                    request.method,
                    url,
                    headers=headers,
                    json=request.body,
                    allow_redirects=False,
                    timeout=timeout,
                    proxy=proxy_for(url),
                ) as response,
            ):
                reply = Reply(response.status, response.headers, await response.read())
        except (aiohttp.ClientError, TimeoutError) as fault:
            self._report(request, 0)
            raise RetryLater(f"GitHub did not answer {request}: {describe(fault)}") from None
        self.quota = reply.quota or self.quota
        self._report(request, reply.status)
        return reply

    def _report(self, request: ApiRequest, status: int) -> None:
        if self.site.observe:
            self.site.observe(Call(self.installation_id, request.method, request.route, status, self.quota))
