"""What a diagnosis says. All text in it is redacted, and all of it still comes from strangers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from bot.diagnosis.compared import ComparedLine, ComparedLines
from bot.rules.phrase import Phrase
from bot.rules.rule import Known

ANY_FOLDER = "**/"


class Basis(StrEnum):
    """How much the log told us. Only an `ERROR` identifies a failure well enough to compare it with another."""

    ERROR = "error"
    TEST_NAME = "test-name"  # A test failed, and the log does not show how.
    WRAPPER = "wrapper"  # Only a wrapper or a symptom was found.
    GUESS = "guess"  # No rule fitted.

    @property
    def is_sure(self) -> bool:
        """It is the failure itself, not a stand-in for one."""
        return self in (Basis.ERROR, Basis.TEST_NAME)


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str


@dataclass(frozen=True, slots=True)
class Location:
    path: str
    """As the log gives it, less what is surely not the repository's: the workspace and the config's `paths`."""
    line: int | None = None
    glob: str = field(default="", compare=False)
    """Where the log hides the folder that the tool ran in: the path with `ANY_FOLDER` for what may be missing."""

    def __str__(self) -> str:
        return f"{self.path}:{self.line}" if self.line else self.path


class Fact(NamedTuple):
    """Something that a job ran with, such as a package."""

    source: str
    """The pack, within which the name means something."""
    name: str
    version: str
    category: str | None = None
    """`dependency` for a package, and `build` for a toolchain."""


class Frame(NamedTuple):
    location: Location
    function: str | None = None


@dataclass(frozen=True, slots=True)
class CountedLocation:
    location: Location
    count: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Cause:
    rule: str
    category: str
    title: Phrase
    headlines: tuple[str, ...] = ()
    """Templates that say more than the title, best first."""
    message: str
    fingerprint: str
    basis: Basis = Basis.ERROR
    line: int | None = None
    location: Location | None = None
    locations: tuple[CountedLocation, ...] = ()
    """Of a cause with several errors."""
    traces: tuple[tuple[Frame, ...], ...] = ()
    """For each of its first errors, the frames that may be the project's, deepest first."""
    mentions: tuple[Frame, ...] = ()
    """Other places that the lines below its error name, as a compiler's notes do."""
    names: tuple[str, ...] = ()
    """Of the log's facts, those in its message or its traceback."""
    tools: tuple[str, ...] = ()
    """And those that are the tool which failed."""
    tests: tuple[str, ...] = ()
    ranks: tuple[int, ...] = ()
    reproduce: str | None = None
    reproduce_is_quoted: bool = False
    """The command was copied from the log, not derived by a rule."""
    other_commands: Mapping[str, tuple[str | None, bool]] = field(default_factory=dict, hash=False)
    """Those two for the next few tests, since a verdict may part them from the first."""
    advice: Phrase | None = None
    known: Known | None = None
    excerpt: tuple[Line, ...] = ()
    occurrences: int = 1
    signatures: Mapping[str, str] = field(default_factory=dict, hash=False)
    """For each test, or for "" if there is none: the fingerprint with the error's values, where it gives any."""
    admitted: bool = False
    """The CI, a remote service or the repository's config says that infrastructure is at fault."""
    is_about_the_pull: bool = False
    """It asks for what a person supplies with no change to the code, such as a label or a secret."""
    shape: int | None = None
    """Its line's, if it is in no test: it gives way if the job prints that line when it passes too."""
    last_word: int | None = None
    """Instead, of a runner-up that only ends its step: its wording, since the numbers may be all that differs."""
    runners_up: tuple["Cause", ...] = ()
    """What would be named in its place, likeliest first."""

    @property
    def is_comparable(self) -> bool:
        """The log shows the failure itself: an error, or at least what the failed test printed."""
        return (self.basis is Basis.ERROR or self.rule == "unknown/test-report") and self.category != "unknown"

    @property
    def frames(self) -> list[Frame]:
        return [frame for trace in self.traces for frame in trace]

    @property
    def deepest_frames(self) -> list[Frame]:
        """Where each of its errors is."""
        return [trace[0] for trace in self.traces]

    @property
    def locations_shown(self) -> list[Location]:
        return list(filter(None, [self.location, *(each.location for each in self.locations)]))

    def signature(self, test: str) -> str:
        return self.signatures.get(test, self.fingerprint)


@dataclass(frozen=True, slots=True)
class FlakyTest:
    """A test that failed and then passed within one log."""

    name: str
    fingerprint: str | None = None
    """Of the error that it failed with, where the log shows one and leaves no doubt that it was retried."""
    signature: str | None = None
    """Likewise: the fingerprint, and the values that the error gives."""


@dataclass(frozen=True, slots=True, kw_only=True)
class FailedStep:
    name: str | None
    causes: tuple[str, ...] = ()
    """Their fingerprints."""
    position: int | None = None
    """Which of the request's failed steps it is."""
    is_clean_up: bool = False
    was_tolerated: bool = False
    """The log suggests that it was allowed to fail."""


class Reach(StrEnum):
    """How far a failed step is shown to have come."""

    END = "end"
    BUILT = "built"  # Likewise, but what it was to build is for later steps, so it takes a list of those.
    UNKNOWN = "unknown"  # A green run's log may yet show that it came to its end.
    DOUBTFUL = "doubtful"  # It may have stopped early, and no other log can show that it did not.
    STOPPED = "stopped"  # Its tool says that it left tests undone.


@dataclass(frozen=True, slots=True, kw_only=True)
class StepWork:
    """What one step did, for comparison with the same step of a green run."""

    name: str
    key: int
    """A hash of its name, less an action's version."""
    commands: tuple[str, ...] = ()
    """Those of its script, or its action."""
    secrets: int = 0
    """How many the CI masked in its script, its inputs and its variables."""
    checks_nothing: bool = False
    summaries: Mapping[str, int] = field(default_factory=dict, hash=False)
    """How many each test runner printed."""
    tests: int = 0
    echoed: tuple[str, ...] = ()
    """The commands and tasks that a task runner or the shell announced."""
    closing: tuple[int, ...] = ()
    """The shape of its last line that tells of work. If it failed, those of all the lines that could be that one."""
    last_words: tuple[int, ...] = ()
    """The wordings of its last lines, if it passed."""
    reach: Reach | None = None
    """None unless it failed."""
    later: tuple[str, ...] = ()
    """The commands of its script that are not shown to have begun."""
    skipped_later: bool = False
    """They surely did not."""
    is_inner: bool = False
    """It is one of a composite action's, which the CI lists as a single step."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Match:
    """One line that a rule marked, and what became of it."""

    rule: str
    role: str
    line: Line
    won: bool
    outcome: str
    """Why it won or lost, such as "its test passed"."""


@dataclass(frozen=True, slots=True)
class MergeCommit:
    """A pull request's test merge. GitHub reuses one for hours, so its base need not be the branch's tip."""

    sha: str
    head: str | None = None
    base: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Diagnosis:
    causes: tuple[Cause, ...] = ()
    """Most important first."""
    omitted_causes: int = 0
    """How many more there were. A job with any cannot be excused, since they were never compared."""
    loose_end: int | None = None
    """The first line that reads like an error and belongs to no cause. It may have failed the job too."""
    flaky: tuple[FlakyTest, ...] = ()
    truncated: bool = False
    step: str | None = None
    """The failing step, as the log names it."""
    steps: tuple[FailedStep, ...] = ()
    """All that failed, in order."""
    merge: MergeCommit | None = None
    """The one that the job checked out."""
    started_at: datetime | None = None
    facts: tuple[Fact, ...] = ()
    """Of the steps that failed, and with `list_passed` of all."""
    work: tuple[StepWork, ...] = ()
    """Of each step that ran. Empty with `causes_only`."""
    compared: ComparedLines | None = None
    """With `causes_only`, it is there only if a cause is known or admitted."""
    warnings: tuple[str, ...] = ()
    """Plain sentences on what limited the diagnosis, such as a repository's rules that ran out of time."""
    passed: tuple[str, ...] = ()
    """The tests that the log shows passing. Filled on request."""
    matches: tuple[Match, ...] = ()
    """Filled on request."""

    @property
    def compared_lines(self) -> tuple[ComparedLine, ...]:
        return self.compared.lines if self.compared else ()

    @property
    def failed_work(self) -> list[StepWork]:
        return [step for step in self.work if step.reach]
