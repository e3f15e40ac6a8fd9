"""Reads the value that follows a name or a flag. Its quotes may be escaped any number of times, as in nested JSON."""

import re
from typing import NamedTuple

from bot.diagnosis.redact import Span

QUOTE = r"""(?:\\{0,15}["'`]|&quot;)"""
# Between two arguments: `a b`, `"a" "b"` or `['a', 'b']`.
GAP = rf"(?:{QUOTE}(?:, ?| )[bu]?{QUOTE}|(?:{QUOTE})?,? {{1,8}}(?:{QUOTE})?)"
NO_SECRET = (
    r"\W*|\[(?:redacted|secure|MASKED)\]?|<[\w/| -]+>|\$\{.*|\$\(.*|\$[A-Z][A-Z_]*|\$[a-z]+_\w+"
    r"|[~.]*/[a-z0-9_.-]+/[a-z0-9_./-]+"
    r"|[~^<>=v]{0,2}\d{1,4}\.\d{1,3}\.[\dx]{1,4}(?:[.+-][\w.+-]*)?"  # A version.
    r"|(?i:yes|no|true|false|none|null|nil|undefined|str|string|missing|passed|failed|required|must|flag|option|argument)"
)
# A type may stand before the quote, as in `Some("…")`. A shell's trace writes a quote within quotes as `'\''`.
_VALUE = (
    rf"(?s)(?:[A-Z]\w*\(|(?:str|string|String) = )?[bru]?"
    rf"(?P<quote>'\\''|{QUOTE})(?P<quoted>.*?)(?:(?<!\\)(?P=quote)|\Z)"
    r"""|(?P<bare>\S*[^\s,;)\]}"'\\])"""
)
_TO_NEXT_ARGUMENT = rf"(?:{QUOTE}(?=[, ]))?(?:, *| +)"
_REST_OF_ARGUMENT = rf"(?P<bare>\S+?)(?={QUOTE}[,\]) ]|{QUOTE}$|\s|$)"


class Value(NamedTuple):
    text: str
    span: Span
    is_quoted: bool
    end: int
    """After its closing quote."""


def read_value(line: str, position: int, *, after_argument: bool = False) -> Value | None:
    """After an argument, the value is the next one, or else is joined to it as in `-phunter2`."""
    source = _VALUE
    if after_argument:
        if gap := re.compile(_TO_NEXT_ARGUMENT).match(line, position):
            position = gap.end()
        elif not re.compile(QUOTE).match(line, position):
            source = _REST_OF_ARGUMENT
    if not (found := re.compile(source).match(line, position)):
        return None
    group = "quoted" if found["bare"] is None else "bare"
    return Value(found[group], found.span(group), group == "quoted", found.end())
