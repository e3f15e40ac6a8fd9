"""Makes a title that only names a kind of error say what happened, from the cause's test, file and message."""

import posixpath
import re
import textwrap

from bot.diagnosis.result import Basis, Cause
from bot.rules.phrase import Phrase
from bot.rules.terms import COMPARED_VALUE, TEST_FILE

_LONGEST_PART = 70
_LONGEST_VALUE = 40
_ERROR_TYPE = re.compile(r"(?:[\w$]+(?:\.|::|\\))*(?!Error\b)([A-Z]\w*(?:Error|Exception|Warning)|[A-Z]\w+(?=: ))\b")
_ASSERTION_TYPE = re.compile(r"^[\w.]*(?:Assertion\w*|ComparisonFailure|\bError|\bFailed)(?: \[\w+\])?(?::\s+|$)")
_SENTENCE_END = re.compile(r"(?<=\S{3})\.(?: (?=[A-Z])|$)")
_PATH_TO_TEST = re.compile(r".*(?:::|[.#](?=[Tt]est))")
_VALUES_WITHIN = 6  # Lines after the message.


def headline(cause: Cause) -> Phrase:
    """The first of its rule's headlines whose holes can all be filled, or else its title."""
    facts = {name: fact for name, fact in _facts(cause).items() if fact}
    for template in cause.headlines:
        if phrase := Phrase.of(template, facts):
            return phrase
    return cause.title


def compared_values(cause: Cause) -> list[re.Match[str]]:
    """Many assertions' messages name only the comparison, and leave what was compared to the next lines."""
    after = [line for line in cause.excerpt if cause.line and 0 < line.number - cause.line <= _VALUES_WITHIN]
    sides = (COMPARED_VALUE.search(line.text) for line in after if cause.tests)
    # A bracket or YAML's `|-` only opens a value that goes on below.
    return [side for side in sides if side and (side["value"] or "").strip("|>-{[(")]


def _facts(cause: Cause) -> dict[str, str]:
    """One test or file does not speak for several."""
    files = {each.location.path for each in cause.locations}
    facts = {"files": str(len(files))} if len(files) > 1 else {}
    if cause.location and len(files) <= 1:
        facts["file"] = posixpath.basename(cause.location.path)
    if len(cause.tests) == 1 and len(name := _short_name(cause.tests[0])) <= _LONGEST_PART:
        facts["test"] = name
    if cause.excerpt and cause.basis is not Basis.TEST_NAME:  # Otherwise the message is not the log's.
        message = cause.message.partition("\n")[0]
        error = _ERROR_TYPE.match(message)
        facts["error"] = error[1] if error else ""
        facts["gist"] = _shortened(_SENTENCE_END.split(_ASSERTION_TYPE.sub("", message))[0])
    values = compared_values(cause)
    if len(values) == 2 and all(len(found["value"]) <= _LONGEST_VALUE for found in values):
        facts |= {_side(found): found["value"] for found in values}
    return facts


def _side(found: re.Match[str]) -> str:
    return next((name for name in ("expected", "actual") if found[name]), found["side"].lower())


def _short_name(test: str) -> str:
    """Without its file and class."""
    if found := TEST_FILE.search(test):
        if found["file"] == test:
            return posixpath.basename(test)
        test = test.removeprefix(f"{found['file']} > ")
    name, bracket, parameters = test.partition("[")
    return (name if " " in name else _PATH_TO_TEST.sub("", name)) + bracket + parameters


def _shortened(text: str) -> str:
    return textwrap.shorten(text[: 4 * _LONGEST_PART], _LONGEST_PART, placeholder=" …").removeprefix("…")
