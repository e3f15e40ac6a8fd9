"""Tools speak of one failure in several places: as it happens, in its report, and in a summary."""

import re
from collections.abc import Iterable

from bot.diagnosis.names import parts_of, without_parameters
from bot.diagnosis.rank.steps import Ranking
from bot.grouping import group_by

_MOST = 500
_SHORTEST_NAME = 4
_SHORTEST_MESSAGE = 12
_BETWEEN_WORDS = re.compile(r"\W+")
_ERROR_TYPE = re.compile(r"^[\w.$]+(?:Error|Exception|Failure)\w*(?: \[\w+\])?: ")
_STATUS = re.compile(r"\b(?:429|5\d\d)\b")
_OF_TESTS = re.compile(rb"(?i)test|pass|success|spec|example|^\W*(?:\w+\W+)?\d+(?: \w+)?\W*$")


class Mentions:
    """Recognises a line that speaks of one of a step's causes again."""

    def __init__(self, step: Ranking) -> None:
        told = step.tests
        tests = [test for test in step.outline.tests if not test.passed or test.was_retried or test in told]
        candidates = [candidate for group in step.groups.values() for candidate in group]
        errors = [candidate.error for candidate in candidates[:_MOST] if candidate.error.line]
        self._has_tests = bool(tests)
        self._count = max(sum(max(1, test.cases) for test in tests), sum(1 + len(each.siblings) for each in candidates))
        names = (without_parameters(parts_of(test.name)[-1]) for test in tests[:_MOST])
        messages = (_ERROR_TYPE.sub("", each.message) for each in errors if not each.is_diagnostic)
        faults = (each.text for each in errors if each.category == "infrastructure")
        phrases = {
            *_phrases(names, _SHORTEST_NAME),
            *_phrases(messages, _SHORTEST_MESSAGE),
            *_phrases((status for text in faults for status in _STATUS.findall(text)), 3),
        }
        if tests:
            phrases.add(" Tests failed ")
        self._by_longest_word = group_by(phrases, lambda phrase: max(phrase.split(), key=len))

    def is_in(self, line: bytes) -> bool:
        words = _spaced(line.decode(errors="replace"))
        shared = self._by_longest_word.keys() & words.split()
        return any(phrase in words for word in shared for phrase in self._by_longest_word[word])

    def are_counted_by(self, line: bytes, failures: int, *, is_known: bool) -> bool:
        """Whether a summary of so many failures may be of these alone."""
        return failures <= self._count and (is_known or (self._has_tests and _OF_TESTS.search(line) is not None))


def _phrases(texts: Iterable[str], shortest: int) -> set[str]:
    return {phrase for phrase in map(_spaced, texts) if len(phrase.strip()) >= shortest}


def _spaced(text: str) -> str:
    return f" {_BETWEEN_WORDS.sub(' ', text).strip()} "
