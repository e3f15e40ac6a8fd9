"""Finds the pull request that another is stacked on, with plain branches or with ghstack."""

import re
from contextlib import suppress
from typing import NamedTuple

from bot.github.errors import NotFound
from bot.github.models import PullRequest
from bot.github.repo import Repo

_GHSTACK = re.compile(r"gh/[^/]+/[0-9]{1,9}/base")
# ghstack lists the stack in each description, newest first, with an arrow at this one.
_BELOW = re.compile(r"(?m)^\* __->__ #\d+\s*\n\* #(\d{1,9})\b")


class Stack(NamedTuple):
    parent: PullRequest | None
    """None at the bottom of a ghstack."""
    sha: str = ""
    """The parent's commit whose runs tell of the base."""
    is_the_base: bool = True
    """False if the parent has changed since this pull request was built on it."""


async def stack_of(repo: Repo, pull: PullRequest, base_sha: str) -> Stack | None:
    """None unless the pull request is part of a stack. `base_sha` is the commit of its base that was tested."""
    if not is_of_ghstack(pull):
        parent = await _with_head(repo, pull, pull.base.ref)
        return Stack(parent, base_sha) if parent else None
    with suppress(NotFound):
        return await _of_ghstack(repo, pull, base_sha)
    return Stack(None)


def is_of_ghstack(pull: PullRequest) -> bool:
    return _GHSTACK.fullmatch(pull.base.ref) is not None


async def _of_ghstack(repo: Repo, pull: PullRequest, base_sha: str) -> Stack:
    """Its base is a copy of the parent's head. Numbers are given out in turn, so they may not show the order."""
    owner, index, _ = pull.base.ref.rsplit("/", 2)
    parent = None
    if below := _BELOW.search(pull.body):
        parent = await repo.pull(int(below[1]))
    elif "__->__" not in pull.body:
        parent = await _with_head(repo, pull, f"{owner}/{int(index) - 1}/head")
    # Anyone can edit a description.
    if parent is None or parent.from_fork or not parent.head.ref.startswith(f"{owner}/"):
        return Stack(None)
    is_the_base = await repo.have_same_files(parent.head.sha, base_sha)
    # The list goes on naming a parent that has landed, long after the stack has been rebased.
    return Stack(parent, parent.head.sha, is_the_base) if is_the_base or (below and parent.is_open) else Stack(None)


async def _with_head(repo: Repo, pull: PullRequest, branch: str) -> PullRequest | None:
    found = await repo.open_pulls_from(f"{pull.base.repo.owner}:{branch}")
    return next((each for each in found if not each.from_fork and each.head.ref == branch), None)
