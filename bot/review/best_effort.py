"""For what a report is better with, and still right without."""

from collections.abc import Awaitable
from typing import TypeVar

import structlog

from bot.github.errors import GitHubError, RetryLater, Throttled

log = structlog.get_logger()

T = TypeVar("T")


class BestEffort:
    def __init__(self) -> None:
        self.missed = False
        """Another try may get more."""

    async def __call__(self, what: str, question: Awaitable[T]) -> T | None:
        try:
            return await question
        except Throttled:
            raise
        except GitHubError as error:
            log.warning("going on without", what=what, reason=str(error))
            self.missed |= isinstance(error, RetryLater)
            return None
