from collections import Counter

import pytest

from bot.diagnosis.rule_check import rule_matches
from bot.rules.packs import builtin_rules, pack_files
from bot.rules.rule import CATEGORIES, Role


@pytest.mark.parametrize("pack", [file.stem for file in pack_files()])
def test_each_rule_does_as_its_examples_say(pack):
    for rule in (rule for rule in builtin_rules() if rule.id.startswith(f"{pack}/")):
        assert rule.examples.match, f"{rule.id} has no example"
        assert rule.category in (None, *CATEGORIES), rule.id
        assert [text for text in rule.examples.match if not rule_matches(rule, text)] == [], rule.id
        assert [text for text in rule.examples.no_match if rule_matches(rule, text)] == [], rule.id


def test_ids_are_unique():
    assert [name for name, count in Counter(rule.id for rule in builtin_rules()).items() if count > 1] == []


def test_only_a_cause_of_infrastructure_is_an_admission():
    kinds = {(rule.role, rule.category) for rule in builtin_rules() if rule.admission}
    assert kinds == {(Role.CAUSE, "infrastructure")}
