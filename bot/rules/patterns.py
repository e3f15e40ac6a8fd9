"""RE2 patterns, alone and in sets. They search UTF-8 bytes in linear time, whoever wrote them."""

import functools
import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import cast

import re2

from bot.rules.rule import Rule

Finder = Callable[[bytes], object]

_SET_MEMORY = 24 << 20
_QUOTED = re.compile(r"\\Q.*?(?:\\E|$)|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]", re.DOTALL)
_TOKEN = re.compile(_QUOTED.pattern + r"|\(\?P?<(?P<name>\w+)>|\(\??", re.DOTALL)
_OPEN_START = re.compile(r"\^(?:\(\?:|\(\?P<\w+>|(?:\\[sW]| )[*+])*+(?:\.|\\[Sw]|\[[^\]]*(?:\\w|a-z|\^))")
_SPECIAL = frozenset(r"\.+*?()|[]{}^$")


class PatternError(ValueError):
    """RE2 refused a pattern."""


class Pattern:
    __slots__ = ("_compiled", "groups")

    def __init__(self, source: str) -> None:
        try:
            self._compiled = re2.compile(source.encode(errors="replace"), _options())
        except re2.error as error:
            raise PatternError(error.args[0].decode(errors="replace")) from None
        # RE2 lets alternatives share a name, but then tells only the first one's number.
        openings = (token for token in _TOKEN.finditer(source) if token["name"] or token[0] == "(")
        self.groups = [(token["name"], i) for i, token in enumerate(openings, 1) if token["name"]]

    @property
    def programsize(self) -> int:
        """RE2's measure of how costly the pattern is."""
        return int(self._compiled.programsize)

    def finds(self, line: bytes) -> bool:
        return self._compiled.search(line) is not None

    def erase(self, line: bytes) -> bytes:
        return bytes(self._compiled.sub(b"", line))

    def captures(self, line: bytes) -> dict[str, str] | None:
        """The named groups that caught something, or None if the pattern is not found."""
        if (found := self._compiled.search(line)) is None:
            return None
        captures = {}
        for name, index in self.groups:
            start, end = found.span(index)
            if start < end:
                captures[name] = _decoded(line[start:end])
        return captures

    def spans(self, line: bytes, group: str) -> Iterator[tuple[int, int]]:
        """Where the named group is, each time the pattern is found. Without that group, the whole match."""
        index = dict(self.groups).get(group, 0)
        spans = (found.span(index) for found in self._compiled.finditer(line))
        return ((start, end) for start, end in spans if start < end)


class PatternSet:
    """Tells which of many patterns a line matches, at about the cost of trying one."""

    def __init__(self, sources: Sequence[str]) -> None:
        kinds: dict[tuple[bool, bool], list[int]] = {}
        for index, source in enumerate(sources):
            kinds.setdefault(_kind_of(source), []).append(index)
        self._parts = [
            (indexes, _compile_set((sources[i] for i in indexes), anchored)) for (anchored, _), indexes in kinds.items()
        ]

    def search(self, lines: Sequence[bytes]) -> dict[int, list[int]]:
        """Maps the index of each line that matches to the indexes of its patterns."""
        found: dict[int, list[int]] = {}
        for indexes, compiled in self._parts:
            matches = list(map(compiled.Match, lines))
            for position, hits in itertools.compress(enumerate(matches), matches):
                found.setdefault(position, []).extend(map(indexes.__getitem__, hits))
        return found

    def matches(self, line: bytes) -> list[int]:
        """The indexes of the patterns that are in one line."""
        found: list[int] = []
        for indexes, compiled in self._parts:
            if hits := compiled.Match(line):
                found += map(indexes.__getitem__, hits)
        return found


class BlockSet:
    """Tells which patterns match any of many lines, in one search. It does not say where."""

    def __init__(self, sources: Sequence[str]) -> None:
        self._compiled = _compile_set((f"(?m){source}" for source in sources), anchored=False, by_line=True)

    def search(self, lines: Sequence[bytes]) -> list[int]:
        return list(self._compiled.Match(b"\n".join(lines)) or ())


@functools.lru_cache(maxsize=1024)
def compile_pattern(source: str) -> Pattern:
    return Pattern(source)


@functools.lru_cache(maxsize=256)
def finder(*sources: str) -> Finder:
    """A function whose result is true if any of these is in a line. A set says so in half of a pattern's time."""
    return cast(Finder, _compile_set(sources, anchored=False).Match)


@functools.lru_cache(maxsize=64)
def _decoded(capture: bytes) -> str:
    """Several rules often capture one long message, which is then in memory once."""
    return capture.decode(errors="replace")


def escape(text: str) -> str:
    return "".join(f"\\{character}" if character in _SPECIAL else character for character in text)


def source_of(rule: Rule) -> str:
    return rule.match if rule.match is not None else escape(rule.contains or "")


def capture_names(rule: Rule) -> set[str]:
    sources = (source_of(rule), rule.followed_by, rule.preceded_by)
    return {name for source in sources if source for name, _ in compile_pattern(source).groups}


def _options() -> re2.Options:
    options = re2.Options()
    options.log_errors = False
    return options


def _compile_set(sources: Iterable[str], anchored: bool, by_line: bool = False) -> re2.Set:
    options = _options()
    options.max_mem = _SET_MEMORY
    options.never_capture = True
    options.never_nl = by_line
    compiled = re2.Set.MatchSet(options) if anchored else re2.Set.SearchSet(options)
    for source in sources:
        try:
            compiled.Add(source.encode(errors="replace"))
        except re2.error:
            compile_pattern(source)  # Raises with RE2's reason.
    try:
        compiled.Compile()
    except re2.error:
        raise PatternError("the patterns are too large to be searched together") from None
    return compiled


def _kind_of(source: str) -> tuple[bool, bool]:
    """Patterns that start with `^` and fixed text give up after a few bytes, but only in a set of their own."""
    anchored = _is_anchored(source)
    return anchored, anchored and _OPEN_START.match(source) is not None


def _is_anchored(source: str) -> bool:
    """Whether the pattern starts with `^` and has no alternative at its top level."""
    if not source.startswith("^") or source[1:2] in ("?", "*", "{"):
        return False
    if "|" not in source:
        return True
    depth = 0
    for before_bar in _QUOTED.sub("", source).split("|")[:-1]:
        depth += before_bar.count("(") - before_bar.count(")")
        if depth == 0:
            return False
    return True
