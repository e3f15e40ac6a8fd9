"""A diff's changed lines of code, indexed by their words and their functions. It goes by what most languages share."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from bot.diagnosis.read.renames import stem_of
from bot.verdicts.change import PROSE
from bot.verdicts.diff import DiffLine, FileDiff, Hunk

WORD = re.compile(r"[^\W\d]\w+|\d{2,}")
LONGEST_LINE = 400

_LONGEST_WORD = 40
_MOST_WORDS = 6
_PART_OF_A_NAME = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_GENERATED = re.compile(r"(?i)[.-]lock\b|\.(?:sum|map|svg|min\.js)$")
_TEST_FILE = re.compile(r"(?i)(?:^|[/_.-])(?:tests?|specs?|testdata|conftest)[/_.-]|(?-i:[a-z]Tests?\.)")
_COMMENT = re.compile(r"\s*(?:#(?:\s|$)|//|/\*|\*(?:\s|/|$)|\"\"\"|>>>|$)")
_DEFINITIONS = (
    r"\s*(?:\w+(?:\(\w+\))? ){0,3}(?:def|fn|func|function|fun)\*? (?:\([^)]*\) )?(\w+)",
    r"\s*(?:\w+(?:\(\w+\))? ){0,3}(?:class|struct|interface|enum|type) (\w+)\b(?! +\*| +\w+ ?[=;(\[])",
    # JavaScript's functions as values.
    r"\s*(?:\w+ ){0,2}(?:[\w.]*\.)?(\w+) ?[:=] ?(?:async )?(?:function\b|\([^()]*\)(?:: [^=]+)? =>|\w+ =>)",
    # C's functions, and methods that open their block.
    r"(?:\s+(?=\S.*\{$))?(?!(?:if|else|for|while|switch|catch|return|with)\b)(?:[\w:<>*&]+ ){0,4}\**(\w+) ?\([^;'\"]*$",
    # A constant.
    r"(?:(?:export|pub|const|static|var|let) )*(\w+)(?:: [^=]+)? = ",
)
_DEFINITION = re.compile("|".join(_DEFINITIONS))


class Edit(NamedTuple):
    """A line of a hunk, and where it stands."""

    path: str
    hunk: Hunk
    position: int
    function: str | None
    """Or the class or the constant. The innermost that the hunk shows it to be in."""
    defines: bool
    """It is that function's first line."""

    @property
    def line(self) -> DiffLine:
        return self.hunk.lines[self.position]

    @property
    def is_in_a_test_file(self) -> bool:
        return _TEST_FILE.search(self.path) is not None


class Edits:
    def __init__(self, diffs: Iterable[FileDiff]) -> None:
        self.at: dict[tuple[str, int], Edit] = {}
        """Each line of the hunks that the head has, changed or not."""
        self.by_word: dict[str, list[Edit]] = {}
        self.by_function: dict[str, list[Edit]] = {}
        self.old_words: Counter[str] = Counter()
        """Those of the removed lines, and of the unchanged ones around them."""
        self.has_code = False
        """It changes more than tests, comments and prose."""
        self.gone: dict[str, FileDiff] = {}
        """The modules that are removed or get another name, by the one that they had."""
        for diff in diffs:
            is_prose, old_name = PROSE.search(diff.path) is not None, stem_of(diff.renamed_from or diff.path)
            if not is_prose and (diff.is_removed or old_name != stem_of(diff.path)):
                self.gone[old_name] = diff
            if not _GENERATED.search(diff.path):
                for edit in (edit for hunk in diff.hunks for edit in _edits(diff.path, hunk)):
                    self._add(edit, is_prose=is_prose)

    @cached_property
    def functions_edited(self) -> int:
        return sum(1 for edits in self.by_function.values() if not edits[0].is_in_a_test_file)

    @cached_property
    def signatures(self) -> list[Edit]:
        """The new first lines of functions that had another."""
        found = []
        for edits in self.by_function.values():
            old, new = ([each for each in edits if each.defines and each.line.sign == sign] for sign in "-+")
            if old and new and "(" in new[0].line.text.partition(" = ")[0]:
                found.append(new[0])
        return found

    def is_established(self, word: str) -> bool:
        """Whether the diff shows more than one use of it, and so that it is no slip."""
        return self.old_words[word] > 0 or len(self.by_word.get(word, ())) > 1

    def one_letter_off(self, word: str) -> Iterator[tuple[str, Edit]]:
        """Such words that are on one added line, and on no other."""
        alike = dict.fromkeys(other for short in _shortened(word) for other in self._by_shortened.get(short, ()))
        return ((other, self.by_word[other][0]) for other in alike if other != word)

    def functions_named_in(self, words: Sequence[str]) -> Iterator[str]:
        """The longest names first."""
        for length in range(min(len(words), _MOST_WORDS), 0, -1):
            for start in range(len(words) - length + 1):
                if name := self._by_words.get(tuple(words[start : start + length])):
                    yield name

    @cached_property
    def _by_words(self) -> dict[tuple[str, ...], str]:
        return {words_of(name): name for name in self.by_function if len(name) > 3}

    @cached_property
    def _by_shortened(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for word in (word for word in self.by_word if not self.is_established(word)):
            for short in _shortened(word):
                found.setdefault(short, []).append(word)
        return found

    def _add(self, edit: Edit, *, is_prose: bool) -> None:
        sign, number, text = edit.line
        if sign != "-":
            self.at[edit.path, number] = edit
        if is_prose or _COMMENT.match(text):
            return
        words = set(WORD.findall(text[:LONGEST_LINE]))
        if sign != "+":
            self.old_words.update(words)
        if sign != " ":
            self.has_code = self.has_code or not edit.is_in_a_test_file
            for word in words:
                self.by_word.setdefault(word, []).append(edit)
            if edit.function:
                self.by_function.setdefault(edit.function, []).append(edit)


def words_of(name: str) -> tuple[str, ...]:
    """However they are joined, as `rate` and `of` in `rateOf`. A test's title says "rates"."""
    return tuple(word.lower().removesuffix("s") for word in _PART_OF_A_NAME.findall(name))


def _shortened(word: str) -> list[str]:
    """The word, and each that lacks one of its letters."""
    return [word[:index] + word[index + 1 :] for index in range(len(word) + 1)] if len(word) < _LONGEST_WORD else []


def _edits(path: str, hunk: Hunk) -> Iterator[Edit]:
    """A line is in the nearest definition above it that is indented less."""
    around = [(0, name)] if (name := _defined_by(hunk.heading)) else []
    for position, line in enumerate(hunk.lines):
        text, name = line.text[:LONGEST_LINE].rstrip(), None
        if not _COMMENT.match(text) and not text.lstrip().startswith(("{", ")", "#")):
            depth = len(text) - len(text.lstrip())
            around = [each for each in around if each[0] < depth]
            if name := _defined_by(text):
                around.append((depth, name))
        yield Edit(path, hunk, position, around[-1][1] if around else None, name is not None)


def _defined_by(text: str) -> str | None:
    found = _DEFINITION.match(text[:LONGEST_LINE])
    return found[found.lastindex or 0] if found else None
