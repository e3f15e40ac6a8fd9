"""Loads the built-in packs. The tests validate them, so loading does not."""

import contextlib
import functools
import inspect
import marshal
import os
import zlib
from pathlib import Path
from typing import Any, NamedTuple

from bot.rules.patterns import source_of
from bot.rules.rule import Examples, Role, Rule, Weight
from bot.shipped import PACKS

# Parsing the YAML takes longer than diagnosing most logs, so the result is kept beside the bytecode.
# A wheel comes with it, so it is known by the packs' contents: installing changes their times.
CACHE = Path(__file__).parent / "__pycache__" / "packs.marshal"
_MARSHAL_VERSION = 4  # The Python that builds a wheel may be newer than the one that runs it.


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
    return _rule(entry.id.partition("/")[0], marshal.loads(entry.packed))


def pack_files() -> list[Path]:
    return sorted(PACKS.glob("*.yml"))


def read_pack(file: Path) -> list[Rule]:
    return [_rule(file.stem, fields) for fields in _parse(file)]


@functools.cache
def entries() -> list[PackedRule]:
    files = pack_files()
    code = [Path(__file__), Path(inspect.getfile(Rule))]
    stamp = [(file.name, zlib.crc32(file.read_bytes())) for file in [*code, *files]]
    with contextlib.suppress(OSError, ValueError, EOFError, TypeError):
        cached_stamp, cached = marshal.loads(CACHE.read_bytes())
        if cached_stamp == stamp:
            return list(map(PackedRule._make, cached))
    parsed = [_entry(file.stem, fields) for file in files for fields in _parse(file)]
    with contextlib.suppress(OSError):
        CACHE.parent.mkdir(exist_ok=True)
        draft = CACHE.with_suffix(f".{os.getpid()}")
        draft.write_bytes(marshal.dumps((stamp, list(map(tuple, parsed))), _MARSHAL_VERSION))
        draft.replace(CACHE)
    return parsed


def _entry(pack: str, fields: dict[str, Any]) -> PackedRule:
    rule = _rule(pack, fields)
    return PackedRule(rule.id, source_of(rule), rule.role.search, marshal.dumps(fields, _MARSHAL_VERSION))


def _parse(file: Path) -> list[dict[str, Any]]:
    import yaml

    return list(yaml.load(file.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))["rules"])


def _rule(pack: str, fields: dict[str, Any]) -> Rule:
    converted: dict[str, Any] = {
        "id": f"{pack}/{fields['id']}",
        "role": Role(fields.get("role", Role.CAUSE)),
        "weight": Weight(fields.get("weight", Weight.FIRM)),
        "unless": _strings(fields.get("unless", ())),
        "examples": Examples(**{kind: _strings(texts) for kind, texts in fields.get("examples", {}).items()}),
    }
    return Rule(**(fields | converted))


def _strings(one_or_many: str | list[str]) -> tuple[str, ...]:
    return (one_or_many,) if isinstance(one_or_many, str) else tuple(one_or_many)
