"""What tools call things, by the packs' rules with the role `term`."""

import functools
import re

from bot.rules.patterns import source_of
from bot.rules.rule import Role
from bot.rules.ruleset import builtin_of


class Term:
    """The rules of one `name`. They are built in, so they can go to `re`, which is faster on one short text."""

    def __init__(self, name: str) -> None:
        self._name = name

    def search(self, text: str) -> re.Match[str] | None:
        for pattern, exceptions in self._patterns:
            found = pattern.search(text)
            if found and not any(each.search(text) for each in exceptions):
                return found
        return None

    @functools.cached_property
    def _patterns(self) -> list[tuple[re.Pattern[str], list[re.Pattern[str]]]]:
        rules = (rule for rule in builtin_of(Role.TERM) if rule.name == self._name)
        return [(re.compile(source_of(rule)), [re.compile(each) for each in rule.unless]) for rule in rules]


ABOUT_THE_PULL = Term("about-the-pull")
COMPARED_VALUE = Term("compared-value")
GATE_ACTION = Term("gate-action")
MANIFEST = Term("manifest")
TEST_FILE = Term("test-file")
WORKSPACE = Term("workspace")
