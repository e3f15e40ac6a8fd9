"""RE2 patterns, alone and in sets. They search UTF-8 bytes in linear time, whoever wrote them.

Searches go straight to google-re2's compiled half. Its Python half imitates `re`, which takes five times as long as the
search itself.
"""

import functools
import re
from collections.abc import Iterable, Iterator, Sequence

from re2 import _re2

from bot.rules.rule import Rule

_UNANCHORED = _re2.RE2.Anchor.UNANCHORED
_ANCHORED = _re2.RE2.Anchor.ANCHOR_START
_SET_MEMORY = 24 << 20
_TOKEN = re.compile(
    r"\\Q.*?(?:\\E|$)|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|\(\?P?<(?P<name>\w+)>|\(\?|[()|]", re.DOTALL
)
_OPEN_START = re.compile(r"\^(?:\(\?:|\(\?P<\w+>|(?:\\[sW]| )[*+])*+(?:\.|\\[Sw]|\[[^\]]*(?:\\w|a-z|\^))")
_SPECIAL = frozenset(r"\.+*?()|[]{}^$")


class PatternError(ValueError):
    """RE2 refused a pattern."""


class Pattern:
    __slots__ = ("_compiled", "groups")

    def __init__(self, source: str) -> None:
        self._compiled = _re2.RE2(source.encode(errors="replace"), _options())
        if not self._compiled.ok():
            raise PatternError(self._compiled.error().decode(errors="replace"))
        # RE2 lets alternatives share a name, but then tells only the first one's number.
        openings = (token for token in _TOKEN.finditer(source) if token["name"] or token[0] == "(")
        self.groups = [(token["name"], i) for i, token in enumerate(openings, 1) if token["name"]]

    @property
    def programsize(self) -> int:
        """RE2's measure of how costly the pattern is."""
        return int(self._compiled.ProgramSize())

    def finds(self, line: bytes) -> bool:
        return bool(self._compiled.Match(_UNANCHORED, line, 0, len(line))[0][0] >= 0)

    def captures(self, line: bytes) -> dict[str, str] | None:
        """The named groups that caught something, or None if the pattern is not found."""
        spans = self._compiled.Match(_UNANCHORED, line, 0, len(line))
        if spans[0][0] < 0:
            return None
        return {
            name: line[spans[i][0] : spans[i][1]].decode(errors="replace")
            for name, i in self.groups
            if spans[i][0] < spans[i][1]
        }

    def spans(self, line: bytes, group: str) -> Iterator[tuple[int, int]]:
        """Where the named group is, each time the pattern is found. Without that group, the whole match."""
        index, position = dict(self.groups).get(group, 0), 0
        while position <= len(line):
            spans = self._compiled.Match(_UNANCHORED, line, position, len(line))
            if spans[0][0] < 0:
                return
            if spans[index][0] < spans[index][1]:
                yield spans[index]
            position = max(spans[0][1], spans[0][0] + 1)


class PatternSet:
    """Tells which of many patterns a line matches, at about the cost of trying one."""

    def __init__(self, sources: Sequence[str]) -> None:
        kinds: dict[tuple[bool, bool], list[int]] = {}
        for index, source in enumerate(sources):
            kinds.setdefault(_kind_of(source), []).append(index)
        self._parts = [
            (indexes, _compile_set((sources[i] for i in indexes), _ANCHORED if anchored else _UNANCHORED))
            for (anchored, _), indexes in kinds.items()
        ]

    def search(self, lines: Sequence[bytes]) -> dict[int, list[int]]:
        """Maps the index of each line that matches to the indexes of its patterns."""
        found: dict[int, list[int]] = {}
        for indexes, compiled in self._parts:
            for position, hits in enumerate(map(compiled.Match, lines)):
                if hits:
                    found.setdefault(position, []).extend([indexes[hit] for hit in hits])
        return found


@functools.lru_cache(maxsize=1024)
def compile_pattern(source: str) -> Pattern:
    return Pattern(source)


def escape(text: str) -> str:
    return "".join(f"\\{character}" if character in _SPECIAL else character for character in text)


def source_of(rule: Rule) -> str:
    return rule.match if rule.match is not None else escape(rule.contains or "")


def capture_names(rule: Rule) -> set[str]:
    sources = (source_of(rule), rule.followed_by, rule.preceded_by)
    return {name for source in sources if source for name, _ in compile_pattern(source).groups}


def _options() -> _re2.RE2.Options:
    options = _re2.RE2.Options()
    options.log_errors = False
    return options


def _compile_set(sources: Iterable[str], anchor: _re2.RE2.Anchor) -> _re2.Set:
    options = _options()
    options.max_mem = _SET_MEMORY
    options.never_capture = True
    compiled = _re2.Set(anchor, options)
    for source in sources:
        if compiled.Add(source.encode(errors="replace")) < 0:
            compile_pattern(source)  # Raises with RE2's reason.
    if not compiled.Compile():
        raise PatternError("the patterns are too large to be searched together")
    return compiled


def _kind_of(source: str) -> tuple[bool, bool]:
    """Patterns that start with `^` and fixed text give up after a few bytes, but only in a set of their own."""
    anchored = _is_anchored(source)
    return anchored, anchored and _OPEN_START.match(source) is not None


def _is_anchored(source: str) -> bool:
    """Whether the pattern starts with `^` and has no alternative at its top level."""
    if not source.startswith("^") or source[1:2] in ("?", "*", "{"):
        return False
    depth = 0
    for token in _TOKEN.finditer(source) if "|" in source else ():
        depth += token[0].startswith("(") - (token[0] == ")")
        if token[0] == "|" and depth == 0:
            return False
    return True
