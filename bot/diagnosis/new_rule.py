"""Writes a first draft of a rule into a config, and leaves the rest of it as it was typed."""

import itertools
import math
import re
import textwrap

import yaml

from bot.diagnosis.redact.redaction import MASK
from bot.diagnosis.result import Cause
from bot.rules.patterns import escape

PLACEHOLDER_TITLE = "Say what went wrong"

_LONGEST_TEXT = 200


class NoRule(Exception):
    """The message says why, to the person who asked for one."""


def line_of(cause: Cause) -> str:
    """The text from which to make a rule for this cause. Its message may join several lines, or leave out a part."""
    quoted = (line.text for line in cause.excerpt if line.number == cause.line)
    return next(quoted, cause.message.partition("\n")[0])


def with_new_rule(config: str, redacted: str) -> str:
    """The config, with a first rule that matches lines which hold this text, whatever stands in place of its masks."""
    text = _shortened(redacted.strip())
    if not text:
        raise NoRule("rules see no text on that line")
    if MASK.search(text) and not re.search(r"\w", MASK.sub("", text)):
        raise NoRule("that looks like a secret, so choose the words beside it")
    if config and not config.endswith("\n"):
        config += "\n"
    return _inserted(config, _entries(config, text))


def _inserted(config: str, entries: list[str]) -> str:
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


def _shortened(text: str) -> str:
    """Half a mask would be taken for the log's own text."""
    split = (mask.start() for mask in MASK.finditer(text) if mask.start() < _LONGEST_TEXT < mask.end())
    return text[: next(split, _LONGEST_TEXT)].rstrip()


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
    if MASK.search(text):
        search = "match: " + _quoted(".+".join(map(escape, MASK.split(text))))
    else:
        search = "contains: " + _quoted(text)
    # A config that speaks of redaction would, at its first typo, stop all quoting of logs.
    example = MASK.sub("SECRET", text)
    return [
        f"id: {name}",
        search,
        f"title: {PLACEHOLDER_TITLE}",
        "category: runtime",
        f"examples: {{match: [{_quoted(example)}]}}",
    ]


def _quoted(text: str) -> str:
    return yaml.safe_dump(text, default_style="'", allow_unicode=True, width=math.inf).strip()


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
