"""Tells from their names which jobs belong to one matrix. GitHub's API does not say."""

import re
from collections.abc import Collection

_VALUES = re.compile(r"\([^()]*\)")
_INDEX = re.compile(r"(?<![A-Za-z0-9.])[0-9]+(?![A-Za-z0-9.])")
_LOW_INDEX = 3  # The very first shards may have been cancelled.


def same_matrix(one: str, other: str) -> bool:
    """As with `test (linux)` and `test (macos)`."""
    return _VALUES.sub("()", one) == _VALUES.sub("()", other) or differ_by_index(one, other)


def differ_by_index(one: str, other: str) -> bool:
    """As with `test (linux, 1)` and `test (linux, 2)`."""
    return _INDEX.sub("0", one) == _INDEX.sub("0", other)


def fellow_shards(name: str, names: Collection[str]) -> set[str]:
    """Those between which a test may move from run to run. Shards count up from 0 or 1, unlike `node (20)`."""
    numbers = {other: _INDEX.findall(other) for other in (name, *names) if differ_by_index(name, other)}
    is_index = [min(map(float, column)) <= _LOW_INDEX for column in zip(*numbers.values(), strict=True)]
    return {
        other
        for other, theirs in numbers.items()
        if all(may_differ or a == b for may_differ, a, b in zip(is_index, numbers[name], theirs, strict=True))
    }
