"""Finds the deepest of the reasons that a tool lists under an error, by the rules with the role `reason`."""

from bot.diagnosis.log.lines import Log
from bot.diagnosis.result import Line
from bot.diagnosis.scan.error import LogError
from bot.diagnosis.scan.matching import LineMatcher
from bot.rules.rule import Role
from bot.rules.ruleset import RuleSet

_REACH = 30


class Reasons:
    def __init__(self, log: Log, rules: RuleSet) -> None:
        self._log = log
        self._matcher = LineMatcher(rules, Role.REASON.search)

    def deepest(self, failure: LogError) -> list[Line]:
        """The last two, since the last is often only the system's "No such file", and the one before says which.

        The list starts right under the error, and ends at a line that is neither a reason nor indented.
        """
        below = [(number, line) for number, line in self._log.nearest(failure.line, _REACH) if line.strip()]
        if len(below) > 2 and below[1][1].strip() == b"^":  # The source line that a compiler quotes.
            below = below[2:]
        reasons: list[Line] = []
        is_announced = False
        for (number, line), hits in zip(below, self._matcher.hits([line for _, line in below]), strict=True):
            if hits and "message" in hits[0].captures:
                reasons.append(Line(number, hits[0].captures["message"]))
            elif not hits and not ((reasons or is_announced) and line[:1].isspace()):
                break
            elif not hits and is_announced:
                reasons.append(Line(number, self._log.text(number).strip()))
            is_announced = bool(hits) and "message" not in hits[0].captures
        return [reason for reason in reasons[-2:] if reason.text not in failure.message]
