"""What reviews ask to have remembered. Plain values, so that a review with no database need not import one."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from bot.report.model import RerunState


class Stage(StrEnum):
    """Where a job ran."""

    PULL = "pull"
    QUEUE = "queue"
    BRANCH = "branch"  # The default one.


@dataclass(frozen=True, kw_only=True)
class Seen:
    check_key: str
    fingerprint: str
    """But for a `SeenFailure`, the error's signature. Empty for a flaky test whose log does not show how it failed."""
    job: str
    test: str
    """Empty if none is named."""
    url: str
    pull: int | None
    seen_at: datetime


@dataclass(frozen=True, kw_only=True)
class SeenFlake(Seen):
    """It failed and then passed on one commit."""

    ci: str
    branch: str
    sha: str


@dataclass(frozen=True, kw_only=True)
class SeenFailure(Seen):
    """One cause in one job, for `whyred top`."""

    rule: str
    category: str
    message: str
    stage: Stage
    seconds: int
    """Its share of the time that the job ran."""


@dataclass(frozen=True, kw_only=True)
class Sighting(Seen):
    """One error in one test, as a witness for other pull requests."""

    ci: str
    author: str
    branch: str
    base_branch: str
    sha: str


@dataclass(frozen=True, kw_only=True)
class JobResult:
    """How a job ended in one run of the default branch."""

    ci: str
    job: str
    run_id: int
    sha: str
    passed: bool
    seen_at: datetime
    """When the run began."""
    check_key: str


class RerunNote(NamedTuple):
    subject: str  # A run's id, or the key of another CI's check.
    attempt: int  # The one that failed.
    state: RerunState
    automatic: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Dependence:
    """A pull request's failed check, which is weighed against its namesake on the base."""

    ci: str
    job: str
    branch: str
    base_sha: str
    tested_at: datetime | None
    """When its run began. Another CI's check has none."""
