"""What the judge says of a job."""

from dataclasses import dataclass, replace
from datetime import timedelta
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.diagnosis.compared import ComparedLine
from bot.diagnosis.result import Basis, Cause
from bot.verdicts.job import FailedJob


class CiState(StrEnum):
    """Of a commit, or of one job's log. The first that applies."""

    FAILED = "failed"  # A cause or a line is not excused.
    PENDING = "pending"
    UNTESTED = "untested"  # Every failure is excused, but not everything is shown to have run.
    EXCUSED = "excused"
    PASSED = "passed"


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
    FLAKE_FAILED_THREE_PUSHES = auto()
    FLAKE_DIFFERS = auto()
    FLAKE_NOT_KEPT = auto()
    SHARED_WEAKLY = auto()
    OUTAGE_REPEATS = auto()
    OUTAGE_IN_EDITED_STEP = auto()
    ON_AN_ADDED_LINE = auto()
    ISSUE_UNREADABLE = auto()
    BASE_SKIPPED_THE_STEP = auto()
    BASE_PRINTS_IT = auto()
    MOVED = auto()
    MAY_HAVE_MOVED = auto()
    ONLY_PROSE = auto()
    NO_SECRETS = auto()
    BASE_UNHEARD = auto()
    HISTORY_UNHEARD = auto()
    OTHERS_UNHEARD = auto()
    FILES_UNHEARD = auto()

    @property
    def withholds_new(self) -> bool:
        """The failure has been seen without the change, though not well enough for an excuse."""
        shared = (Gap.ONE_OTHER_PULL, Gap.PASSED_IN_BETWEEN, Gap.SHARED_WEAKLY)
        return self in (*shared, Gap.FLAKE_DIFFERS, Gap.FLAKE_NOT_KEPT)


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


class Moved(NamedTuple):
    """A fact that differs from the base's."""

    name: str
    base: str
    now: str
    category: str | None = None


class BasePass(NamedTuple):
    """The run in which the job or the test passed on the base."""

    url: str | None
    age: timedelta | None
    """How long before this run."""
    moved: tuple[Moved, ...] = ()
    """What has moved since, and may be to blame."""


@dataclass(frozen=True, slots=True)
class Verdict:
    kind: Kind = Kind.UNDECIDED
    url: str | None = None
    """The evidence."""
    by_test: bool = False
    """New: the evidence is that the test passed, not the whole job."""
    fixed_url: str | None = None
    """On the base: a later run there, in which the job passed."""
    red_since: str | None = None
    """On the base: the commit since which its workflow has failed."""
    times: int = 0
    """Flaky: how often it failed and then passed."""
    out_of: int = 0
    """Flaky: among how many runs of the default branch, where that is the evidence."""
    gap: Gap | None = None
    stand_in: StandIn | None = None
    others: tuple[OtherPull, ...] = ()
    """Unrelated pull requests that fail alike."""
    unseen: frozenset[int] | None = None
    """Of a witness other than the base: the numbers of the job's lines that its log lacks."""
    base_pass: BasePass | None = None
    """Where there is more to say of it than that the failure is new."""
    is_loose: bool = False
    """The failure is the witness's, but could hide a fault of the change, so the job is at best `untested`."""


class Omission(Enum):
    NAMED = auto()  # A job, a step or a command.
    TESTS = auto()  # Those that a test runner did not reach.
    REST = auto()  # Of the job or command that is named, or else of the step that failed.
    WORKFLOWS = auto()  # Those that a merge conflict stops.
    BEHIND = auto()  # The code that comes after the place of the failure.


class NotRun(NamedTuple):
    """Work that is not shown to have been done."""

    what: Omission
    name: str = ""
    is_known: bool = True
    """False where it may have run all the same."""
    missing: int = 0
    """Of the `usual` number of tests, where a green run's log gives that."""
    usual: int = 0
    needs_only_a_rerun: bool = False
    """It was stopped from outside, not by a failure."""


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
        reproduce, is_quoted = cause.other_commands.get(tests[0], (None, False))
        rest = replace(cause, tests=tests, reproduce=reproduce, reproduce_is_quoted=is_quoted)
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
    not_run: tuple[NotRun, ...] = ()
    """By its logs alone."""
    moved: tuple[Moved, ...] = ()
    """Since the base's run. Those that a failure names come first."""

    @property
    def state(self) -> CiState:
        if not self.is_excused:
            return CiState.FAILED
        return CiState.UNTESTED if self.not_run else CiState.EXCUSED

    @property
    def is_fully_explained(self) -> bool:
        """Its causes are all that there is to know. Only then can excusing them excuse the job, or retry it."""
        reading, diagnosis = self.job.reading, self.job.diagnosis
        if reading.problem:  # A lost runner leaves no log.
            is_read = all(cause.admitted for cause in diagnosis.causes)
        else:
            is_read = diagnosis.compared is not None and self.job.is_counted
        doubts = (diagnosis.truncated, diagnosis.warnings, reading.unread_steps)
        return bool(self.findings) and is_read and not any(doubts) and not self.left_over

    @property
    def is_excused(self) -> bool:
        """None of its failures is the change's. That alone does not show that the change was tested."""
        if self.job.unstable:
            return True
        return self.is_fully_explained and all(finding.verdict.kind.excuses for finding in self.findings)

    @property
    def lines_to_show(self) -> tuple[ComparedLine, ...]:
        """What is left over matters to the author only where an excuse would otherwise hide it."""
        matters = any(each.verdict.kind.excuses or each.verdict.gap is Gap.DIFFERS for each in self.findings)
        by_line = {each.line: each for each in self.left_over}
        return tuple(by_line.values()) if matters and not self.job.unstable else ()
