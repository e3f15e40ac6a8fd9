"""Logs recorded from real tools. `expected.yml` beside them says which causes win in each."""

import pytest

from tests import snapshots
from tests.snapshots import RECORDINGS, TESTS


def short(path):
    return f"{path.parent.name}/{path.name}"


@pytest.mark.parametrize("path", RECORDINGS, ids=short)
def test_the_expected_causes_win(path):
    expected = RECORDINGS[path]
    diagnosis = snapshots.read(path)

    assert [cause.rule for cause in diagnosis.causes] == [cause["rule"] for cause in expected["causes"]]
    assert [test.name for test in diagnosis.flaky] == expected.get("flaky", [])
    if "loose_end" in expected:
        assert diagnosis.loose_end == expected["loose_end"]
    if "facts" in expected:
        assert sorted((fact.name, fact.version) for fact in diagnosis.facts) == sorted(expected["facts"].items())
    if "clean_up" in expected:
        assert [step.name for step in diagnosis.steps if step.is_clean_up] == expected["clean_up"]
    for cause, wanted in zip(diagnosis.causes, expected["causes"], strict=True):
        found = {
            "rule": cause.rule,
            "category": cause.category,
            "location": cause.location and str(cause.location),
            "tests": list(cause.tests),
            "ranks": list(cause.ranks),
            "reproduce": cause.reproduce,
            "basis": cause.basis,
            "occurrences": cause.occurrences,
            "admitted": cause.admitted,
            "whole_message": cause.message,
        }
        exact = {key: value for key, value in wanted.items() if key not in ("message", "shows")}
        assert {key: found[key] for key in exact} == exact
        assert wanted.get("message", "") in cause.message
        for text in wanted.get("shows", []):
            assert any(text in line.text for line in cause.excerpt), text
    assert snapshots.of_recording(diagnosis) == snapshots.saved(path), "if this is meant, run script/snapshots"


def test_every_recording_has_an_expected_answer():
    assert {short(path) for path in TESTS.glob("logs/*/*.log")} == {short(path) for path in RECORDINGS}
