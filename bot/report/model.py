"""All that one comment says, before it is put into words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from bot.diagnosis.result import Location
from bot.rules.config.errors import Fault
from bot.rules.config.model import CommentOptions
from bot.verdicts.commit import Tally, commit_state, not_run_on_commit
from bot.verdicts.job import FailedJob
from bot.verdicts.model import CiState, Finding, Judgement, Moved, NotRun
from bot.verdicts.suspects import Suspect

MARKER = "<!-- whyred -->"


class Signal(StrEnum):
    """What a pull request's comment shows, as far as events need to know. It follows from the report's state."""

    NONE = "none"
    RED = "red"
    NEUTRAL = "neutral"
    GREEN = "green"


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
        return commit_state(self.tally, self.judgements, self.skipped, is_draft=self.is_draft)

    @property
    def not_run(self) -> list[NotRun]:
        return not_run_on_commit(self.tally, self.judgements, self.skipped)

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
