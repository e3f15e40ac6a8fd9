"""Tells whether two spellings name one test: tools print a name in full here, and only its end there."""

import functools
import re

_SEPARATOR = re.compile(r"[./\\#›»>]")
_PARAMETERS = re.compile(r"[\[(].*")


@functools.lru_cache(maxsize=1024)
def parts_of(name: str) -> tuple[str, ...]:
    """A test's parameters may hold anything, so they stay with its last part."""
    head, bracket, parameters = name.strip().removesuffix("()").partition("[")
    pieces = map(str.strip, _SEPARATOR.split(head.replace("::", ".")))
    *parts, last = [piece for piece in pieces if piece not in ("", "py")] or [""]
    return (*parts, last + bracket + parameters)


def spoken(name: str) -> str:
    """With spaces for whatever joins its parts."""
    return " ".join(parts_of(name))


def same_test(one: str, other: str) -> bool:
    if one == other:
        return True
    shorter, longer = sorted((parts_of(one), parts_of(other)), key=len)
    return longer[-len(shorter) :] == shorter


def without_parameters(name: str) -> str:
    return _PARAMETERS.sub("", name) or name
