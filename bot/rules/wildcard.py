"""Patterns for the names of jobs, tests and branches, where `*` is the only wildcard because names hold brackets."""

import functools
from collections.abc import Iterable


def matches(pattern: str, name: str) -> bool:
    if "*" not in pattern:
        return name == pattern
    first, middle, last = _parts(pattern)
    if not name.startswith(first):
        return False
    position = len(first)
    for part in middle:
        position = name.find(part, position)
        if position < 0:
            return False
        position += len(part)
    return name[position:].endswith(last)


def matches_any(patterns: Iterable[str], name: str) -> bool:
    return any(matches(pattern, name) for pattern in patterns)


@functools.lru_cache(maxsize=4096)
def _parts(pattern: str) -> tuple[str, tuple[str, ...], str]:
    """No part in the middle is empty, so the name's length bounds the work, however many stars there are."""
    first, *middle, last = pattern.split("*")
    return first, tuple(filter(None, middle)), last
