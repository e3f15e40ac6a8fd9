"""Fetches a build's console log, from the Jenkins servers that the operator lists and from nowhere else.

Anyone who can write a check run chooses its `details_url`. So that URL is never fetched: it only names a build, whose
address is then made anew from the operator's own.
"""

import base64
import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import BinaryIO
from urllib.parse import quote, unquote

import aiohttp
from yarl import URL

from bot.ci_settings import ListedJenkins
from bot.github.download import Download, Progress, Source, download
from bot.github.errors import LogUnavailable
from bot.github.hosts import same_origin
from bot.github.transport import Site

_CLASSIC = re.compile(r"(?:view/[^/]+/)*(?P<jobs>(?:job/[^/]+/(?:view/[^/]+/)?)+)(?P<build>[0-9]+)(?:/.*)?")
_BLUE_OCEAN = re.compile(r"blue/organizations/[^/]+/(?P<job>[^/]+)/detail/(?P<branch>[^/]+)/(?P<build>[0-9]+)(?:/.*)?")
_JOB_NAME = re.compile(r"job/([^/]+)/(?:view/[^/]+/)?")
_ESCAPES_ITS_FOLDER = re.compile(r"(?:^|/)\.\.?(?:/|$)|[\\;\x00-\x1f]")


class JenkinsServer(ListedJenkins):
    def console_url(self, details_url: str, repository: str) -> URL | None:
        if not any(fnmatchcase(repository.lower(), pattern.lower()) for pattern in self.repositories):
            return None
        try:
            build = _find_build(self._path_of(URL(details_url, encoded=True)) or "")
        except ValueError:
            return None
        return URL(f"{self.url}{build}/consoleText", encoded=True) if build else None

    def vet(self, response: aiohttp.ClientResponse, redirect: URL | None) -> None:
        if redirect is not None and self._path_of(redirect) is None:
            raise LogUnavailable("Jenkins redirected to another server")
        if response.status in {401, 403}:
            raise LogUnavailable("Jenkins refused whyred's credentials")
        if response.status == 200 and response.content_type == "text/html":
            raise LogUnavailable("Jenkins sent a web page instead of the log")

    @property
    def headers(self) -> dict[str, str]:
        credentials = base64.b64encode(f"{self.user}:{self.token.get_secret_value()}".encode()).decode()
        return {"authorization": f"Basic {credentials}"} if self.user else {}

    def _path_of(self, url: URL) -> str | None:
        """Below this server's root; None if the URL is, or could lead, anywhere else."""
        root = URL(self.url)
        if not same_origin(url, root) or url.user or not url.raw_path.startswith(root.raw_path):
            return None
        # Jenkins encodes the slash in a branch's name twice.
        if _ESCAPES_ITS_FOLDER.search(unquote(unquote(url.raw_path))):
            return None
        return url.raw_path.removeprefix(root.raw_path)


def _find_build(path: str) -> str | None:
    if page := _CLASSIC.fullmatch(path):
        names = [unquote(name) for name in _JOB_NAME.findall(page["jobs"])]
    elif page := _BLUE_OCEAN.fullmatch(path):
        names = unquote(page["job"]).split("/")
        if unquote(page["branch"]) != names[-1]:  # A pipeline without branches repeats its own name there.
            names.append(page["branch"])
    else:
        return None
    return "".join(f"job/{quote(name, safe='')}/" for name in names) + page["build"]


class JenkinsServers:
    def __init__(self, session: aiohttp.ClientSession, servers: Iterable[JenkinsServer]) -> None:
        self._site = Site(session)
        self._servers = tuple(servers)

    def serves(self, details_url: str | None, repository: str) -> bool:
        return self._find(details_url, repository) is not None

    async def download_console(
        self, details_url: str | None, repository: str, file: BinaryIO, *, limit: int, progress: Progress | None = None
    ) -> Download:
        found = self._find(details_url, repository)
        if found is None:
            raise LogUnavailable("its log is not on a Jenkins server that is listed for this repository")
        server, url = found

        async def locate() -> URL:
            return url

        source = Source("Jenkins", locate, server.headers, server.vet)
        return await download(self._site, source, file, limit=limit, progress=progress)

    def _find(self, details_url: str | None, repository: str) -> tuple[JenkinsServer, URL] | None:
        for server in self._servers:
            if url := server.console_url(details_url or "", repository):
                return server, url
        return None
