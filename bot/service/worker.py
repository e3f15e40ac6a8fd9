"""Takes entries from the queue, and sees each one done, put back for later, or given up with a reason."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace

import structlog
from pydantic import ValidationError

from bot.github.errors import Refused, RetryLater, Throttled
from bot.service.metrics import Metrics
from bot.service.tasks import AnyTask, read_task
from bot.store.database import DatabaseError
from bot.store.queue.interface import Claim, Queue, QueueEntry

log = structlog.get_logger()

MAX_ATTEMPTS = 15  # About an hour and a half. After that, the sweep finds what is left.
_LONGEST_BACKOFF = 900  # In retry times.
_HANDING_BACK_SECONDS = 5

# An installation whose every request hangs, or a repository with slow rules, leaves room for the others.
_AT_ONCE = 48
_AT_ONCE_FOR_AN_INSTALLATION = 24
_AT_ONCE_IN_A_LANE = 6


@dataclass(frozen=True, kw_only=True)
class Pace:
    """All in seconds."""

    poll: float
    check_in: float
    retry: float
    drain: float


@dataclass(frozen=True, slots=True)
class _Again:
    attempt: int
    delay: float = 0


class Worker:
    def __init__(
        self,
        queue: Queue,
        perform: Callable[[AnyTask, QueueEntry], Awaitable[None]],
        *,
        wake: asyncio.Event,
        pace: Pace,
        metrics: Metrics,
    ) -> None:
        self._queue = queue
        self._perform = perform
        self._wake = wake
        self._pace = pace
        self._metrics = metrics
        self._running: dict[Claim, asyncio.Task[None]] = {}
        self._next_check_in = 0.0
        self._stop_at: float | None = None

    async def run(self) -> None:
        """Until `stop` is called, and the work in hand is done or handed back."""
        try:
            await self._work()
        finally:
            await self._hand_back()

    def stop(self) -> None:
        self._stop_at = self._stop_at or time.monotonic() + self._pace.drain
        self._wake.set()

    async def _work(self) -> None:
        while self._stop_at is None or (self._running and time.monotonic() < self._stop_at):
            self._wake.clear()
            try:
                await self._check_in()
                if self._stop_at is None and await self._start_some():
                    continue
            except DatabaseError as error:
                log.error("cannot use the queue", reason=str(error))
                await asyncio.sleep(self._pace.retry)
            with suppress(TimeoutError):
                async with asyncio.timeout(self._pace.poll):
                    await self._wake.wait()

    async def _check_in(self) -> None:
        # Never while a claim is on its way, which would look like one that nobody is working on.
        if time.monotonic() < self._next_check_in:
            return
        for claim in await self._queue.check_in({claim.id for claim in self._running}):
            log.warning("taking up work that was left unfinished", delivery=claim.entry.delivery, lock=claim.entry.lock)
            await self._release(claim, self._after_failure(claim.entry, "it was cut short"))
        self._next_check_in = time.monotonic() + self._pace.check_in

    async def _start_some(self) -> bool:
        """One entry from each lane that has room, the least busy first."""
        if len(self._running) >= _AT_ONCE:
            return False
        lanes = await self._queue.due_lanes()
        busy = Counter(claim.entry.lane for claim in self._running)
        random.shuffle(lanes)
        started = False
        for lane in sorted(lanes, key=busy.__getitem__):
            if self._has_room(lane) and (claim := await self._queue.claim(lane)):
                self._running[claim] = asyncio.create_task(self._see_through(claim))
                started = True
        return started

    def _has_room(self, lane: str) -> bool:
        lanes = [claim.entry.lane for claim in self._running]
        installations = [each.partition("/")[0] for each in lanes]
        return (
            len(lanes) < _AT_ONCE
            and installations.count(lane.partition("/")[0]) < _AT_ONCE_FOR_AN_INSTALLATION
            and lanes.count(lane) < _AT_ONCE_IN_A_LANE
        )

    async def _see_through(self, claim: Claim) -> None:
        structlog.contextvars.bind_contextvars(delivery=claim.entry.delivery)
        try:
            await self._release(claim, await self._attempt(claim.entry))
        except DatabaseError as error:  # It stays claimed, and a later check-in finds it.
            log.error("cannot use the queue", reason=str(error))
        finally:
            del self._running[claim]
            self._wake.set()

    async def _attempt(self, entry: QueueEntry) -> _Again | None:
        try:
            task = read_task(entry.body)
        except ValidationError:
            return self._after_failure(entry, "only a newer whyred knows this task")
        structlog.contextvars.bind_contextvars(**task.context)
        try:
            await self._perform(task, entry)
        except Throttled as fault:
            self._metrics.tasks.labels("throttled").inc()
            log.warning("waiting for quota", reason=str(fault), seconds=round(fault.after))
            return _Again(entry.attempt, fault.after + self._pace.retry * random.random())
        except RetryLater as fault:
            return self._after_failure(entry, str(fault), at_least=fault.after)
        except DatabaseError as fault:
            return self._after_failure(entry, str(fault))
        except Refused as fault:
            self._metrics.tasks.labels("refused").inc()
            log.warning("stopped, since another try cannot help", reason=str(fault))
            return None
        except Exception:
            log.exception("unexpected error")
            return self._after_failure(entry, "of an unexpected error")
        self._metrics.tasks.labels("done").inc()
        return None

    def _after_failure(self, entry: QueueEntry, reason: str, *, at_least: float = 0) -> _Again | None:
        attempt = entry.attempt + 1
        if attempt >= MAX_ATTEMPTS:
            self._metrics.tasks.labels("given_up").inc()
            log.error("given up", reason=reason, attempts=attempt)
            return None
        backoff = self._pace.retry * min(2**entry.attempt, _LONGEST_BACKOFF) * random.uniform(1, 1.25)
        delay = max(at_least, backoff)
        self._metrics.tasks.labels("retried").inc()
        log.warning("will try again", reason=reason, attempts=attempt, seconds=round(delay, 2))
        return _Again(attempt, delay)

    async def _release(self, claim: Claim, again: _Again | None) -> None:
        if again:
            await self._queue.put(replace(claim.entry, attempt=again.attempt), delay=again.delay)
        if not await self._queue.finish(claim) and not again:
            # We were taken for dead. What we wrote since may have overwritten what our successor wrote.
            await self._queue.put(claim.entry)

    async def _hand_back(self) -> None:
        unfinished = dict(self._running)
        for task in unfinished.values():
            task.cancel()
        try:
            async with asyncio.timeout(_HANDING_BACK_SECONDS):
                await asyncio.gather(*unfinished.values(), return_exceptions=True)
                for claim in unfinished:
                    await self._release(claim, _Again(claim.entry.attempt))
        except (DatabaseError, TimeoutError):
            log.warning("left unfinished work claimed: the next worker will take it up")
        log.info("worker stopped", handed_back=len(unfinished))
