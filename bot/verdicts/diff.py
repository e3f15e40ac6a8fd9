"""A unified diff as values: GitHub's patch of one file, or a whole diff as someone saved it."""

import bisect
import codecs
import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import webencodings
from unidiff.errors import UnidiffParseError
from unidiff.patch import PatchedFile, PatchSet

_NOWHERE = "/dev/null"
_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")
_GIT_PREFIX = re.compile(r"^[abciow12]/")


class UnreadableDiff(ValueError):
    """Its message says why, for the person who gave it."""


class DiffLine(NamedTuple):
    sign: str
    """"+", "-" or a space."""
    number: int
    """In the new file. A removed line has that of the line which now follows it."""
    text: str


class Hunk(NamedTuple):
    lines: tuple[DiffLine, ...]
    heading: str = ""
    """The line above it that Git takes for the start of its function."""


@dataclass(frozen=True)
class FileDiff:
    path: str
    patches: tuple[str, ...] | None = ()
    """Its hunks as text, for each commit in turn. None for a binary file, or one too large for GitHub to show."""
    renamed_from: str | None = None
    is_removed: bool = False

    @cached_property
    def hunks(self) -> tuple[Hunk, ...]:
        """Parsed on first use: of 3,000 files, a failure names few."""
        hunks: list[Hunk] = []
        for patch in self.patches or ():
            later = _hunks(patch)
            if hunks:
                moved = Renumbering(later, backwards=False)
                hunks = [each._replace(lines=tuple(moved.lines(each.lines))) for each in hunks]
            hunks = [each for each in (*hunks, *later) if each.lines]
        return tuple(hunks)

    @cached_property
    def added(self) -> frozenset[int]:
        return frozenset(line.number for line in self.lines("+"))

    def lines(self, sign: str) -> Iterator[DiffLine]:
        return (line for hunk in self.hunks for line in hunk.lines if line.sign == sign)


class Renumbering:
    """Takes the number of a line from one side of a patch to the other."""

    def __init__(self, hunks: Sequence[Hunk], *, backwards: bool) -> None:
        """It goes from the old file to the new one, unless `backwards`."""
        self._lost: set[int] = set()
        self._starts, self._shifts = [0], [0]
        growth = 0
        for line in (line for hunk in hunks for line in hunk.lines if line.sign != " "):
            number = line.number if backwards else line.number - growth
            if line.sign == ("+" if backwards else "-"):
                self._lost.add(number)
            growth += 1 if line.sign == "+" else -1
            self._starts.append(number)
            self._shifts.append(-growth if backwards else growth)

    def number(self, number: int) -> int | None:
        """None if the other side lacks that line."""
        return None if number in self._lost else self._near(number)

    def lines(self, lines: Sequence[DiffLine]) -> Iterator[DiffLine]:
        kept = (line for line in lines if line.sign == "-" or line.number not in self._lost)
        return (line._replace(number=max(1, self._near(line.number))) for line in kept)

    def _near(self, number: int) -> int:
        return number + self._shifts[bisect.bisect(self._starts, number) - 1]


def read_diff(data: bytes) -> list[FileDiff]:
    """The files of what `git diff`, `git format-patch`, `git log -p` or `diff -u` printed. Raises `UnreadableDiff`."""
    text = _COLOUR.sub("", webencodings.decode(data, webencodings.UTF8)[0])
    text = "\n".join(line.rstrip(" \r") for line in text.split("\n" if "\n" in text else "\r"))
    if not text.strip():
        raise UnreadableDiff("the file is empty. For a branch's commits, save `git diff main...HEAD`")
    if re.search(r"(?m)^@@@ -\d", text):
        raise UnreadableDiff("it is a merge's combined diff. Save `git diff main...HEAD` instead")
    try:
        patched = list(PatchSet(text))
    except (UnidiffParseError, ValueError) as error:
        fault = str(error).partition("\n")[0][:120]
        raise UnreadableDiff(f"the diff is damaged or cut short ({fault})") from None
    if not any(each or _header(each).startswith("diff --git") or each.is_binary_file for each in patched):
        raise UnreadableDiff("the file holds no unified diff, such as `git diff` or `diff -u` prints")
    if text.startswith("commit "):  # `git log` has the newest first.
        patched.reverse()
    files: dict[str, FileDiff] = {}
    for each in patched:
        file = _file(each)
        if earlier := files.pop(file.renamed_from or file.path, None):
            patches = None if earlier.patches is None or file.patches is None else earlier.patches + file.patches
            file = replace(file, patches=patches, renamed_from=earlier.renamed_from or file.renamed_from)
        files[file.path] = file
    return list(files.values())


def _file(patched: PatchedFile) -> FileDiff:
    patches = None if patched.is_binary_file else ("".join(map(str, patched)),)
    moved = dict(re.findall(r"(?m)^(rename from|rename to|copy to) (.+)$", _header(patched)))
    if path := moved.get("rename to") or moved.get("copy to"):
        old = moved.get("rename from")
        return FileDiff(_unquoted(path), patches, old and _unquoted(old))
    old, new = _unquoted(patched.source_file), _unquoted(patched.target_file)
    if _NOWHERE not in (old, new):
        return FileDiff(_shared_path(old, new), patches)
    path = old if new == _NOWHERE else new
    if f"diff --git {path} {path}\n" not in _header(patched):  # As with `--no-prefix`.
        path = _GIT_PREFIX.sub("", path)
    return FileDiff(path, patches, is_removed=new == _NOWHERE)


def _header(patched: PatchedFile) -> str:
    return str(patched.patch_info or "")


def _shared_path(old: str, new: str) -> str:
    """The file's path without the folders that only tell the sides apart, such as `a/` and `b/`."""
    old, new = old.replace("\\", "/"), new.replace("\\", "/")
    if old != new and "/" in new and old.partition("/")[2] == new.partition("/")[2]:
        return posixpath.normpath(new.partition("/")[2])
    if posixpath.isabs(new) or new.startswith("../"):
        shared = posixpath.commonprefix([old.split("/")[::-1], new.split("/")[::-1]])
        return "/".join(reversed(shared)).lstrip("/") or posixpath.basename(new)
    return posixpath.normpath(new)


def _unquoted(path: str) -> str:
    """Git quotes a path with unusual characters as C would."""
    if not (path.startswith('"') and path.endswith('"')):
        return path
    return codecs.escape_decode(path[1:-1].encode(), "replace")[0].decode(errors="replace")


def _hunks(patch: str) -> list[Hunk]:
    try:
        parsed = PatchSet(f"--- a\n+++ b\n{patch}\n")[0]
    except (UnidiffParseError, ValueError):
        return []
    hunks = []
    for hunk in parsed:
        # An empty range is numbered by the line above it.
        lines, number = [], hunk.target_start if hunk.target_length else hunk.target_start + 1
        for line in hunk:
            if line.line_type in ("+", "-", " "):
                lines.append(DiffLine(line.line_type, number, line.value.rstrip("\r\n")))
                if not line.is_removed:
                    number += 1
        hunks.append(Hunk(tuple(lines), hunk.section_header))
    return hunks
