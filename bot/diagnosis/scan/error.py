"""One error in a log, and which of several neighbouring ones is the one to tell."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from bot.diagnosis.scan.marks import Mark
from bot.rules import wildcard
from bot.rules.rule import Role, Rule, Weight, meaning_of


class Strength(IntEnum):
    """How well an error explains a failed test or step."""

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
        error: LogError | None = self
        while error:
            yield error
            error = error.outer

    def capture(self, name: str) -> str | None:
        for mark in self.marks:
            if name in mark.captures:
                return mark.captures[name]
        return None

    def end_before(self, number: int) -> None:
        self.ceiling = max(self.line, min(self.ceiling or number, number - 1))

    def lose(self, outcome: str) -> None:
        self.marks[0].lose(outcome)

    def settle(self, test: str | None) -> bool:
        """Whether it is still an error, once the rules whose `tests` leave out its test are dropped."""
        name = test or self.test
        for mark in [mark for mark in self.marks if mark.rule.tests]:
            if name is None or not wildcard.matches_any(mark.rule.tests, name):
                mark.outcome = "the failure is not in one of its tests"
                self.marks.remove(mark)
        return bool(self.marks) and self.rule.role is not Role.NOISE

    def disown(self) -> None:
        """Drops the repository's `known` rules."""
        self.lose("its test failed with another error")
        self.marks = [mark for mark in self.marks if not (mark.own and mark.rule.known)]

    def add_detail(self, detail: "LogError") -> None:
        """Takes in an error inside its block. A rule that knows that line names a generic error."""
        if self.rule.generic and not detail.rule.generic and detail.strength >= Strength.HINT:
            self.lose(f"{detail.rule.id} knows this error better")
            namer = detail.marks[0]
            namer.captures = {name: text for name, text in namer.captures.items() if name != "message"}
            self.marks.insert(0, namer)
        else:
            detail.lose(f"it is part of the error on line {self.line}")

    def absorb(self, other: "LogError") -> None:
        """Takes the place of another error of its test, and also that one's ranks if both say the same."""
        if other.rule is self.rule and other.message.partition(":")[0] == self.message.partition(":")[0]:
            self.ranks |= other.ranks
            self.command = self.command or other.command
            other.lose(f"it repeats line {self.line}")
        else:
            other.lose(f"line {self.line} explains the same test better")


def strongest(errors: Sequence[LogError], *, latest: bool) -> LogError:
    """The error that explains a test best."""
    if len(errors) == 1:
        return errors[0]
    strength = max(error.strength for error in errors)
    equals = [error for error in errors if error.strength is strength]
    best = leader_of(equals) if latest else equals[0]
    if best.category == "test":  # An assertion on a program's result says less than that program's crash.
        best = next((error for error in equals if error.category == "crash"), best)
    return best


def leader_of(errors: Sequence[LogError]) -> LogError:
    """The first that a rule knows well, or that a rank raised. Of bare stack traces the last: it was not outlived."""
    known = (error for error in errors if not error.is_bare_trace or error.ranks)
    return next(known, errors[-1])
