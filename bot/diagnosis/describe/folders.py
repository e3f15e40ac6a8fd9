"""Finds the folder that a monorepo's task ran in, since its tools print paths from there."""

import functools
import re

from bot.diagnosis.log.lines import Log

_TASK = re.compile(rb"(?:^|\n)task (?P<label>(?P<folder>\S+) \S+)$", re.MULTILINE)


class Folders:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._of_stream = functools.lru_cache(maxsize=256)(self._find)

    def at(self, number: int) -> str:
        """The folder of the task that printed this line, or nothing if the log does not say."""
        return self._of_stream(self._log.stream(number))

    def _find(self, stream: bytes) -> str:
        """`go build:` reads like `web build:`, so a label counts only if it is announced, as in `web build$ tsc`."""
        task = _TASK.search(stream)
        if task and any(self._log.containing(task["label"] + b"$ ")):
            return task["folder"].decode(errors="replace")
        return ""
