"""Ways for a request to go wrong. A fault is `async (request, serve) -> response`; `serve()` is the usual answer."""

import asyncio
import json
import random
import re
import time
from dataclasses import dataclass

from aiohttp import web


def status(code, message="Server Error", headers=None):
    async def fault(request, serve):
        return web.json_response({"message": message}, status=code, headers=headers)

    return fault


def pages_over(size):
    """A big run's list of jobs gives 502 at 100 a page, and works in smaller pages."""

    async def fault(request, serve):
        return await (status(502)(request, serve) if int(request.query["per_page"]) > size else serve())

    return fault


def reply(data):
    """A success, with other JSON than the stand-in would give."""

    async def fault(request, serve):
        return web.json_response(data)

    return fault


def rewritten(change):
    """The usual answer, with no ETag or rate-limit header, and each JSON object passed through `change`."""

    async def fault(request, serve):
        response = await serve()
        if response.content_type != "application/json":
            return response
        data = json.loads(response.body, object_hook=change)
        links = {name: value for name, value in response.headers.items() if name == "Link"}
        return web.json_response(data, status=response.status, headers=links)

    return fault


def html(code=520):
    """A proxy's error page, which claims to be JSON."""

    async def fault(request, serve):
        return web.Response(status=code, text="<html>Unicorn!</html>", content_type="application/json")

    return fault


def disconnect():
    async def fault(request, serve):
        return hang_up(request)

    return fault


def stall(seconds):
    async def fault(request, serve):
        await asyncio.sleep(seconds)
        return await serve()

    return fault


def lost_reply():
    """The request takes effect, and the caller never hears of it."""

    async def fault(request, serve):
        await serve()
        return hang_up(request)

    return fault


def late_reply(seconds):
    async def fault(request, serve):
        response = await serve()
        await asyncio.sleep(seconds)
        return response

    return fault


def rate_limit(seconds=2, status=403):
    async def fault(request, serve):
        headers = quota_headers(5000, 0, int(time.time()) + seconds)
        return web.json_response({"message": "API rate limit exceeded"}, status=status, headers=headers)

    return fault


def secondary_limit(retry_after=None, status=403):
    async def fault(request, serve):
        headers = {} if retry_after is None else {"Retry-After": str(retry_after)}
        return web.json_response(
            {"message": "You have exceeded a secondary rate limit"}, status=status, headers=headers
        )

    return fault


def redirect(location):
    return status(302, "Found", {"Location": location})


def cut(after_bytes):
    """A download breaks off."""

    async def fault(request, serve):
        request[CUT_AFTER] = after_bytes
        return await serve()

    return fault


def expired_url():
    async def fault(request, serve):
        return storage_error(403, "AuthenticationFailed")

    return fault


class gate:  # noqa: N801 - it is called like the other faults.
    """Holds requests until `open()`; with `served=True`, holds the replies to requests that have taken effect."""

    def __init__(self, *, served=False):
        self.reached = False
        self._served = served
        self._open = False

    def open(self):
        self._open = True

    async def __call__(self, request, serve):
        response = await serve() if self._served else None
        self.reached = True
        while not self._open:  # noqa: ASYNC110 - another thread opens it.
            await asyncio.sleep(0.01)
        return response if self._served else await serve()


CUT_AFTER = web.RequestKey("cut_after", int)
HUNG_UP = web.RequestKey("hung_up", bool)


def hang_up(request):
    request[HUNG_UP] = True
    if request.transport:
        request.transport.close()
    return web.Response()


def quota_headers(limit, remaining, resets_at):
    return {
        "X-RateLimit-Limit": str(limit),
        "X-RateLimit-Remaining": str(remaining),
        "X-RateLimit-Reset": str(resets_at),
    }


def storage_error(code, name):
    return web.Response(status=code, text=f"<Error><Code>{name}</Code></Error>", content_type="application/xml")


@dataclass
class Injection:
    fault: object
    method: str | None
    path: str
    times: int | None
    installation_id: int | None
    hits: int = 0

    def clear(self):
        self.times = 0

    def claims(self, request, installation_id):
        return (
            (self.times is None or self.hits < self.times)
            and self.method in {None, request.method}
            and self.installation_id in {None, installation_id}
            and re.search(self.path, request.path)
        )


class Faulty:
    """A server into which faults can be injected."""

    def __init__(self):
        self._injections = []
        self._failure_rate = 0
        self._random = random.Random()

    def fail(self, fault, where="", *, times=1, installation=None):
        """`where` is "METHOD pattern" or a pattern, searched in the path. With `times=None` it lasts until cleared."""
        method, path = re.fullmatch(r"(?:(GET|POST|PATCH|DELETE)\b ?)?(.*)", where).groups()
        injection = Injection(fault, method, path, times, getattr(installation, "id", installation))
        self._injections.append(injection)
        return injection

    def fail_randomly(self, rate, *, seed):
        self._failure_rate = rate
        self._random.seed(seed)

    def heal(self):
        self._injections, self._failure_rate = [], 0

    async def through_faults(self, request, serve, installation_id=None):
        await request.read()  # So that it can take effect even after the caller has given up.
        for injection in self._injections:
            if injection.claims(request, installation_id):
                injection.hits += 1
                return await injection.fault(request, serve)
        if self._random.random() < self._failure_rate:
            fault = self._random.choice([status(500), status(502), status(503), html(), disconnect(), lost_reply()])
            return await fault(request, serve)
        return await serve()
