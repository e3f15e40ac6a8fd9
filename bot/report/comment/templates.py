"""Fills a repository's own Markdown with a stranger's words.

What is safe depends on where a hole is: in prose, code, a table, a link or raw HTML. Only GitHub's parser knows, so it
renders the template first, and the values go into the HTML. Markdown is kept where it comes to the very same HTML.
"""

import html
import re
from urllib.parse import quote

import re2
from cmarkgfm import Options, github_flavored_markdown_to_html

from bot.report.comment.markdown import code, is_plain_word, one_line
from bot.report.strings import printable
from bot.rules.phrase import PLACEHOLDER, Phrase

_HOLE = re.compile(r"whyredhole([0-9]+)x")
_TAG = re2.compile(r"""(<(?:"[^"]*"|'[^']*'|[^'">])*>)""")
_ATTRIBUTE = re.compile(r"""\s[\w-]+=(?:"[^"]*"|'[^']*'|[^\s>]*)""")
_QUIET_TAG = re.compile(r"<(/?)(?:code|pre)[\s>]")
# A value may choose a page of the site that the template names, but neither the site nor an issue to refer to.
_PAGE_OF_A_SITE = re.compile(r'<a href="https?://(?![^/"]*(?:whyredhole|github))[^/"]+/(?![^"]*(?:issues|pull)/)[^"]*')
_SPAN_OR_HOLE = re.compile(rf"(?<!`)(`+)([^`\n]+)\1(?!`)|{_HOLE.pattern}")
_NEXT_BLOCK = "\n\nend"


def as_markdown(phrase: Phrase) -> str:
    """Whole blocks. Whatever the template leaves open, such as a fence, does not reach the text after it."""
    template, values = _mark_holes(phrase)
    wanted = _fill_html(to_html(template), values)
    markdown = _fill_markdown(template, values).strip("\n")
    if to_html(markdown + _NEXT_BLOCK) == f"{wanted}\n{to_html(_NEXT_BLOCK)}".lstrip("\n"):
        return markdown
    return "<div>" + wanted.replace("\n", "&#10;") + "</div>"  # A blank line would end the HTML.


def as_inline_html(phrase: Phrase) -> str:
    """For a `<summary>`, in which Markdown is not rendered."""
    template, values = _mark_holes(phrase)
    return _fill_html(inline_html(" ".join(template.split())), values)


def inline_html(markdown: str) -> str:
    # In a heading, nothing at the start of the text can open a list or a quotation.
    return to_html(f"# {markdown} #").removeprefix("<h1>").removesuffix("</h1>")


def to_html(markdown: str) -> str:
    rendered: str = github_flavored_markdown_to_html(markdown, options=Options.CMARK_OPT_UNSAFE)
    return rendered.removesuffix("\n")


def _mark_holes(phrase: Phrase) -> tuple[str, list[str]]:
    values: list[str] = []

    def mark(hole: re.Match[str]) -> str:
        if hole[1] not in phrase.values:
            return hole[0]
        values.append(one_line(phrase.values[hole[1]]))
        return f"whyredhole{len(values) - 1}x"

    template = printable(phrase.template.replace("\r\n", "\n")).replace("whyredhole", "whyred hole")
    return PLACEHOLDER.sub(mark, template), values


def _fill_html(rendered: str, values: list[str]) -> str:
    def in_text(hole: re.Match[str]) -> str:
        value = values[int(hole[1])]
        escaped = html.escape(value, quote=False).replace('"', "&quot;")
        return escaped if quiet > 0 or _may_stand_bare(value, hole) else f"<code>{escaped}</code>"

    quiet = 0
    pieces: list[str] = _TAG.split(rendered)
    for index, piece in enumerate(pieces):
        if index % 2 and (tag := _QUIET_TAG.match(piece)):
            quiet += -1 if tag[1] else 1
        pieces[index] = _fill_tag(piece, values) if "<" in piece else _HOLE.sub(in_text, piece)
    return "".join(pieces)


def _fill_tag(tag: str, values: list[str]) -> str:
    if page := _PAGE_OF_A_SITE.match(tag):
        tag = _HOLE.sub(lambda hole: quote(values[int(hole[1])], safe=""), page[0]) + tag[page.end() :]
    return _ATTRIBUTE.sub(lambda attribute: "" if _HOLE.search(attribute[0]) else attribute[0], tag)


def _fill_markdown(template: str, values: list[str]) -> str:
    def fill(found: re.Match[str]) -> str:
        if found[3] is None:
            filled = _HOLE.sub(lambda hole: values[int(hole[1])], found[2])
            return found[0] if filled == found[2] else code(filled, len(filled))
        value = values[int(found[3])]
        return value if _may_stand_bare(value, found) else code(value)

    return _SPAN_OR_HOLE.sub(fill, template)


def _may_stand_bare(value: str, hole: re.Match[str]) -> bool:
    """A plain word that nothing around it can turn into more, as `@` or `#` would."""
    before, after = hole.string[max(0, hole.start() - 1) : hole.start()], hole.string[hole.end() : hole.end() + 2]
    stands_alone = not before.strip() and (not after[:1].strip() or after.strip() in {".", ",", ":", ";"})
    return stands_alone and (not value or is_plain_word(value))
