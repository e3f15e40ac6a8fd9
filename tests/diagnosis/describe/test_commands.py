"""A command that the log says will fix a cause comes first."""

import pytest

from bot.diagnosis import diagnose
from tests.diagnosis.describe.test_folders import MYPY, step


@pytest.mark.parametrize(
    ("sentence", "fix"),
    [
        ("Run `make stubs` to regenerate them.", "make stubs"),
        ("The stubs are out of date. Please run 'tools/stubs.sh'", "tools/stubs.sh"),
        ("Please run yarn stubs:all and add the changes to your commit", "yarn stubs:all"),
    ],
)
def test_the_fix_comes_before_the_command_that_reproduces(sentence, fix):
    [cause] = diagnose(step("cd svc && ./check", MYPY, sentence)).causes
    assert cause.reproduce == f"cd svc && {fix}\nmypy shop/cart.py"
    assert cause.reproduce_is_quoted


@pytest.mark.parametrize(
    "output",
    [
        [MYPY, "npm notice Run `npm install -g npm@11.0.0` to update!"],
        ["Run `make stubs` to regenerate them.", *["checking"] * 20, MYPY],
    ],
)
def test_advice_about_something_else_is_no_fix(output):
    [cause] = diagnose(step("./check", *output)).causes
    assert (cause.reproduce, cause.reproduce_is_quoted) == ("mypy shop/cart.py", False)


def test_the_steps_own_script_is_no_fix():
    [cause] = diagnose(step("mypy . || echo Run `make stubs` to fix", MYPY)).causes
    assert cause.reproduce == "mypy shop/cart.py"
