"""Says why a repository's rule left no mark although its pattern is in the log, for `explain --why`."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from bot.diagnosis.log import Log
from bot.diagnosis.marks import Marker
from bot.diagnosis.quoting import Quoter
from bot.diagnosis.request import Request
from bot.diagnosis.result import Line, Match
from bot.diagnosis.scan import Scan
from bot.rules.budget import Budget, OutOfTime
from bot.rules.patterns import PatternError, compile_pattern
from bot.rules.policy import Policy
from bot.rules.rule import Rule
from bot.rules.ruleset import RuleSet
from bot.rules.wildcard import matches_any


def near_misses(log: Log, policy: Policy, request: Request, scans: list[Scan], quoter: Quoter) -> tuple[Match, ...]:
    marked = {mark.rule.id for scan in scans for mark in scan.marks}
    rules = {rule.id: rule for rule in policy.rules if rule.id not in marked}
    if not (request.list_matches and rules):
        return ()
    best: dict[str, tuple[bool, int, str]] = {}
    # With a budget of its own, so that asking why never changes the answer.
    with suppress(OutOfTime, PatternError):
        search = _Search(log, request, Budget(request.rule_seconds))
        for number, rule in search.patterns_of(rules):
            in_scope = any(scan.scope.first <= number <= scan.scope.last for scan in scans)
            if rule.id not in best or in_scope > best[rule.id][0]:
                best[rule.id] = (in_scope, number, search.obstacle(rule, number, in_scope))
    return tuple(
        Match(rule=name, role=rules[name].role.value, line=Line(number, quoter.line(number)), won=False, outcome=why)
        for name, (_, number, why) in sorted(best.items())
    )


class _Search:
    def __init__(self, log: Log, request: Request, budget: Budget) -> None:
        self._log = log
        self._request = request
        self._budget = budget

    def patterns_of(self, rules: dict[str, Rule]) -> Iterator[tuple[int, Rule]]:
        """Where each rule's main pattern is found, in any step."""
        bare = [_bare(rule) for rule in rules.values()]
        return ((number, rules[name]) for number, name in self._marks(bare, 1, self._log.length))

    def obstacle(self, rule: Rule, number: int, in_scope: bool) -> str:
        request = self._request
        for key, patterns, name in (("jobs", rule.jobs, request.job), ("branches", rule.branches, request.branch)):
            if patterns and name is not None and not matches_any(patterns, name):
                return f"its `{key}` leave this one out"
        if not in_scope:
            return "the line is not in the output of the step that failed"
        if any(compile_pattern(pattern).finds(self._log.line(number)) for pattern in rule.unless):
            return "the line also matches its `unless`"
        for key, alone in (
            ("preceded_by", replace(_bare(rule), preceded_by=rule.preceded_by)),
            ("followed_by", replace(_bare(rule), followed_by=rule.followed_by)),
        ):
            if not any(self._marks([alone], number, number)):
                return f"no line within {rule.within} matches its `{key}`"
        return "it marks the line, which is not a cause"

    def _marks(self, rules: list[Rule], first: int, last: int) -> Iterator[tuple[int, str]]:
        ruleset = RuleSet(Policy(rules=tuple(rules)), job=None, branch=None, budget=self._budget)
        for number, marks in Marker(self._log, ruleset).marks(first, last):
            yield from ((number, mark.rule.id) for mark in marks if mark.own)


def _bare(rule: Rule) -> Rule:
    return Rule(id=rule.id, match=rule.match, contains=rule.contains, within=rule.within)
