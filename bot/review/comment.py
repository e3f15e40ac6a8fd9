"""Keeps exactly one comment on the pull request, and writes only when that has something else to say."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import structlog

from bot.github.errors import NotFound, TooLong
from bot.github.models import Bot, Comment, PullRequest
from bot.github.repo import Repo
from bot.report.comment.render import (
    MAX_LENGTH,
    is_red_for,
    looks_like_a_report,
    queue_commit_of,
    render,
    says_the_same,
)
from bot.report.model import MARKER, Report, Signal
from bot.rules.config.model import WhenGreen

log = structlog.get_logger()

_SEEN = re.compile(r"\n\n<!-- whyred seen=([0-9a-f,]*) replaced=([0-9a-f]*) -->\s*\Z")
_MOST_SEEN = 100
_PRINT_LENGTH = 10


class Overtaken(Exception):
    """The pull request was pushed to, or closed, while we were reading."""


@dataclass(frozen=True)
class _Seen:
    """For `replace_on_new_cause`. It is kept in a hidden line of the comment, so that it outlives the database."""

    causes: tuple[str, ...] = ()
    replaced_at: str = ""

    @classmethod
    def of(cls, comment: Comment | None) -> "_Seen | None":
        found = comment and _SEEN.search(comment.body.replace("\r\n", "\n"))
        return cls(tuple(filter(None, found[1].split(","))), found[2]) if found else None

    def __str__(self) -> str:
        return f"\n\n<!-- whyred seen={','.join(self.causes[-_MOST_SEEN:])} replaced={self.replaced_at} -->"


def our_comments(comments: Iterable[Comment], bot: Bot | None) -> list[Comment]:
    """Anyone can paste the marker, and so can any workflow that shares our bot."""
    own = (each for each in comments if bot and bot.wrote(each) and each.body.startswith(MARKER))
    return [each for each in own if (bot and bot.app_id) or looks_like_a_report(each.body)]


class Poster:
    def __init__(self, repo: Repo, pull: PullRequest, bot: Bot | None, comments: Sequence[Comment]) -> None:
        self._repo = repo
        self._pull = pull
        self._bot = bot
        self._ours = our_comments(comments, bot)
        self._is_fresh = False
        self.dry_run = False
        self.wrote = False
        self.shows = Signal.NEUTRAL if self._ours else Signal.NONE

    @property
    def has_comment(self) -> bool:
        return bool(self._ours)

    @property
    def shows_this_failure(self) -> bool:
        return self.has_comment and is_red_for(self._ours[0].body, self._pull.head.sha)

    @property
    def queue_sha(self) -> str | None:
        """The commit of the merge queue that the comment tells of."""
        return queue_commit_of(self._ours[0].body) if self._ours else None

    async def post(self, report: Report, *, final: bool = True) -> None:
        """An Enterprise server, or a proxy, may take less than GitHub does."""
        limit = MAX_LENGTH
        while True:
            body = render(report, limit)
            try:
                return await self._post(report, body, final)
            except TooLong:
                limit = len(body) // 2
                if render(report, limit) == body:
                    raise

    async def _post(self, report: Report, body: str, final: bool) -> None:
        if report.signal is Signal.GREEN and report.options.when_green is WhenGreen.DELETE and not report.shows_help:
            await self._show(None, Signal.NONE)
        elif not report.starts_comment and not self._ours:
            only_unstable = "only unstable jobs have failed" if report.tally.unstable else None
            log.info("no comment", reason=only_unstable or "nothing has failed")
        elif report.options.replace_on_new_cause:
            seen, anew = self._seen_after(report, final)
            await self._show(f"{body}{seen}", report.signal, start=report.starts_comment, anew=anew)
        else:
            await self._show(body, report.signal, start=report.starts_comment)

    async def fall_silent(self, line: str, reason: str) -> None:
        """A comment that is there already must not go on telling of failures that may be long gone."""
        log.info("no comment", reason=reason)
        if self._ours:
            await self._show(line, Signal.NEUTRAL)

    def _seen_after(self, report: Report, final: bool) -> tuple[_Seen, bool]:
        before = _Seen.of(self._ours[0] if self._ours else None)
        seen = before or _Seen()
        if report.signal is Signal.GREEN:
            return _Seen((), seen.replaced_at), False
        if not final:  # Verdicts may yet excuse its causes.
            return seen, False
        own = (found.cause.fingerprint[:_PRINT_LENGTH] for found in report.findings if not found.verdict.kind.excuses)
        new = [cause for cause in list(dict.fromkeys(own))[:_MOST_SEEN] if cause not in seen.causes]
        sha = self._pull.head.sha
        anew = bool(new and before) and seen.replaced_at != sha and not self._is_fresh
        return _Seen((*seen.causes, *new), sha if anew else seen.replaced_at), anew

    async def _show(self, body: str | None, signal: Signal, *, start: bool = False, anew: bool = False) -> None:
        self.shows = signal
        if self.dry_run:
            log.info("dry run", comment=body)
            return
        await self._keep_oldest()
        comment = self._ours[0] if self._ours else None
        if (comment is None and body is None) or (comment and body and says_the_same(comment.body, body)):
            log.info("no edit", reason="the comment is up to date")
            return
        now = await self._repo.pull(self._pull.number)
        if now.head.sha != self._pull.head.sha or not now.is_open:
            raise Overtaken
        if comment and (body is None or anew):  # Deleting comes first: of two comments, the older would survive.
            await self._repo.delete_comment(comment.id)
            self._ours, self.wrote = [], True
        if body is not None and not await self._edit(body):
            await self._create(body, start)

    async def _edit(self, body: str) -> bool:
        if self._ours:
            try:
                self._ours, self.wrote = [await self._repo.edit_comment(self._ours[0].id, body)], True
            except NotFound:
                self._ours = []
        return bool(self._ours)

    async def _create(self, body: str, start: bool) -> None:
        if not start:
            self.shows = Signal.NONE
            return
        created = await self._repo.create_comment(self._pull.number, body)
        self.wrote = self._is_fresh = True
        # An earlier request that timed out may have taken effect since we looked.
        self._ours = our_comments(await self._repo.comments(self._pull.number), self._bot) or [created]
        await self._keep_oldest()
        if not says_the_same(self._ours[0].body, body):
            await self._edit(body)

    async def _keep_oldest(self) -> None:
        for surplus in self._ours[1:]:
            await self._repo.delete_comment(surplus.id)
            self.wrote = True
        del self._ours[1:]
