"""What is known of a repository's pull requests, so that most events can be judged without an API call.

All of it is a cache: where a row is missing, the service asks GitHub.
"""

from collections.abc import Collection
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from bot.report.model import Signal
from bot.store.database import Database
from bot.store.schema import Timestamp, expiring, metadata

watched_pulls = sa.Table(
    "watched_pulls",
    metadata,
    sa.Column("repository_id", sa.BigInteger, primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("head_sha", sa.Text),
    sa.Column("reviewed_sha", sa.Text),
    sa.Column("shows", sa.Text),
    sa.Column("under_review", sa.Boolean, nullable=False, default=False),
    sa.Column("settled", sa.Boolean, nullable=False, default=False),
    sa.Column("idle_reviews", sa.Integer, nullable=False, default=0),
    sa.Column("seen_at", Timestamp, nullable=False),
    # A migration sets it where the comment may say what this version would not.
    sa.Column("is_outdated", sa.Boolean, nullable=False, server_default=sa.false()),
    info=expiring("seen_at", days=30),
)

searched_commits = sa.Table(
    "searched_commits",
    metadata,
    sa.Column("repository_id", sa.BigInteger, primary_key=True),
    sa.Column("sha", sa.Text, primary_key=True),
    sa.Column("failed", sa.Boolean, nullable=False),
    sa.Column("searched_at", Timestamp, nullable=False),
    info=expiring("searched_at", days=30),
)


@dataclass(frozen=True, slots=True)
class WatchedPull:
    number: int
    reviewed_sha: str | None = None
    shows: str | None = None
    """The comment's `Signal`, or None if nobody has looked."""
    under_review: bool = False
    settled: bool = False
    """No check was pending at the last review."""
    idle_reviews: int = 0
    """How many reviews have written nothing since the head or the comment's signal last changed."""

    @property
    def has_comment(self) -> bool:
        """Or may be about to get one, from a review that read the checks before the event in hand."""
        return self.under_review or self.shows not in {None, Signal.NONE}


@dataclass(frozen=True, slots=True)
class SearchedCommit:
    failed: bool


class PullCache:
    def __init__(self, database: Database, repository_id: int) -> None:
        self._database = database
        self._repository_id = repository_id

    async def pull(self, number: int) -> WatchedPull:
        found = await self._pulls(watched_pulls.c.number == number)
        return found[0] if found else WatchedPull(number)

    async def pulls_at(self, sha: str, *, or_numbered: tuple[int, ...] = ()) -> list[WatchedPull]:
        # Events come out of order, so the head that the last review saw counts as well as the last one announced.
        columns = watched_pulls.c
        found = await self._pulls(
            (columns.head_sha == sha) | (columns.reviewed_sha == sha) | columns.number.in_(or_numbered)
        )
        return found + [WatchedPull(number) for number in set(or_numbered) - {pull.number for pull in found}]

    async def note_head(self, number: int, sha: str) -> None:
        await self._note(number, head_sha=sha)

    async def note_no_comment(self, number: int) -> None:
        """Unless a review has learnt better in the meantime."""
        await self._note(number, shows=Signal.NONE, only_if=watched_pulls.c.shows.is_(None))

    async def begin_review(self, number: int) -> None:
        await self._note(number, under_review=True)

    async def end_review(self, number: int, *, sha: str, shows: Signal, wrote: bool, settled: bool) -> None:
        before = await self.pull(number)
        unchanged = (before.reviewed_sha, before.shows) == (sha, shows)
        idle_reviews = before.idle_reviews + (not wrote) if unchanged else 0
        await self._note(
            number,
            under_review=False,
            is_outdated=False,
            reviewed_sha=sha,
            shows=shows,
            settled=settled,
            idle_reviews=idle_reviews,
        )

    async def outdated(self) -> list[int]:
        return [pull.number for pull in await self._pulls(watched_pulls.c.is_outdated)]

    async def leave_to_the_sweep(self, numbers: Collection[int]) -> None:
        if numbers:
            update = sa.update(watched_pulls).filter_by(repository_id=self._repository_id).values(settled=False)
            await self._database.execute(update.where(watched_pulls.c.number.in_(numbers)))

    async def commit(self, sha: str) -> SearchedCommit | None:
        query = sa.select(searched_commits.c.failed).filter_by(repository_id=self._repository_id, sha=sha)
        failed = await self._database.scalar(query)
        return None if failed is None else SearchedCommit(failed)

    async def note_search(self, sha: str, *, failed: bool) -> None:
        values = {"failed": failed, "searched_at": datetime.now(UTC)}
        key = {"repository_id": self._repository_id, "sha": sha}
        await self._database.upsert(searched_commits, key, values, ~searched_commits.c.failed)

    async def _pulls(self, condition: sa.ColumnElement[bool]) -> list[WatchedPull]:
        query = sa.select(*(watched_pulls.c[field.name] for field in fields(WatchedPull)))
        query = query.where(watched_pulls.c.repository_id == self._repository_id, condition)
        return [WatchedPull(*row) for row in await self._database.rows(query)]

    async def _note(self, number: int, *, only_if: sa.ColumnElement[bool] | None = None, **values: Any) -> None:
        values["seen_at"] = datetime.now(UTC)
        key = {"repository_id": self._repository_id, "number": number}
        await self._database.upsert(watched_pulls, key, values, only_if)
