"""A token that is given as it is. Kept apart from the App's keys, so that it needs no cryptography."""

from bot.github.errors import BadCredentials
from bot.github.replies import Reply


class PlainToken:
    """A person's token, or with None, nobody's."""

    def __init__(self, token: str | None) -> None:
        self._token = token

    async def authorization(self) -> str | None:
        return self._token and f"Bearer {self._token}"

    def rejected(self, reply: Reply, *, again: bool) -> None:
        raise BadCredentials(f"GitHub rejects the token: {reply.message}")
