"""Saves listing the jobs of every unfinished run each time that one of them fails.

Such a list changes with every job that passes, so it is never a free 304. With ten workflows going, those calls would
be most of a pull request's cost. This is the one place where whyred relies on webhooks to say what has changed. If one
is lost, the failure is found by the catch-up, the sweep, a command, or the end of its run.
"""

import zlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from cachetools import LRUCache
from pydantic import TypeAdapter

from bot.github.models import Job, Run
from bot.github.repo import Repo
from bot.store.memory import Memory

_FEW_RUNS = 2  # So few are cheap enough to list every time.
_KEPT_BYTES = 2 << 20
_JOBS = TypeAdapter(list[Job])

KeptLists = LRUCache[tuple[int, str], bytes]
"""By run and mark."""


def no_lists() -> KeptLists:
    return LRUCache(_KEPT_BYTES, getsizeof=lambda packed: min(len(packed), _KEPT_BYTES))


@dataclass
class JobLists:
    repo: Repo
    memory: Memory
    kept: KeptLists
    _marks: dict[int, str] = field(default_factory=dict)

    async def prepared(self, unfinished: Sequence[Run]) -> Callable[[int], Awaitable[list[Job]]]:
        """The marks are read before the lists, so a list is never older than its mark."""
        if len(unfinished) > _FEW_RUNS:
            self._marks = await self.memory.run_marks([run.id for run in unfinished if run.run_attempt == 1])
        return self._jobs

    async def _jobs(self, run_id: int) -> list[Job]:
        if run_id not in self._marks:
            return await self.repo.jobs(run_id)
        key = (run_id, self._marks[run_id])
        if packed := self.kept.get(key):
            return _JOBS.validate_json(zlib.decompress(packed))
        if jobs := await self.repo.jobs(run_id):
            self.kept[key] = zlib.compress(_JOBS.dump_json(jobs), 1)
        return jobs
