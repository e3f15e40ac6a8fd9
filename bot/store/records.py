"""What reviews ask to have remembered. Plain values, so that a review with no database need not import one."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from bot.report.model import RerunState

RECENT_RUNS = 50


class Stage(StrEnum):
    """Where a job ran."""

    PULL = "pull"
    QUEUE = "queue"
    BRANCH = "branch"  # The default one.


@dataclass(frozen=True, kw_only=True)
class Seen:
    check_key: str
    key: str
    """Of the error: its fingerprint in a `SeenFailure`, and else its signature. Empty if the log shows no error."""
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
    reading: str = ""
    """The key of what was made of its log."""
    family: str = ""
    """Of the error, whatever its values."""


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
    reading: str = ""
    is_trusted: bool = True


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


@dataclass
class Observations:
    """What some runs have shown of the repository's history."""

    failures: list[SeenFailure] = field(default_factory=list)
    flakes: list[SeenFlake] = field(default_factory=list)
    sightings: list[Sighting] = field(default_factory=list)
    results: list[JobResult] = field(default_factory=list)

    def add(self, other: "Observations") -> None:
        self.failures += other.failures
        self.flakes += other.flakes
        self.sightings += other.sightings
        self.results += other.results

    def take(self) -> "Observations":
        """All of them, leaving none here."""
        taken = Observations(self.failures, self.flakes, self.sightings, self.results)
        self.failures, self.flakes, self.sightings, self.results = [], [], [], []
        return taken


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
