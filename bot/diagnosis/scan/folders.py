"""Finds the folder and the package that a line of the log comes from, since tools print paths from where they run.

The lines that tell are marked by the rules with the roles `folder-start` and `folder-end`.
"""

import bisect
import functools
import itertools
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bot.diagnosis.log.lines import Log
from bot.diagnosis.log.paths import Paths
from bot.diagnosis.log.steps import Step, commands_of
from bot.diagnosis.scan.facts import Captures, Hit, LineFacts
from bot.diagnosis.scan.marks import Marker
from bot.rules.patterns import Pattern, compile_pattern, source_of
from bot.rules.rule import Role, Rule, Weight
from bot.rules.ruleset import RuleSet, builtin_of

_MOST_LINES = 30_000  # At a step's end. Reading all of a long step again would cost as much as diagnosing it.
_MOST_MARKS = 5000
_MOST_RUNS = 100
_DEEPEST = 32
_TASK = re.compile(rb"\ntask (?P<label>(?P<package>[^\s:]+).*)$")
_CD = re.compile(rb"\(?\s*(?:cd|pushd|popd)\b(.*)")
_WORKSPACE_VARIABLE = re.compile(r"^\$\{?GITHUB_WORKSPACE\}?\"?/")
_PLAIN_FOLDER = re.compile(r"[\w.][\w./@+ -]*")
_NOT_RELATIVE = re.compile(r"/|\w:|\.\.(?:/|$)")


class Folder(NamedTuple):
    folder: str = ""
    """From the repository's root. Empty for the root itself, and where the log does not say."""
    name: str = ""
    """Tells it from the repository's other packages: the folder if that is known, or else what the log calls it."""
    is_exact: bool = False
    """The log says that the tool ran in this very folder, and not in one below it."""


@dataclass(frozen=True, slots=True)
class _Section:
    """The output of one package's script, or of a tool that has entered a folder."""

    package: str | None
    folder: str | None


class Folders:
    """One step's. Its lines are searched when a folder is first asked for, which for most steps is never."""

    def __init__(self, marker: Marker, step: Step, paths: Paths) -> None:
        self._log = marker.log
        self._sections = functools.cache(lambda: _Sections(marker, step, paths))

    def at(self, number: int, stream: bytes | None = None) -> Folder:
        return self._sections().at(number, self._log.stream(number) if stream is None else stream)


class _Sections:
    def __init__(self, marker: Marker, step: Step, paths: Paths) -> None:
        log, rules = marker.log, marker.rules
        self._paths = paths
        self._changes: dict[bytes, list[tuple[int, tuple[_Section, ...]]]] = {}
        self._packages: dict[str, str | None] = {}
        self._tasks: dict[str, str] = {}
        self._hints: set[str] = set()
        self._runs: list[tuple[range, bytes, str]] = []
        for number, hit in itertools.islice(_marks(marker, step), _MOST_MARKS):
            stream, rule, captures = log.stream(number), hit.rule, hit.captures
            if not (rule.until and "folder" in captures):
                self._note(number, stream, rule, captures)
            elif not self._run_at(number, stream) and len(self._runs) < _MOST_RUNS:
                ends = rules.pattern(rule.until, own=hit.own).finds
                below = log.nearest(number, step.last - number)
                end = next((later for later, line in below if ends(line)), step.last)
                self._runs.append((range(number, end), stream, captures["folder"]))
        self._start = _entered_by(commands_of(log, step), marker.facts)
        self._resolved = functools.lru_cache(maxsize=256)(self._resolve)

    def at(self, number: int, stream: bytes) -> Folder:
        changes = self._changes.get(stream, [])
        position = bisect.bisect_right(changes, number, key=lambda change: change[0])
        found = self._resolved(changes[position - 1][1] if position else (), stream)
        if not found.folder and (own := self._run_at(number, stream)):
            return self._folder_of(own)._replace(is_exact=False)
        return found

    def _run_at(self, number: int, stream: bytes) -> str:
        """The folder that a tool calls its own, which counts only in that tool's output."""
        return next((folder for lines, of, folder in self._runs if number in lines and of == stream), "")

    def _note(self, number: int, stream: bytes, rule: Rule, captures: Captures) -> None:
        section = _Section(captures.get("package"), captures.get("folder"))
        changes = self._changes.setdefault(stream, [])
        opened = changes[-1][1] if changes else ()
        if rule.role is Role.FOLDER_END:
            changes.append((number, self._closed(opened, section)))
        elif section.folder and "task" in captures:
            self._tasks[captures["task"]] = section.folder
        elif section.folder and rule.weight is Weight.HINT:
            self._hints.add(section.folder)
        elif section.package:  # A script says nothing when it passes, so the next one takes its place.
            self._packages.setdefault(section.package, None)
            changes.append((number, (*(opened[:-1] if opened and opened[-1].package else opened), section)))
        elif section.folder:
            changes.append((number, (*(opened[-_DEEPEST:] if rule.inner else ()), section)))

    def _closed(self, opened: tuple[_Section, ...], end: _Section) -> tuple[_Section, ...]:
        """A script's folder counts only once it has failed. Until then, the output may be a later command's."""
        if end.package:
            self._packages[end.package] = end.folder or self._packages.get(end.package)
            return opened[:-1] if opened and opened[-1].package == end.package else opened
        if end in opened:
            position = len(opened) - 1 - opened[::-1].index(end)
            return (*opened[:position], *(later for later in opened[position + 1 :] if not later.package))
        if opened and (package := opened[-1].package):
            self._packages[package] = end.folder or opened[-1].folder or self._packages[package]
            return opened[:-1]
        return opened

    def _resolve(self, opened: tuple[_Section, ...], stream: bytes) -> Folder:
        task = _TASK.search(stream)
        label, labelled = (task["label"].decode(), task["package"].decode()) if task else ("", "")
        entered = [section.folder for section in opened if section.folder and not section.package]
        if not all(inner.startswith(f"{outer}/") for outer, inner in itertools.pairwise(dict.fromkeys(entered))):
            return Folder()  # Several are being built at once, as under `make -j`.
        if opened and not opened[-1].package:
            return self._folder_of(entered[-1])
        # `go build:` reads like a label too, so one counts only if it is announced or has a task runner's shape.
        is_package = labelled in self._packages or ":" in label or label.startswith("@")
        names = [name for name in (opened[-1].package if opened else None, is_package and labelled) if name]
        if folder := next(filter(None, map(self._packages.get, names)), None):
            return self._folder_of(folder)
        if around := entered[-1] if entered else self._tasks.get(label):
            return self._folder_of(around)
        if names and (is_package or len(self._packages) > 1 or not self._start):
            return Folder("", names[0])
        return self._folder_of(next(iter(self._hints)) if len(self._hints) == 1 else ".")

    def _folder_of(self, logged: str) -> Folder:
        """Of a folder outside the workspace only the name is kept, since the rest differs from runner to runner."""
        path = logged.replace("\\", "/")
        if not _NOT_RELATIVE.match(path):
            path = posixpath.join(self._start, path)
        folder = posixpath.normpath(self._paths.folder_in_repository(f"{path}/"))
        if _NOT_RELATIVE.match(folder):
            return Folder("", posixpath.basename(folder))
        return Folder(is_exact=logged != ".") if folder == "." else Folder(folder, folder, is_exact=True)


def _marks(marker: Marker, step: Step) -> Iterator[tuple[int, Hit]]:
    first = max(step.first, step.last - _MOST_LINES)
    for page in marker.log.pages(first, step.last):
        if not _may_have_marks(page.lines, marker.rules):
            continue
        found = marker.facts.hits(page.lines, Role.FOLDER_START)
        for number, hits in itertools.compress(enumerate(found, page.first_line), found):
            if first <= number <= step.last:
                yield from ((number, hit) for hit in hits if _is_followed(marker.log, marker.rules, number, hit))


def _may_have_marks(lines: list[bytes], rules: RuleSet) -> bool:
    """Most pages have none, which one search of the whole page shows."""
    return rules.has_own(Role.FOLDER_START.search) or _any_rule().finds(b"\n".join(lines))


@functools.cache
def _any_rule() -> Pattern:
    return compile_pattern("(?m)" + "|".join(f"(?:{source_of(rule)})" for rule in builtin_of(Role.FOLDER_START)))


def _is_followed(log: Log, rules: RuleSet, number: int, hit: Hit) -> bool:
    if not hit.rule.followed_by:
        return True
    below = b"\n".join(line for _, line in log.nearest(number, hit.rule.within))
    return rules.pattern(f"(?m){hit.rule.followed_by}", own=hit.own).finds(below)


def _entered_by(commands: list[bytes], facts: LineFacts) -> str:
    """The folder that a script enters before any work, and stays in: output does not say which command's it is."""
    folders: set[str] = set()
    set_up = facts.hits(commands, Role.SET_UP)
    for position, command in enumerate(commands):
        if change := _CD.match(command):
            if not folders and not all(hits and "folder" not in hits[0].captures for hits in set_up[:position]):
                return ""
            folders.add(change[1].decode().strip().strip("'\""))
    if not folders:  # Each command may name the folder instead, as `go -C` does.
        folders = {hits[0].captures.get("folder", "") if hits else "." for hits in set_up} - {""}
    is_left = any(command.startswith(b"(") for command in commands) and not commands[-1].endswith(b")")
    folder = _WORKSPACE_VARIABLE.sub("", folders.pop()) if len(folders) == 1 and not is_left else ""
    return folder if folder != "." and _PLAIN_FOLDER.fullmatch(folder) else ""
