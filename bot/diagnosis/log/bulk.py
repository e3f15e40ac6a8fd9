"""Built-in rules as patterns for Python's `re`, which can split a whole block in one call, as RE2 cannot.

`re` backtracks, so a repository's rules never come here.
"""

import re
from collections.abc import Iterable

from bot.rules.patterns import source_of
from bot.rules.rule import Rule

_CAPTURE = re.compile(r"\(\?P<\w+>")
_RUN_AND_NEXT = re.compile(r"(?<!\\)(\[[^\]]+\])\{\d+,\d+\}(?=\[([_: -]+)\](?![?*{]))")


def bulk_source(rule: Rule) -> bytes:
    """Without captures. `followed_by` must come straight after the match, and no `unless` straight before it."""
    before = "".join(f"(?<!{text})" for text in rule.unless)
    source = _RUN_AND_NEXT.sub(_possessive, _CAPTURE.sub("(?:", source_of(rule).removeprefix("^")))
    return (f"{before}(?:{source})(?={rule.followed_by})" if rule.followed_by else before + source).encode()


def any_of(rules: Iterable[Rule]) -> bytes:
    return b"(?:%b)" % (b"|".join(map(bulk_source, rules)) or b"(?!)")


def _possessive(run: re.Match[str]) -> str:
    """A run that cannot hold the separator after it need never be tried shorter. RE2 has no way to write that."""
    return run[0] if re.search(run[1], run[2]) else f"{run[0]}+"
