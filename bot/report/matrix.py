"""Tells from their names which jobs belong to one matrix. GitHub's API does not say."""

import re

_VALUES = re.compile(r"\([^()]*\)")
_INDEX = re.compile(r"(?<![A-Za-z0-9.])[0-9]+(?![A-Za-z0-9.])")


def same_matrix(one: str, other: str) -> bool:
    """As with `test (linux)` and `test (macos)`."""
    return _VALUES.sub("()", one) == _VALUES.sub("()", other) or differ_by_index(one, other)


def differ_by_index(one: str, other: str) -> bool:
    """As with `test (linux, 1)` and `test (linux, 2)`, between which a test may move from run to run."""
    return _INDEX.sub("0", one) == _INDEX.sub("0", other)
