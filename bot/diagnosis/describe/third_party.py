"""Tells the paths of other people's code from the project's, by the rules with the role `third-party`."""

import functools
import math

from bot.diagnosis.scan.matching import Hit, LineMatcher
from bot.rules.budget import Budget
from bot.rules.policy import Policy
from bot.rules.rule import Role
from bot.rules.ruleset import RuleSet


class ThirdParty:
    def __init__(self, rules: RuleSet) -> None:
        self._matcher = LineMatcher(rules, Role.THIRD_PARTY.search)
        self._hits = functools.lru_cache(maxsize=2048)(self._search)

    def __contains__(self, path: str) -> bool:
        return bool(self._hits(path))

    def installed_part(self, path: str) -> str | None:
        """The path from where packages are installed. None for the project's code, and for the system's."""
        parts = (hit.captures["installed"] for hit in self._hits(path) if "installed" in hit.captures)
        return min(parts, key=len, default=None)

    def _search(self, path: str) -> tuple[Hit, ...]:
        return self._matcher.hits([path.encode(errors="replace")])[0]


@functools.cache
def builtin_third_party() -> ThirdParty:
    return ThirdParty(RuleSet(Policy(), job=None, branch=None, budget=Budget(math.inf)))
