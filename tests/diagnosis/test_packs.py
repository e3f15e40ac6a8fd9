from collections import Counter

import pytest

from bot.diagnosis.rank import relations
from bot.diagnosis.rule_check import rule_matches
from bot.rules import terms
from bot.rules.packs import builtin_rules, pack_files
from bot.rules.rule import CATEGORIES, Role
from bot.rules.ruleset import builtin_of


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


def test_each_term_is_one_that_the_code_asks_about_and_re_reads_it_as_re2_does():
    for rule in builtin_of(Role.TERM):
        term = (vars(terms) | vars(relations))[rule.name.upper().replace("-", "_")]
        assert [text for text in rule.examples.match if not term.search(text)] == [], rule.id
        assert [text for text in rule.examples.no_match if term.search(text)] == [], rule.id
