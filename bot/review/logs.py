"""Has a check's provider read it. Each is read once for all pull requests."""

import hashlib
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import BinaryIO

from pydantic import TypeAdapter, ValidationError

from bot.ci.checks import Check
from bot.ci.log_fetch import JobReadings, LogFetch
from bot.ci.time_outs import with_time_out
from bot.diagnosis import Policy, Request, engine_version
from bot.diagnosis.request import Renames
from bot.github.models import RepositoryName
from bot.github.repo import Repo
from bot.review.context import Context
from bot.rules.config.model import digest
from bot.store.memory import Memory

Progress = Callable[[str, int, int | None], None]  # A job's name, the bytes so far, and in all if that is known.
LogWatcher = Callable[[Check, BinaryIO], None]

_STORED = TypeAdapter(JobReadings)


@dataclass(kw_only=True)
class LogReader:
    context: Context
    repo: Repo
    repository: RepositoryName
    policy: Policy
    branch: str | None
    attempt: int = 0
    progress: Progress | None = None
    on_log: LogWatcher | None = None
    """Is shown each log that is downloaded."""
    wants_another_try: bool = field(default=False, init=False)
    awaits_storage: bool = field(default=False, init=False)

    @cached_property
    def memory(self) -> Memory:
        return self.context.memory(self.repository.id)

    async def read(self, check: Check, renames: Renames = ()) -> JobReadings:
        key = self.key_of(check, renames)
        # What could not be had while its run was going is asked for once more when that has ended.
        key_if_degraded = f"{key} early" if check.run and not check.run.is_finished else key
        memory = self.memory
        async with self.context.turn(self.repository.id, key):
            for each in dict.fromkeys((key, key_if_degraded)):
                if (kept := await self.kept(each)) is not None:
                    return kept
            fetch = self._fetch(check, renames)
            readings = await self.context.providers.of(check).read(fetch)
            if check.timed_out:
                said = await fetch.diagnose_text(f"##[error]{check.timed_out}")
                readings = {job: with_time_out(each, check.timed_out, said) for job, each in readings.items()}
            if fetch.provisional:
                self.wants_another_try = True
                self.awaits_storage |= fetch.awaits_storage
            else:
                data = zlib.compress(_STORED.dump_json(readings))
                await memory.keep_reading(key_if_degraded if fetch.degraded else key, data, complete=not fetch.degraded)
        return readings

    def key_of(self, check: Check, renames: Renames = ()) -> str:
        """What its reading is kept under. It changes with all that the reading depends on."""
        version = self.context.providers.of(check).version_of(check, self.repository.full_name)
        source = (check.key, check.timed_out, version, self.context.settings.max_log_bytes)
        request = self._request(check, renames)
        return hashlib.sha256(ascii((source, request, self._rules, engine_version())).encode()).hexdigest()

    async def kept(self, key: str) -> JobReadings | None:
        """None if it has expired, or another version wrote it in a form that this one cannot read."""
        if data := await self.memory.reading(key):
            with suppress(ValidationError):
                return _STORED.validate_json(zlib.decompress(data))
        return None

    def _request(self, check: Check, renames: Renames) -> Request:
        seconds, salt = self.context.settings.rule_seconds, self.context.salt
        return Request(
            job=check.name, branch=self.branch, renames=renames, list_passed=True, rule_seconds=seconds, salt=salt
        )

    def _fetch(self, check: Check, renames: Renames) -> LogFetch:
        return LogFetch(
            check=check,
            request=self._request(check, renames),
            repo=self.repo,
            policy=self.policy,
            pool=self.context.pool.for_repository(self.repository.id, self.repo.client.installation_id),
            limit=self.context.settings.max_log_bytes,
            attempt=self.attempt,
            progress=partial(self.progress, check.name) if self.progress else None,
            on_log=partial(self.on_log, check) if self.on_log else None,
        )

    @cached_property
    def _rules(self) -> str:
        return digest(self.policy)
