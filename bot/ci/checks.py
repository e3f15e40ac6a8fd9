"""A check, whichever CI ran it."""

import functools
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import Enum, auto
from typing import NamedTuple

from bot.diagnosis.redact.redaction import redact, tagged
from bot.diagnosis.request import PROCESS_SALT
from bot.github.models import Run
from bot.verdicts.commit import Cancellation
from bot.verdicts.job import FailedJob, StepRef

_hiding = ContextVar[tuple[tuple[str, ...], bytes]]("hiding", default=((), PROCESS_SALT))


class State(Enum):
    PASSED = auto()
    FAILED = auto()
    RUNNING = auto()
    CANCELLED = auto()
    AWAITING_APPROVAL = auto()
    SKIPPED = auto()

    @property
    def has_result(self) -> bool:
        return self in (State.PASSED, State.FAILED)


_STATES: dict[str | None, State] = {
    "success": State.PASSED,
    "failure": State.FAILED,
    "error": State.FAILED,
    "timed_out": State.FAILED,
    "startup_failure": State.FAILED,
    "skipped": State.SKIPPED,
    "neutral": State.SKIPPED,
    "pending": State.RUNNING,
    None: State.RUNNING,
    "action_required": State.AWAITING_APPROVAL,
}


@dataclass(frozen=True, kw_only=True)
class Check:
    name: str
    state: State
    key: str
    """Names this one execution. A job keeps it when a partial re-run gives it a new id."""
    ci: str
    """The workflow, pipeline or app, within which the name means something."""
    origin: object
    """Whatever its provider needs in order to read it."""
    url: str | None
    provider: str = ""
    build_url: str | None = None
    """Another CI's own page."""
    started_at: datetime | None = None
    ended_at: datetime | None = None
    step: StepRef | None = None
    """The first that failed."""
    skipped_steps: tuple[str, ...] | None = None
    """Of a job that failed, only those after the failure. None if its CI does not say."""
    is_a_report: bool = False
    """It runs nothing, and only tells of what a job did."""
    run: Run | None = None
    """The workflow run that GitHub can re-run it with."""
    was_retried: bool = False
    """Its provider may know of earlier tries."""
    timed_out: str | None = None
    """The CI's words for it."""
    cancellation: Cancellation = Cancellation.UNEXPLAINED

    @property
    def ended(self) -> datetime:
        return self.ended_at or datetime.now(UTC)

    @property
    def never_started(self) -> bool:
        """A failure that its CI tolerates counts as skipped too. GitHub gives a skipped job times all the same."""
        return self.state is State.SKIPPED and (self.run is not None or self.started_at is None)

    @property
    def seconds(self) -> int:
        return max(0, round((self.ended - (self.started_at or self.ended)).total_seconds()))


class FailedCheck(NamedTuple):
    """A job, with its check. A check that is a whole build may come with several, one for each failed stage."""

    job: FailedJob
    check: Check


@dataclass(frozen=True)
class Checks:
    each: list[Check]
    runs: list[Run] = field(default_factory=list)
    incomplete: bool = False
    """Some could not be listed, and another try may do better."""
    lacks_check_runs: bool = False
    """The token may not read them, so these are only the jobs of workflows, and statuses."""

    @property
    def settled(self) -> bool:
        return all(run.is_finished for run in self.runs) and not self.that(State.RUNNING)

    def that(self, *states: State) -> list[Check]:
        return [check for check in self.each if check.state in states]


def state_of(conclusion: str | None) -> State:
    """A conclusion that we do not know is neither a failure to report nor a reason to say green."""
    return _STATES.get(conclusion, State.CANCELLED)


def shown(name: str) -> str:
    """A matrix puts its values in a job's name, secrets too. Pass every name that a CI gives through this."""
    return _redacted(name, *_hiding.get())


def hide_in_names(patterns: tuple[str, ...], salt: bytes) -> None:
    """From now on in this task, and those that it starts, `shown` applies the repository's patterns too."""
    _hiding.set((patterns, salt))


@functools.lru_cache(maxsize=4096)
def _redacted(name: str, patterns: tuple[str, ...], salt: bytes) -> str:
    return redact(name, patterns, tagged(salt))
