"""Finds the command that the log says will fix an error, by the rules with the role `fix`."""

from bot.diagnosis.log.failed_steps import Scope
from bot.diagnosis.log.lines import Log
from bot.diagnosis.rank.candidates import Candidate
from bot.diagnosis.scan.marks import Mark
from bot.diagnosis.scan.matching import LineMatcher
from bot.rules.rule import Role
from bot.rules.ruleset import RuleSet

_ABOVE = 6
_BELOW = 12
_LAST_LINES = 12
_NOT_MENDED_BY_A_COMMAND = ("infrastructure", "timeout", "resource", "crash")


class Fixes:
    def __init__(self, log: Log, rules: RuleSet) -> None:
        self._log = log
        self._matcher = LineMatcher(rules, Role.FIX.search)

    def of(self, candidate: Candidate, scope: Scope, *, alone: bool) -> Mark | None:
        """Beside the error. What a step says at its end, as after a long diff, is surely about its only cause."""
        log, first, last = self._log, candidate.failure, (candidate.failure, *candidate.siblings)[-1]
        if candidate.test or not first.line or first.category in _NOT_MENDED_BY_A_COMMAND:
            return None
        near = [(first.line, log.line(first.line)), *log.nearest(last.line, _BELOW), *log.nearest(first.line, -_ABOVE)]
        if alone:
            near += [(number, log.line(number)) for number in range(scope.last, last.line, -1)[:_LAST_LINES]]
        near = [(number, line) for number, line in near if scope.first <= number <= scope.last]
        for (number, _), hits in zip(near, self._matcher.hits([line for _, line in near]), strict=True):
            for hit in (hit for hit in hits if "command" in hit.captures):
                return Mark(hit.rule, hit.own, number, number, hit.captures)
        return None
