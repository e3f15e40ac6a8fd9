"""Makes a title that only names a kind of error say what happened, from the cause's test, file and message."""

import posixpath
import re
import textwrap

from bot.diagnosis.result import Basis, Cause
from bot.rules.phrase import PLACEHOLDER, Phrase

_COMPARED = "`{test}` failed comparing `{left}` with `{right}`"
_IN_A_TEST = (
    "`{test}` expected `{expected}` but got `{actual}`",
    "Expected `{expected}` but got `{actual}`",
    _COMPARED,
    "`{test}` failed: `{gist}`",
    "`{gist}` in `{file}`",
    "`{test}` failed",
)
_RAISED = ("`{test}` raised `{error}`", "`{error}` raised in `{file}`", "Unhandled `{error}`", *_IN_A_TEST)
_NOT_COMPILED = ("`{test}` failed: `{gist}`", "{files} files do not compile", "`{file}` does not compile")
# The first wording whose holes can all be filled is used.
WORDINGS = {
    "Assertion failed": _IN_A_TEST,
    "Test failed": _IN_A_TEST,
    "Unhandled exception": _RAISED,
    "Unhandled error": _RAISED,
    "Panic": (_COMPARED, "`{test}` panicked: `{gist}`", "Panic in `{file}`: `{gist}`"),
    "Compile error": _NOT_COMPILED,
    "TypeScript error": ("TypeScript rejects {files} files", "TypeScript rejects `{file}`"),
    "A test timed out": ("`{test}` timed out",),
    "A snapshot differs": ("The snapshot of `{test}` differs",),
    "The Python interpreter crashed": ("`{test}` crashed the Python interpreter",),
    "The step reported an error": ("The step reported: `{gist}`",),
}
_LONGEST_PART = 70
_TEST_FILE = re.compile(r"[\w./@-]+\.(?:py|[cm]?[jt]sx?)")
_FILE_BEFORE_TEST = re.compile(rf"^{_TEST_FILE.pattern} > ")
_LONGEST_VALUE = 40
_ERROR_TYPE = re.compile(r"(?:[\w$]+(?:\.|::|\\))*(?!Error\b)([A-Z]\w*(?:Error|Exception|Warning)|[A-Z]\w+(?=: ))\b")
_ASSERTION_TYPE = re.compile(r"^[\w.]*(?:Assertion\w*|ComparisonFailure|\bError|\bFailed)(?: \[\w+\])?(?::\s+|$)")
_SENTENCE_END = re.compile(r"(?<=\S{3})\.(?: (?=[A-Z])|$)")
_PATH_TO_TEST = re.compile(r".*(?:::|[.#](?=[Tt]est))")
_VALUE = re.compile(r"\s*(expected|received|actual|got|want|left|right)\b[\w ]{0,12}: *(\S.*)", re.IGNORECASE)
_SIDES = {"want": "expected", "received": "actual", "got": "actual"}
_VALUES_WITHIN = 6  # Lines after the message.


def headline(cause: Cause) -> Phrase:
    facts = _facts(cause)
    for wording in WORDINGS.get(cause.title.template, ()):
        names = PLACEHOLDER.findall(wording)
        if all(facts.get(name) for name in names):
            return Phrase(wording, {name: facts[name] for name in names})
    return cause.title


def compared_values(cause: Cause) -> list[re.Match[str]]:
    """Many assertions' messages name only the comparison, and leave what was compared to the next lines."""
    after = [line for line in cause.excerpt if cause.line and 0 < line.number - cause.line <= _VALUES_WITHIN]
    return [found for line in after if (found := _VALUE.match(line.text))] if cause.tests else []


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
    if len(values) == 2 and all(len(found[2]) <= _LONGEST_VALUE for found in values):
        facts |= {_SIDES.get(found[1].lower(), found[1].lower()): found[2] for found in values}
    return facts


def _short_name(test: str) -> str:
    """Without its file and class."""
    if _TEST_FILE.fullmatch(test):
        return posixpath.basename(test)
    name, bracket, parameters = _FILE_BEFORE_TEST.sub("", test).partition("[")
    return (name if " " in name else _PATH_TO_TEST.sub("", name)) + bracket + parameters


def _shortened(text: str) -> str:
    return textwrap.shorten(text[: 4 * _LONGEST_PART], _LONGEST_PART, placeholder=" …").removeprefix("…")
