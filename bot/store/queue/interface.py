"""The work queue's interface. `SqliteQueue` serves one process, and `PostgresQueue` any number."""

import time
from collections.abc import Set
from dataclasses import dataclass, field
from typing import Protocol


@dataclass(frozen=True, slots=True, kw_only=True)
class QueueEntry:
    lane: str
    """Whose work this is. Workers take from the lanes in turn, so that a crowded one holds up no other."""
    key: str
    """At most one entry with this key waits. One that is already running does not count."""
    lock: str
    """Entries with this lock run one at a time, in the order in which they were put."""
    body: str
    delivery: str | None = None
    """The webhook that caused it, for the log."""
    attempt: int = 0
    """How often it has failed."""
    queued_at: float = field(default_factory=time.time)


@dataclass(frozen=True, slots=True)
class Claim:
    """An entry that a worker has taken. It holds its lock until it is finished."""

    id: int
    entry: QueueEntry


@dataclass(frozen=True, slots=True, kw_only=True)
class Backlog:
    due: int
    scheduled: int
    running: int
    oldest_queued_at: float | None


class Queue(Protocol):
    """Every method raises `DatabaseError` when the database fails."""

    async def put(self, entry: QueueEntry, *, delay: float = 0) -> None:
        """Store the entry durably, or merge it into the waiting one with its key.

        A merge keeps the earlier time and the lower count of attempts. So a steady stream cannot postpone an entry,
        and a new event does not have to sit out an old one's backoff.
        """

    async def due_lanes(self) -> list[str]:
        """The lanes that have an entry whose time has come."""

    async def claim(self, lane: str) -> Claim | None:
        """Take the lane's oldest entry that is due and whose lock is free."""

    async def finish(self, claim: Claim) -> bool:
        """Delete the entry and free its lock. To try it again, `put` it first. False if another worker has done so."""

    async def check_in(self, running: Set[int]) -> list[Claim]:
        """Show that this worker is alive and busy with these claims, and return those that nobody is working on."""

    async def backlog(self) -> Backlog: ...
