"""Finds the pull request that another is stacked on, with plain branches or with ghstack."""

import re
from contextlib import suppress
from typing import NamedTuple

from bot.github.errors import NotFound
from bot.github.models import PullRequest
from bot.github.repo import Repo

_GHSTACK = re.compile(r"(?P<owner>gh/[^/]+/)(?P<index>\d{1,9})/base")
# ghstack lists the stack in each description, newest first, with an arrow at this one.
_BELOW = re.compile(r"(?m)^\* __->__ #\d+\s*\n\* #(\d{1,9})\b")


class Stack(NamedTuple):
    parent: PullRequest | None
    """None at the bottom of a ghstack."""
    sha: str = ""
    """The parent's commit whose runs tell of the base."""
    is_sure: bool = True


async def parent_of(repo: Repo, pull: PullRequest) -> Stack | None:
    """None unless the pull request is part of a stack."""
    ghstack = _GHSTACK.fullmatch(pull.base.ref)
    if ghstack is None:
        parent = await _with_head(repo, pull, pull.base.ref)
        return Stack(parent, pull.base.sha) if parent else None
    if below := _BELOW.search(pull.body):
        with suppress(NotFound):
            parent = await repo.pull(int(below[1]))
            if not parent.from_fork and parent.head.ref.startswith(ghstack["owner"]):  # Anyone can edit a description.
                return Stack(parent, parent.head.sha)
    elif "__->__" not in pull.body:
        parent = await _with_head(repo, pull, f"{ghstack['owner']}{int(ghstack['index']) - 1}/head")
        return Stack(parent, parent.head.sha if parent else "", is_sure=False)
    return Stack(None)


async def _with_head(repo: Repo, pull: PullRequest, branch: str) -> PullRequest | None:
    found = await repo.open_pulls_from(f"{pull.base.repo.owner}:{branch}")
    return next((each for each in found if not each.from_fork and each.head.ref == branch), None)
