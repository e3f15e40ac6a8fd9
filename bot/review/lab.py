"""Where a review does its heavy work on strangers' input. `bot.service.lab` provides it."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import BinaryIO, Protocol, TypeVar, TypeVarTuple

from bot.diagnosis.request import Request
from bot.diagnosis.result import Diagnosis
from bot.rules.policy import Policy

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


class LabFault(Exception):
    """The work crashed or ran out of time. The message is fit to show to the pull request's author."""


class Bench(Protocol):
    """One repository's share of the lab. It can never take so much that others have to wait for it."""

    def spool(self) -> AbstractAsyncContextManager[BinaryIO]:
        """An empty temporary file. There are only so many, so do not ask for one while holding another."""

    async def diagnose(self, log: bytes | BinaryIO, /, policy: Policy, request: Request) -> Diagnosis:
        """Raises `UnreadableLog` or `LabFault`."""

    async def run(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Call a module's function in another process. Raises what it raises, or `LabFault`."""


class Lab(Protocol):
    def bench(self, repository_id: int) -> Bench: ...
