"""The parts of the ranking that need a config or a request besides a recorded log."""

import datetime

from bot.diagnosis.request import FailedPart, Request
from bot.rules.rule import Rule
from bot.verdicts.usual import prefer_unusual
from tests.diagnosis.jobs import actions_job, explain, recording, step

OWN = (Rule(id="stale", contains="is stale"),)
STALE = "the schema is stale\n"


def output(name):
    return recording(name).partition("##[error]")[0]


def rules_of(log, request=Request(), **policy):  # noqa: B008
    return [cause.rule for cause in explain(log, request, **policy).causes]


def after_a_pass(log, passed, **policy):
    return prefer_unusual(explain(log, **policy), explain(passed, Request(failed_parts=())))


def test_beside_an_own_rule_only_a_distant_compilers_error_is_told():
    compiler, trace, padding = output("ranking/compiled-again"), output("ranking/sure"), "copied\n" * 40
    assert rules_of(STALE + compiler, rules=OWN) == ["stale"]
    assert rules_of(STALE + padding + compiler, rules=OWN) == ["stale", "cc/error"]
    assert rules_of(STALE + padding + trace, rules=OWN) == ["stale"]


def test_an_own_rules_line_outside_the_test_that_it_explains_is_no_second_cause():
    log = "ValueError: the index has no room for 5 shards\n" + recording("ranking/child-captured")
    [cause] = explain(log, rules=(Rule(id="room", match="^ValueError: .* no room"),)).causes
    assert (cause.rule, cause.tests) == ("room", ("tests/test_search.py::test_ranks",))


def test_an_error_after_an_own_rules_is_a_loose_end():
    assert explain(STALE + "error: the packer gave up\n", rules=OWN).loose_end == 2


def test_an_own_rule_holds_although_the_base_prints_its_line():
    [cause] = after_a_pass(STALE + recording("ranking/sure"), STALE, rules=OWN).causes
    assert cause.rule == "stale"


def test_a_usual_line_does_not_come_back_as_the_best_guess():
    loud, mild = "objcopy: error: the input file 'empty.o' is empty\n", output("ranking/waited-out").splitlines()[-1]
    [cause] = after_a_pass(actions_job(step("./pack", f"{mild}\n{loud}")), loud).causes
    assert cause.message == mild


def test_a_pipe_hides_no_error_that_the_base_prints_too():
    diagnosis = after_a_pass(recording("ranking/pipe-then-bland"), "KeyError: 'currency'\n")
    assert ([cause.rule for cause in diagnosis.causes], diagnosis.warnings) == (["unknown/best-guess"], ())


def test_a_log_that_ends_well_has_a_cause_if_its_ci_says_that_it_failed():
    assert rules_of(recording("ranking/ends-well"), Request(failed_parts=(FailedPart(1),))) == ["python/exception"]


def test_a_flake_is_remembered_by_its_childs_error_as_a_failure_is_told_by_it():
    failed = output("ranking/child-while-running")
    [cause], [flake] = explain(failed).causes, explain(f"{failed}tests/test_search.py::test_ranks PASSED\n").flaky
    assert (cause.rule.partition("/")[0], cause.fingerprint) == ("python", flake.fingerprint)


def test_a_test_that_was_run_twice_is_no_cause_unless_the_step_failed():
    diagnosis = explain(output("ranking/run-twice"))
    assert (diagnosis.causes, [test.name for test in diagnosis.flaky]) == ((), ["test_zone.py::test_zone"])


def test_a_step_that_the_api_calls_failed_is_not_taken_to_be_optional():
    log = actions_job(step("./report", output("ranking/sure")), step("pytest", output("ranking/captured-chatter")))
    first, second = (datetime.datetime(2026, 3, 4, 10, minute, tzinfo=datetime.UTC) for minute in (0, 1))
    length = datetime.timedelta(seconds=59)
    request = Request(failed_step=(first, first + length), later_failed_steps=((second, second + length),))
    assert rules_of(log) == ["pytest/assertion"]
    assert rules_of(log, request) == ["python/exception", "pytest/assertion"]
