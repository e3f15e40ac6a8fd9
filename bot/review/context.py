"""What all the reviews of one process share."""

import asyncio
import functools
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import TypeVar
from weakref import WeakValueDictionary

import aiohttp
import structlog
from cachetools import LRUCache, TTLCache

from bot.ci.job_cache import KeptLists, no_lists
from bot.ci.providers import Providers
from bot.ci_settings import CiSettings
from bot.diagnosis.request import PROCESS_SALT
from bot.github.errors import GitHubError, RetryLater, Throttled
from bot.github.repo import Repo
from bot.pool.pool import PoolLimits, ProcessPool, open_pool
from bot.rules.config.load import Loaded
from bot.store.memory import Memory
from bot.verdicts.diff import Renumbering

log = structlog.get_logger()

T = TypeVar("T")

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
    numberings: LRUCache[tuple[str, str, str], Renumbering | None] = field(default_factory=lambda: LRUCache(200))
    """From a test merge's lines to the head's, by head, merge and file."""
    job_lists: KeptLists = field(default_factory=no_lists)


@dataclass(frozen=True, kw_only=True)
class Context:
    pool: ProcessPool
    providers: Providers
    settings: CiSettings
    memory: Callable[[int], Memory] = field(default_factory=lambda: functools.cache(lambda _: Memory()))
    """By the repository's id. Without a database it lasts as long as the process."""
    salt: bytes = PROCESS_SALT
    """See `Request.salt`. Where the memory lasts, so must this, and apart from it."""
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


class BestEffort:
    """Asks for what a report is better with, and still right without."""

    def __init__(self) -> None:
        self.missed = False
        """Another try may get more."""
        self.unanswered: set[str] = set()

    async def __call__(self, what: str, question: Awaitable[T]) -> T | None:
        try:
            return await question
        except Throttled:
            raise
        except GitHubError as error:
            log.warning("going on without", what=what, reason=str(error))
            self.unanswered.add(what)
            self.missed |= isinstance(error, RetryLater)
            return None


@asynccontextmanager
async def open_context(
    session: aiohttp.ClientSession, settings: CiSettings, limits: PoolLimits | None = None
) -> AsyncIterator[Context]:
    """For someone who has only a token: no server, and no database."""
    async with open_pool(limits) as pool:
        yield Context(pool=pool, providers=Providers(session, settings), settings=settings)
