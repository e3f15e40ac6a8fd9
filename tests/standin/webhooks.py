"""Signs and sends webhooks, and keeps the list of deliveries. Like GitHub, it never tries twice."""

import asyncio
import hmac
import json
import uuid
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from urllib.parse import urlencode

import aiohttp


@dataclass
class Event:
    name: str
    payload: dict = field(repr=False)
    guid: str = field(default_factory=lambda: str(uuid.uuid4()))


@dataclass
class Delivery:
    id: int
    event: Event
    status_code: int  # 0 if there was no answer.
    redelivery: bool = False
    delivered_at: datetime = field(default_factory=lambda: datetime.now(UTC))

    @property
    def status(self):
        if self.status_code == 0:
            return "failed to connect to host"
        return "OK" if self.status_code < 300 else f"Invalid HTTP Response: {self.status_code}"


class Webhooks:
    def __init__(self, github):
        self._github = github
        self._held = None
        self._outbox = asyncio.Queue()
        self._session = None
        self.events = []
        self.deliveries = []

    def emit(self, name, payload):
        event = Event(name, payload)
        self.events.append(event)
        if self._held is not None:
            self._held.append(event)
        elif self._github.webhook_url:
            self._github.loop.call_soon_threadsafe(self._outbox.put_nowait, event)

    @contextmanager
    def holding(self):
        self._held = []
        try:
            yield self._held
        finally:
            self._held = None

    def signed(self, event, form=False):
        text = json.dumps(event.payload)
        body = (urlencode({"payload": text}) if form else text).encode()
        digest = hmac.new(self._github.webhook_secret.encode(), body, "sha256").hexdigest()
        headers = {
            "Content-Type": "application/x-www-form-urlencoded" if form else "application/json",
            "X-GitHub-Event": event.name,
            "X-GitHub-Delivery": event.guid,
            "X-Hub-Signature-256": f"sha256={digest}",
        }
        return headers, body

    async def send(self, event, *, form=False):
        headers, body = self.signed(event, form)
        try:
            async with self._session.post(self._github.webhook_url, data=body, headers=headers) as response:
                status = response.status
        except (aiohttp.ClientError, TimeoutError):
            status = 0
        self.deliveries.append(Delivery(self._github.new_id(), event, status))
        return status

    async def drained(self):
        await self._outbox.join()

    async def send_forever(self):
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=10)) as self._session:
            while True:
                event = await self._outbox.get()
                if self._github.webhook_url:
                    await self.send(event)
                self._outbox.task_done()
