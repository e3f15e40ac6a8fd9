"""Paths and commands start at the repository's root, and one package's error is not another's."""

import re
from pathlib import Path

import pytest

from bot.diagnosis import diagnose
from bot.diagnosis.request import Request
from bot.rules.policy import Override, Policy
from bot.rules.rule import Role, Rule
from bot.verdicts.base import BaseJob, Comparison
from bot.verdicts.job import FailedJob, Reading
from bot.verdicts.judge import judge

MONOREPO = Path(__file__).parents[2] / "pairs" / "monorepo"
MYPY = 'shop/cart.py:3: error: Name "total" is not defined  [name-defined]'
GCC = "main.c:1:25: error: 'rate' undeclared (first use in this function)"


def step(script, *output):
    lines = [f"##[group]Run {script.splitlines()[0]}", script, "shell: /usr/bin/bash -e {0}", "##[endgroup]", *output]
    return "\n".join([*lines, "##[error]Process completed with exit code 1.\n"]).encode()


def make(verb, folder):
    return f"make[1]: {verb} directory '/home/runner/work/shop/shop/{folder}'"


def places(log):
    return sorted(str(cause.location) for cause in diagnose(log).causes)


@pytest.mark.parametrize(
    ("tool", "place"),
    [
        ("turbo", "packages/{}/src/index.ts:1"),
        ("turbo-grouped", "packages/{}/src/index.ts:1"),
        ("turbo-vitest", "packages/{}/src/tax.test.js:2"),
        ("nx", "packages/{}/src/index.ts:1"),
        ("npm", "packages/{}/src/index.ts:1"),
        ("make", "{}/main.c:1"),
        ("npm-vitest", "packages/{}/src/tax.test.js:2"),
        ("go", "{}/tax/tax_test.go:7"),
        ("go-cd", "{}/tax/tax_test.go:7"),
    ],
)
def test_the_same_error_in_two_packages_is_two_causes(tool, place):
    assert places(MONOREPO / f"{tool}-both-packages.log") == [place.format("api"), place.format("web")]


@pytest.mark.parametrize(
    ("log", "place"),
    [("pnpm-filter-other-package", "packages/web/src/index.ts:1"), ("cargo.base", "crates/api/src/lib.rs:1")],
)
def test_a_path_starts_at_the_root(log, place):
    assert places(MONOREPO / f"{log}.log") == [place]


@pytest.mark.parametrize("tool", ["turbo", "turbo-grouped", "turbo-vitest", "nx", "npm", "npm-vitest"])
def test_a_packages_name_is_enough_to_tell_it_apart(tool):
    def read(name, **request):
        text = re.sub(rb".*(?:npm error|/home/runner|ERROR|WARNING|Failed:).*\n", b"", (MONOREPO / name).read_bytes())
        return diagnose(text, request=Request(**request))

    base, other = read(f"{tool}.base.log"), read(f"{tool}-other-package.log")
    assert base.causes[0].location == other.causes[0].location
    assert base.causes[0].fingerprint != other.causes[0].fingerprint
    witness = BaseJob(name="job", url=None, passed=False, diagnosis=base)
    judgement = judge(Comparison(FailedJob(name="job", reading=Reading(diagnosis=other)), [witness]))
    assert not any(finding.verdict.kind.excuses for finding in judgement.findings)


@pytest.mark.parametrize(
    "script",
    ["cd svc && mypy .", "set -e\ncd ./svc/\nmypy .", '(cd "svc" && mypy .)', 'cd "$GITHUB_WORKSPACE/svc"; mypy .'],
)
def test_a_steps_own_cd_is_followed(script):
    [cause] = diagnose(step(script, MYPY)).causes
    assert (str(cause.location), cause.reproduce) == ("svc/shop/cart.py:3", "cd svc && mypy .")


@pytest.mark.parametrize(
    "script",
    [
        "mypy .\ncd svc\nmypy .",
        "cd svc\nmypy .\ncd ..\nmypy .",
        "(cd svc && make)\nmypy .",
        "cd $SERVICE && mypy .",
        "cd ../other && mypy .",
        "cd /opt/svc && mypy .",
    ],
)
def test_a_cd_that_leaves_doubt_is_not(script):
    [cause] = diagnose(step(script, MYPY)).causes
    assert str(cause.location) == "shop/cart.py:3"


def test_a_folder_stays_one_word_of_the_command():
    [cause] = diagnose(
        step("./check", make("Entering", "a b;c"), "+ ruff format --check", "Would reformat: a.py")
    ).causes
    assert cause.reproduce == "cd 'a b;c' && ruff format --check"


def test_a_folder_that_make_has_left_no_longer_counts():
    assert places(step("make", make("Entering", "lib"), make("Leaving", "lib"), GCC)) == ["main.c:1"]


def test_of_folders_built_at_once_none_is_chosen():
    assert places(step("make -j", make("Entering", "api"), make("Entering", "web"), GCC)) == ["main.c:1"]


def test_a_script_that_passed_does_not_place_the_next_commands_error():
    heading = "> api@1.0.0 build /home/runner/work/shop/shop/packages/api"
    assert places(step("pnpm --filter api build && mypy .", heading, MYPY)) == ["shop/cart.py:3"]


@pytest.mark.parametrize(
    "policy",
    [
        Policy(rules=(Rule(id="types", match=r"^(?P<file>\S+):\d+: error", reproduce="just types {file}"),)),
        Policy(override={"mypy/error": Override(reproduce="just types {file}")}),
    ],
)
def test_a_repositorys_own_command_is_run_from_its_root(policy):
    [cause] = diagnose(step("cd svc && mypy .", MYPY), policy).causes
    assert cause.reproduce == "just types svc/shop/cart.py"


def test_a_repository_can_declare_its_own_launcher():
    policy = Policy(rules=(Rule(id="service", role=Role.FOLDER_START, match=r"^==> checking (?P<folder>\S+)"),))
    causes = diagnose(step("./check", "==> checking api", MYPY, "==> checking web", MYPY), policy).causes
    assert [str(cause.location) for cause in causes] == ["api/shop/cart.py:3", "web/shop/cart.py:3"]


def test_a_test_runners_folder_ends_with_its_output():
    passed = ["rootdir: /home/runner/work/shop/shop/backend", "tests/test_tax.py .", "=== 1 passed in 0.01s ==="]
    assert places(step("./check", *passed, MYPY)) == ["shop/cart.py:3"]
