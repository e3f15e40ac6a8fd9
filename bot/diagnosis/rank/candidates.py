"""A failure that has been chosen to be told, and how such failures are gathered."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.diagnosis.log.lines import Log
from bot.diagnosis.result import Basis, Line
from bot.diagnosis.scan.error import LogError
from bot.diagnosis.scan.failed_tests import FailedTest
from bot.diagnosis.scan.marks import Mark
from bot.rules.rule import Rule

CLUSTER_GAP = 30


@dataclass(slots=True)
class Candidate:
    failure: LogError
    test: FailedTest | None = None
    basis: Basis = Basis.ERROR
    siblings: Sequence[LogError] = ()
    """The further errors of the same compiler, linter or rule, which one entry lists."""
    rivals: Sequence[int] = ()
    """Other lines that may be the cause, where this one is unsure."""
    consequence: int | None = None
    """The line of an error that gave way to this one, such as a later one that is taken to follow from it."""
    continuation: Line | None = None
    """What finishes its message, where that ends at a colon or only gives an exit status."""

    @property
    def own_test_name(self) -> str | None:
        return self.test.own_name if self.test else self.failure.test


def clusters_of(failures: list[LogError], dividers: Sequence[int] = ()) -> list[list[LogError]]:
    """Errors that follow each other closely are one event."""
    clusters: list[list[LogError]] = []
    for failure in failures:
        previous = clusters[-1][-1] if clusters else None
        after_lint = previous and previous.category == "lint"  # A linter breaks nothing.
        divided = previous and any(previous.line < divider < failure.line for divider in dividers)
        near = previous and (failure.start - previous.line <= CLUSTER_GAP or (failure.ranks and previous.ranks))
        if near and not after_lint and not divided:
            clusters[-1].append(failure)
        else:
            clusters.append([failure])
    return clusters


def listed(failures: list[LogError]) -> list[Candidate]:
    """One entry for each tool, or for each of the repository's rules."""
    by_source: dict[str, list[LogError]] = {}
    for failure in failures:
        by_source.setdefault(failure.pack, []).append(failure)
    return [Candidate(first, siblings=others) for first, *others in by_source.values()]


def unmarked_failure(rule: Rule, log: Log, line: int, last: int) -> LogError:
    return LogError(
        [Mark(rule, False, line, line, {})], line, log.text(line), line, min(line + 20, last), stream=log.stream(line)
    )
