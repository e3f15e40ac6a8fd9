"""What can be wrong with a config, and where."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from bot.rules.config.limits import MAX_FAULTS

Place = tuple[str | int, ...]
"""The keys and indexes that lead to a value, such as `("rules", 0, "match")`."""

_LONGEST_QUOTE = 80


@dataclass(frozen=True, slots=True, order=True)
class Fault:
    line: int
    message: str
    """Plain text that may quote the file, and so may come from a stranger."""


class Unreadable(Exception):
    """A fault after which there is no point in reading on."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(line, message)
        self.fault = Fault(line, message)


class ErrorList:
    """The line of each value in one file, and what was found wrong with it so far."""

    def __init__(self) -> None:
        self.lines: dict[Place, int] = {}
        self.faults: set[Fault] = set()
        self.warnings: set[Fault] = set()
        self._faulty: set[Place] = set()

    def line(self, place: Place) -> int:
        """The line of a value or, if it is absent, of the nearest one around it."""
        return self.lines.get(place) or (self.line(place[:-1]) if place else 1)

    def fault(self, place: Place, message: str, *, line: int | None = None) -> None:
        self._faulty.update(place[:length] for length in range(len(place) + 1))
        self.faults.add(Fault(line or self.line(place), message))
        if len(self.faults) >= MAX_FAULTS:
            raise Unreadable(max(self.faults).line, f"stopped after {MAX_FAULTS} faults")

    def warn(self, place: Place, message: str) -> None:
        self.warnings.add(Fault(self.line(place), message))

    def has_fault_in(self, place: Place) -> bool:
        return place in self._faulty


def quoted(text: str) -> str:
    """`text` for a message: short, on one line, and with whatever is invisible spelled out."""
    short = text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."
    return "`" + "".join(char if char.isprintable() else ascii(char)[1:-1] for char in short) + "`"


def listed(words: Iterable[str]) -> str:
    return ", ".join(map(quoted, words))


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The end of a message that offers the choice closest to `word`, or nothing."""
    closest = get_close_matches(word[:_LONGEST_QUOTE].lower(), list(choices), n=1, cutoff=0.7)
    return f"; did you mean {quoted(closest[0])}?" if closest else ""
