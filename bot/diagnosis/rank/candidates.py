"""An error that has been chosen to be told, and how such errors are gathered."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.diagnosis.log.lines import Log
from bot.diagnosis.result import Basis, Line
from bot.diagnosis.scan.error import LogError
from bot.diagnosis.scan.marks import Mark
from bot.diagnosis.scan.tests import FailedTest
from bot.grouping import group_by
from bot.rules.rule import Rule

CLUSTER_GAP = 30
CAPTURED_WITHIN = 200
"""How far from an assertion a test runner may print the output of a program that the test started."""


@dataclass(frozen=True, slots=True)
class Candidate:
    error: LogError
    test: FailedTest | None = None
    basis: Basis = Basis.ERROR
    siblings: Sequence[LogError] = ()
    """The further errors of the same compiler, linter or rule, which one entry lists."""
    rivals: Sequence[int] = ()
    """Other lines that may be the cause, where this one is unsure."""
    effect: LogError | None = None
    """A later error that would have been told, but follows from this one."""
    continuation: Line | None = None
    """What finishes its message, where that ends at a colon or only gives an exit status."""
    fingerprint: str = ""
    """Its own, if it has joined another's cause. Its signature must not hang on which other tests failed."""

    @property
    def span(self) -> tuple[int, int] | None:
        """The stretch of its test's own lines that holds its error, if that is more than the error's line."""
        spans = self.test.spans if self.test else ()
        return next(((first, last) for first, last in spans if first <= self.error.line <= last != first), None)

    @property
    def errors(self) -> tuple[LogError, ...]:
        return (self.error, *self.siblings)

    @property
    def test_name(self) -> str | None:
        return self.test.name if self.test else self.error.test

    @property
    def own_test_name(self) -> str | None:
        return self.test.own_name if self.test else self.error.test


def clusters_of(errors: list[LogError], dividers: Sequence[int] = ()) -> list[list[LogError]]:
    """Errors that follow each other closely are one event."""
    clusters: list[list[LogError]] = []
    for error in errors:
        previous = clusters[-1][-1] if clusters else None
        after_lint = previous and previous.category == "lint"  # A linter breaks nothing.
        divided = previous and any(previous.line < divider < error.line for divider in dividers)
        near = previous and (error.start - previous.line <= CLUSTER_GAP or (error.ranks and previous.ranks))
        if near and not after_lint and not divided:
            clusters[-1].append(error)
        else:
            clusters.append([error])
    return clusters


def listed(errors: list[LogError]) -> list[Candidate]:
    """One entry for each tool, or for each of the repository's rules."""
    by_source = group_by(errors, lambda error: error.pack)
    return [Candidate(first, siblings=others) for first, *others in by_source.values()]


def unmarked_error(rule: Rule, log: Log, line: int, last: int) -> LogError:
    return LogError(
        [Mark(rule, False, line, line, {})], line, log.text(line), line, min(line + 20, last), stream=log.stream(line)
    )
