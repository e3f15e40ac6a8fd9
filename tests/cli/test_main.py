import re

import pytest

from bot.cli import SUMMARIES


@pytest.mark.parametrize("command", SUMMARIES)
def test_each_listed_command_exists(whyred, command):
    result = whyred(command, "--help")
    assert (result.returncode, result.stdout.split()[:3]) == (0, ["Usage:", "whyred", command])


def test_a_misspelt_command_gets_a_suggestion(whyred):
    result = whyred("explian")
    assert result.returncode == 2
    assert "Did you mean 'explain'?" in result.stderr


def test_version(whyred):
    assert re.fullmatch(r"whyred \d+\.\d+\.\d+\n", whyred("--version").stdout)
