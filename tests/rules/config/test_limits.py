"""A config over a limit is refused with a message that names the limit."""

import pytest

from bot.diagnosis import diagnose, rule_check
from bot.rules.config import limits
from bot.rules.config.load import load_config
from bot.rules.config.model import Config
from bot.rules.patterns import compile_pattern


def rules(count, keys):
    return "rules:\n" + "".join(f"  - {{id: r{n}, {keys.replace('#', str(n))}}}\n" for n in range(count))


def nested_aliases(shape):
    levels = [f"x-{n}: &a{n} " + shape.replace("#", ", ".join([f"*a{n - 1}"] * 9)) for n in range(1, 12)]
    return "\n".join(["x-0: &a0 {jobs: [lol]}", *levels, "ignore: *a11"])


OVER = {
    "file size": ("#" * (limits.MAX_FILE_BYTES + 1), "limit of 512 KiB"),
    "rule count": (rules(limits.MAX_RULES + 1, "contains: e#"), "501 rules, over the limit of 500"),
    "pattern count": (f"redact: [{'a, ' * (limits.MAX_PATTERNS + 1)}]", "more patterns than the limit of 2,000"),
    "pattern size": (rules(1, "match: " + "a" * 2001), "limit of 2,000 characters"),
    "compiled size": (rules(400, "match: '#.{1,900}'"), "limit of 350,000 instructions"),
    "advice size": (rules(1, "contains: x, advice: " + "a" * 4001), "limit of 4,000 characters"),
    "name count": (f"ignore: {{jobs: [{'a, ' * (limits.MAX_NAMES + 1)}]}}", "more names than the limit of 1,000"),
    "name size": (f"unstable: {{jobs: '{'*' * 1001}'}}", "limit of 1,000 characters"),
    "captures": (rules(1, f"contains: x, advice: '{'{test}' * 21}'"), "more captures than the limit of 20"),
    "aliases in lists": (nested_aliases("[#]"), "aliases expanded"),
    "aliases in merges": (nested_aliases("{<<: [#]}"), "aliases expanded"),
    "an alias inside itself": ("rules: &a [*a]", "aliases expanded"),
    "depth": ("rules: " + "[" * 100_000, "limit of 20 levels"),
    "a chain of merges": (
        "x-0: &a0 {}\n" + "".join(f"x-{n}: &a{n} {{<<: *a{n - 1}}}\n" for n in range(1, 2000)) + "skip: *a1999",
        "limit of",
    ),
    "fault count": ("".join(f"k{n}: 1\n" for n in range(5000)), "stopped after 30 faults"),
}


@pytest.mark.parametrize("limit", OVER)
def test_over_a_limit(limit):
    text, expected = OVER[limit]
    loaded = load_config(text)
    assert expected in loaded.faults[-1].message
    assert loaded.config == Config()


def test_the_most_rules_of_a_real_size_fit():
    keys = r"match: '^error E#: (?P<name>\S+) .* in (?P<file>\S+):\d+', unless: warn, examples: {match: 'error E#'}"
    loaded = load_config(rules(limits.MAX_RULES, f"{keys}, advice: {'Mend it. ' * 50}"))
    assert len(loaded.config.rules) == limits.MAX_RULES


def test_patterns_just_within_the_limit_can_be_searched_together():
    count = limits.MAX_INSTRUCTIONS // compile_pattern("E00.{1,900}").programsize
    policy = load_config(rules(count, "match: 'E#.{1,900}'")).config.policy
    diagnosis = diagnose(b"E7: boom", policy)
    assert (diagnosis.causes[0].rule, diagnosis.warnings) == ("r7", ())


def test_examples_share_one_cpu_budget(monkeypatch):
    monkeypatch.setattr(rule_check, "MAX_EXAMPLE_SECONDS", 0)
    (fault,) = rule_check.faults_for_author(load_config(rules(9, "contains: a, examples: {match: b}")))
    assert (fault.line, fault.message) == (2, "the examples up to here take more than the limit of 0 s of CPU")
