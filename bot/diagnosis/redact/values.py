"""Reads the value that follows a name or a flag. Its quotes may be escaped any number of times, as in nested JSON."""

import re
from typing import NamedTuple

from bot.diagnosis.redact import Span

QUOTE = r"""(?:\\{0,15}["'`]|&quot;)"""
# Between two arguments: `a b`, `"a" "b"` or `['a', 'b']`.
GAP = rf"(?:{QUOTE}(?:, ?| )[bu]?{QUOTE}|(?:{QUOTE})?,? {{1,8}}(?:{QUOTE})?)"
_NO_SECRET = (
    r"\W*|\[(?:redacted[\w:-]*|secure|MASKED|FILTERED)\]?.*|<[\w/| -]+>|\$[{(].*|\$[A-Z][A-Z_]*|\$[a-z]+_\w+"
    r"|[~.]*/[a-z0-9_.-]+/[a-z0-9_./-]+|--?[a-z].*|[\d.:]+:\d+"  # A path, the next flag, ports.
    r"|[~^<>=v]{0,2}\d{1,4}\.\d{1,3}\.[\dx]{1,4}(?:[.+-][\w.+-]*)?"  # A version.
    r"|[a-z_][a-z0-9]*[._][\w.]*[(\[].*|(?:self|this|process)\.[\w.]+|[\w.]*[a-z](?:Error|Exception):?"  # Code.
    r"|(?:[A-Z][a-z]+)+<[A-Za-z<]+>+[`.]*"  # A type.
    r"|(?i:yes|no|true|false|none|null|nil|undefined|str|string|number|any|passed|failed|flag|option|argument)"
)
# A type may stand before the quote, as in `Some("…")`. A shell's trace writes a quote within quotes as `'\''`.
_VALUE = (
    rf"(?s)(?:[A-Z]\w*\(|(?:str|string|String) = |\(string\) \(len=\d+\) )?[bru]?"
    rf"(?P<quote>'\\''|{QUOTE})(?P<quoted>.*?)(?:(?<!\\)(?P=quote)|\Z)"
    r"""|(?P<bare>(?:(?![,;&][\w.-]{1,40}=|\\*",\\*")\S){0,2000}[^\s,;&)\]}"'\\])"""
)
_TO_NEXT_ARGUMENT = rf"(?:{QUOTE}(?=[, ]))?(?:, *| +)"
_REST_OF_ARGUMENT = rf"(?P<bare>\S{{1,2000}}?)(?={QUOTE}[,\]) ]|{QUOTE}$|\s|$)"
# A shell's trace, or a list, quotes a flag together with its value. After `-c`, the quotes hold a whole command.
_OPEN_ARGUMENT = (
    rf"""(?:(?:export|(?<![\w-])--?(?![a-z]?c\b)[\w-]+)(?:{QUOTE},)? |(?={QUOTE}-))(?P<quote>{QUOTE})[^\s"']+$"""
)
REACH = 200


class Value(NamedTuple):
    text: str
    span: Span
    is_quoted: bool
    end: int
    """After its closing quote."""


def read_value(line: str, position: int, *, after_argument: bool = False) -> Value | None:
    """The value, unless it is a placeholder. After an argument it is the next one, or joined on as in `-phunter2`."""
    source = _VALUE
    if after_argument:
        if gap := re.compile(_TO_NEXT_ARGUMENT).match(line, position):
            position = gap.end()
        elif not re.compile(QUOTE).match(line, position):
            source = _REST_OF_ARGUMENT
    if not (found := re.compile(source).match(line, position)):
        return None
    group = "quoted" if found["bare"] is None else "bare"
    if re.fullmatch(_NO_SECRET, found[group]):
        return None
    start, end = found.span(group)
    if line.startswith(" ", end) and (opening := re.compile(_OPEN_ARGUMENT).search(line, max(0, start - REACH), start)):
        end = max(end, line.find(opening["quote"], end, end + REACH))
    return Value(line[start:end], (start, end), group == "quoted", found.end())
