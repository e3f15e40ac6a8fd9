"""The hosts that logs come from: GitHub's storage, and a Jenkins."""

import base64
import io
import re
import secrets
import time
from collections import namedtuple
from pathlib import Path
from urllib.parse import quote

from aiohttp import web

from tests.standin.faults import CUT_AFTER, Faulty, hang_up, storage_error

Seen = namedtuple("Seen", "path headers")


class LogHost(Faulty):
    url = None
    ranges = True  # Whether `Range` is honoured.
    chunked = False  # Whether the length is left out.

    def __init__(self):
        super().__init__()
        self.requests = []

    async def handle(self, request):
        self.requests.append(Seen(request.raw_path, request.headers))
        return await self.through_faults(request, lambda: self._serve(request))

    async def _stream(self, request, log):
        with log.open("rb") if isinstance(log, Path) else io.BytesIO(_as_bytes(log)) as file:
            size = file.seek(0, io.SEEK_END)
            asked = self.ranges and re.fullmatch(r"bytes=(\d+)-", request.headers.get("Range", ""))
            start = file.seek(int(asked[1]) if asked else 0)
            if asked and start >= size:
                return storage_error(416, "InvalidRange")
            response = web.StreamResponse(status=206 if asked else 200, headers={"Content-Type": "text/plain"})
            if asked:
                response.headers["Content-Range"] = f"bytes {start}-{size - 1}/{size}"
            if not self.chunked:
                response.content_length = size - start
            try:
                await response.prepare(request)
                left = request.get(CUT_AFTER, size)
                while chunk := file.read(min(left, 1 << 18)):
                    await response.write(chunk)
                    left -= len(chunk)
            except ConnectionError:  # The caller has seen enough.
                return response
            if CUT_AFTER in request:
                hang_up(request)
            return response


class Storage(LogHost):
    _URL_SECONDS = 60

    def __init__(self):
        super().__init__()
        self._signed = {}

    def sign(self, job):
        # A client that re-encodes these escapes breaks the signature.
        path = f"/logs/{job.id}/job-logs.txt?se=03%3A04%3A05Z&sig={secrets.token_hex(8)}%2F%2B%3D"
        self._signed[path] = (job, time.monotonic() + self._URL_SECONDS)
        return self.url + path

    async def _serve(self, request):
        job, expires_at = self._signed.get(request.raw_path, (None, 0))
        if "Authorization" in request.headers or time.monotonic() > expires_at:
            return storage_error(403, "AuthenticationFailed")
        if job.log is None:
            return storage_error(404, "BlobNotFound")
        return await self._stream(request, job.log)


class Jenkins(LogHost):
    user = "whyred"
    token = "jenkins-token-for-tests"
    ranges = False
    chunked = True

    def __init__(self):
        super().__init__()
        self._consoles = {}

    def build(self, job, number, log):
        """Gives the `details_url` of the build's check run. `job` is a path of folders, such as "app/PR-1"."""
        path = "".join(f"/job/{quote(name, safe='')}" for name in job.split("/")) + f"/{number}"
        self._consoles[f"{path}/consoleText"] = log
        return f"{self.url}{path}/display/redirect"

    async def _serve(self, request):
        credentials = base64.b64encode(f"{self.user}:{self.token}".encode()).decode()
        if request.headers.get("Authorization") != f"Basic {credentials}":
            return web.Response(status=403, text="<html>Authentication required</html>", content_type="text/html")
        if request.raw_path not in self._consoles:
            return web.Response(status=404)
        return await self._stream(request, self._consoles[request.raw_path])


def _as_bytes(log):
    return log.encode() if isinstance(log, str) else log
