"""A merge queue tests each pull request on a branch of its own, whose name is all that ties the two together."""

import re
from typing import NamedTuple

from bot.ci.subject import QUEUE_EVENT
from bot.github.models import Run

# The base's name may hold slashes, so this is matched from the right.
_NAME = re.compile(
    r"(?:refs/heads/)?gh-readonly-queue/(?P<base>.+)/pr-(?P<number>[0-9]{1,9})-(?P<built_on>[0-9a-f]{40})"
)


class QueueBranch(NamedTuple):
    base: str
    number: int
    built_on: str
    """The base's tip, or the commit of the entry ahead."""

    @classmethod
    def parse(cls, name: str | None) -> "QueueBranch | None":
        found = _NAME.fullmatch(name or "")
        return cls(found["base"], int(found["number"]), found["built_on"]) if found else None

    @classmethod
    def of(cls, run: Run) -> "QueueBranch | None":
        """None unless the queue started it."""
        return cls.parse(run.head_branch) if run.event == QUEUE_EVENT else None
