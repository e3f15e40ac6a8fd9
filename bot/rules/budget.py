"""The CPU time that a repository's own patterns may take on one log."""

import time
from collections.abc import Iterator

from bot.rules.patterns import Pattern, compile_pattern


class OutOfTime(Exception):
    """A repository's patterns used up their CPU time."""


class Budget:
    """Charges for what runs inside `with`, which may nest. It raises on the way out, so wrap small pieces of work."""

    def __init__(self, seconds: float) -> None:
        self._left = seconds
        self._depth = 0
        self._since = 0.0

    def __enter__(self) -> None:
        if not self._depth:
            self._since = time.thread_time()
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        now = time.thread_time()
        self._left, self._since, self._depth = self._left - (now - self._since), now, self._depth - 1
        if self._left < 0:
            raise OutOfTime


class Metered:
    """A pattern that pays for each line that it searches."""

    def __init__(self, source: str, budget: Budget) -> None:
        self._budget = budget
        with budget:
            self._pattern: Pattern = compile_pattern(source)

    def finds(self, line: bytes) -> bool:
        with self._budget:
            return self._pattern.finds(line)

    def captures(self, line: bytes) -> dict[str, str] | None:
        with self._budget:
            return self._pattern.captures(line)

    def spans(self, line: bytes, group: str) -> Iterator[tuple[int, int]]:
        found = self._pattern.spans(line, group)
        while True:
            with self._budget:
                span = next(found, None)
            if span is None:
                return
            yield span
