"""The App, and its installations, as someone to GitHub."""

import asyncio
import time

import jwt
from pydantic import SecretStr

from bot.github.api import Api
from bot.github.errors import BadCredentials, InstallationGone, NotFound
from bot.github.keys import load_private_key
from bot.github.models import Model
from bot.github.replies import Reply

_JWT_BACKDATING_SECONDS = 60
_JWT_SECONDS = 9 * 60  # GitHub allows ten minutes.
_TOKEN_SECONDS = 55 * 60  # GitHub allows an hour.


class AppKey:
    def __init__(self, app_id: str, private_key: str) -> None:
        self._app_id = app_id
        self._key = load_private_key(private_key)
        self._clock_offset = 0.0

    async def authorization(self) -> str:
        now = int(time.time() + self._clock_offset)
        claims = {"iat": now - _JWT_BACKDATING_SECONDS, "exp": now + _JWT_SECONDS, "iss": self._app_id}
        return f"Bearer {jwt.encode(claims, self._key, algorithm='RS256')}"

    def rejected(self, reply: Reply, *, again: bool) -> None:
        if again or not ("'exp'" in reply.message or "'iat'" in reply.message):
            raise BadCredentials(f"GitHub rejects the App's id or private key: {reply.message}")
        self._clock_offset = reply.sent_at - time.time()


class Grant(Model):
    token: SecretStr
    permissions: dict[str, str] | None = None


class InstallationToken:
    def __init__(self, as_app: Api, installation_id: int) -> None:
        self._as_app = as_app
        self._installation_id = installation_id
        self._grant: Grant | None = None
        self._renew_at = 0.0
        self._renewing = asyncio.Lock()

    async def grant(self) -> Grant:
        async with self._renewing:
            if self._grant is None or time.monotonic() >= self._renew_at:
                return self._adopt(await self._ask())
            return self._grant

    async def latest_permissions(self) -> dict[str, str] | None:
        """A token has the permissions of the moment when it was made. It is kept if it can be, for its ETags' sake."""
        async with self._renewing:
            latest = await self._ask()
            if self._grant is None or latest.permissions != self._grant.permissions:
                self._adopt(latest)
            return latest.permissions

    async def authorization(self) -> str:
        return f"Bearer {(await self.grant()).token.get_secret_value()}"

    def rejected(self, reply: Reply, *, again: bool) -> None:
        # A second rejection is of a new token, which needs a moment to reach all of GitHub's servers.
        if not again:
            self._grant = None

    async def _ask(self) -> Grant:
        route = "/app/installations/{id}/access_tokens"
        try:
            return await self._as_app.one(Grant, route, method="POST", id=self._installation_id)
        except NotFound:
            raise InstallationGone(f"installation {self._installation_id} was removed") from None

    def _adopt(self, grant: Grant) -> Grant:
        self._grant, self._renew_at = grant, time.monotonic() + _TOKEN_SECONDS
        return grant
