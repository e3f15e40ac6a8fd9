"""All that one comment says, before it is put into words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from bot.diagnosis.result import Location
from bot.rules.config.errors import Fault
from bot.rules.config.model import CommentOptions
from bot.verdicts.job import FailedJob
from bot.verdicts.model import CiState, Finding, Judgement, Moved, NotRun, Omission
from bot.verdicts.suspects import Suspect

MARKER = "<!-- whyred -->"


class Signal(StrEnum):
    """What a pull request's comment shows, as far as events need to know. It follows from the report's state."""

    NONE = "none"
    RED = "red"
    NEUTRAL = "neutral"
    GREEN = "green"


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


@dataclass(frozen=True, slots=True)
class FileLink:
    """The line of the repository that a cause's location stands for."""

    location: Location
    url: str
    changed: bool
    """By this pull request."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ConfigNotice:
    path: str
    faults: tuple[Fault, ...]
    url: str | None = None
    proposed: bool = False
    """The file is the pull request's, not the one in force."""
    harmless: bool = False
    """The config applies all the same."""
    silences_logs: bool = False


class RerunState(StrEnum):
    WANTED = "wanted"
    STARTING = "starting"
    STARTED = "started"
    NOT_PERMITTED = "not-permitted"
    REFUSED = "refused"
    NOT_PERMITTED_IN_WORKFLOW = "not-permitted-in-workflow"
    IN_QUEUE = "in-queue"
    IMPOSSIBLE = "impossible"  # Not a GitHub Actions check.


@dataclass(frozen=True, slots=True)
class Rerun:
    name: str
    state: RerunState
    automatic: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    tally: Tally
    sha: str | None = None
    base: str = "main"
    is_of_a_pull: bool = True
    in_queue: bool = False
    """It is of the pull request's commit in the merge queue."""
    failed_on_head: int = 0
    """Then: how many checks of the head failed too."""
    judgements: tuple[Judgement, ...] = ()
    gates: tuple[FailedJob, ...] = ()
    """Jobs that failed only because others did."""
    skipped: tuple[NotRun, ...] = ()
    """The jobs and steps that did not run, or not to their end. Looked for only if every failure is excused."""
    is_draft: bool = False
    """Its failures have yet to be weighed."""
    shows_help: bool = False
    sources: Mapping[Location, FileLink] = field(default_factory=dict)
    suspects: Mapping[str, Sequence[Suspect]] = field(default_factory=dict)
    """By the fingerprints of the causes that are not excused."""
    config_notices: tuple[ConfigNotice, ...] = ()
    reruns: tuple[Rerun, ...] = ()
    options: CommentOptions = field(default_factory=CommentOptions)

    @property
    def jobs(self) -> list[FailedJob]:
        return [judgement.job for judgement in self.judgements]

    @property
    def findings(self) -> list[Finding]:
        return [finding for judgement in self.judgements for finding in judgement.findings]

    @property
    def moved(self) -> list[Moved]:
        """Since the base's run, in the jobs that are not excused. Those that a failure names come first."""
        named = {name for each in self.findings for name in (*each.cause.names, *each.cause.tools)}
        moved = {each: None for judgement in self.judgements if not judgement.is_excused for each in judgement.moved}
        return sorted(moved, key=lambda each: each.name not in named)

    def suspects_of(self, finding: Finding) -> Sequence[Suspect]:
        return () if finding.verdict.kind.excuses else self.suspects.get(finding.cause.fingerprint, ())

    @property
    def state(self) -> CiState:
        tally = self.tally
        if not all(judgement.is_excused for judgement in self.judgements):
            return CiState.FAILED
        if not tally.failed and not (self.skipped and tally.settled):
            # Checks that were cancelled, or cannot start, have not passed either.
            return CiState.PASSED if tally.is_green else CiState.PENDING
        if self.is_draft or not tally.has_ended:
            return CiState.PENDING
        return CiState.UNTESTED if self.not_run else CiState.EXCUSED

    @property
    def not_run(self) -> list[NotRun]:
        found = [each for judgement in self.judgements if not judgement.job.unstable for each in judgement.not_run]
        conflict = [NotRun(Omission.WORKFLOWS)] if self.tally.has_conflict else []
        return list(dict.fromkeys([*found, *self.skipped, *conflict]))

    @property
    def breaks_config(self) -> bool:
        return any(notice.proposed for notice in self.config_notices)

    @property
    def signal(self) -> Signal:
        if self.tally.failed:
            return Signal.RED
        return Signal.GREEN if self.state is CiState.PASSED and not self.breaks_config else Signal.NEUTRAL

    @property
    def starts_comment(self) -> bool:
        return self.signal is Signal.RED or self.breaks_config or self.shows_help
