"""Puts tasks in the queue."""

import asyncio
import time
from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.github.webhooks import Event
from bot.service.routing import tasks_for
from bot.service.tasks import LookAtCommit, RepositoryTask, Task
from bot.store.queue.interface import Queue, QueueEntry


@dataclass(frozen=True, slots=True)
class Trigger:
    """What set a chain of tasks going, and when."""

    delivery: str | None = None
    at: float = field(default_factory=time.time)


class Scheduler:
    def __init__(self, queue: Queue, *, coalesce_seconds: float) -> None:
        self.coalesce_seconds = coalesce_seconds
        self.changed = asyncio.Event()
        """Wakes this process's worker. Those of other processes poll."""
        self._queue = queue

    async def accept(self, event: Event | None, trigger: Trigger) -> None:
        """Returns once the event can no longer be lost. Raises `Ignored` or `DatabaseError`."""
        for task in tasks_for(event):
            # A burst is merged twice: by commit for the first half of the time, and then by pull request.
            await self.put(task, trigger, delay=self.coalesce_seconds / 2 if isinstance(task, LookAtCommit) else 0)

    async def put_unasked_reviews(self, cause: RepositoryTask, numbers: Iterable[int], trigger: Trigger) -> None:
        """Spread out, so that a failure that happens meanwhile does not wait behind them all."""
        for turn, number in enumerate(numbers):
            await self.put(cause.review(number, sweeping=True), trigger, delay=turn * self.coalesce_seconds / 4)

    async def put(self, task: Task, trigger: Trigger, *, delay: float = 0) -> None:
        entry = QueueEntry(
            lane=task.lane,
            key=task.key,
            lock=task.lock,
            body=task.model_dump_json(),
            delivery=trigger.delivery,
            queued_at=trigger.at,
        )
        await self._queue.put(entry, delay=delay)
        if delay <= 0:
            self.changed.set()
