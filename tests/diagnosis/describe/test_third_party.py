"""A failure is placed in the project's code, not in the code that it called."""

import pytest

from bot.report.files.paths import shortened
from bot.rules.rule import Role, Rule
from tests.diagnosis.jobs import explain


def location(deepest, **policy):
    frames = "".join(f'  File "{path}", line 4, in rate\n    look_up()\n' for path in ("shop/tax.py", deepest))
    return explain(f"Traceback (most recent call last):\n{frames}KeyError: 'NL'\n", **policy).causes[0].location.path


@pytest.mark.parametrize(
    "path",
    [
        "/nix/store/0c5k-rates-2.1/rates/table.py",
        "/app/.venv/bin/rates",
        "/usr/bin/rates",
        "/opt/homebrew/Cellar/rates/2.1/table.py",
        "/opt/conda/lib/python3.12/site-packages/rates/table.py",
    ],
)
def test_a_third_partys_frame_loses_to_the_projects(path):
    assert location(path) == "shop/tax.py"


def test_a_checkout_under_usr_is_the_projects():
    assert location("/usr/src/app/rates.py") == "/usr/src/app/rates.py"


def test_a_repository_adds_and_removes_third_party_paths():
    assert location("external/rates.py") == "external/rates.py"
    rule = Rule(id="external", role=Role.THIRD_PARTY, match="^external/")
    assert location("external/rates.py", rules=(rule,)) == "shop/tax.py"
    assert location("vendor/rates.py", disable=("third-party/packages",)) == "vendor/rates.py"


@pytest.mark.parametrize(
    ("logged", "shown"),
    [
        ("/app/.venv/lib/python3.12/site-packages/shop/tax.py:4", "…/site-packages/shop/tax.py:4"),
        ("/app/node_modules/a/node_modules/b/index.js:4", "…/node_modules/b/index.js:4"),
        ("node_modules/b/index.js", "node_modules/b/index.js"),
        ("/srv/shop/tax.py:4", "/srv/shop/tax.py:4"),
    ],
)
def test_an_installed_path_is_shown_without_the_machines_folders(logged, shown):
    assert shortened(logged) == shown
