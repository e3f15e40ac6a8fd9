"""What holds whyred back, which goes on applying while the rest of a config is broken."""

import json
import re
import textwrap
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches

from bot.rules.config.errors import ErrorList, Unreadable
from bot.rules.config.extending import extend
from bot.rules.config.model import CommentOptions, Config, Ignore
from bot.rules.config.yaml_syntax import parse
from bot.rules.config.yaml_values import read_config

_SECTIONS = ("skip", "ignore", "unstable")
_KEYS = (*_SECTIONS, "drafts", "labels", "authors", "branches", "jobs")
_KEY = re.compile(r"(?m)^(?P<indent> *)(?:- (?=\w+: |drafts$))?(?P<key>[\w-]{3,12})(?::|$)")
_VALUES = re.compile(r"(?P<lead> *(?:- |\w+: ))(?P<values>[^#]*)")
_STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")
_DRAFTS = re.compile(r"(?im)^[ -]*drafts\b(?!\W*(?:false|no|off)\b)")
_DRY_RUN = re.compile(r"""(?im)^[^#\n]{0,200}?\bdry.?run\b(?!\W*(?:false|no|off)\b)["']? *[:=]""")
_MOST_KEYS = 5000
_MOST_SLIPS = 6  # In one section.


def restraints_of(*configs: Config) -> Config:
    """A config with only what any of these forbids, hides or leaves out."""
    joined = Config()
    for each in configs:
        own = Config(
            comment=CommentOptions(dry_run=each.comment.dry_run or joined.comment.dry_run),
            skip=each.skip,
            ignore=Ignore(jobs=each.ignore.jobs),
            unstable=each.unstable,
            redact=each.redact,
        )
        joined = extend(joined, own, [("comment", "dry_run"), *([("skip", "drafts")] if each.skip.drafts else [])])
    return joined


def salvaged(text: str) -> Config:
    """The restraints that a broken file was meant to have. Each section is read alone, with its keys respelt."""
    text = _KEY.sub(_respelt, textwrap.dedent(text.expandtabs(2).translate(_STRAIGHT_QUOTES)), _MOST_KEYS)
    sections = re.split(r"(?m)^(?=[^\s#-])", text)
    wanted = [section for section in sections if section.startswith(_SECTIONS)][: 2 * len(_SECTIONS)]
    read = restraints_of(*map(_read_around_slips, [text, *wanted]))
    dry_run = CommentOptions(dry_run=bool(_DRY_RUN.search(text)))
    skip = replace(read.skip, drafts=read.skip.drafts or any(map(_DRAFTS.search, wanted)))
    return Config(comment=dry_run, skip=skip, ignore=read.ignore, unstable=read.unstable)


def _respelt(line: re.Match[str]) -> str:
    closest = get_close_matches(line["key"].lower(), _KEYS, n=1, cutoff=0.74)
    if not closest:
        return line[0]
    usual_indent = "" if closest[0] in _SECTIONS else "  "
    return f"{line['indent'] or usual_indent}{closest[0]}: "


def _read_around_slips(text: str) -> Config:
    lines = text.split("\n")
    for _ in range(_MOST_SLIPS):
        try:
            return read_config(parse("\n".join(lines), ErrorList()), ErrorList())
        except Unreadable as error:
            with suppress(IndexError):
                lines[error.fault.line - 1] = _requoted(lines[error.fault.line - 1])
    return Config()


def _requoted(line: str) -> str:
    """The line with its names in quotes, which `*-release` and `dependabot[bot]` need, or empty if that is no cure."""
    if not (found := _VALUES.match(line)) or not (values := found["values"].strip()):
        return ""
    is_list = values.startswith("[") and found["lead"].endswith(": ")
    names = values[1:].split(",") if is_list else [values]
    if names[-1].count("]") > names[-1].count("["):
        names[-1] = names[-1].removesuffix("]")
    quoted = ", ".join(json.dumps(name.strip(" '\""), ensure_ascii=False) for name in names)
    mended = found["lead"] + (f"[{quoted}]" if is_list else quoted)
    return "" if mended == line else mended
