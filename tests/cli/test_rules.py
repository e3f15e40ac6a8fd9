import json
from dataclasses import replace

from bot.rules.config.load import load_config
from bot.rules.packs import builtin_rules


def ids(result):
    return [line.split()[0] for line in result.stdout.splitlines()]


def test_it_lists_every_rule(whyred):
    assert ids(whyred("rules")) == [rule.id for rule in builtin_rules()]


def test_a_search_needs_every_word_in_any_case_and_any_key(whyred):
    found = ids(whyred("rules", "cuda", "LEAK"))
    assert "pytorch/gpu-leak" in found
    assert "python/exception" not in found


def test_an_id_prints_its_rule_as_yaml_that_can_be_copied(whyred):
    printed = whyred("rules", "python/exception").stdout
    (copy,) = load_config("rules:\n" + printed.replace("python/exception", "mine")).config.rules
    (original,) = (rule for rule in builtin_rules() if rule.id == "python/exception")
    assert copy == replace(original, id="mine", examples=copy.examples)
    assert len(copy.examples.match) == len(original.examples.match)


def test_nothing_found(whyred):
    result = whyred("rules", "python/exeption")
    assert (result.returncode, result.stdout) == (1, "")
    assert "did you mean `python/exception`?" in result.stderr


def test_a_config_adds_overrides_and_disables(whyred, write):
    config = "rules: [{id: mine, contains: x}]\ndisable: pytest\noverride: {python/exception: {category: ours}}"
    printed = whyred("rules", "--format", "json", "--config", write("whyred.yml", config)).stdout
    rules = {rule["id"]: rule for rule in map(json.loads, printed.splitlines())}
    assert next(iter(rules.values())) == {"id": "mine", "role": "cause", "contains": "x"}
    assert rules["python/exception"]["category"] == "ours"
    assert not [rule_id for rule_id in rules if rule_id.startswith("pytest/")]
