"""Patterns for names and paths, where `*` is the only wildcard because names hold brackets.

Not `fnmatch`: the server matches these itself, and compiling a stranger's largest config would stall it for seconds.
"""

import functools
from collections.abc import Iterable


def after(pattern: str, text: str) -> str | None:
    """What follows the shortest start of `text` that fits the pattern, or None if no start does."""
    first, *others = _parts(pattern)
    if not text.startswith(first):
        return None
    position = len(first)
    for part in others:
        position = text.find(part, position)
        if position < 0:
            return None
        position += len(part)
    return text[position:]


def matches(pattern: str, name: str) -> bool:
    start, star, end = pattern.rpartition("*")
    if not star:
        return name == pattern
    rest = after(start, name)
    return rest is not None and rest.endswith(end)


def matches_any(patterns: Iterable[str], name: str) -> bool:
    return any(matches(pattern, name) for pattern in patterns)


@functools.lru_cache(maxsize=4096)
def _parts(pattern: str) -> tuple[str, ...]:
    """Only the first may be empty, so the name's length bounds the work, however many stars there are."""
    first, *others = pattern.split("*")
    return first, *filter(None, others)
