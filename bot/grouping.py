"""Parts items into groups, and takes from several groups in turn."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")
_Key = TypeVar("_Key")


def group_by(items: Iterable[_Item], key: Callable[[_Item], _Key]) -> dict[_Key, list[_Item]]:
    """The items by their keys, in the order given. Unlike `itertools.groupby`, it needs no sorting first."""
    groups: dict[_Key, list[_Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def in_turn(sources: Iterable[Iterable[_Item]]) -> Iterator[_Item]:
    """The first of each source, then the second of each, until all have run out."""
    return (item for turn in itertools.zip_longest(*sources) for item in turn if item is not None)
