"""Says which rules match a line, and which of them speaks for it. Logs repeat themselves, so answers are kept."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.diagnosis.log.prefixes import ERROR_MARKER
from bot.rules.patterns import compile_any, source_of
from bot.rules.rule import MAIN_SEARCH, Role, Rule, Weight
from bot.rules.ruleset import RuleSet

Captures = Mapping[str, str]
Precedence = tuple[int, ...]

_MOST_LINES = 20_000
_HIT_BYTES = 200
_MOST_BYTES = 4 << 20


class Hit(NamedTuple):
    position: int
    """The rule's, in its set."""
    rule: Rule
    own: bool
    captures: Captures
    precedence: Precedence


class LineMatcher:
    def __init__(self, rules: RuleSet, search: str = MAIN_SEARCH) -> None:
        self._rules = rules
        self._search = search
        self._known: dict[bytes, tuple[Hit, ...]] = {}
        self._bytes = 0

    def hits(self, lines: Sequence[bytes]) -> list[tuple[Hit, ...]]:
        """For each line, greatest precedence first."""
        known = self._known
        if len(known) > _MOST_LINES or self._bytes > _MOST_BYTES:
            known.clear()
            self._bytes = 0
        if new := list(set(lines).difference(known)):
            found = self._rules.search(new, search=self._search)
            known.update(dict.fromkeys(new, ()))
            for i, positions in found.items():
                if self._rules.is_own(positions[-1]):
                    with self._rules.budget:  # A line that a repository's rule matches is work that it caused.
                        known[new[i]] = self._confirmed(positions, new[i])
                else:
                    known[new[i]] = self._confirmed(positions, new[i])
            self._bytes += sum(map(len, new)) + _HIT_BYTES * sum(map(len, found.values()))
        return list(map(known.__getitem__, lines))

    def flagged_hits(self, line: bytes) -> tuple[Hit, ...]:
        """A line loses its `##[error]`, so that a tool's rules still fit it. A rule that names the marker sees it."""
        plain, flagged = self.hits([line, ERROR_MARKER + line])
        seen = {hit.position for hit in plain}
        return (*plain, *(hit for hit in flagged if hit.position not in seen and "##" in source_of(hit.rule)))

    def _confirmed(self, positions: list[int], line: bytes) -> tuple[Hit, ...]:
        hits = []
        for position in sorted(positions):
            rule, own = self._rules.rule(position), self._rules.is_own(position)
            if rule is None:
                continue
            captures = self._captures(rule, own, line)
            if captures is not None:
                hits.append(Hit(position, rule, own, captures, precedence_of(rule, own, captures)))
        return tuple(sorted(hits, key=lambda hit: hit.precedence, reverse=True) if len(hits) > 1 else hits)

    def _captures(self, rule: Rule, own: bool, line: bytes) -> Captures | None:
        if rule.unless and self._is_excepted(rule, own, line):
            return None
        if rule.match and ("(?P<" in rule.match or "(?<" in rule.match):
            return self._rules.pattern(rule.match, own=own).captures(line)
        return {}

    def _is_excepted(self, rule: Rule, own: bool, line: bytes) -> bool:
        if own:
            return any(self._rules.pattern(exception, own=True).finds(line) for exception in rule.unless)
        return compile_any(rule.unless).finds(line)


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
