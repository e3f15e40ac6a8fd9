"""The rules that apply to one log: the built-in ones as a repository adjusts them, and its own."""

import dataclasses
import functools
from collections.abc import Iterator, Sequence

from bot.rules import packs, wildcard
from bot.rules.budget import Budget, Metered
from bot.rules.patterns import BlockSet, Pattern, PatternSet, compile_pattern, source_of
from bot.rules.policy import Policy
from bot.rules.rule import MAIN_SEARCH, Role, Rule

# The budget is checked between batches, so a batch must be small enough for the slowest pattern.
_BATCH_BYTES = 8192


class RuleSet:
    """Rules are known by an index: first the built-in ones, then a repository's own."""

    def __init__(self, policy: Policy, *, job: str | None, branch: str | None, budget: Budget) -> None:
        ignored = (Rule(id="ignore.lines", match=source, role=Role.NOISE) for source in policy.ignore_lines)
        marking = (rule for rule in policy.rules if rule.role is not Role.PREFIX)
        own = [*ignored, *(rule for rule in marking if applies(rule, job, branch))]
        self._policy = policy
        self._own_rules = own
        self.budget = budget
        self._first_own = len(packs.entries())
        self._known: dict[int, Rule | None] = dict(enumerate(own, self._first_own))
        # One bad pattern slows a whole set, so a repository's patterns never share the built-in one.
        self._own = None
        if own:
            with budget:
                self._own = PatternSet([source_of(rule) for rule in own])

    def is_own(self, index: int) -> bool:
        return index >= self._first_own

    def has_own(self, search: str) -> bool:
        return any(rule.role.search == search for rule in self._own_rules)

    def pattern(self, source: str, *, own: bool) -> Pattern | Metered:
        return Metered(source, self.budget) if own else compile_pattern(source)

    def rule(self, index: int) -> Rule | None:
        """None if the repository has disabled it."""
        if index not in self._known:
            self._known[index] = adjusted(packs.unpack(packs.entries()[index]), self._policy)
        return self._known[index]

    def search(self, lines: Sequence[bytes], *, search: str = MAIN_SEARCH) -> dict[int, list[int]]:
        """Maps the index of each line that matches to the indexes of its rules, among those of one `Role.search`."""
        found = _builtin_set(search).search(lines)
        indexes = _builtin_indexes(search)
        for hits in found.values():
            hits[:] = [indexes[hit] for hit in hits]
        if not self.has_own(search):
            return found
        for position, index in self._search_own(lines):
            if self._own_rules[index - self._first_own].role.search == search:
                found.setdefault(position, []).append(index)
        return found

    def matching_any(self, lines: Sequence[bytes]) -> list[Rule]:
        """The rules whose pattern is in any of these lines. Its first use is slow, and the others far faster."""
        indexes = {_builtin_indexes(MAIN_SEARCH)[hit] for hit in _builtin_block_set().search(lines)}
        indexes.update(index for _, index in self._search_own(lines))
        return list(filter(None, map(self.rule, indexes)))

    def _search_own(self, lines: Sequence[bytes]) -> Iterator[tuple[int, int]]:
        if self._own is None:
            return
        for start, end in _batches(lines):
            with self.budget:
                found = self._own.search(lines[start:end])
            yield from ((start + position, self._first_own + hit) for position, hits in found.items() for hit in hits)


def builtin_of(role: Role, disable: Sequence[str] = ()) -> tuple[Rule, ...]:
    """The built-in rules of a role that is searched apart, in their packs' order."""
    rules = (packs.unpack(packs.entries()[index]) for index in _builtin_indexes(role.search))
    return tuple(rule for rule in rules if not _is_disabled(rule, disable))


@functools.cache
def _builtin_indexes(search: str) -> list[int]:
    return [i for i, entry in enumerate(packs.entries()) if entry.search == search]


@functools.cache
def _builtin_set(search: str) -> PatternSet:
    return PatternSet([packs.entries()[i].source for i in _builtin_indexes(search)])


@functools.cache
def _builtin_block_set() -> BlockSet:
    return BlockSet([packs.entries()[i].source for i in _builtin_indexes(MAIN_SEARCH)])


def _batches(lines: Sequence[bytes]) -> Iterator[tuple[int, int]]:
    start = size = 0
    for end, line in enumerate(lines, 1):
        size += len(line)
        if size >= _BATCH_BYTES or end == len(lines):
            yield start, end
            start, size = end, 0


def applies(rule: Rule, job: str | None, branch: str | None) -> bool:
    filters = ((rule.jobs, job), (rule.branches, branch))
    return all(not patterns or name is None or wildcard.matches_any(patterns, name) for patterns, name in filters)


def _is_disabled(rule: Rule, disable: Sequence[str]) -> bool:
    return rule.id in disable or rule.id.partition("/")[0] in disable


def adjusted(rule: Rule, policy: Policy) -> Rule | None:
    """A built-in rule as the repository overrides it, or None if it is disabled."""
    if _is_disabled(rule, policy.disable):
        return None
    override = policy.override.get(rule.id)
    if override is None:
        return rule
    if override.title is not None:
        rule = dataclasses.replace(rule, headlines=())
    changes = {field.name: getattr(override, field.name) for field in dataclasses.fields(override)}
    return dataclasses.replace(rule, **{name: value for name, value in changes.items() if value is not None})
