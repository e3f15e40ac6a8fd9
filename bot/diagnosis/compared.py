"""What is kept of a log so that it can be compared with another: hashes of lines, and the text of a few."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class LineKind(StrEnum):
    """The part that a line plays in a failed step."""

    ERROR = "error"
    DETAIL = "detail"  # In an error's own block, such as a diff or the assertion that failed.
    FRAME = "frame"  # A frame of the project's, with its source and its arguments.
    PLACE = "place"  # The frame in which a test failed.
    SEQUEL = "sequel"  # Ordinary output after an error that is in no test.
    ECHO = "echo"  # A wrapper or a summary, which any of the step's causes may have brought about.
    CHATTER = "chatter"  # An error in a block of noise, or in the output of a test that passed.
    LAST_WORD = "last-word"  # Ordinary output just above a wrapper, where a script says why it gives up.
    OUTPUT = "output"  # Any line of a step whose error no rule knows.

    @property
    def is_of_the_stack(self) -> bool:
        """It says by which way an error came about, which an innocent change may alter."""
        return self in (LineKind.FRAME, LineKind.PLACE)


class ComparedLine(NamedTuple):
    """A line that may tell of a failure, with all its repeats."""

    wording: int
    shape: int
    times: int
    kind: LineKind
    step: int
    """An index into the diagnosis's `steps`."""
    cause: str
    """The fingerprint of the cause that it belongs to, if any."""
    test: str
    line: int
    text: str
    costs: tuple[float, ...] = ()
    """The sizes and durations that it gives, in bytes and seconds. They are no part of its wording."""
    scores: tuple[float, ...] = ()
    """Likewise, amounts of which more is better, such as coverage."""
    source_line: int = 0
    """The line of code that it is about, where only that number tells it from the same error elsewhere in the file."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ComparedLines:
    lines: tuple[ComparedLine, ...] = ()
    is_whole: bool = True
    """False if there were too many to keep."""
    ordinary: frozenset[int] = frozenset()
    """The shapes of the log's other lines, in all of its steps."""

    def go_on_after(self, cause: str) -> bool:
        """Whether the step printed further output or errors after the last line of the cause with this fingerprint."""
        own = [each for each in self.lines if each.cause == cause and each.kind is not LineKind.SEQUEL]
        if not own:
            return False
        last = max(own, key=lambda each: each.line)
        later = (each for each in self.lines if each.step == last.step and each.line > last.line)
        return any(each.kind in (LineKind.SEQUEL, LineKind.ERROR) for each in later)

    @property
    def first_unexplained(self) -> int | None:
        """The line of the first error that is in no cause and no test."""
        errors = (each for each in self.lines if each.kind is LineKind.ERROR)
        return next((each.line for each in errors if not (each.cause or each.test)), None)
