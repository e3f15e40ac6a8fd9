"""What one step printed, in outline. It is all that the scanner hands on, and no later stage changes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.diagnosis.log.steps import Step
from bot.diagnosis.scan.error import LogError
from bot.diagnosis.scan.folders import Folders
from bot.diagnosis.scan.marks import Mark
from bot.diagnosis.scan.tests import FailedTest
from bot.rules.rule import Role


class Span(NamedTuple):
    """Lines of one task that belong together. Those in no span are plain output, or an error's."""

    first: int
    last: int
    task: bytes
    test: str = ""
    """Empty for noise."""
    failed_test: FailedTest | None = None
    """None if the test passed."""


@dataclass(frozen=True, kw_only=True)
class Outline:
    step: Step
    spans: Sequence[Span]
    errors: list[LogError]
    """Those outside any test, in order."""
    tests: Sequence[FailedTest]
    """All that failed at least once."""
    failed_tests: Sequence[FailedTest]
    """Those that failed for good, less any that failed only by their subtests."""
    flaky_tests: Sequence[FailedTest]
    passed: Sequence[str]
    """The names of the tests that passed, if the request asks for them."""
    tasks: frozenset[bytes]
    """The streams that run tests of their own. All others count as the task with no name."""
    folders: Folders
    accounted: Sequence[int]
    """The latest lines that a rule knows to be no cause."""
    marks: Sequence[Mark]
    """For `explain --why`, if the request asks for them."""
    progress: Sequence[Mark]
    """The summaries, stops and echoed commands, in order."""
    last_success: int
    last_pass: int
    last_failed_test: int
    last_wrapper: int
    truncated: bool
    overflowed: bool
    """There were more errors than are kept."""

    @property
    def last_progress(self) -> int:
        """The last line on which anything succeeded."""
        return max(self.last_success, self.last_pass)

    def task_of(self, stream: bytes) -> bytes:
        return stream if stream in self.tasks else b""

    def progress_of(self, role: Role) -> list[Mark]:
        return [mark for mark in self.progress if mark.rule.role is role]
