"""What a repository's config changes."""

import random

import pytest

from bot.diagnosis.request import Request
from bot.rules.policy import Override
from bot.rules.rule import Known, Role, Rule
from tests.diagnosis.jobs import actions_job, explain, messages, recording, step, traceback

SCHEMA = Rule(
    id="stale",
    match=r"schema (?P<name>\S+) is old",
    category="schemas",
    title="The {name} schema is stale, see ${name} and {0.__class__}",
    reproduce="make schema NAME={name}",
)
LOG = actions_job(step("./check", "schema it's;x is old\n" + traceback("KeyError: 'NL'")))


def rules_of(log, request=Request(), **policy):  # noqa: B008
    return [cause.rule for cause in explain(log, request, **policy).causes]


def test_its_rule_outranks_the_built_in_ones():
    [cause] = explain(LOG, rules=(SCHEMA,)).causes
    assert (cause.rule, cause.category) == ("stale", "schemas")
    assert str(cause.title) == "The it's;x schema is stale, see ${name} and {0.__class__}"
    assert cause.reproduce == """make schema NAME='it'"'"'s;x'"""


def test_its_rule_does_not_reach_outside_the_failed_step():
    log = actions_job(step("./a", "schema x is old\n", exit_code=0), step("./b", traceback("KeyError: 'NL'")))
    assert rules_of(log, rules=(SCHEMA,)) == ["python/exception"]


def test_jobs_and_branches_limit_a_rule():
    rules = (Rule(id="stale", contains="is old", jobs=("lint*",), branches=("release/*",)),)
    assert rules_of(LOG, Request(job="lint [3.12]", branch="release/2"), rules=rules) == ["stale"]
    assert rules_of(LOG, Request(job="test", branch="release/2"), rules=rules) == ["python/exception"]
    assert rules_of(LOG, Request(job="lint", branch="main"), rules=rules) == ["python/exception"]


def test_tests_limit_a_rule_which_keeps_the_location():
    known = Known(issue="https://github.com/acme/shop/issues/1")
    rule = Rule(id="dutch", contains="KeyError", tests=("*[1]",), known=known)
    first, *others = explain(recording("pytest/tb-short"), rules=(rule,)).causes
    assert (first.rule, first.known, str(first.location)) == ("dutch", known, "shop/tax.py:5")
    assert first.tests == ("tests/test_tax.py::test_total[1]",)
    assert [cause.known for cause in others] == [None, None]


def test_followed_by_looks_only_so_far():
    def rule(within):
        return (Rule(id="stale", contains="is old", followed_by="KeyError", within=within),)

    assert rules_of(LOG, rules=rule(4)) == ["stale"]
    assert rules_of(LOG, rules=rule(3)) == ["python/exception"]


def test_override_keeps_the_pattern():
    [cause] = explain(LOG, override={"python/exception": Override(category="resource", advice="Ask {file}.")}).causes
    assert (cause.rule, cause.category, str(cause.advice)) == ("python/exception", "resource", "Ask shop/tax.py.")


def test_disable_takes_a_rule_or_a_pack():
    log = traceback("ModuleNotFoundError: No module named 'x'")
    assert rules_of(log, disable=("python/missing-module",)) == ["python/exception"]
    assert not rules_of(log, disable=("python",))[0].startswith("python/")


def test_ignored_lines_are_neither_causes_nor_guesses():
    assert messages(LOG, ignore_lines=("KeyError", "Traceback", "look_up")) == ["schema it's;x is old"]


def test_a_rule_may_have_any_role():
    log = traceback("KeyError: 'NL'") + traceback("JobError: a stage failed")
    assert messages(log, rules=(Rule(id="stage", contains="JobError", role=Role.WRAPPER),)) == ["KeyError: 'NL'"]


def test_paths_claim_installed_code():
    log = traceback("KeyError: 'NL'", "/opt/venv/lib/python3.12/site-packages/shop/tax.py:4")
    assert str(explain(log, paths={"*/site-packages/shop/": "src/shop/"}).causes[0].location) == "src/shop/tax.py:4"


SLOW = "(?:.{0,30}[ab]){30}c"


@pytest.mark.parametrize(
    "slow",
    [
        Rule(id="slow", match=SLOW),
        Rule(id="slow", contains="start", until=SLOW),
        Rule(id="slow", contains="start", until=SLOW, role=Role.NOISE),
        Rule(id="slow", contains="start", followed_by=SLOW, within=1000),
    ],
)
def test_rules_over_their_budget_give_way_to_the_built_in_ones(slow):
    generator = random.Random(1)
    noise = "start\n" + "".join("".join(generator.choices("abx", k=2000)) + "\n" for _ in range(200))
    diagnosis = explain(noise + traceback("KeyError: 'NL'"), Request(rule_seconds=0.05), rules=(slow,))
    assert [cause.rule for cause in diagnosis.causes] == ["python/exception"]
    assert "limit of 0.05 seconds" in diagnosis.warnings[0]


def test_redaction_over_its_budget_stops_all_quoting():
    diagnosis = explain(traceback("KeyError: 'NL'"), Request(rule_seconds=-1), redact=("ACME",))
    assert "NL" not in repr(diagnosis)
    assert "redaction patterns" in diagnosis.warnings[0]


def test_alternatives_may_share_a_captures_name():
    rule = Rule(id="stale", match=r"[(]table (?P<name>\w+)\)|(schema) (?P<name>\S+) is old", title="{name}")
    assert str(explain(LOG, rules=(rule,)).causes[0].title) == "it's;x"


def test_its_rule_is_heard_inside_built_in_noise():
    log = "=== warnings summary ===\nschema x is old\n=== 1 warning in 0.1s ===\n"
    assert rules_of(actions_job(step("pytest", log)), rules=(SCHEMA,)) == ["stale"]


def test_its_rule_may_match_the_line_that_names_a_failed_test():
    [cause] = explain("a.py::test_gpu FAILED\n", rules=(Rule(id="gpu", contains="test_gpu FAILED"),)).causes
    assert (cause.rule, cause.tests) == ("gpu", ("a.py::test_gpu",))


def test_a_rule_may_say_that_the_next_error_was_outlived():
    rule = Rule(id="tidy", contains="could not tidy up", followed_by=r"^(?P<message>\w+Error)", role=Role.RECOVERED)
    log = traceback("KeyError: 'NL'") + "could not tidy up\n" + traceback("OSError: busy")
    assert (messages(log), messages(log, rules=(rule,))) == (["OSError: busy"], ["KeyError: 'NL'"])


def test_the_work_that_cheap_patterns_cause_is_charged_too():
    rules = tuple(Rule(id=f"any-{i}", match=".") for i in range(500))
    diagnosis = explain("working\n" * 5000 + traceback("KeyError: 'NL'"), Request(rule_seconds=0.2), rules=rules)
    assert [cause.rule for cause in diagnosis.causes] == ["python/exception"]
    assert "limit of 0.2 seconds" in diagnosis.warnings[0]


def test_an_override_of_a_refused_connection_does_not_excuse_the_jobs_own_server():
    override = {"network/refused": Override(category="infrastructure")}
    [cause] = explain(recording("network/curl-refused"), override=override).causes
    assert (cause.rule, cause.admitted) == ("network/own-server", False)


@pytest.mark.parametrize(
    ("rule", "line"),
    [
        (Rule(id="unsorted", role=Role.FINDING, match="^would sort "), "would sort words.txt"),
        (Rule(id="pedantic", role=Role.STRICT, contains="--pedantic"), "warning: words.txt is long"),
    ],
)
def test_it_can_say_which_calm_lines_a_check_fails_on(rule, line):
    log = actions_job(step("./check --pedantic", f"{line}\n{traceback('KeyError: 1')}"))

    def suspects(*rules):
        return [each.text for each in explain(log, rules=rules).compared.lines]

    assert line in suspects(rule)
    assert line not in suspects()


def test_it_can_place_an_error_at_its_own_builds_instruction():
    rule = Rule(id="recipe", role=Role.INSTRUCTION, match=r"^in (?P<file>\S+) line (?P<line>\d+)")
    [cause] = explain("/bin/sh: 1: mkae: not found\nin web/Earthfile line 4\n", rules=(rule,)).causes
    assert str(cause.location) == "web/Earthfile:4"
