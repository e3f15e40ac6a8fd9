"""Which step failed a job, where steps overlap or the job was cancelled."""

import pytest

from bot.diagnosis import diagnose
from tests.diagnosis.jobs import traceback
from tests.review.scenes import KEY_ERROR, NO_VERDICT, ON_BASE, VALUE_ERROR, heading, untested
from tests.standin.logs import TimedStep, mixed_log

ERROR = traceback(KEY_ERROR)
LINT = TimedStep("Lint", "success", 0, 20, "ruff check", "All checks passed!")
TESTS = TimedStep("Unit tests", "failure", 0, 10, "python -m shop", ERROR)
SHAPES = {
    "parallel": [TESTS, LINT, TimedStep("Parallel group", "failure", 0, 20, waits_for=("Unit tests", "Lint"))],
    "wait": [TESTS, LINT._replace(end=3), TimedStep("Join", "failure", 3, 10, waits_for=("Unit tests",))],
    "late wait": [TESTS, LINT, TimedStep("Join", "failure", 20, 20, waits_for=("Unit tests",))],
    "later heading": [TESTS, LINT._replace(start=5), TimedStep("Join", "failure", 20, 20, waits_for=("Unit tests",))],
    "server": [
        TimedStep("Serve", "cancelled", 0, 12, "npm start", "listening on 8080"),
        TESTS._replace(start=2),
        TimedStep("Stop the server", "success", 11, 12),
    ],
}


def ended(owner, conclusion, *steps):
    with owner.github.lock:
        owner.run().job("test").run_steps(conclusion, *steps).run.finish()
    return owner


@pytest.mark.parametrize("shape", SHAPES)
def test_the_step_that_did_the_work_is_the_only_failure(repo, comment_on, shape):
    comment = comment_on(ended(repo.pull(), "failure", *SHAPES[shape]))
    assert heading(comment) == NO_VERDICT
    assert KEY_ERROR in comment
    assert [step.name for step in SHAPES[shape] if f"`{step.name}`" in comment] == ["Unit tests"]

    ended(repo, "failure", *SHAPES[shape])
    assert heading(comment_on(ended(repo.pull(), "failure", *SHAPES[shape]))) == untested(ON_BASE)


def test_a_second_failure_beside_the_bases_is_not_excused(repo, comment_on):
    tests, lint, group = SHAPES["parallel"]
    ended(repo, "failure", tests, lint, group)
    broken = lint._replace(conclusion="failure", output=traceback(VALUE_ERROR, "shop/basket.py:9"))
    comment = comment_on(ended(repo.pull(), "failure", tests, broken, group))
    assert heading(comment).startswith("### ❌")
    assert VALUE_ERROR in comment
    assert "`Unit tests + Lint`" in comment


def test_nor_is_one_in_the_background_that_nothing_waited_for(repo, comment_on):
    tests = TESTS._replace(start=6, end=12)
    ended(repo, "failure", LINT._replace(end=5), tests)
    broken = LINT._replace(conclusion="failure", end=8, output=traceback(VALUE_ERROR, "shop/basket.py:9"))
    comment = comment_on(ended(repo.pull(), "failure", broken, tests))
    assert heading(comment).startswith("### ❌")
    assert VALUE_ERROR in comment


@pytest.mark.parametrize(
    ("name", "beside", "told"), [("Run python -m shop", 5, "python -m shop"), ("Unit tests", 0, "Unit tests")]
)
def test_the_log_alone_tells_which_background_step_failed(name, beside, told):
    wait = TimedStep("Join", "failure", 20, 20, waits_for=(name,))
    log, _ = mixed_log([TESTS._replace(name=name), LINT._replace(start=beside), wait])
    diagnosis = diagnose(log.encode())
    assert (diagnosis.step, diagnosis.causes[0].message) == (told, KEY_ERROR)
    assert "ruff" not in (diagnosis.causes[0].reproduce or "")


@pytest.mark.parametrize("cancelling", ["success", "cancelled"])
def test_a_job_that_cancels_its_run_on_failure_has_failed(repo, comment_on, cancelling):
    steps = TESTS, TimedStep("Cancel the run", cancelling, 10, 15, "gh run cancel")
    comment = comment_on(ended(repo.pull(), "cancelled", *steps))
    assert (heading(comment), KEY_ERROR in comment) == (NO_VERDICT, True)

    ended(repo, "cancelled", *steps)
    assert heading(comment_on(ended(repo.pull(), "cancelled", *steps))) == untested(ON_BASE)


def test_a_step_that_fails_after_the_cancellation_is_no_failure(repo, comment_on):
    upload = TimedStep("Upload coverage", "failure", 10, 13, "codecov", "Error: no coverage reports found")
    assert comment_on(ended(repo.pull(), "cancelled", TESTS._replace(conclusion="cancelled"), upload)) is None
