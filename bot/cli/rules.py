"""`whyred rules`: the rules, listed for someone who wants to find, override or copy one."""

import dataclasses
import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import Any

import click
import yaml
from click import style

from bot.cli.options import config_option
from bot.cli.terminal import echo
from bot.report.strings import printable
from bot.rules.config.errors import quoted, suggestion
from bot.rules.config.model import Config
from bot.rules.packs import builtin_rules
from bot.rules.policy import Policy
from bot.rules.rule import Role, Rule
from bot.rules.ruleset import adjusted

_SUMMARY_WIDTH = 70
_YAML_KEY = re.compile(r"^(- |  )(\w+):", re.MULTILINE)


@click.command()
@config_option("List the rules as this config leaves them: its own first, overrides applied, disabled ones left out.")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    help="json is one line per rule.",
)
@click.option("--full", is_flag=True, help="Print each rule whole, as YAML.")
@click.argument("words", metavar="[WORD]...", nargs=-1)
def rules(words: tuple[str, ...], config: Config | None, output_format: str, full: bool) -> None:
    """List the rules, or those that mention every WORD.

    A rule's id prints that rule whole. Exits with status 1 if nothing is found.
    """
    available = _in_force((config or Config()).policy)
    named = [rule for rule in available if words == (rule.id,)]
    found = named or _search(available, words)
    if not found:
        asked = " ".join(words)
        echo(printable(f"No rule mentions {quoted(asked)}{suggestion(asked, (r.id for r in available))}"), err=True)
        sys.exit(1)
    if output_format == "json":
        click.echo("\n".join(map(_as_json, found)))
    elif named or full:
        echo("\n\n".join(map(_in_full, found)))
    else:
        echo(_as_table(found))


def _in_force(policy: Policy) -> list[Rule]:
    return [*policy.rules, *filter(None, (adjusted(rule, policy) for rule in builtin_rules()))]


def _search(rules: Iterable[Rule], words: Sequence[str]) -> list[Rule]:
    """The rules that hold every word somewhere. Those with the words in their id come first."""

    def holds_all(text: str) -> bool:
        return all(word.casefold() in text.casefold() for word in words)

    found = [rule for rule in rules if holds_all("\n".join(_texts((rule.role, _plain(rule)))))]
    return sorted(found, key=lambda rule: not holds_all(rule.id))


def _as_table(rules: Sequence[Rule]) -> str:
    rows = [(printable(rule.id), printable(_kind(rule)), rule) for rule in rules]
    id_width = max(len(rule_id) for rule_id, _, _ in rows)
    kind_width = max(len(kind) for _, kind, _ in rows)
    return "\n".join(
        f"{style(rule_id.ljust(id_width), fg='cyan')}  "
        f"{style(kind.ljust(kind_width), dim=rule.role is not Role.CAUSE)}  {_summary(rule)}"
        for rule_id, kind, rule in rows
    )


def _in_full(rule: Rule) -> str:
    """An item of a config's `rules`."""
    text = yaml.dump([_plain(rule)], Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=10_000)
    return _YAML_KEY.sub(lambda key: f"{key[1]}{style(key[2], fg='cyan')}:", printable(text.rstrip("\n")))


def _as_json(rule: Rule) -> str:
    return json.dumps({"id": rule.id, "role": rule.role, **_plain(rule)}, default=str)


def _kind(rule: Rule) -> str:
    return rule.category if rule.role is Role.CAUSE and rule.category else f"({rule.role})"


def _summary(rule: Rule) -> str:
    text = printable(rule.title or rule.contains or rule.match or "").replace("\n", " ")
    return style(text if len(text) <= _SUMMARY_WIDTH else text[: _SUMMARY_WIDTH - 3] + "...", dim=not rule.title)


def _changed(record: Any) -> dict[str, Any]:
    values = ((field, getattr(record, field.name)) for field in dataclasses.fields(record))
    return {field.name: value for field, value in values if value != field.default}


def _plain(value: Any) -> Any:
    """A value as its author would write it, with the defaults left out."""
    if dataclasses.is_dataclass(value):
        return {key: _plain(item) for key, item in _changed(value).items()}
    if isinstance(value, tuple):
        return list(value)
    return str(value) if isinstance(value, StrEnum) else value


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            yield from _texts(item)
    else:
        yield str(value)


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", text, style="|" if "\n" in text else None)


_Dumper.add_representer(str, _Dumper.represent_text)
