"""A limited number of places, of which no few owners can have all."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary


class Shares:
    def __init__(self, places: int, *, each: int, beyond_first: int) -> None:
        """`each` is for one repository. Installations that have a place share `beyond_first` more among them."""
        self._places = places
        self._each = max(1, each)
        self._beyond_first = beyond_first
        self._doors: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._held: Counter[int | None] = Counter()
        self._changed = asyncio.Condition()

    @asynccontextmanager
    async def place(self, repository: int, installation: int | None = None) -> AsyncIterator[None]:
        # A repository's crowd waits at its own door, so the line at the common one is short, and they take turns.
        door = self._doors.setdefault(repository, asyncio.Semaphore(self._each))
        async with door:
            async with self._changed:
                await self._changed.wait_for(lambda: self._has_room(installation))
                self._held[installation] += 1
            try:
                yield
            finally:
                self._held -= Counter([installation])
                async with self._changed:
                    self._changed.notify_all()

    def _has_room(self, installation: int | None) -> bool:
        taken = self._held.total()
        return taken < self._places and (
            installation is None or installation not in self._held or taken - len(self._held) < self._beyond_first
        )
