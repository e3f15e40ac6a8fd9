"""Loads the built-in packs. The tests validate them, so loading does not."""

import contextlib
import functools
import os
import pickle
import zlib
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from bot.rules.patterns import source_of
from bot.rules.rule import Rule
from bot.shipped import PACKS

# Parsing the YAML takes longer than diagnosing most logs, so the result is kept beside the bytecode.
# A wheel comes with it, so it is known by the packs' contents: installing changes their times.
CACHE = Path(__file__).parent / "__pycache__" / "packs.pickle"
_PROTOCOL = 5  # The Python that builds a wheel may be newer than the one that runs it.


class PackedRule(NamedTuple):
    """What it takes to search for a rule. Few rules match any one log, so the rest is unpacked on demand."""

    id: str
    source: str
    search: str
    packed: bytes


@functools.cache
def builtin_rules() -> tuple[Rule, ...]:
    """Each with the id `pack/name`."""
    return tuple(map(unpack, entries()))


def builtin_rule(rule_id: str) -> Rule:
    """As its pack has it, whatever a repository overrides."""
    return unpack(next(entry for entry in entries() if entry.id == rule_id))


@functools.cache
def unpack(entry: PackedRule) -> Rule:
    rule: Rule = pickle.loads(entry.packed)
    return rule


def pack_files() -> list[Path]:
    return sorted(PACKS.glob("*.yml"))


@functools.cache
def entries() -> list[PackedRule]:
    files = pack_files()
    code = [Path(__file__).parent / name for name in ("packs.py", "rule.py", "config/yaml_values.py")]
    stamp = [(file.name, zlib.crc32(file.read_bytes())) for file in [*code, *files]]
    with contextlib.suppress(OSError, ValueError, EOFError, pickle.UnpicklingError):
        cached_stamp, cached = pickle.loads(CACHE.read_bytes())
        if cached_stamp == stamp:
            return list(map(PackedRule._make, cached))
    rules = [rule for file in files for rule in _read(file)]
    # One rule gives the headlines for all the built-in ones that have its title.
    headlines = {rule.title: rule.headlines for rule in rules if rule.headlines}
    rules = [replace(rule, headlines=headlines.get(rule.title, ())) for rule in rules]
    parsed = [PackedRule(rule.id, source_of(rule), rule.role.search, pickle.dumps(rule, _PROTOCOL)) for rule in rules]
    with contextlib.suppress(OSError):
        CACHE.parent.mkdir(exist_ok=True)
        draft = CACHE.with_suffix(f".{os.getpid()}")
        draft.write_bytes(pickle.dumps((stamp, list(map(tuple, parsed))), _PROTOCOL))
        draft.replace(CACHE)
    return parsed


def _read(file: Path) -> list[Rule]:
    """As a repository's config is read. The reader is imported late, since the cache usually spares it."""
    from bot.rules.config.errors import ErrorList
    from bot.rules.config.yaml_syntax import parse
    from bot.rules.config.yaml_values import read_config

    errors = ErrorList()
    config = read_config(parse(file.read_text(encoding="utf-8"), errors), errors)
    return [replace(rule, id=f"{file.stem}/{rule.id}") for rule in config.rules]
