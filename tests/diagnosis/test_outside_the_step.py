"""What a base that passed, and the job's earlier steps, add to the ranking."""

import json

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.diagnosis.result import Basis
from bot.verdicts.usual import prefer_unusual
from tests.diagnosis.jobs import actions_job, explain, messages, step, traceback

USUAL = traceback("OSError: cannot flush 12 metrics")
REASON = "the column of prices is missing"
PASSED = actions_job(step("./check", USUAL.replace("12", "7"), exit_code=0))
SILENT = step("test -s rates.json", "")


def after_a_pass(log):
    return prefer_unusual(explain(log), explain(PASSED))


def test_a_line_that_the_base_prints_when_it_passes_gives_way(tmp_path):
    failed = actions_job(step("./check", f"{REASON}\n{USUAL}"))
    (tmp_path / "base.log").write_text(PASSED)
    result = CliRunner().invoke(main, ["explain", "--format=json", f"--base={tmp_path / 'base.log'}", "-"], failed)
    assert messages(failed) == ["OSError: cannot flush 12 metrics"]
    assert [cause["message"] for cause in json.loads(result.stdout)["causes"]] == [REASON]


@pytest.mark.parametrize("other", ["", "Checking the tables\n", "Found 3 errors\n"])
def test_a_usual_line_stays_the_cause_if_nothing_else_is(other):
    [cause] = after_a_pass(actions_job(step("./check", other + USUAL))).causes
    assert cause.message == "OSError: cannot flush 12 metrics"


def test_a_runner_up_that_the_base_prints_too_gives_way_in_turn():
    usual = "error: the cache is not writable\n" + USUAL
    passed = explain(actions_job(step("./check", usual, exit_code=0)))
    diagnosis = prefer_unusual(explain(actions_job(step("./check", f"{REASON}\n{usual}"))), passed)
    [cause] = diagnosis.causes
    assert (cause.message, diagnosis.steps[0].causes) == (REASON, (cause.fingerprint,))
    assert {line.cause for line in diagnosis.compared.lines} <= {"", cause.fingerprint}


def test_an_outage_that_takes_a_usual_lines_place_is_not_admitted():
    outage = "curl: (6) Could not resolve host: example.org"
    diagnosis = after_a_pass(actions_job(step("./check", f"{outage}\n{USUAL}")))
    assert diagnosis.causes[0].category == "infrastructure"
    assert not diagnosis.causes[0].admitted


@pytest.mark.parametrize(
    ("output", "message"),
    [
        (traceback("KeyError: 'NL'"), "KeyError: 'NL'"),
        ("curl: (22) The requested URL returned error: 503\n", "503"),
        ("cart.c:3:5: error: unknown type name 'money_t'\n", "money_t"),
    ],
)
def test_a_silent_step_points_to_the_error_that_a_pipe_hid(output, message):
    diagnosis = explain(actions_job(step("./rates | tee rates.json", output, exit_code=0), SILENT))
    cause = diagnosis.causes[0]
    assert message in cause.message
    assert (cause.basis, cause.admitted) == (Basis.GUESS, False)
    assert f"line {cause.line} is from an earlier step, where a pipe" in diagnosis.warnings[0]


@pytest.mark.parametrize(
    ("command", "failed"),
    [
        ("./rates > rates.json", SILENT),
        ("./rates || echo skipped", SILENT),
        ("set -o pipefail; ./rates | tee rates.json", SILENT),
        ("./rates | tee rates.json", step("./check", f"{REASON}\n")),
    ],
)
def test_otherwise_an_earlier_steps_error_was_outlived(command, failed):
    diagnosis = explain(actions_job(step(command, traceback("KeyError: 'NL'"), exit_code=0), failed))
    assert "KeyError: 'NL'" not in [cause.message for cause in diagnosis.causes]
    assert not diagnosis.warnings
