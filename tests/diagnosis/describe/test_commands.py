"""A command that the log says will fix a cause comes first. Where no rule has a command, the step's may do."""

import pytest

from bot.diagnosis import diagnose
from bot.rules.policy import Policy
from bot.rules.rule import Role, Rule
from tests.diagnosis.describe.test_folders import MYPY, make, step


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


COMPILE_ERROR = "src/tax.c:3:10: error: expected ';' before '}' token"


@pytest.mark.parametrize(
    ("script", "command"),
    [
        ("make -j4", "make -j4"),
        ("set -eu\n# Slow.\ncd native && npm ci\nnpm run build", "cd native && npm ci && npm run build"),
        ("cmake -B out -DCMAKE_BUILD_TYPE=Release", "cmake -B out -DCMAKE_BUILD_TYPE=Release"),
    ],
)
def test_a_step_that_only_builds_or_checks_is_offered(script, command):
    [cause] = diagnose(step(script, COMPILE_ERROR)).causes
    assert (cause.reproduce, cause.reproduce_is_quoted) == (command, True)


@pytest.mark.parametrize(
    "script",
    [
        "./scripts/ship.sh",
        "make\nmake install",
        "make test && ./notify",
        "make test # and then\nmake lint",
        "make test TARGET=$TARGET",
        "make test | tee out.txt",
        "npm test -- --token=***",
        "cmake --build /opt/build",
        "sudo make check",
    ],
)
def test_a_step_that_may_do_harm_or_needs_the_job_is_not_offered(script):
    [cause] = diagnose(step(script, COMPILE_ERROR)).causes
    assert cause.reproduce is None


def test_a_step_that_may_have_started_in_another_folder_is_not_offered():
    [cause] = diagnose(step("make", make("Entering", "native"), COMPILE_ERROR)).causes
    assert cause.reproduce is None


def test_a_repository_allows_a_command_of_its_own():
    rule = Rule(id="specs", role=Role.STEP_COMMAND, match="^tools/verify-specs$")
    [cause] = diagnose(step("tools/verify-specs", COMPILE_ERROR), Policy(rules=(rule,))).causes
    assert cause.reproduce == "tools/verify-specs"


@pytest.mark.parametrize(
    ("script", "echoed", "command"),
    [
        ("mypy --strict --python-version 3.12 . | tee out", "", "mypy --strict --python-version 3.12 shop/cart.py"),
        ("make types", "+ python -m mypy --strict .", "mypy --strict shop/cart.py"),
        ("mypy --python-version $PYTHON .", "", "mypy shop/cart.py"),
        ("mypy --config-file /etc/mypy.ini .", "", "mypy shop/cart.py"),
        ("mypy --platform win32 .\nmypy --platform linux .", "", "mypy --platform win32 . && mypy --platform linux ."),
        ("mypy --version\nmypy --strict .", "", "mypy --strict shop/cart.py"),
        ("mypy --strict api\nmypy --strict shop", "", "mypy --strict shop/cart.py"),
        ("set -x\nmypy --strict api\nmypy shop", "+ mypy shop", "mypy shop/cart.py"),
        ("pytest -W error && mypy .", "", "mypy shop/cart.py"),
    ],
)
def test_a_command_keeps_the_options_that_the_job_surely_used(script, echoed, command):
    [cause] = diagnose(step(script, echoed, MYPY)).causes
    assert cause.reproduce == command
