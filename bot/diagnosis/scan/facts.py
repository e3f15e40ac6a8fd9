"""All that depends on a line's text alone, such as the rules that match it. Logs repeat themselves, so it is kept."""

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from bot.diagnosis import normalise
from bot.diagnosis.log.prefixes import ERROR_MARKER
from bot.diagnosis.scan.signs import signs_at_start
from bot.rules.patterns import compile_pattern, finder, source_of
from bot.rules.rule import Role, Rule, Weight
from bot.rules.ruleset import RuleSet

Captures = Mapping[str, str]
Precedence = tuple[int, ...]

_Fact = TypeVar("_Fact")

_NO_CAPTURES: Captures = {}
_MOST_BYTES = 16 << 20
_ENTRY_BYTES = 40
_LINE_BYTES = 80
_HIT_BYTES = 400


class Hit(NamedTuple):
    position: int
    """The rule's, in its set."""
    rule: Rule
    own: bool
    captures: Captures
    precedence: Precedence


class Table(dict[bytes, _Fact]):
    """One fact, by line. It is worked out when it is first looked up."""

    def __init__(self, work_out: Callable[[bytes], _Fact], note: Callable[[bytes, object], None]) -> None:
        self._work_out = work_out
        self._note = note

    def __missing__(self, line: bytes) -> _Fact:
        fact = self._work_out(line)
        self._note(line, fact)
        self[line] = fact
        return fact


class LineFacts:
    """The tables share one bound, and are emptied together when it is reached."""

    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules
        self._bytes = 0
        self._lines: set[bytes] = set()
        self._tables: list[dict[bytes, Any]] = []
        self._hits: dict[Role, dict[bytes, tuple[Hit, ...]]] = {}
        self._found: dict[tuple[str, bool], Table[Captures | None]] = {}
        self._precedences: dict[tuple[int, bool], Precedence] = {}
        self.signs = self.table(signs_at_start)
        self.shape = self.table(normalise.shape)
        self.tally = self.table(normalise.tally)

    def hits(self, lines: Sequence[bytes], role: Role = Role.CAUSE) -> list[tuple[Hit, ...]]:
        """For each line, the matching rules among those that are searched with this role, greatest precedence first."""
        if role not in self._hits:
            self._hits[role] = {}
            self._tables.append(self._hits[role])
        known = self._hits[role]
        self._make_room()
        if new := list(set(lines).difference(known)):
            found = self._rules.search(new, search=role.search)
            known.update(dict.fromkeys(new, ()))
            for i, positions in found.items():
                if self._rules.is_own(positions[-1]):
                    with self._rules.budget:  # A line that a repository's rule matches is work that it caused.
                        known[new[i]] = self._confirmed(positions, new[i])
                else:
                    known[new[i]] = self._confirmed(positions, new[i])
            unseen = set(new) - self._lines
            self._lines |= unseen
            self._bytes += sum(map(len, unseen)) + _LINE_BYTES * len(unseen)
            self._bytes += _ENTRY_BYTES * len(new) + _HIT_BYTES * len(found)
        return list(map(known.__getitem__, lines))

    def hits_in(self, text: str, role: Role) -> tuple[Hit, ...]:
        """Of a text that is no line of the log, such as a path or a command."""
        return self.hits([text.encode(errors="replace")], role)[0]

    def flagged_hits(self, line: bytes) -> tuple[Hit, ...]:
        """A line loses its `##[error]`, so that a tool's rules still fit it. A rule that names the marker sees it."""
        plain, flagged = self.hits([line, ERROR_MARKER + line])
        seen = {hit.position for hit in plain}
        return (*plain, *(hit for hit in flagged if hit.position not in seen and "##" in source_of(hit.rule)))

    def captures(self, source: str, own: bool) -> Table[Captures | None]:
        """What one pattern captures in a line, or None where it is not found."""
        if (table := self._found.get((source, own))) is None:
            captures = self._rules.pattern(source, own=True).captures if own else partial(_seldom_found, source)
            table = self._found[source, own] = self.table(captures)
        return table

    def table(self, work_out: Callable[[bytes], _Fact]) -> Table[_Fact]:
        table = Table(work_out, self._note)
        self._tables.append(table)
        return table

    def _note(self, line: bytes, fact: object) -> None:
        """Counts a new entry's bytes. A line that is in several tables is in memory once."""
        self._make_room()
        self._bytes += _ENTRY_BYTES
        if fact and not isinstance(fact, frozenset):  # Lines with the same signs share them.
            self._bytes += sys.getsizeof(fact)
        if line not in self._lines:
            self._lines.add(line)
            self._bytes += len(line) + _LINE_BYTES

    def _make_room(self) -> None:
        if self._bytes > _MOST_BYTES:
            self.clear()

    def clear(self) -> None:
        self._bytes = 0
        self._lines.clear()
        for table in self._tables:
            table.clear()

    def _confirmed(self, positions: list[int], line: bytes) -> tuple[Hit, ...]:
        hits = []
        for position in sorted(positions):
            rule, own = self._rules.rule(position), self._rules.is_own(position)
            if rule is None:
                continue
            captures = self._captures(rule, own, line)
            if captures is None:
                continue
            key = position, "file" in captures
            if key not in self._precedences:
                self._precedences[key] = precedence_of(rule, own, captures)
            hits.append(Hit(position, rule, own, captures, self._precedences[key]))
        return tuple(sorted(hits, key=lambda hit: hit.precedence, reverse=True) if len(hits) > 1 else hits)

    def _captures(self, rule: Rule, own: bool, line: bytes) -> Captures | None:
        if rule.unless and self._is_excepted(rule, own, line):
            return None
        if rule.match and ("(?P<" in rule.match or "(?<" in rule.match):
            return self._rules.pattern(rule.match, own=own).captures(line)
        return _NO_CAPTURES

    def _is_excepted(self, rule: Rule, own: bool, line: bytes) -> bool:
        if own:
            return any(self._rules.pattern(exception, own=True).finds(line) for exception in rule.unless)
        return bool(finder(*rule.unless)(line))


def _seldom_found(source: str, line: bytes) -> Captures | None:
    return compile_pattern(source).captures(line) if finder(source)(line) else None


def precedence_of(rule: Rule, own: bool, captures: Captures) -> Precedence:
    """The greatest speaks for its line. Of two equals, the one that knows more does."""
    return own, _standing(rule), "file" in captures, rule.category is not None, len(rule.match or rule.contains or "")


def _standing(rule: Rule) -> int:
    if rule.role is Role.NOISE:
        return 1 if rule.generic else 9
    if rule.role is Role.SYMPTOM:
        return 6
    if rule.role is Role.WRAPPER:
        return 2 if rule.generic else 4
    if rule.generic:
        return 0 if rule.weight is Weight.HINT else 3
    return {Weight.DECISIVE: 8, Weight.FIRM: 7, Weight.HINT: 5}[rule.weight]
