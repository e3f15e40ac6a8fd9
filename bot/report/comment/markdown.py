"""The comment's building blocks. Strangers' text goes into code, where GitHub makes no link, mention or HTML."""

import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import quote

from bot.report.strings import printable

_BACKTICKS = re.compile(r"`+")
# The parser gives up on long delimiters, so a run that would need one is shortened.
_TOO_MANY_BACKTICKS = re.compile(r"(`{16})`+")
_WEB_ADDRESS = re.compile(r"https?://[^\s/]", re.IGNORECASE)
_LONGEST_URL = 2000
_LONGEST_SENTENCE = 400
_FENCE_WIDTH = 100  # About what a comment shows of a code block without scrolling.
# Seven hexadecimal digits are a commit to GitHub, and `GH-1` is an issue.
_PLAIN_WORD = re.compile(r"(?![0-9a-f]{7})(?:[a-z0-9]+|[a-z]+(?:['-][a-z]+)+)", re.IGNORECASE | re.ASCII)
_QUOTE_OR_WORD = re.compile(r"(\(?)(?:`([^`]+)`|(\S+?))([.,:;)]*)(?=\s|$)")


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def one_line(text: str, limit: int = 200) -> str:
    return _TOO_MANY_BACKTICKS.sub(r"\1…", clip(" ".join(printable(text).split()), limit))


def code(text: str, limit: int = 200) -> str:
    text = one_line(text, limit) or " "
    delimiter = "`" * (_longest_run(text) + 1)
    padding = " " if "`" in (text[0], text[-1]) else ""
    return f"{delimiter}{padding}{text}{padding}{delimiter}"


def fence(text: str, language: str = "text") -> str:
    text = _TOO_MANY_BACKTICKS.sub(r"\1…", printable(text))
    delimiter = "`" * max(3, _longest_run(text) + 1)
    return f"{delimiter}{language}\n{text}\n{delimiter}"


def wrapped(text: str) -> str:
    """GitHub does not wrap a code block. Paths and addresses stay whole, so that they can be copied."""
    wrapper = textwrap.TextWrapper(_FENCE_WIDTH, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False)
    return "\n".join(wrapper.fill(line) if len(line) > _FENCE_WIDTH else line for line in text.split("\n"))


def link(markdown: str, url: str | None) -> str:
    """Just the text, unless `url` is a web address."""
    if not url or not _WEB_ADDRESS.match(url) or len(url) > _LONGEST_URL:
        return markdown
    return f"[{markdown}]({quote(url, safe='%/:?#&=+,;@~!$*', errors='replace')})"


def is_plain_word(text: str) -> bool:
    return _PLAIN_WORD.fullmatch(text) is not None


def sentence(text: str) -> str:
    """Prose that may quote a stranger. Whatever is not a plain word becomes code."""

    def defuse(found: re.Match[str]) -> str:
        opening, quoted, word, closing = found.groups()
        return f"{opening}{word if word and is_plain_word(word) else code(quoted or word, _LONGEST_SENTENCE)}{closing}"

    return _QUOTE_OR_WORD.sub(defuse, one_line(text, _LONGEST_SENTENCE))


def _longest_run(text: str) -> int:
    return max(map(len, _BACKTICKS.findall(text)), default=0)


@dataclass(frozen=True, slots=True, kw_only=True)
class Detail:
    entries: int = 100
    list_items: int = 100
    message_length: int = 600
    line_length: int = 400
    excerpts: bool = True
    advice: bool = True
    """Commands and the footer too."""


FULL_DETAIL = Detail()
LESS_AND_LESS_DETAIL = (
    Detail(list_items=20, line_length=200),
    Detail(list_items=5, line_length=200, entries=20),
    Detail(list_items=5, excerpts=False, entries=20),
    Detail(list_items=0, excerpts=False, entries=10, message_length=300),
    Detail(list_items=0, excerpts=False, entries=3, message_length=300, advice=False),
    Detail(list_items=0, excerpts=False, entries=0, advice=False),
)


def folded(summary_html: str, markdown: str) -> str:
    return f"<details><summary>{summary_html}</summary>\n\n{markdown}\n\n</details>"


def bullets(items: Iterable[str], *, of: int = 0) -> str:
    """`of` is how many items there are in all."""
    rows = list(items)
    if of > len(rows):
        rows.append(f"and {of - len(rows):,} more")
    return "\n".join(f"- {row}" for row in rows)


def table_row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"
