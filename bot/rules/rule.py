"""One rule, as a pack or a repository writes it.

These are plain dataclasses so that the built-in packs load without importing pydantic, which would double the
start-up of `whyred explain`. A repository's config is validated into the same classes.
"""

import datetime
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple


class Category(NamedTuple):
    """What a category says of an error."""

    title: str | None = None
    """For a rule that gives none."""
    of_the_runner: bool = False
    """It comes mostly from the machine, so the step would pass elsewhere."""
    is_fatal: bool = False
    """It ends a whole run, not one test."""
    lists_many: bool = False
    """The tool lists many such errors, of which the first matters most."""
    from_outside: bool = False
    """It can start and stop with no change to the repository."""

    @property
    def is_accident(self) -> bool:
        """It can strike anywhere, and may not strike again."""
        return self.of_the_runner or self.is_fatal


CATEGORIES = {
    "test": Category("Test failed"),
    "build": Category("Build error", lists_many=True),
    "lint": Category("Lint error", lists_many=True),
    "dependency": Category("Dependency problem", from_outside=True),
    "configuration": Category("Configuration problem"),
    "infrastructure": Category("Infrastructure fault", of_the_runner=True, from_outside=True),
    "timeout": Category("Timed out", of_the_runner=True, is_fatal=True),
    "resource": Category("Out of resources", of_the_runner=True, is_fatal=True),
    "crash": Category("Crash", is_fatal=True),
    "runtime": Category("Unhandled error"),
    "unknown": Category("Best guess"),
}
_NO_MEANING = Category()


def meaning_of(category: str | None) -> Category:
    """A repository's own category means nothing to us."""
    return CATEGORIES.get(category or "", _NO_MEANING)


# Captures that the engine fills in for titles, advice and commands, whether or not the pattern has them.
PROVIDED_CAPTURES = ("test", "test_pattern", "suite", "file", "line")

# What a headline may name. They come from the finished cause, not from the pattern.
HEADLINE_FACTS = ("test", "file", "files", "error", "gist", "expected", "actual", "left", "right")

MAIN_SEARCH = "main"

_STRICT = {"extra": "forbid", "use_attribute_docstrings": True}


class Role(StrEnum):
    """What a matching line is."""

    CAUSE = "cause"
    WRAPPER = "wrapper"
    SYMPTOM = "symptom"
    NOISE = "noise"
    RECOVERED = "recovered"
    TEST_START = "test-start"
    TEST_PASS = "test-pass"
    TEST_SKIP = "test-skip"
    TEST_FAIL = "test-fail"
    TEST_RETRY = "test-retry"
    TEST_REPORT = "test-report"
    BOUNDARY = "boundary"
    SUCCESS = "success"
    FRAME = "frame"
    REPRODUCE = "reproduce"
    TRUNCATED = "truncated"
    CLEAN_UP = "clean-up"
    THIRD_PARTY = "third-party"
    PREFIX = "prefix"
    LINE_START = "line-start"
    LINE_MIDDLE = "line-middle"
    STEP_START = "step-start"
    STEP_FAILURE = "step-failure"
    JOB_END = "job-end"
    FOLDER_START = "folder-start"
    FOLDER_END = "folder-end"
    SET_UP = "set-up"
    FIX = "fix"
    HARNESS = "harness"
    REASON = "reason"
    STEP_COMMAND = "step-command"
    INSTRUCTION = "instruction"
    FINDING = "finding"
    STRICT = "strict"
    OPTION = "option"
    NARROW = "narrow"
    TERM = "term"
    SUMMARY = "summary"
    STOP = "stop"
    ECHO = "echo"
    TOOL = "tool"
    FACT = "fact"

    @property
    def search(self) -> str:
        """Some roles matter only beside a failure, or are not about an output line at all. Each is searched apart."""
        if self is Role.FOLDER_END:
            return Role.FOLDER_START.value
        return self.value if self in _SEARCHED_APART else MAIN_SEARCH


_SEARCHED_APART = {
    Role.FRAME,
    Role.CLEAN_UP,
    Role.THIRD_PARTY,
    Role.PREFIX,
    Role.LINE_START,
    Role.LINE_MIDDLE,
    Role.STEP_START,
    Role.STEP_FAILURE,
    Role.JOB_END,
    Role.FOLDER_START,
    Role.SET_UP,
    Role.FIX,
    Role.HARNESS,
    Role.REASON,
    Role.STEP_COMMAND,
    Role.INSTRUCTION,
    Role.FINDING,
    Role.STRICT,
    Role.OPTION,
    Role.NARROW,
    Role.TERM,
    Role.TOOL,
}


class Weight(StrEnum):
    """How sure it is that a cause's line is what failed the job."""

    HINT = "hint"
    FIRM = "firm"
    DECISIVE = "decisive"


@dataclass(frozen=True, slots=True, kw_only=True)
class Examples:
    __pydantic_config__: ClassVar[Any] = _STRICT

    match: tuple[str, ...] = ()
    """Log text that the rule must match. An example may span lines."""
    no_match: tuple[str, ...] = ()
    """Log text that the rule must not match."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Known:
    __pydantic_config__: ClassVar[Any] = _STRICT

    issue: str | None = None
    """The URL of the issue that tracks this failure. The cause is folded until it closes."""
    until: datetime.date | None = None
    """The last day on which the cause is folded."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Rule:
    __pydantic_config__: ClassVar[Any] = _STRICT

    id: str
    """A name for the rule, unique in its file."""
    match: str | None = None
    """An RE2 pattern, searched in each cleaned line."""
    contains: str | None = None
    """Plain text to look for, instead of `match`."""
    unless: tuple[str, ...] = ()
    """RE2 patterns; a line that matches one is skipped."""
    followed_by: str | None = None
    """An RE2 pattern that one of the next `within` lines must match. Its captures count too."""
    preceded_by: str | None = None
    """An RE2 pattern that one of the previous `within` lines must match. Its captures count too."""
    within: int = 5
    """How many lines `followed_by` and `preceded_by` look at."""
    jobs: tuple[str, ...] = ()
    """Apply only in jobs with such a name. `*` is the only wildcard."""
    tests: tuple[str, ...] = ()
    """Apply only to failures of tests with such a name."""
    branches: tuple[str, ...] = ()
    """Apply only to pull requests into such a branch."""
    role: Role = Role.CAUSE
    """What a matching line is."""
    weight: Weight = Weight.FIRM
    """`hint`: programs also print this and carry on. `decisive`: it explains whatever else failed."""
    generic: bool = False
    """Let any other rule that matches the same error name it."""
    inner: bool = False
    """This error lies behind the one before it, and replaces it, as with Java's "Caused by"."""
    category: str | None = None
    """A built-in category, or one of your own."""
    admission: bool = False
    """The CI or a remote service owns up to a fault here, so the failure is excused as infrastructure."""
    title: str | None = None
    """The cause's heading, in Markdown. `{name}` is replaced by the capture of that name."""
    headlines: tuple[str, ...] = ()
    """Headings that say more than `title`. The first whose holes can all be filled is used."""
    advice: str | None = None
    """What to do about it, in Markdown, with captures as in `title`."""
    reproduce: str | None = None
    """A command that reproduces the failure. Captures are shell-quoted."""
    name: str | None = None
    """How to build a test's name from captures, when no single `test` capture holds it. Or a fact's name."""
    before: int = 0
    """How many earlier lines belong to the error."""
    until: str | None = None
    """An RE2 pattern for the first line that no longer belongs to the error."""
    known: Known | None = None
    """Fold this cause as a known failure."""
    examples: Examples = Examples()
    """Samples that `whyred check` runs."""
