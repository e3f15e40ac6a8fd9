"""YAML nodes to the config's dataclasses, noting the line of every value.

The type that a key expects decides how its value is read, never YAML's guess: `3.10` and `no` stay text where text is
wanted, one value stands for a list of one, and an empty key is an absent key. A value with a fault is left out, so that
the rest can still be checked.
"""

import dataclasses
import datetime
import re
import types
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from enum import StrEnum
from typing import Any, get_args, get_origin

import yaml

from bot.rules.config import limits
from bot.rules.config.errors import ErrorList, Place, listed, quoted, suggestion
from bot.rules.config.model import Config
from bot.rules.config.yaml_syntax import is_empty, line_of

SPARE_KEY = r"^(x-|\.|_|\$schema$)"
"""Top-level keys that mean nothing to us, where people keep anchors."""

_MERGE_TAG = "tag:yaml.org,2002:merge"
_EXPECTED = {str: "text", int: "a whole number", bool: "`true` or `false`", datetime.date: "a date such as 2027-03-01"}
_PARSERS: dict[type, Callable[[str], Any]] = {
    int: int,
    bool: lambda text: yaml.SafeLoader.bool_values[text.lower()],
    datetime.date: lambda text: datetime.datetime.fromisoformat(text).date(),
}
_CURLY_QUOTED = re.compile(r"[‘“„].*[’”“]")
_CASELESS_KEYS = ("category", "categories")
# What people call a key when they guess, or know another tool.
_SYNONYMS = {"pattern": "match", "regex": "match", "regexp": "match", "message": "title", "description": "advice"}

_Pairs = dict[str, tuple[int, yaml.Node]]


class _Misfit(Exception):
    """A value is not what its key expects."""


def read_config(root: yaml.Node | None, findings: ErrorList) -> Config:
    return (root and _Reader(findings).read(root, Config, ())) or Config()


class _Reader:
    def __init__(self, findings: ErrorList) -> None:
        self._findings = findings

    def read(self, node: yaml.Node, kind: Any, place: Place, line: int | None = None) -> Any:
        """The node as a `kind`, or None if it is empty or has a fault."""
        if is_empty(node):
            return None
        self._findings.lines[place] = line or line_of(node)
        if isinstance(kind, types.UnionType):
            kind, _none = get_args(kind)
        try:
            return self._convert(node, kind, place)
        except _Misfit as misfit:
            self._findings.fault(place, f"{_name(place)} {misfit}")
            return None

    def _convert(self, node: yaml.Node, kind: Any, place: Place) -> Any:
        if node.tag.startswith("!"):
            raise _Misfit(f"starts with {quoted(node.tag)}, which YAML reads as a tag; put it in single quotes")
        if get_origin(kind) is tuple:
            return self._list(node, get_args(kind)[0], place)
        if get_origin(kind) is Mapping:
            return self._mapping(node, get_args(kind)[1], place)
        if dataclasses.is_dataclass(kind):
            return self._record(node, kind, place)
        if not isinstance(node, yaml.ScalarNode):
            remedy = "; if it is meant as text, put it in single quotes" if kind is str else ""
            raise _Misfit(f"must be {_expected(kind)}, not {_describe(node)}{remedy}")
        return _text(node, _key(place)) if kind is str else _typed(node.value.strip(), kind, _key(place))

    def _list(self, node: yaml.Node, kind: Any, place: Place) -> tuple[Any, ...]:
        values: list[Any] = []
        for item in _items(node):
            if (value := self.read(item, kind, (*place, len(values)))) is not None:
                values.append(value)
        if _key(place) in limits.NAME_KEYS and len(values) > limits.MAX_NAMES:
            raise _Misfit(f"has more names than the limit of {limits.MAX_NAMES:,}; `*` stands for any text")
        is_one_name = _key(place) in limits.NAME_KEYS and isinstance(node, yaml.ScalarNode) and not node.style
        if is_one_name and "," in re.sub(r"\(.*\)", "", node.value[: limits.MAX_CHARACTERS[_key(place)]]):
            remedy = f"write {quoted(f'[{node.value}]')} if a list was meant, or else put it in quotes"
            self._findings.warn(place, f"{_name(place)} is read as one name with a comma in it; {remedy}")
        return tuple(values)

    def _mapping(self, node: yaml.Node, kind: Any, place: Place) -> dict[str, Any]:
        if not isinstance(node, yaml.MappingNode):
            raise _Misfit(f"must hold `key: value` pairs, not {_describe(node)}")
        values = {}
        for key, (line, item) in self._pairs(node, place).items():
            self._findings.lines[*place, key] = line
            values[key] = self.read(item, kind, (*place, key), line) or kind()
        return values

    def _record(self, node: yaml.Node, kind: Any, place: Place) -> Any:
        fields = _fields(kind)
        if not isinstance(node, yaml.MappingNode):
            raise _Misfit(f"must hold keys such as {listed(list(fields)[:3])}, not {_describe(node)}")
        values = {"id": ""} if "id" in fields else {}  # A missing id is reported with the rule's other faults.
        for key, (line, item) in self._pairs(node, place).items():
            if key not in fields:
                if place or not re.match(SPARE_KEY, key):
                    self._findings.fault(place, f"unknown key {quoted(key)}{_advise_on(key, kind)}", line=line)
            elif (value := self.read(item, fields[key], (*place, key), line)) is not None:
                values[key] = value
        return kind(**values)

    def _pairs(self, node: yaml.MappingNode, place: Place) -> _Pairs:
        """Each key's line and value, with `<<` merged in."""
        own: _Pairs = {}
        merged: _Pairs = {}
        for key, value in node.value:
            line = line_of(key)
            if key.tag == _MERGE_TAG:
                for source in self._merge_sources(value, place, line):
                    merged = self._pairs(source, place) | merged
            elif not isinstance(key, yaml.ScalarNode):
                self._findings.fault(place, f"a key must be text, not {_describe(key)}; put it in quotes", line=line)
            elif key.value in own:
                message = f"duplicate key {quoted(key.value)}; join it with the one on line {own[key.value][0]}"
                self._findings.fault(place, message, line=line)
            else:
                own[key.value] = (line, value)
        return merged | own

    def _merge_sources(self, value: yaml.Node, place: Place, line: int) -> Iterator[yaml.MappingNode]:
        for source in _items(value):
            if isinstance(source, yaml.MappingNode):
                yield source
            else:
                self._findings.fault(place, f"`<<` merges keys, and cannot merge {_describe(source)}", line=line)


def _items(node: yaml.Node) -> list[yaml.Node]:
    """One value stands for a list of one."""
    return node.value if isinstance(node, yaml.SequenceNode) else [node]


def _text(node: yaml.ScalarNode, key: str) -> str:
    text: str = node.value.rstrip("\n")  # A block scalar's last line break is never meant.
    longest = limits.MAX_CHARACTERS.get(key)
    if longest and len(text) > longest:
        raise _Misfit(f"is longer than the limit of {longest:,} characters")
    if not node.style and _CURLY_QUOTED.fullmatch(text):
        raise _Misfit("is in curly quotes, which YAML takes as part of the text; use straight ones")
    if node.style == '"' and "\b" in text:
        raise _Misfit(r"is in double quotes, where YAML reads `\b` as a backspace; use single ones")
    return _keyword(text) if key in _CASELESS_KEYS else text


def _keyword(text: str) -> str:
    """Any word is a valid category, so a near miss would silently become a new one."""
    return unicodedata.normalize("NFKC", text).strip().rstrip(".").lower()


def _typed(text: str, kind: Any, key: str) -> Any:
    is_choice = issubclass(kind, StrEnum)
    try:
        value = kind(_keyword(text).replace("_", "-")) if is_choice else _PARSERS[kind](text)
    except (KeyError, ValueError):
        closest = suggestion(text, kind) if is_choice else ""
        raise _Misfit(f"must be {_expected(kind)}, not {quoted(text)}{closest}") from None
    if key in limits.RANGES:
        least, most = limits.RANGES[key]
        if not least <= value <= most:
            raise _Misfit(f"must be from {least} to {most:,}, not {quoted(text)}")
    return value


def _advise_on(key: str, kind: Any) -> str:
    fields = _fields(kind)
    if closest := suggestion(_SYNONYMS.get(key, key), fields):
        return closest
    for section, section_kind in _fields(Config).items():
        record = next(iter(get_args(section_kind)), section_kind)
        if dataclasses.is_dataclass(record) and key in _fields(record) and kind is Config:
            return f"; indent it under {quoted(section)}"
    if key in _fields(Config):
        return "; it belongs at the top level, not indented"
    spare = " (start a key with `x-` to keep anchors under it)" if kind is Config else ""
    return f"; the keys here are {listed(fields)}{spare}"


def _fields(kind: Any) -> dict[str, Any]:
    return {field.name: field.type for field in dataclasses.fields(kind)}


def _key(place: Place) -> str:
    return next((step for step in reversed(place) if isinstance(step, str)), "")


def _name(place: Place) -> str:
    if not place:
        return "the file"
    return quoted(_key(place)) if isinstance(place[-1], str) else f"this item of {quoted(_key(place))}"


def _describe(node: yaml.Node) -> str:
    if isinstance(node, yaml.ScalarNode):
        return f"the text {quoted(node.value)}"
    return "a list" if isinstance(node, yaml.SequenceNode) else "`key: value` pairs"


def _expected(kind: Any) -> str:
    return _EXPECTED.get(kind) or f"one of {listed(kind)}"
