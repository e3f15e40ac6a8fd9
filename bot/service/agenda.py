"""Puts tasks in the queue."""

import asyncio
import time
from dataclasses import dataclass, field

from bot.github.webhooks import Event
from bot.service.routing import tasks_for
from bot.service.tasks import LookAtCommit, Task
from bot.store.queue import Entry, Queue


@dataclass(frozen=True, slots=True)
class Origin:
    """What set a chain of tasks going, and when."""

    delivery: str | None = None
    at: float = field(default_factory=time.time)


class Agenda:
    def __init__(self, queue: Queue, *, coalesce_seconds: float) -> None:
        self.coalesce_seconds = coalesce_seconds
        self.changed = asyncio.Event()
        """Wakes this process's worker. Those of other processes poll."""
        self._queue = queue

    async def accept(self, event: Event | None, origin: Origin) -> None:
        """Returns once the event can no longer be lost. Raises `Ignored` or `DatabaseError`."""
        for task in tasks_for(event):
            # A burst is merged twice: by commit for the first half of the time, and then by pull request.
            await self.put(task, origin, delay=self.coalesce_seconds / 2 if isinstance(task, LookAtCommit) else 0)

    async def put(self, task: Task, origin: Origin, *, delay: float = 0) -> None:
        entry = Entry(
            lane=task.lane,
            key=task.key,
            lock=task.lock,
            body=task.model_dump_json(),
            delivery=origin.delivery,
            queued_at=origin.at,
        )
        await self._queue.put(entry, delay=delay)
        if delay <= 0:
            self.changed.set()
