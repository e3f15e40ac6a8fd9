"""All of `explain --why`: what became of each marked line, and why a repository's rule marked none."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from bot.diagnosis.log.lines import Log
from bot.diagnosis.rank.candidates import Candidate
from bot.diagnosis.redact.quoting import Quoter
from bot.diagnosis.request import Request
from bot.diagnosis.result import Line, Match
from bot.diagnosis.scan.marks import ERROR_ROLES, Mark, Marker
from bot.diagnosis.scan.outline import Outline
from bot.rules.budget import Budget, OutOfTime
from bot.rules.patterns import PatternError, compile_pattern
from bot.rules.policy import Policy
from bot.rules.rule import Role, Rule, Weight
from bot.rules.ruleset import RuleSet
from bot.rules.wildcard import matches_any

_BY_ROLE = {
    Role.WRAPPER: "it only reports another failure",
    Role.SYMPTOM: "it follows from another failure",
    Role.NOISE: "it is noise",
    Role.RECOVERED: "it shows that the program outlived the error before it",
    Role.TEST_FAIL: "it names a failed test",
    Role.TEST_RETRY: "it names a test that was run again",
    Role.TEST_SKIP: "it names a skipped test",
    Role.TEST_REPORT: "it opens a failed test's report",
    Role.BOUNDARY: "it ends a section",
    Role.SUCCESS: "it shows that something succeeded",
    Role.REPRODUCE: "it gives a command to reproduce a failure",
    Role.TRUNCATED: "it says that the log is cut short",
}


def matches_of(outlines: list[Outline], groups: list[list[Candidate]], quoter: Quoter) -> tuple[Match, ...]:
    if not any(outline.marks for outline in outlines):
        return ()
    won: dict[Mark, str] = {}
    gave_way: dict[Mark, str] = {}
    for position, group in enumerate(groups, 1):
        for error in (each for candidate in group for each in candidate.errors):
            won[error.marks[0]] = f"it is part of cause {position}"
        won[group[0].error.marks[0]] = f"it names cause {position}"
        if effect := group[0].effect:
            gave_way[effect.marks[0]] = f"it follows from the error on line {group[0].error.line}"
    return tuple(
        Match(
            rule=mark.rule.id,
            role=mark.rule.role.value,
            line=Line(mark.line, quoter.line(mark.line)),
            won=mark in won,
            outcome=won.get(mark) or gave_way.get(mark) or _why_it_lost(mark, outline),
        )
        for outline in outlines
        for mark in outline.marks
    )


def _why_it_lost(mark: Mark, outline: Outline) -> str:
    if mark.outcome and (mark.rule.role is Role.CAUSE or mark.rule.role not in ERROR_ROLES):
        return mark.outcome
    if mark.rule.role in _BY_ROLE:
        return _BY_ROLE[mark.rule.role]
    if outline.step.failed is False:
        return "the job passed"
    if any(test.error and mark in test.error.marks for test in outline.flaky_tests[:100]):
        return "its test passed on a retry"
    if mark.line < outline.last_progress:
        return "the step carried on after it"
    if mark.rule.weight is Weight.HINT:
        return "it is only a hint, and there is better evidence"
    return "another error explains the step's failure better"


def near_misses(
    log: Log, policy: Policy, request: Request, outlines: list[Outline], quoter: Quoter
) -> tuple[Match, ...]:
    marked = {mark.rule.id for outline in outlines for mark in outline.marks}
    rules = {rule.id: rule for rule in policy.rules if rule.id not in marked}
    if not (request.list_matches and rules):
        return ()
    best: dict[str, tuple[bool, int, str]] = {}
    # With a budget of its own, so that asking why never changes the answer.
    with suppress(OutOfTime, PatternError):
        search = _Search(log, request, Budget(request.rule_seconds))
        for number, rule in search.patterns_of(rules):
            in_scope = any(outline.step.first <= number <= outline.step.last for outline in outlines)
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
        if not in_scope and rule.role is not Role.FACT:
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
