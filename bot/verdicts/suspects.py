"""Finds the changed lines that a failure runs into. Each reason is a fact about the diff, never a guess at blame."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from bot.diagnosis.log.clean import LONGEST_LINE as LONGEST_LOG_LINE
from bot.diagnosis.names import parts_of, without_parameters
from bot.diagnosis.redact.redaction import MASK, redact
from bot.diagnosis.result import Cause, Frame
from bot.rules.phrase import Phrase
from bot.rules.policy import Policy
from bot.rules.terms import COMPARED_VALUE
from bot.verdicts.diff import DiffLine, FileDiff
from bot.verdicts.edits import LONGEST_LINE, WORD, Edit, Edits, words_of

_MOST_SUSPECTS = 3
_AROUND = 3  # Lines that are quoted on each side.
_REDACTED_WITH = 120  # Lines above those, which may show them to be secret.
_LONGEST_QUOTE = 200
_FEW_FUNCTIONS = 4
_COMMON = 50  # A word on more changed lines than this points at none.
_QUOTED = re.compile(r"""(?<!\w)(?:'([^']*)'|"([^"]*)"|`([^`']*)[`']|‘([^’]*)’)""")
_UNQUOTED_NAME = re.compile(r"(?:\.|: |missing \w+ )(\w+)|\b(\w+) (?:is not|undefined)")
_WORDS_OF_A_NAME = 3
_CODE_LIKE = re.compile(r"_|[a-z][A-Z]|[A-Za-z]\d")
_ERROR_TYPE = re.compile(r"\w*(?:Error|Exception)\b")
_MISSING = re.compile(
    r"(?i)undefined|undeclared|unresolved|unknown|unexpected|implicit|KeyError|\bno (?:\w+ )?(?:attribute|member|field"
    r"|method|module|name)|has no\b|not (?:a function|defined|found|exported)|cannot (?:find|import)|does not exist"
    r"|missing (?:method|field)"
)
_NO_VALUE = re.compile(r"NoneType|of (?:undefined|null)|for nil")
_ASSERTION = re.compile(r"(?i)assert|expect|should|\bwant\b")
_ABOUT_A_CALL = re.compile(r"(?i)\barguments?\b|\bparameters?\b")
_CALLED = re.compile(r"\b(\w+)\(")
_CONSTANT = re.compile(r"\b[A-Z][A-Z_\d]{2,}\b")
_MARKED = re.compile(r"\s*>")


class Suspect(NamedTuple):
    """Changed lines, numbered as in the head. All its text is redacted."""

    path: str
    first_line: int
    last_line: int
    why: Phrase
    lines: tuple[DiffLine, ...] = ()
    url: str | None = None

    @property
    def place(self) -> str:
        return f"{self.path}:{self.first_line}" + (f"-{self.last_line}" if self.last_line > self.first_line else "")

    @property
    def diff(self) -> str:
        return "\n".join(line.sign + line.text for line in self.lines)


class _Clue(NamedTuple):
    edit: Edit
    why: str
    name: str | None = None
    other: str | None = None


def find_suspects(causes: Sequence[Cause], diffs: Sequence[FileDiff], policy: Policy) -> dict[str, tuple[Suspect, ...]]:
    """By the causes' fingerprints, the surest first. Their frames must have the diff's paths and numbers."""
    if not (causes and policy.quote_logs):
        return {}
    edits = Edits(diffs)
    return {cause.fingerprint: _Search(cause, edits).suspects(policy.redact) for cause in causes}


class _Search:
    def __init__(self, cause: Cause, edits: Edits) -> None:
        self._cause = cause
        self._edits = edits
        self._tests = [without_parameters(parts_of(test)[-1]) for test in cause.tests[:20]]
        values = (line.text for line in cause.excerpt if COMPARED_VALUE.search(line.text))
        self._text = MASK.sub(" ", "\n".join([cause.message, *values]))
        below = [line.text for line in cause.excerpt if line.number > (cause.line or 0)]
        self._below = MASK.sub(" ", "\n".join(below))
        self._is_an_assertion = bool(cause.tests and _ASSERTION.search(f"{cause.rule} {self._text}"))
        self._lacks_a_name = bool(_MISSING.search(cause.message)) and not _NO_VALUE.search(cause.message)

    def suspects(self, patterns: Sequence[str]) -> tuple[Suspect, ...]:
        found = list(islice(self._moved_files(patterns), _MOST_SUSPECTS))
        quoted: set[tuple[str, str, int]] = set()
        for clue in self._clues():
            path, (sign, number, _) = clue.edit.path, clue.edit.line
            if len(found) < _MOST_SUSPECTS and (path, sign, number) not in quoted and (new := _quoted(clue, patterns)):
                found.append(new)
                quoted.update((path, line.sign, line.number) for line in new.lines)
        return tuple(found)

    def _clues(self) -> list[_Clue]:
        """What took a name away goes before what uses it, and the code that a test checks before the test."""
        places, names, misspelt = list(self._on_added_lines()), list(self._names()), list(self._misspellings())
        in_code = [clue for clue in places if not self._is_test(clue.edit)]
        in_tests = [clue for clue in places if self._is_test(clue.edit)]
        first = [clue for clue in misspelt if not in_code or self._edits.is_established(clue.name or "")]
        first += (clue for clue in names if clue.edit.line.sign == "-" and self._lacks_a_name)
        if clues := [*first, *in_code, *self._below_removed_lines(), *names] or list(self._signatures()):
            return clues + in_tests
        if in_tests and self._lacks_a_name and not self._is_an_assertion:
            return in_tests
        clues = list(islice(self._functions(), 1))
        # Where a test and the code both change, that the test fails does not say which of them to look at.
        return clues + in_tests if clues or not self._edits.has_code else []

    def _is_test(self, edit: Edit) -> bool:
        return bool(self._tests) and (edit.is_in_a_test_file or edit.function in self._tests)

    def _at(self, frame: Frame) -> Edit | None:
        return self._edits.at.get((frame.location.path, frame.location.line or 0))

    def _on_added_lines(self) -> Iterator[_Clue]:
        for frames, why in (
            (self._cause.deepest_frames, "It fails in a line that this change adds"),
            (self._cause.frames, "Its stack goes through a line that this change adds"),
            (self._cause.mentions, "Its output points at a line that this change adds"),
        ):
            yield from (_Clue(edit, why) for edit in map(self._at, frames) if edit and edit.line.sign == "+")

    def _below_removed_lines(self) -> Iterator[_Clue]:
        for edit in map(self._at, self._cause.deepest_frames):
            if edit and edit.position and not self._is_test(edit):
                above = edit._replace(position=edit.position - 1)
                if above.line.sign == "-":
                    yield _Clue(above, "It fails just below lines that this change removes")

    @cached_property
    def _words(self) -> dict[str, bool]:
        """The error's words, and whether each stands out as a name or a value."""
        named = [WORD.findall("".join(found)) for found in _QUOTED.findall(self._text)]
        if self._lacks_a_name and not named:
            named = [list(found) for found in _UNQUOTED_NAME.findall(self._text)]
        names = {word for words in named if len(words) <= _WORDS_OF_A_NAME for word in words}
        words = (word for word in WORD.findall(_ERROR_TYPE.sub("", self._text)) if word not in self._tests)
        if self._is_an_assertion:
            names.update(re.findall(r"(?<![\w.:])\d+\b", self._text))
        return {word: word in names or bool(_CODE_LIKE.search(word)) for word in words}

    def _names(self) -> Iterator[_Clue]:
        """The error's names and strings that only one side of the diff has, in one hunk, or that it stops defining."""
        for word in dict.fromkeys([*self._words, *WORD.findall(self._below)]):
            stands_out, edits = self._words.get(word), self._edits.by_word.get(word, [])
            edits = [edit for edit in edits if not self._is_test(edit)] if len(edits) <= _COMMON else []
            defining = [edit for edit in edits if edit.defines and edit.function == word]
            if self._lacks_a_name and stands_out and defining:
                edits = defining
            if not (edits and _in_one_hunk(edits)) or len({edit.line.sign for edit in edits}) > 1:
                continue
            name = self._literal(edits[0], word) or (word if stands_out else None)
            if name and edits[0].line.sign == "-":
                yield _Clue(edits[0], "The error names {name}, which this change removes", name)
            elif name and not self._edits.old_words[word]:
                yield _Clue(edits[0], "The error names {name}, which this change adds", name)

    def _literal(self, edit: Edit, word: str) -> str | None:
        """The line's string that has the word, if the error has all of it."""
        strings = ("".join(found) for found in _QUOTED.findall(edit.line.text[:LONGEST_LINE]))
        for text in (text for text in strings if word in text):
            if (len(text) > 5 and text in self._text) or (len(text) > 15 and text in self._below):
                return text
        return None

    def _misspellings(self) -> Iterator[_Clue]:
        for word, stands_out in self._words.items():
            if self._lacks_a_name and stands_out and len(word) > 3:
                for other, edit in self._edits.one_letter_off(word):
                    if other not in self._words:
                        yield _Clue(edit, "The error names {name}, and this change adds {other}", word, other)

    def _signatures(self) -> Iterator[_Clue]:
        """An error in a call seldom says whose, so it counts only if one function's first line can be meant."""
        if _ABOUT_A_CALL.search(self._cause.message) and not self._is_an_assertion:
            names = {*self._called, *self._words}
            edits = [edit for edit in self._edits.signatures if edit.function in names] or self._edits.signatures
            if len(edits) == 1:
                why = "The error is about a call, and this change edits the signature of {name}"
                yield _Clue(edits[0], why, edits[0].function)

    @cached_property
    def _called(self) -> list[str]:
        """The functions that the failing line calls, as the log or the diff shows it."""
        excerpt = self._cause.excerpt
        texts = [line.text for line in excerpt if _MARKED.match(line.text)] or [line.text for line in excerpt]
        texts += (edit.line.text for edit in map(self._at, self._cause.frames) if edit)
        return list(dict.fromkeys(name for text in texts for name in _CALLED.findall(text[:LONGEST_LINE])))

    def _functions(self) -> Iterator[_Clue]:
        """Changed functions that the failure is in or about. Among many, only a new one says enough."""
        around = [(edit.path, edit.function) for edit in map(self._at, self._cause.frames) if edit]
        around += ((each.location.path, re.split(r"[.:]", each.function or "")[-1]) for each in self._cause.frames)
        named = [(None, name) for test in self._tests for name in self._edits.functions_named_in(words_of(test))]
        constants = [(None, name) for line in self._cause.excerpt for name in _CONSTANT.findall(line.text)]
        for candidates, why in (
            (around, "Its stack goes through {name}, which this change edits"),
            (named, "The test is named after {name}, which this change edits"),
            ([(None, name) for name in self._called], "The failing line calls {name}, which this change edits"),
            (constants, "Its output has {name}, which this change edits"),
        ):
            for path, name in dict.fromkeys(candidates):
                edits = self._edits.by_function.get(name or "", [])
                edits = [edit for edit in edits if path in (None, edit.path) and not self._is_test(edit)]
                is_new = {edit.line.sign for edit in edits if edit.defines} == {"+"}
                if edits and _in_one_hunk(edits) and (is_new or self._edits.functions_edited <= _FEW_FUNCTIONS):
                    in_its_body = (edit for edit in edits if edit.line.sign == "+" and not edit.defines)
                    yield _Clue(next(in_its_body, edits[0]), why, name)

    def _moved_files(self, patterns: Sequence[str]) -> Iterator[Suspect]:
        for word in (word for word, stands_out in self._words.items() if stands_out and self._lacks_a_name):
            if diff := self._edits.gone.get(word):
                why = f"The error names {{name}}, and this change {'removes' if diff.is_removed else 'renames'} {{old}}"
                values = {"name": word, "old": redact(diff.renamed_from or diff.path, patterns)}
                yield Suspect(redact(diff.path, patterns), 1, 1, Phrase(why, values))


def _in_one_hunk(edits: Sequence[Edit]) -> bool:
    return all(edit.hunk is edits[0].hunk for edit in edits)


def _quoted(clue: _Clue, patterns: Sequence[str]) -> Suspect | None:
    """The changed lines around the clue's, and one more on each side. None if what it names is a secret there."""
    lines, position = clue.edit.hunk.lines, clue.edit.position
    first = last = position
    while first > max(0, position - _AROUND) and lines[first].sign != " ":
        first -= 1
    while last < min(len(lines) - 1, position + _AROUND) and lines[last].sign != " ":
        last += 1
    start = max(0, first - _REDACTED_WITH)
    texts = redact(
        "\n".join(line.text[:LONGEST_LOG_LINE] for line in lines[start : last + _AROUND + 1]), patterns
    ).split("\n")
    values = {key: redact(value, patterns) for key, value in (("name", clue.name), ("other", clue.other)) if value}
    if any(value in lines[position].text and value not in texts[position - start] for value in values.values()):
        return None
    shown = [lines[index]._replace(text=texts[index - start][:_LONGEST_QUOTE]) for index in range(first, last + 1)]
    numbers = [line.number for line in shown if line.sign == "+"] or [lines[position].number]
    path = redact(clue.edit.path, patterns)
    return Suspect(path, numbers[0], numbers[-1], Phrase(clue.why, values), tuple(shown))
