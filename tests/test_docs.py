"""The docs' examples run, and their references are complete."""

import dataclasses
import re
import textwrap
from pathlib import Path

import click
import pytest

from bot.cli import SUMMARIES, load_command
from bot.diagnosis.rule_check import faults_for_author
from bot.rules.config.load import load_config
from bot.rules.config.model import Config
from bot.rules.rule import Role, Rule

CHECKOUT = Path(__file__).parents[1]
PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]


def page(name):
    return (CHECKOUT / "docs" / name).read_text(encoding="utf-8")


def config_examples():
    """Every YAML block, unless its first line is a comment that names some other file."""
    for path in PAGES:
        text = path.read_text(encoding="utf-8")
        for block in re.finditer(r"^ *```ya?ml\n(.*?)^ *```", text, re.MULTILINE | re.DOTALL):
            example = textwrap.dedent(block[1])
            if not re.match(r"# \S*(?<!whyred)\.ya?ml\n", example):
                line = text.count("\n", 0, block.start()) + 1
                yield pytest.param(f"rules:\n{example}" if example[0] == "-" else example, id=f"{path.name}:{line}")


@pytest.mark.parametrize("example", list(config_examples()))
def test_a_config_example_passes_check(example):
    assert faults_for_author(load_config(example)) == []


def test_every_config_key_is_documented():
    keys = []
    for field in dataclasses.fields(Config):
        inner = dataclasses.fields(field.type) if dataclasses.is_dataclass(field.type) else ()
        keys += [f"{field.name}.{key.name}" for key in inner] or [field.name]
    assert [key for key in keys if f"| `{key}` |" not in page("configuration.md")] == []


def test_every_rule_key_and_role_is_documented():
    words = [*(field.name for field in dataclasses.fields(Rule)), *Role]
    assert [word for word in words if f"`{word}`" not in page("rules.md") + page("packs.md")] == []


@pytest.mark.parametrize("name", SUMMARIES)
def test_every_command_and_option_is_documented(name):
    section = page("commands.md").split(f"\n## whyred {name}\n")[1].split("\n## ")[0]
    options = [each for each in load_command(name).params if isinstance(each, click.Option)]
    assert [option.opts[0] for option in options if option.opts[0] not in section] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_within_the_project_lead_somewhere(path):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
    links = re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose)
    assert [link for link in links if not leads_somewhere(path.parent / (link[0] or path.name), link[1])] == []


def leads_somewhere(target, anchor):
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
    return anchor in {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
