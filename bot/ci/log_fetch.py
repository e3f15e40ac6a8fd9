"""The reading of one check: what a provider is given to download a log with, and to have it diagnosed."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import BinaryIO, Protocol

import structlog

from bot.ci.checks import Check
from bot.diagnosis import Diagnosis, Policy, Request, UnreadableLog
from bot.github.download import Download, Progress
from bot.github.errors import Denied, LogUnavailable, RetryLater, StorageDown, Throttled
from bot.github.models import Annotation
from bot.github.repo import Repo
from bot.pool.child import PoolError
from bot.pool.pool import RepositoryPool
from bot.verdicts.job import Reading

log = structlog.get_logger()

JobReadings = dict[str, Reading]
"""By job. A check is one job, unless it is a whole build, which may have one for each failed stage."""

_TRIES_FOR_A_LATE_LOG = 3
_LATE_LOG_WINDOW = timedelta(minutes=10)


class CiRateLimit(RetryLater):
    """Another CI's. Unlike `Throttled` it holds up no other work, and a comment may show its message."""


class Fetch(Protocol):
    def __call__(self, file: BinaryIO, /, *, limit: int, progress: Progress | None) -> Awaitable[Download]:
        """Writes a log, or its last `limit` bytes, to an empty file. Raises `LogUnavailable` or `RetryLater`."""


@dataclass(kw_only=True)
class LogFetch:
    check: Check
    request: Request
    repo: Repo
    policy: Policy
    pool: RepositoryPool
    limit: int
    attempt: int = 0
    progress: Progress | None = None
    on_log: Callable[[BinaryIO], None] | None = None
    """Is shown each log before it is thrown away."""
    provisional: bool = False
    """Another try may do better, so this one is not stored."""
    awaits_storage: bool = False
    degraded: bool = False

    async def download(self, fetch: Fetch) -> Reading:
        """One bad log must not hold up the report, so it becomes a reading with a problem."""
        try:
            async with self.pool.spool() as file:
                got = await fetch(file, limit=self.limit, progress=self.progress)
                request = replace(self.request, truncated=got.cut or self.request.truncated)
                diagnosis = await self.pool.diagnose(file, self.policy, request)
                if self.on_log:
                    file.seek(0)
                    self.on_log(file)
            return Reading(diagnosis=diagnosis, cut_to=self.limit if got.cut else None)
        except Throttled:
            raise
        except RetryLater as error:
            self.went_wrong(error, try_again=True)
            return Reading(problem=str(error) if isinstance(error, CiRateLimit) else "its log could not be downloaded")
        except Denied as error:
            self.went_wrong(error)
            return Reading(problem="whyred may not read its log")
        except (LogUnavailable, UnreadableLog, PoolError) as error:
            self.went_wrong(error, try_again=self._may_pass(error))
            is_said = isinstance(error, LogUnavailable)
            return Reading(problem=str(error) if is_said else f"its log was not read: {error}")

    async def diagnose_text(self, text: str, job: str | None = None) -> Diagnosis:
        if not text.strip():
            return Diagnosis()
        request = replace(
            self.request, job=job or self.check.name, failed_step=None, later_failed_steps=(), failed_parts=None
        )
        try:
            return await self.pool.diagnose(text.encode(errors="replace"), self.policy, request)
        except (UnreadableLog, PoolError) as error:
            self.went_wrong(error, try_again=self._may_pass(error))
            return Diagnosis(warnings=(f"{error}.",))

    async def annotations(self, check_run_id: int) -> list[Annotation]:
        try:
            return await self.repo.annotations(check_run_id)
        except Throttled:
            raise
        except (RetryLater, Denied) as error:
            self.went_wrong(error, try_again=isinstance(error, RetryLater))
            return []

    def went_wrong(self, error: Exception, *, try_again: bool = False) -> None:
        log.warning("log not read", job=self.check.name, reason=str(error))
        self.degraded = True
        self.provisional |= try_again
        self.awaits_storage |= isinstance(error, StorageDown)

    def _may_pass(self, error: Exception) -> bool:
        if isinstance(error, LogUnavailable):
            is_recent = datetime.now(UTC) - self.check.ended < _LATE_LOG_WINDOW
            return is_recent and not error.expired and self.attempt < _TRIES_FOR_A_LATE_LOG
        return isinstance(error, PoolError) and self.attempt == 0
