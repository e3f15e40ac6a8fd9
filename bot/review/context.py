"""What all the reviews of one process share."""

import asyncio
import functools
from collections.abc import Callable
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from cachetools import LRUCache, TTLCache

from bot.ci.actions.job_cache import KeptLists, no_lists
from bot.ci.providers import Providers
from bot.ci_settings import CiSettings
from bot.github.repo import Repo
from bot.pool.pool import ProcessPool
from bot.rules.config.load import Loaded
from bot.store.memory import Memory

_ABSENCE_SECONDS = 15 * 60


@dataclass(frozen=True)
class Caches:
    """One installation's."""

    configs: LRUCache[tuple[bytes, ...], Loaded] = field(default_factory=lambda: LRUCache(16))
    """By the text of the file, and of the one that it extends."""
    absences: TTLCache[tuple[str, ...], bool] = field(default_factory=lambda: TTLCache(2000, _ABSENCE_SECONDS))
    """Config files that were not there. Unlike an unchanged file, a 404 costs quota each time."""
    files: LRUCache[tuple[int, str, str], str | None] = field(default_factory=lambda: LRUCache(2000))
    """The repository's file for a path in a log, by repository, commit and path."""
    job_lists: KeptLists = field(default_factory=no_lists)


@dataclass(frozen=True, kw_only=True)
class Context:
    pool: ProcessPool
    providers: Providers
    settings: CiSettings
    memory: Callable[[int], Memory] = field(default_factory=lambda: functools.cache(lambda _: Memory()))
    """By the repository's id. Without a database it lasts as long as the process."""
    _caches: dict[int | None, Caches] = field(default_factory=dict)
    _turns: WeakValueDictionary[tuple[int, str], asyncio.Lock] = field(default_factory=WeakValueDictionary)

    def caches(self, repo: Repo) -> Caches:
        if repo.client.installation_id not in self._caches:
            self._caches[repo.client.installation_id] = Caches()
        return self._caches[repo.client.installation_id]

    def forget(self, installation_id: int) -> None:
        self._caches.pop(installation_id, None)

    def turn(self, repository_id: int, key: str) -> asyncio.Lock:
        """So that pull requests that want the same log at the same time download it once."""
        return self._turns.setdefault((repository_id, key), asyncio.Lock())
