"""What holds whyred back, which goes on applying while the rest of a config is broken."""

import re
import textwrap
from contextlib import suppress
from difflib import get_close_matches

from bot.rules.config.errors import ErrorList, Unreadable
from bot.rules.config.extending import extend
from bot.rules.config.model import CommentOptions, Config, Ignore
from bot.rules.config.yaml_syntax import parse
from bot.rules.config.yaml_values import read_config

_SECTIONS = ("skip", "ignore", "unstable")
_KEYS = (*_SECTIONS, "drafts", "labels", "authors", "branches", "jobs")
_KEY = re.compile(r"(?m)^(?P<indent> *)(?P<key>[\w-]{3,12})(?::|$)")
_DRY_RUN = re.compile(r"""(?im)^[^#\n]{0,200}?\bdry.?run\b(?!\W*(?:false|no|off)\b)["']? *[:=]""")
_MOST_KEYS = 5000
_MOST_SLIPS = 3  # In one section.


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
    text = _KEY.sub(_respelt, textwrap.dedent(text.expandtabs(2)), _MOST_KEYS)
    sections = re.split(r"(?m)^(?=[^\s#-])", text)
    wanted = [section for section in sections if section.startswith(_SECTIONS)][: 2 * len(_SECTIONS)]
    read = restraints_of(*map(_read_around_slips, [text, *wanted]))
    dry_run = CommentOptions(dry_run=bool(_DRY_RUN.search(text)))
    return Config(comment=dry_run, skip=read.skip, ignore=read.ignore, unstable=read.unstable)


def _respelt(line: re.Match[str]) -> str:
    closest = get_close_matches(line["key"].lower(), _KEYS, n=1, cutoff=0.74)
    return f"{line['indent']}{closest[0]}: " if closest else line[0]


def _read_around_slips(text: str) -> Config:
    lines = text.split("\n")
    for _ in range(_MOST_SLIPS):
        try:
            return read_config(parse("\n".join(lines), ErrorList()), ErrorList())
        except Unreadable as error:
            with suppress(IndexError):
                del lines[error.fault.line - 1]
    return Config()
