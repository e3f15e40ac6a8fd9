"""Shares a limited room fairly among several sources."""

import itertools
from collections.abc import Iterable, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")


def in_turn(sources: Iterable[Iterable[_Item]]) -> Iterator[_Item]:
    """The first of each source, then the second of each, until all have run out."""
    return (item for turn in itertools.zip_longest(*sources) for item in turn if item is not None)
