"""What one installation, or one person's token, can reach."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import aiohttp

from bot.github.api import Api
from bot.github.hosts import DEFAULT_API_URL
from bot.github.models import ACTIONS_SLUG, Bot, Registration, Repository
from bot.github.repo import Repo
from bot.github.token import PlainToken
from bot.github.transport import Site, Transport

if TYPE_CHECKING:
    from bot.github.auth import InstallationToken

_LEVELS = ("read", "write", "admin")


def permits(granted: dict[str, str], permission: str, level: str) -> bool:
    return granted.get(permission) in _LEVELS[_LEVELS.index(level) :]


@dataclass(frozen=True)
class Client:
    api: Api
    _token: "InstallationToken | None" = None
    _registration: Callable[[], Awaitable[Registration]] | None = None
    is_workflow: bool = False

    @classmethod
    def with_token(cls, session: aiohttp.ClientSession, token: str, *, api_url: str = DEFAULT_API_URL) -> "Client":
        return cls(Api(Transport(Site(session, api_url), PlainToken(token))))

    @classmethod
    def of_workflow(cls, session: aiohttp.ClientSession, token: str, *, api_url: str) -> "Client":
        return replace(cls.with_token(session, token, api_url=api_url), is_workflow=True)

    @property
    def installation_id(self) -> int | None:
        return self.api.transport.installation_id

    def keeping(self, reserve: float) -> "Client":
        """The same client, but throttled once less than this share of the quota is left."""
        return replace(self, api=replace(self.api, reserve=reserve))

    def repo(self, full_name: str) -> Repo:
        return Repo(self, full_name)

    async def bot(self) -> Bot | None:
        """A person's token has none."""
        if self._registration is None:
            return Bot(app_id=None, login=f"{ACTIONS_SLUG}[bot]") if self.is_workflow else None
        app = await self._registration()
        return Bot(app_id=app.id, login=f"{app.slug}[bot]")

    async def may(self, permission: str, level: str) -> bool:
        """Where the server does not say what it has granted, only trying can tell."""
        if self._token is None:
            return self.is_workflow
        granted = (await self._token.grant()).permissions
        if granted is None or permits(granted, permission, level):
            return True
        # Of several processes, only one hears the event that announces a new permission.
        return permits(await self._token.latest_permissions() or {}, permission, level)

    async def repositories(self) -> list[Repository]:
        return await self.api.every(Repository, "/installation/repositories", key="repositories")
