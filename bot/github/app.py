"""The App itself: its registration, its installations and its webhook deliveries."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import Any

import aiohttp
from cachetools import LRUCache
from yarl import URL

from bot.github.api import PAGE_SIZE, Api, parse_list
from bot.github.auth import AppKey, InstallationToken
from bot.github.client import Client
from bot.github.errors import Refused
from bot.github.hosts import DEFAULT_API_URL
from bot.github.models import Delivery, HookConfig, Installation, Model, Registration
from bot.github.transport import TIMEOUT_SECONDS, Call, Site, Transport
from bot.github.webhooks import Event, MalformedDelivery, parse_event

_MAX_CLIENTS = 256
_NEXT_PAGE = re.compile(r'<([^>]+)>;\s*rel="next"')


class _Sent(Model):
    payload: dict[str, Any] | None = None


class _PastDelivery(Model):
    event: str
    request: _Sent


class App:
    def __init__(
        self,
        session: aiohttp.ClientSession,
        app_id: str,
        private_key: str,
        *,
        api_url: str = DEFAULT_API_URL,
        observe: Callable[[Call], None] | None = None,
        timeout: float = TIMEOUT_SECONDS,
    ) -> None:
        self._site = Site(session, api_url, timeout, observe)
        self._key = AppKey(app_id, private_key)
        self._api = Api(Transport(self._site, self._key))
        self._clients: LRUCache[int, Client] = LRUCache(_MAX_CLIENTS)
        self._registration: Registration | None = None

    def client(self, installation_id: int) -> Client:
        """Each installation has a token, a cache and a throttle of its own."""
        if installation_id not in self._clients:
            token = InstallationToken(Api(Transport(self._site, self._key)), installation_id)
            api = Api(Transport(self._site, token, installation_id))
            self._clients[installation_id] = Client(api, token, self.registration)
        return self._clients[installation_id]

    def forget(self, installation_id: int) -> None:
        self._clients.pop(installation_id, None)

    async def registration(self) -> Registration:
        if self._registration is None:
            self._registration = await self._api.one(Registration, "/app")
        return self._registration

    async def hook_config(self) -> HookConfig:
        return await self._api.one(HookConfig, "/app/hook/config")

    async def installations(self) -> list[Installation]:
        return await self._api.every(Installation, "/app/installations")

    async def deliveries(self, since: datetime, *, limit: int = 10_000) -> list[Delivery]:
        """Newest first. This list is paged by a cursor."""
        found: list[Delivery] = []
        query: dict[str, str | int] = {"per_page": PAGE_SIZE}
        while True:
            reply = await self._api.call("GET", "/app/hook/deliveries", query=query)
            page = parse_list(Delivery, reply.decode()[0])
            found += [delivery for delivery in page if delivery.delivered_at >= since]
            link = _NEXT_PAGE.search(reply.headers.get("link", ""))
            if not (link and page) or page[-1].delivered_at < since or len(found) >= limit:
                return found[:limit]
            query = dict(URL(link[1]).query)

    async def missed_deliveries(self, since: datetime) -> list[Delivery]:
        """The last try of each event that never got through, oldest first."""
        deliveries = await self.deliveries(since)
        received = {delivery.guid for delivery in deliveries if delivery.succeeded}
        return list({each.guid: each for each in reversed(deliveries) if each.guid not in received}.values())

    async def delivered_event(self, delivery_id: int) -> Event | None:
        past = await self._api.one(_PastDelivery, "/app/hook/deliveries/{id}", id=delivery_id)
        try:
            return parse_event(past.event, past.request.payload)
        except MalformedDelivery as fault:
            raise Refused(f"delivery {delivery_id} cannot be read: {fault}") from None
