"""A reply from the API, and which of our errors it amounts to. No I/O."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple

from gidgethub import sansio

from bot.github.errors import (
    Deleted,
    Denied,
    GitHubError,
    InstallationGone,
    MissingPermission,
    NotFound,
    Refused,
    RetryLater,
    ThreadClosed,
    Throttled,
    TooLong,
)

_SECONDARY_LIMIT_SECONDS = 60  # What GitHub asks for when it names no time.
_THROTTLED = ("rate limit", "abuse detection", "submitted too quickly")
_THREAD_CLOSED = ("is locked", "was archived", "commenting is disabled")


class Quota(NamedTuple):
    limit: int
    remaining: int
    resets_at: float


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]  # Looked up in lower case.
    body: bytes

    def decode(self) -> tuple[Any, bool]:
        """A successful reply's JSON, and whether another page follows."""
        try:
            data, _, next_page = sansio.decipher_response(self.status, self.headers, self.body)
        except (ValueError, LookupError):
            raise RetryLater("GitHub's reply is not valid JSON") from None
        return data, next_page is not None

    @property
    def quota(self) -> Quota | None:
        try:
            limit = sansio.RateLimit.from_http(self.headers)
        except ValueError:
            return None
        return None if limit is None else Quota(limit.limit, limit.remaining, limit.reset_datetime.timestamp())

    @property
    def sent_at(self) -> float:
        """By GitHub's clock, which may differ from ours."""
        try:
            return parsedate_to_datetime(self.headers["date"]).timestamp()
        except (KeyError, ValueError):
            return time.time()

    @property
    def retry_after(self) -> float | None:
        seconds = self.headers.get("retry-after", "")
        return float(seconds) if seconds.isdecimal() else None

    @property
    def message(self) -> str:
        """GitHub's own words for an error. A proxy's HTML page has none worth repeating."""
        try:
            data = json.loads(self.body)
            errors = data.get("errors")
            details = [e["message"] for e in errors if "message" in e] if isinstance(errors, list) else []
            return ": ".join([data["message"], *details])[:300]
        except (ValueError, LookupError, TypeError, AttributeError):
            return ""

    def error(self, request: str) -> GitHubError:
        text = f"GitHub answered {request} with {self.status}" + (f": {self.message}" if self.message else "")
        if (wait := self._throttled_for()) is not None:
            return Throttled(text, after=wait)
        if self.status >= 500 or self.status == 408:
            return RetryLater(text, after=self.retry_after or 0)
        if self.status == 404:
            return NotFound(text)
        if self.status == 410:
            return Deleted(text)
        return self._refusal(text)

    def _throttled_for(self) -> float | None:
        if self.status not in {403, 422, 429}:
            return None
        if self.retry_after is not None:
            return self.retry_after
        if self.status != 422 and self.quota is not None and self.quota.remaining == 0:
            return max(1, self.quota.resets_at - self.sent_at)
        if self.status == 429 or self._says(*_THROTTLED):
            return _SECONDARY_LIMIT_SECONDS
        return None

    def _refusal(self, text: str) -> Refused:
        if self._says("suspended"):
            return InstallationGone(text)
        if self._says(*_THREAD_CLOSED):
            return ThreadClosed(text)
        if self._says("is too long"):
            return TooLong(text)
        if self._says("not accessible by"):
            # Alternatives are separated by ";". The last is the narrower one where comments are concerned.
            accepted = self.headers.get("x-accepted-github-permissions", "").rpartition(";")[2]
            permission = accepted.strip().replace("=", ": ").replace(",", ", ")
            return MissingPermission(f"{text} (it needs {permission})" if permission else text, permission=permission)
        return Denied(text)

    def _says(self, *phrases: str) -> bool:
        message = self.message.lower()
        return any(phrase in message for phrase in phrases)
