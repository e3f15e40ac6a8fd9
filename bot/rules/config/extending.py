"""`extends`: one config built on another of the same owner."""

from collections.abc import Container, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

from bot.rules.config.errors import Place
from bot.rules.config.model import Config

# One message for both, so that a public comment does not tell which private repositories exist.
MISSING_SOURCE = (
    "the config that `extends` names cannot be read: it must exist, the App must be installed on its repository, "
    "and a public repository can extend only a public one"
)


class ForeignSource(Exception):
    def __str__(self) -> str:
        return "`extends` can name only a repository of the same owner"


def source_repository(config: Config, owner: str) -> str | None:
    """The name of the repository whose config `config` extends."""
    if config.extends is None:
        return None
    source_owner, _, name = config.extends.rpartition("/")
    if source_owner and source_owner.lower() != owner.lower():
        raise ForeignSource
    return name


def extend(base: Config, own: Config, written: Container[Place]) -> Config:
    """Joins lists and mappings. Elsewhere a value that `own`'s file has `written` wins, even a default one."""
    replaced = {rule.id for rule in own.rules}
    merged: Config = _merge(base, own, (), written)
    return replace(merged, rules=own.rules + tuple(rule for rule in base.rules if rule.id not in replaced))


def _merge(base: Any, own: Any, place: Place, written: Container[Place]) -> Any:
    if isinstance(own, tuple):
        return tuple(dict.fromkeys(own + base))
    if isinstance(own, Mapping):
        return {**own, **{key: value for key, value in base.items() if key not in own}}
    if is_dataclass(own):
        names = [field.name for field in fields(own)]
        return replace(
            base, **{name: _merge(getattr(base, name), getattr(own, name), (*place, name), written) for name in names}
        )
    return own if place in written else base
