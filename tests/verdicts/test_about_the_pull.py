"""A complaint that a person settles between two attempts is no flake, and no fault that others share."""

import pytest

from bot.diagnosis import diagnose
from bot.verdicts.change import is_about_the_code
from bot.verdicts.flaky import can_pass_by_itself


def thrown(message):
    [cause] = diagnose(f"{message}\n    at load (src/rates.js:3:9)\n\nNode.js v22.1.0\n".encode()).causes
    assert cause.message == message
    return cause


@pytest.mark.parametrize(
    "message",
    [
        "SyntaxError: Unexpected token '<'",
        "SyntaxError: Invalid or unexpected token",
        "SyntaxError: Unexpected identifier 'title'",
        "Error: the preview server did not start",
        "Error: cannot load the tokenizer",
    ],
)
def test_a_word_in_another_sense_asks_nothing_of_the_author(message):
    assert can_pass_by_itself(thrown(message))
    assert is_about_the_code(thrown(message), "")


@pytest.mark.parametrize(
    "message",
    [
        "Error: NPM_TOKEN is not set",
        "Error: expected token in the environment",
        "Error: add a semver label",
        "Error: two reviews are required",
        "SyntaxError: unexpected token in the PR title",
    ],
)
def test_what_a_person_supplies_is_neither_flaky_nor_shared(message):
    assert not can_pass_by_itself(thrown(message))
    assert not is_about_the_code(thrown(message), "")
