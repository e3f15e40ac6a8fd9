"""What an excerpt spends its lines on. More is under `shows` in the recordings' `expected.yml`."""

from pathlib import Path

import pytest

from bot.diagnosis import diagnose

LOGS = Path(__file__).parents[2] / "logs"


@pytest.mark.parametrize(
    ("log", "words"),
    [
        ("cc/ninja-progress", "Building C object"),
        ("pytest/installed-crash", "%]"),
        ("pytest/installed-crash", "_pytest/runner.py"),
        ("rust/trybuild", 'money::cents("one")'),
        ("go/silent-among-passes", "PASS"),
        ("go/silent-among-passes", "plums are in"),
        ("pre-commit/patch-after-passes", "Passed"),
        ("git/fetched", "Not a valid object name"),
    ],
)
def test_an_excerpt_spends_no_lines_on_what_went_well(log, words):
    path = LOGS / f"{log}.log"
    [cause] = diagnose(path).causes
    assert words in path.read_text(encoding="utf-8")
    assert not [line for line in cause.excerpt if words in line.text]


def test_an_error_in_a_task_is_shown_with_the_command_that_failed():
    [cause] = diagnose(LOGS / "pnpm/recursive.log").causes
    assert any("web@1.0.0 build: `tsc`" in line.text for line in cause.excerpt)


def test_a_page_of_advice_above_the_error_is_left_out():
    [cause] = diagnose(LOGS / "jest/syntax.log").causes
    assert [line.text.strip() for line in cause.excerpt[:2]] == ["● Test suite failed to run", "Details:"]
