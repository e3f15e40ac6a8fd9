"""A message is whole, and one edit is one cause. More is under `whole_message` in the recordings' `expected.yml`."""

import re

import pytest

from tests.diagnosis.jobs import actions_job, explain, recording, step

ACTION = "##[group]Run acme/check-title@v1\nwith:\n  strict: true\n##[endgroup]\n"
REASONS = "The title has faults\n\nIt is too long\nIt ends in a full stop"


def test_an_annotations_further_lines_have_no_time_of_their_own():
    log = actions_job(f"{ACTION}##[error]REASONS\nSaving the cache\n").replace("REASONS", REASONS)
    assert explain(log).causes[0].message == "The title has faults\nIt is too long\nIt ends in a full stop"


@pytest.mark.parametrize("times", [r"^$", r"(?m)^\S+Z "], ids=["all have a time", "none has"])
def test_an_annotation_otherwise_goes_on_until_its_step_ends(times):
    log = re.sub(times, "", actions_job(f"{ACTION}##[error]{REASONS}\n"))
    assert explain(log).causes[0].message == "The title has faults\nIt is too long\nIt ends in a full stop"


def test_a_problem_matcher_does_not_cut_a_message():
    log = recording("tsc/elaborated")
    whole = explain(log).causes[0].message
    assert explain(actions_job(log.replace("cart.ts(", "##[error]cart.ts("))).causes[0].message == whole


def test_a_secret_on_a_further_line_is_masked():
    output = "--- FAIL: TestPool (0.00s)\n    pool_test.go:7: no connection\n        DB_PASSWORD=hunter2hunter2\nFAIL\n"
    [cause] = explain(step("go test", output)).causes
    assert "DB_PASSWORD" in cause.message
    assert "hunter2" not in cause.message


def go_failures(*values):
    report = "--- FAIL: Test{0} (0.00s)\n    a_test.go:1{0}: got {1}, want {2}\n"
    return step("go test", "".join(report.format(index, *each) for index, each in enumerate(values)) + "FAIL\n")


@pytest.mark.parametrize(
    ("values", "causes"),
    [
        ([('"# ann"', '"* ann"'), ('"# bo # cy"', '"* bo * cy"')], 1),
        ([('"till v2"', '"till v1"'), ('"till v2"', '"till v1"')], 1),
        ([('"# ann"', '"* ann"'), ('"+ bo"', '"* bo"')], 2),
        ([(4, 5), (4, 5)], 2),
        ([("false", "true"), ("false", "true")], 2),
        ([('"rate 4"', '"rate 5"'), ('"count 4"', '"count 5"')], 2),
    ],
)
def test_tests_share_a_cause_only_if_they_differ_by_the_same_edit(values, causes):
    assert len(explain(go_failures(*values)).causes) == causes


def test_a_test_keeps_its_signature_whichever_others_fail_with_it():
    edit = ('"# bo"', '"* bo"')
    [joined] = explain(go_failures(('"# ann"', '"* ann"'), edit)).causes
    _, apart = explain(go_failures((4, 5), edit)).causes
    assert joined.signature("Test1") == apart.signature("Test1")


def test_a_helper_that_does_not_load_is_the_place():
    output = (
        "An error occurred while loading ./spec/tax_spec.rb.\nFailure/Error: RATE = Rates::NL\n\nNameError:\n"
        "  uninitialized constant Rates\n# ./spec/spec_helper.rb:2:in `<top (required)>'\n"
        "# ./spec/tax_spec.rb:1:in `require'\n"
    )
    assert str(explain(step("rspec", output)).causes[0].location) == "spec/spec_helper.rb:2"
