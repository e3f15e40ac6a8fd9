"""All that one comment says, before it is put into words."""

import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.diagnosis.compared import ComparedLine
from bot.diagnosis.result import Basis, Cause, Diagnosis, Location
from bot.rules.config.errors import Fault
from bot.rules.config.model import CommentOptions

MARKER = "<!-- whyred -->"


class Signal(StrEnum):
    """What a pull request's comment shows."""

    NONE = "none"
    RED = "red"
    NEUTRAL = "neutral"
    GREEN = "green"


class Kind(StrEnum):
    """Whose failure it is. The comment keeps this order."""

    NEW = "new"
    UNDECIDED = "undecided"
    INFRASTRUCTURE = "infrastructure"
    ON_BASE = "base"
    ELSEWHERE = "elsewhere"
    FLAKY = "flaky"
    KNOWN = "known"
    UNSTABLE = "unstable"

    @property
    def excuses(self) -> bool:
        return self not in (Kind.NEW, Kind.UNDECIDED)


class Gap(Enum):
    """Why there is no excuse."""

    NO_BASE_JOB = auto()
    BASE_RUNNING = auto()
    BASE_CANCELLED = auto()
    NO_BASE_LOG = auto()
    BASE_FAILS_OTHERWISE = auto()
    DIFFERS = auto()
    NO_LOG = auto()
    UNSURE = auto()
    TOO_MANY = auto()
    LOOKS_LIKE_OUTAGE = auto()
    ONE_OTHER_PULL = auto()
    PASSED_IN_BETWEEN = auto()
    ASKED_OF_EACH_PULL = auto()
    FLAKE_FAILED_TWICE = auto()
    FLAKE_FAILS_EVERYWHERE = auto()
    FLAKE_WAS_CHANGED = auto()


class StandIn(NamedTuple):
    """Where a witness ran, if not on the base branch."""

    name: str
    url: str | None = None
    relation: str | None = None
    """Such as "the parent"."""


class OtherPull(NamedTuple):
    number: int
    url: str
    """Of its job."""


@dataclass(frozen=True, slots=True)
class Verdict:
    kind: Kind = Kind.UNDECIDED
    url: str | None = None
    """The evidence."""
    by_test: bool = False
    """New: the evidence is that the test passed, not the whole job."""
    fixed_url: str | None = None
    """On the base: a later run there, in which the job passed."""
    times: int = 0
    """Flaky: how often it failed and then passed."""
    out_of: int = 0
    """Flaky: among how many runs of the default branch, where that is the evidence."""
    gap: Gap | None = None
    stand_in: StandIn | None = None
    others: tuple[OtherPull, ...] = ()
    """Unrelated pull requests that fail alike."""


@dataclass(frozen=True, slots=True, kw_only=True)
class StepRef:
    name: str
    number: int


@dataclass(frozen=True, slots=True, kw_only=True)
class LaterStep(StepRef):
    """It ran though another had failed, and failed too."""

    fingerprints: tuple[str, ...] = ()
    """Of its causes, if any were found."""


class Script(StrEnum):
    """What the shell script of the step that failed does."""

    WORKS = "works"  # It runs a program or looks at a file, or is not known.
    IDLES = "idles"  # It only compares, prints and exits.
    READS_RESULTS = "reads-results"  # Likewise, and what it is given is the results of jobs.


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading:
    """What came of trying to read one job's log."""

    diagnosis: Diagnosis = field(default_factory=Diagnosis)
    problem: str | None = None
    """Why the log was not read, as in "its log has expired". Any causes then come from what else the check says."""
    cut_to: int | None = None
    """The log was over the size limit, and only this many bytes at its end were read."""
    later_steps: tuple[LaterStep, ...] = ()
    unread_steps: int = 0
    """How many steps failed whose output was not found."""
    checked_out: str | None = None
    """The test merge, whose line numbers the log has."""
    fails_once: bool = False
    """The log is short, and shows no step that failed and was allowed to."""
    script: Script = Script.WORKS

    @property
    def unexplained_steps(self) -> list[LaterStep]:
        return [step for step in self.later_steps if not step.fingerprints]

    def with_causes(self, causes: Iterable[Cause]) -> "Reading":
        """Of those that share a fingerprint, the last stands in the place of the first."""
        distinct = tuple({cause.fingerprint: cause for cause in causes}.values())
        return replace(self, diagnosis=replace(self.diagnosis, causes=distinct))


@dataclass(frozen=True, eq=False, slots=True, kw_only=True)
class FailedJob:
    name: str
    reading: Reading
    ci: str = ""
    """The workflow or the other CI, within which the name means something."""
    workflow: str | None = None
    """Shown only where the name alone would not tell two jobs apart."""
    url: str | None = None
    step: StepRef | None = None
    """The first that failed."""
    unstable: bool = False

    @property
    def label(self) -> str:
        return f"{self.workflow} / {self.name}" if self.workflow else self.name

    @property
    def diagnosis(self) -> Diagnosis:
        return self.reading.diagnosis

    def step_of(self, cause: Cause) -> StepRef | None:
        return next((step for step in self.reading.later_steps if cause.fingerprint in step.fingerprints), self.step)


@dataclass(frozen=True, slots=True)
class Finding:
    """One cause in one job, narrowed to the tests that share a verdict."""

    job: FailedJob
    cause: Cause
    verdict: Verdict = Verdict()
    quoted_test: str | None = None
    """The test that the message and the excerpt are of, if it is no longer among these."""

    def narrowed(self, tests: tuple[str, ...]) -> "Finding":
        """In only some of its tests. Its words and its command are the first test's, which may be gone."""
        cause = self.cause
        if not tests or tests[0] == cause.tests[0]:
            return replace(self, cause=replace(cause, tests=tests))
        first, reproduce = shlex.quote(cause.tests[0]), None
        if cause.reproduce and not cause.reproduce_is_quoted and cause.reproduce.endswith(f" {first}"):
            reproduce = cause.reproduce.removesuffix(first) + shlex.quote(tests[0])
        rest = replace(cause, tests=tests, reproduce=reproduce)
        if cause.basis is Basis.TEST_NAME:  # These tests have nothing else in common.
            return replace(self, cause=replace(rest, message=f"{tests[0]} failed", location=None, excerpt=()))
        return replace(self, cause=rest, quoted_test=cause.tests[0])


@dataclass(frozen=True, slots=True)
class Judgement:
    """One failed job, weighed."""

    job: FailedJob
    findings: tuple[Finding, ...] = ()
    left_over: tuple[ComparedLine, ...] = ()
    """Lines that may tell of a failure, and that neither a cause nor the base accounts for."""
    has_base_log: bool = False
    stand_in: StandIn | None = None

    @property
    def is_fully_explained(self) -> bool:
        """Its causes are all that there is to know. Only then can excusing them excuse the job, or retry it."""
        reading, diagnosis = self.job.reading, self.job.diagnosis
        if reading.problem:  # A lost runner leaves no log.
            is_read = all(cause.admitted for cause in diagnosis.causes)
        else:
            is_read = diagnosis.compared is not None and diagnosis.compared.is_whole
        doubts = (diagnosis.truncated, diagnosis.omitted_causes, diagnosis.warnings, reading.unread_steps)
        return bool(self.findings) and is_read and not any(doubts) and not self.left_over

    @property
    def is_excused(self) -> bool:
        if self.job.unstable:
            return True
        return self.is_fully_explained and all(finding.verdict.kind.excuses for finding in self.findings)

    @property
    def lines_to_show(self) -> tuple[ComparedLine, ...]:
        """What is left over matters to the author only where an excuse would otherwise hide it."""
        matters = any(each.verdict.kind.excuses or each.verdict.gap is Gap.DIFFERS for each in self.findings)
        by_line = {each.line: each for each in self.left_over}
        return tuple(by_line.values()) if matters and not self.job.unstable else ()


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
    shows_help: bool = False
    sources: Mapping[Location, FileLink] = field(default_factory=dict)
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
    def is_excused(self) -> bool:
        return all(judgement.is_excused for judgement in self.judgements)

    @property
    def breaks_config(self) -> bool:
        return any(notice.proposed for notice in self.config_notices)

    @property
    def signal(self) -> Signal:
        if self.tally.failed:
            return Signal.RED
        return Signal.GREEN if self.tally.is_green and not self.breaks_config else Signal.NEUTRAL

    @property
    def starts_comment(self) -> bool:
        return self.signal is Signal.RED or self.breaks_config or self.shows_help
