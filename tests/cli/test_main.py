import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli import SUMMARIES


@pytest.mark.parametrize("command", SUMMARIES)
def test_each_listed_command_exists(whyred, command):
    result = whyred(command, "--help")
    assert (result.returncode, result.stdout.split()[:3]) == (0, ["Usage:", "whyred", command])


def test_a_misspelt_command_gets_a_suggestion(whyred):
    result = whyred("explian")
    assert result.returncode == 2
    assert "'explain'" in result.stderr.partition("Did you mean")[2]


def test_version(whyred):
    assert re.fullmatch(r"whyred \d+\.\d+\.\d+\n", whyred("--version").stdout)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="only Linux has /dev/full")
@pytest.mark.parametrize(
    ("command", "status", "complaint"),
    [
        ("rules >/dev/full", 1, "Error: Cannot write the output: No space left on device\n"),
        ("rules >&-", 0, ""),
        ("explain - <&-", 2, "-: standard input is closed\n"),
    ],
)
def test_a_stream_that_is_full_or_closed(command, status, complaint):
    result = subprocess.run(["sh", "-c", f'"$0" -m bot {command}', sys.executable], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (status, complaint)


def test_top_before_any_server_has_run(whyred, write):
    result = whyred("top", "acme/app", DATABASE_URL=f"sqlite:///{write('new.db', '')}")
    assert result.returncode == 1
    assert "no server of this version has used it yet" in result.stderr
