"""A limited number of places, of which no one owner can have all."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary


class Shares:
    def __init__(self, places: int, *, each: int) -> None:
        self._all = asyncio.Semaphore(places)
        self._each = max(1, each)
        self._owners: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()

    @asynccontextmanager
    async def place(self, owner: int) -> AsyncIterator[None]:
        # An owner's crowd waits at its own door, so the line at the common one is short, and owners take turns.
        own = self._owners.setdefault(owner, asyncio.Semaphore(self._each))
        async with own, self._all:
            yield
