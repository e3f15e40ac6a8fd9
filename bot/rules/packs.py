"""Loads the built-in packs. The tests validate them, so loading does not."""

import contextlib
import functools
import marshal
import os
from pathlib import Path
from typing import Any

from bot.rules.rule import Examples, Role, Rule, Weight
from bot.shipped import PACKS

# Parsing the YAML takes longer than diagnosing most logs, so the result is kept beside the bytecode.
_CACHE = Path(__file__).parent / "__pycache__" / "packs.marshal"


@functools.cache
def builtin_rules() -> tuple[Rule, ...]:
    """Each with the id `pack/name`."""
    return tuple(_rule(pack, fields) for pack, rules in _parsed_packs().items() for fields in rules)


def pack_files() -> list[Path]:
    return sorted(PACKS.glob("*.yml"))


def read_pack(file: Path) -> list[Rule]:
    return [_rule(file.stem, fields) for fields in _parse(file)]


def _parsed_packs() -> dict[str, list[dict[str, Any]]]:
    files = pack_files()
    stamp = [(file.name, (status := file.stat()).st_mtime_ns, status.st_size) for file in files]
    with contextlib.suppress(OSError, ValueError, EOFError, TypeError):
        cached_stamp, cached = marshal.loads(_CACHE.read_bytes())
        if cached_stamp == stamp:
            return dict(cached)
    packs = {file.stem: _parse(file) for file in files}
    with contextlib.suppress(OSError):
        _CACHE.parent.mkdir(exist_ok=True)
        draft = _CACHE.with_suffix(f".{os.getpid()}")
        draft.write_bytes(marshal.dumps((stamp, packs)))
        draft.replace(_CACHE)
    return packs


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
