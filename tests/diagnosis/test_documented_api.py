"""The Python API is as its page describes it."""

import re
from pathlib import Path

import bot.diagnosis

PAGE = (Path(__file__).parents[2] / "docs" / "python-api.md").read_text(encoding="utf-8")


def test_the_example_prints_what_the_page_shows(capsys):
    example, shown = re.findall(r"^```\w+\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)
    exec(example, {})
    assert capsys.readouterr().out == shown


def test_all_that_is_exported_is_documented():
    assert [name for name in bot.diagnosis.__all__ if f"`{name}" not in PAGE] == []
