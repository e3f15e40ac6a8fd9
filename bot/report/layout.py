"""The comment's building blocks, and the steps by which it sheds detail to fit."""

from collections.abc import Iterable
from dataclasses import dataclass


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
