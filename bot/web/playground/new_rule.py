"""Writes a first draft of a rule into a config, and leaves the rest of it as it was typed."""

import itertools
import math
import textwrap

import yaml

PLACEHOLDER_TITLE = "Say what went wrong"


class NoRule(Exception):
    """The message says why, to the person who asked for one."""


def with_new_rule(config: str, text: str) -> str:
    """The rule matches lines that contain `text`, and comes first in `rules`."""
    if not text:
        raise NoRule("rules see no text on that line")
    config += "" if config.endswith("\n") or not config else "\n"
    entries = _entries(config, text)
    root = _compose(config)
    if root is None or _is_null(root):
        return f"{config}rules:\n{_block(entries, 2)}"
    if not isinstance(root, yaml.MappingNode):
        raise NoRule("the config must be keys with values, such as `rules:`")
    key, rules = next((pair for pair in root.value if pair[0].value == "rules"), (None, None))
    if key is None or rules is None:
        if root.flow_style:
            return _first_in_brackets(config, root, f"rules: [{_flow(entries)}]")
        end, indent = root.end_mark.index, " " * root.start_mark.column
        return f"{config[:end]}{indent}rules:\n{_block(entries, len(indent) + 2)}{config[end:]}"
    if not (isinstance(rules, yaml.SequenceNode) or _is_null(rules)):
        raise NoRule("`rules` must be a list")
    if isinstance(rules, yaml.SequenceNode) and rules.value:
        if rules.flow_style:
            return _first_in_brackets(config, rules, _flow(entries))
        return _below(config, key.end_mark.index, _block(entries, rules.start_mark.column))
    head, tail = config[: rules.start_mark.index].rstrip(" "), config[rules.end_mark.index :]
    if root.flow_style:
        return f"{head} [{_flow(entries)}]{tail}"
    return _below(head + tail, key.end_mark.index, _block(entries, key.start_mark.column + 2))


def _compose(config: str) -> yaml.Node | None:
    try:
        root: yaml.Node | None = yaml.compose(config, yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError):
        raise NoRule("the config is not valid YAML") from None
    return root


def _is_null(node: yaml.Node) -> bool:
    return node.tag == "tag:yaml.org,2002:null"


def _entries(config: str, text: str) -> list[str]:
    name = next(name for number in itertools.count(1) if (name := f"my-rule-{number}") not in config)
    quoted = yaml.safe_dump(text, default_style="'", allow_unicode=True, width=math.inf).strip()
    return [
        f"id: {name}",
        f"contains: {quoted}",
        f"title: {PLACEHOLDER_TITLE}",
        "category: runtime",
        f"examples: {{match: [{quoted}]}}",
    ]


def _block(entries: list[str], indent: int) -> str:
    return textwrap.indent("- " + "\n  ".join(entries) + "\n", " " * indent)


def _flow(entries: list[str]) -> str:
    return "{" + ", ".join(entries) + "}"


def _first_in_brackets(config: str, collection: yaml.Node, item: str) -> str:
    inside = collection.start_mark.index + 1
    return config[:inside] + item + (", " if collection.value else "") + config[inside:]


def _below(config: str, index: int, lines: str) -> str:
    start = config.index("\n", index) + 1
    return config[:start] + lines + config[start:]
