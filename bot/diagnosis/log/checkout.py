"""What the head of a log says was checked out, where and when."""

import re
from contextlib import suppress
from datetime import datetime
from functools import cached_property

from bot.diagnosis.log.lines import Log
from bot.diagnosis.log.steps import time_of
from bot.diagnosis.result import MergeCommit
from bot.rules.terms import CHECKED_OUT_MERGE, FETCHED_MERGE

_FIRST_LINES = 3000  # A full fetch prints a line for each branch and tag.
_LONGEST_LINE = 400
_FOLDER = re.compile(
    r"^Syncing repository: [\w.-]+/(?P<name>[\w.-]+)\n(?:.*\n)?"
    r"Working directory is '.*?[/\\](?P=name)[/\\](?P=name)(?:[/\\](?P<folder>.+))?'$",
    re.MULTILINE,
)


class Checkout:
    def __init__(self, log: Log) -> None:
        self._log = log

    @cached_property
    def folder(self) -> str:
        """The folder of the workspace that the job's own repository is in, with a closing slash, or empty."""
        folders = {found["folder"] or "" for found in _FOLDER.finditer(self._head)}
        folder = folders.pop().replace("\\", "/") if len(folders) == 1 else ""
        return folder and f"{folder}/"

    @property
    def merge(self) -> MergeCommit | None:
        """The pull request's test merge, if the job ran on one."""
        fetched, checked_out = FETCHED_MERGE.search(self._head), CHECKED_OUT_MERGE.search(self._head)
        if checked_out:
            return MergeCommit((fetched or checked_out)["commit"], checked_out["head"], checked_out["base"])
        return MergeCommit(fetched["commit"]) if fetched else None

    @property
    def time(self) -> datetime | None:
        """The first line's timestamp."""
        with suppress(ValueError):
            return datetime.fromisoformat(f"{time_of(self._log, 1).decode()}Z")
        return None

    @cached_property
    def _head(self) -> str:
        pages = self._log.pages(1, min(self._log.length, _FIRST_LINES))
        lines = (line[:_LONGEST_LINE] for page in pages for line in page.lines[:_FIRST_LINES])
        return b"\n".join(lines).decode(errors="replace")
