"""The processes and temporary files that reviews share."""

import asyncio
import errno
import os
import tempfile
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, BinaryIO, TypeVar, TypeVarTuple

import structlog

from bot import diagnosis
from bot.diagnosis.request import Request
from bot.diagnosis.result import Diagnosis
from bot.pool.child import ChildProcess, PoolError
from bot.pool.shares import Shares
from bot.rules.policy import Policy

log = structlog.get_logger()

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

_DISK_FULL = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}


@dataclass(frozen=True, kw_only=True)
class PoolLimits:
    processes: int = min(max(os.cpu_count() or 2, 2), 4)
    files: int = 8
    seconds: float = 600


class ProcessPool:
    def __init__(self, limits: PoolLimits, observe: Callable[[Diagnosis], None] | None) -> None:
        self.observe = observe
        self.files = Shares(limits.files, each=limits.files // 2, beyond_first=limits.files // 2)
        self._processes = Shares(limits.processes, each=limits.processes - 1, beyond_first=limits.processes)
        self._seconds = limits.seconds
        self._threads = ThreadPoolExecutor(limits.processes, "pool")
        self._idle: list[ChildProcess] = []

    def for_repository(self, repository_id: int, installation_id: int | None = None) -> "RepositoryPool":
        return RepositoryPool(self, repository_id, installation_id)

    async def call(
        self, owner: int, function: Callable[..., Any], *arguments: Any, file: BinaryIO | None = None
    ) -> Any:
        async with self._processes.place(owner):
            process = self._take_process()
            try:
                return await asyncio.get_running_loop().run_in_executor(
                    self._threads, process.call, function, arguments, file, self._seconds
                )
            except asyncio.CancelledError:
                process.kill()
                raise
            finally:
                self._idle.append(process)

    async def warm_up(self) -> None:
        """So that the first failure does not wait for a process to start and compile the packs."""
        try:
            await self.call(0, diagnosis.diagnose, b"error: warming up\n")
        except PoolError as fault:
            log.error("cannot diagnose a trial log", reason=str(fault))

    def close(self) -> None:
        for process in self._idle:
            process.kill()
        self._threads.shutdown()

    def _take_process(self) -> ChildProcess:
        while self._idle:
            if (process := self._idle.pop()).is_alive:
                return process
        return ChildProcess()


@dataclass(frozen=True)
class RepositoryPool:
    """One repository's share. It can never take so much that others have to wait for it."""

    pool: ProcessPool
    owner: int
    installation_id: int | None

    @asynccontextmanager
    async def spool(self) -> AsyncIterator[BinaryIO]:
        """An empty temporary file. There are only so many, so do not ask for one while holding another."""
        async with self.pool.files.place(self.owner, self.installation_id):
            try:
                with tempfile.TemporaryFile() as file:  # It has no name, so not even a kill leaves it behind.
                    yield file
            except OSError as error:
                if error.errno not in _DISK_FULL:
                    raise
                log.error("cannot keep a log", directory=tempfile.gettempdir(), reason=error.strerror)
                raise PoolError("whyred had no room on its disk for the log") from None

    async def diagnose(self, log_file: bytes | BinaryIO, /, policy: Policy, request: Request) -> Diagnosis:
        found: Diagnosis
        try:
            if isinstance(log_file, bytes):
                found = await self.run(diagnosis.diagnose, log_file, policy, request)
            else:
                found = await self.pool.call(self.owner, diagnosis.diagnose, policy, request, file=log_file)
        except (diagnosis.UnreadableLog, PoolError):
            raise
        except Exception as error:
            # The error's own message may quote the log.
            log.error("the diagnosis broke down", error=type(error).__name__, at=getattr(error, "__notes__", None))
            raise PoolError("whyred broke down while reading it") from None
        if self.pool.observe:
            self.pool.observe(found)
        return found

    async def run(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        result: Result = await self.pool.call(self.owner, function, *arguments)
        return result


@asynccontextmanager
async def open_pool(
    limits: PoolLimits | None = None, *, observe: Callable[[Diagnosis], None] | None = None
) -> AsyncIterator[ProcessPool]:
    pool = ProcessPool(limits or PoolLimits(), observe)
    try:
        yield pool
    finally:
        pool.close()
