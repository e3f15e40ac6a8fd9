"""The state of a whole commit, from the tally of its checks and the judgements of its failed jobs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from bot.verdicts.model import CiState, Judgement, NotRun, Omission


class Cancellation(StrEnum):
    FAIL_FAST = "fail-fast"
    SUPERSEDED = "superseded"
    BY_HAND = "by-hand"
    UNEXPLAINED = "unexplained"


@dataclass(frozen=True, slots=True, kw_only=True)
class Tally:
    """A commit's checks, as GitHub counts them: a Jenkins build is one, however many of its stages failed."""

    failed: int = 0
    unstable: int = 0
    """Failed too, but allowed to."""
    passed: int = 0
    running: int = 0
    awaiting_approval: int = 0
    cancelled: Mapping[Cancellation, int] = field(default_factory=dict)
    more_to_come: bool = False
    """A workflow has not finished, though all the jobs that it has started may have."""
    lacks_check_runs: bool = False
    """The token may not read them, so other apps' checks are not counted, and a time-out looks like a cancellation."""
    has_conflict: bool = False
    """It keeps the pull request's own workflows from running."""
    may_have_conflict: bool = False
    """GitHub has yet to work that out."""

    @property
    def total(self) -> int:
        unfinished = self.running + self.awaiting_approval + sum(self.cancelled.values())
        return self.failed + self.unstable + self.passed + unfinished

    @property
    def settled(self) -> bool:
        return not (self.running or self.more_to_come)

    @property
    def has_ended(self) -> bool:
        """Nothing is running, and nothing is yet to start."""
        return self.settled and not (self.awaiting_approval or self.may_have_conflict)

    @property
    def is_green(self) -> bool:
        doubts = (self.failed, self.cancelled, self.awaiting_approval, self.has_conflict, self.may_have_conflict)
        return self.settled and self.passed > 0 and not any(doubts)


def commit_state(
    tally: Tally, judgements: Sequence[Judgement], skipped: Sequence[NotRun], *, is_draft: bool
) -> CiState:
    if not all(judgement.is_excused for judgement in judgements):
        return CiState.FAILED
    if not tally.failed and not (skipped and tally.settled):
        # Checks that were cancelled, or cannot start, have not passed either.
        return CiState.PASSED if tally.is_green else CiState.PENDING
    if is_draft or not tally.has_ended:
        return CiState.PENDING
    return CiState.UNTESTED if not_run_on_commit(tally, judgements, skipped) else CiState.EXCUSED


def not_run_on_commit(tally: Tally, judgements: Sequence[Judgement], skipped: Sequence[NotRun]) -> list[NotRun]:
    found = [each for judgement in judgements if not judgement.job.unstable for each in judgement.not_run]
    conflict = [NotRun(Omission.WORKFLOWS)] if tally.has_conflict else []
    return list(dict.fromkeys([*found, *skipped, *conflict]))
