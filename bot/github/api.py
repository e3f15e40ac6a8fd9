"""Turns routes into requests, and replies and their pages into models."""

import time
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from gidgethub import sansio
from pydantic import BaseModel, ValidationError
from yarl import URL

from bot.github.errors import RetryLater, Throttled
from bot.github.replies import Reply
from bot.github.transport import ApiRequest, Transport

M = TypeVar("M", bound=BaseModel)
Query = Mapping[str, str | int]

PAGE_SIZE = 100


@dataclass(frozen=True)
class Api:
    """A route is a URI template. Keyword arguments fill it, so that a name is never pasted into a URL."""

    transport: Transport
    reserve: float = 0  # The share of the quota that this view must leave to others.
    names: Mapping[str, Any] = field(default_factory=dict)  # Fill every route.

    def request(
        self, method: str, route: str, *, query: Query | None = None, body: dict[str, Any] | None = None, **names: Any
    ) -> ApiRequest:
        url = sansio.format_url(route, {**self.names, **names}, base_url=self.transport.site.api_url)
        return ApiRequest(method, route, URL(url, encoded=True).with_query(query), body)

    async def attempt(self, request: ApiRequest) -> Reply:
        """The reply, even if it is a refusal."""
        quota = self.transport.quota
        if quota and quota.remaining < quota.limit * self.reserve and (wait := quota.resets_at - time.time()) > 0:
            raise Throttled(f"the last {quota.remaining} API calls are kept for more urgent work", after=wait)
        return await self.transport.send(request)

    async def call(self, method: str, route: str, **parts: Any) -> Reply:
        request = self.request(method, route, **parts)
        reply = await self.attempt(request)
        if reply.status >= 400:
            raise reply.error(str(request))
        return reply

    async def one(self, model: type[M], route: str, *, method: str = "GET", **parts: Any) -> M:
        data, _ = (await self.call(method, route, **parts)).decode()
        return parse(model, data)

    async def pages(
        self, model: type[M], route: str, *, key: str | None = None, query: Query | None = None, **names: Any
    ) -> AsyncIterator[list[M]]:
        """`key` names the list, where GitHub wraps it in an object. The query may name the first page."""
        number = int((query or {}).get("page", 1))
        while True:
            reply = await self.call(
                "GET", route, query={"per_page": PAGE_SIZE, **(query or {}), "page": number}, **names
            )
            data, more = reply.decode()
            items = parse_list(model, data.get(key) if key and isinstance(data, dict) else data)
            yield items
            # A bare list's full page keeps its ETag when a next page appears, and so its cached `Link` is no guide.
            if not (more or (key is None and len(items) == PAGE_SIZE)):
                return
            number += 1

    async def every(self, model: type[M], route: str, **parts: Any) -> list[M]:
        return [item async for page in self.pages(model, route, **parts) for item in page]


def parse(model: type[M], data: Any) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise RetryLater(f"GitHub's reply has an unexpected form: {first_fault(error)}") from None


def parse_list(model: type[M], data: Any) -> list[M]:
    if not isinstance(data, list):
        raise RetryLater("GitHub's reply has an unexpected form: a list is missing")
    return [parse(model, item) for item in data]


def first_fault(error: ValidationError) -> str:
    """Without the value, which may be a secret, or the model's name, which means nothing to the reader."""
    fault = error.errors()[0]
    message = "Input should be an object" if fault["type"] == "model_type" else fault["msg"]
    return f"{'.'.join(map(str, fault['loc'])) or 'the whole'}: {message}"
