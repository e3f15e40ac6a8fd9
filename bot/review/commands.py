"""What people can tell whyred in a pull request's comments, and who may."""

import re
from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum

from bot.github.models import Comment, PullRequest
from bot.github.repo import Repo


class Command(StrEnum):
    RETRY = "retry"
    REFRESH = "refresh"
    MUTE = "mute"
    UNMUTE = "unmute"
    HELP = "help"
    UNKNOWN = "unknown"


_COMMAND = re.compile(r" {0,3}/whyred(?:[ \t]+([\w-]+)|[ \t]*$)", re.IGNORECASE | re.ASCII)
_FENCE = re.compile(r" {0,3}(?:```[^`]*$|````|~~~)")


def parse_command(body: str) -> Command | None:
    """A command starts a line. One that is quoted, or shown as code, is only being talked about."""
    in_fence = False
    for line in body.splitlines():
        if _FENCE.match(line):
            in_fence = not in_fence
        elif not in_fence and (found := _COMMAND.match(line)):
            word = (found[1] or Command.HELP).lower()
            return next((command for command in Command if command == word), Command.UNKNOWN)
    return None


async def may_command(repo: Repo, pull: PullRequest, login: str, command: Command) -> bool:
    is_author = pull.user is not None and pull.user.login == login
    return (is_author and command is not Command.RETRY) or await repo.can_write(login)


async def is_muted(repo: Repo, pull: PullRequest, comments: Sequence[Comment]) -> bool:
    """The thread itself is the record, so a mute outlives the database."""
    last = await _last_of((Command.MUTE, Command.UNMUTE), repo, pull, comments)
    return last is not None and parse_command(last.body) is Command.MUTE


async def wants_help(repo: Repo, pull: PullRequest, comments: Sequence[Comment]) -> bool:
    """The answer stays in the one comment until the next command."""
    for comment in reversed(comments):
        if (user := comment.user) and user.type != "Bot" and (command := parse_command(comment.body)):
            return command in (Command.HELP, Command.UNKNOWN) and await may_command(repo, pull, user.login, command)
    return False


async def last_retry(repo: Repo, pull: PullRequest, comments: Sequence[Comment]) -> datetime | None:
    last = await _last_of((Command.RETRY,), repo, pull, comments)
    return last.created_at if last else None


async def _last_of(
    commands: Sequence[Command], repo: Repo, pull: PullRequest, comments: Sequence[Comment]
) -> Comment | None:
    """The last comment that gives one, from someone who may."""
    strangers = set()
    for comment in reversed(comments):
        command, user = parse_command(comment.body), comment.user
        if command and command in commands and user and user.type != "Bot" and user.login not in strangers:
            if await may_command(repo, pull, user.login, command):
                return comment
            strangers.add(user.login)
    return None
