"""One error in a log, and which of several neighbouring ones is the one to tell."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from bot.diagnosis.scan.marks import Mark
from bot.rules import wildcard
from bot.rules.rule import Role, Rule, Weight, meaning_of


class Strength(IntEnum):
    """How well a failure explains a failed test or step."""

    WRAPPER = 0
    SYMPTOM = 1
    DOUBTED = 2
    HINT = 3
    FIRM = 4
    DECISIVE = 5
    OWN = 6


@dataclass(slots=True, eq=False)
class LogError:
    marks: list[Mark]
    """All the rules that fit its message's line. The first names it; the others fill in what that one leaves out."""
    line: int
    text: str
    floor: int
    """The first line that may belong to it."""
    ceiling: int | None = None
    """The last."""
    stream: bytes = b""
    ranks: set[int] = field(default_factory=set)
    doubted: bool = False
    """The program carried on after it."""
    in_report: bool = False
    command: Mark | None = None
    """Where the log says how to reproduce it."""
    test: str | None = None
    outer: "LogError | None" = None
    """The error that this one lies behind."""

    @property
    def rule(self) -> Rule:
        return self.marks[0].rule

    @property
    def pack(self) -> str:
        return self.marks[0].pack

    @property
    def heading(self) -> int:
        """The line that opens it, such as a traceback's first."""
        return min(self.line, *(mark.number for mark in self.marks))

    @property
    def start(self) -> int:
        return min(self.line, *(mark.number - mark.rule.before for mark in self.marks))

    @property
    def message(self) -> str:
        return (self.capture("message") or self.text).strip()

    @property
    def category(self) -> str | None:
        for mark in self.marks:
            if mark.rule.category:
                return mark.rule.category
        return None

    @property
    def is_diagnostic(self) -> bool:
        """It is one of a compiler's or a linter's errors."""
        return meaning_of(self.category).lists_many and self.strength >= Strength.FIRM

    @property
    def is_fatal(self) -> bool:
        return meaning_of(self.category).is_fatal

    @property
    def is_inner(self) -> bool:
        """It lies behind the error before it, as a "Caused by" does."""
        return any(mark.rule.inner for mark in self.marks)

    @property
    def is_bare_trace(self) -> bool:
        """Programs also log such errors and carry on, even where a hint gives them a name."""
        named = self.rule.weight is Weight.HINT and self.category != "dependency"
        return (self.rule.generic or named) and not self.is_diagnostic

    @property
    def strength(self) -> Strength:
        rule = self.marks[0].rule
        if rule.role is not Role.CAUSE:
            return Strength.SYMPTOM if rule.role is Role.SYMPTOM else Strength.WRAPPER
        if self.marks[0].own and rule.weight is not Weight.HINT:
            return Strength.OWN
        if self.doubted:
            return Strength.DOUBTED
        if rule.weight is Weight.DECISIVE:
            return Strength.DECISIVE
        if rule.weight is Weight.FIRM:
            return Strength.FIRM
        # A hint that names a firm error, such as a refused connection in a traceback, is as sure as that error.
        firm = any(mark.rule.role is Role.CAUSE and mark.rule.weight is not Weight.HINT for mark in self.marks)
        return Strength.FIRM if firm else Strength.HINT

    def chain(self) -> Iterator["LogError"]:
        failure: LogError | None = self
        while failure:
            yield failure
            failure = failure.outer

    def capture(self, name: str) -> str | None:
        for mark in self.marks:
            if name in mark.captures:
                return mark.captures[name]
        return None

    def end_before(self, number: int) -> None:
        self.ceiling = max(self.line, min(self.ceiling or number, number - 1))

    def lose(self, outcome: str) -> None:
        self.marks[0].outcome = self.marks[0].outcome or outcome


def settled(failures: Iterable[LogError], test: str | None) -> list[LogError]:
    """Applies the rules' `tests`, now that the failures' test is known."""
    kept = []
    for failure in failures:
        name = test or failure.test
        for mark in [mark for mark in failure.marks if mark.rule.tests]:
            if name is None or not wildcard.matches_any(mark.rule.tests, name):
                mark.outcome = "the failure is not in one of its tests"
                failure.marks.remove(mark)
        if failure.marks and failure.rule.role is not Role.NOISE:
            kept.append(failure)
    return kept


def strongest(failures: Sequence[LogError], *, latest: bool) -> LogError:
    """Also gives it the ranks of those that say the same."""
    if len(failures) == 1:
        return failures[0]
    strength = max(failure.strength for failure in failures)
    equals = [failure for failure in failures if failure.strength is strength]
    best = leader_of(equals) if latest else equals[0]
    if best.category == "test":  # An assertion on a program's result says less than that program's crash.
        best = next((failure for failure in equals if failure.category == "crash"), best)
    for failure in failures:
        if failure is not best:
            absorb(best, failure)
    return best


def leader_of(failures: Sequence[LogError]) -> LogError:
    """The first that a rule knows well, or that a rank raised. Of bare stack traces the last: it was not outlived."""
    known = (failure for failure in failures if not failure.is_bare_trace or failure.ranks)
    return next(known, failures[-1])


def absorb(kept: LogError, other: LogError) -> None:
    if other.rule is kept.rule and other.message.partition(":")[0] == kept.message.partition(":")[0]:
        kept.ranks |= other.ranks
        kept.command = kept.command or other.command
        other.lose(f"it repeats line {kept.line}")
    else:
        other.lose(f"line {kept.line} explains the same test better")
