"""Puts an error's whole message together, from its own line and those that go on with it."""

import re
from itertools import takewhile

from bot.diagnosis.describe.differences import differing
from bot.diagnosis.log.lines import Log
from bot.diagnosis.rank.candidates import Candidate
from bot.diagnosis.rank.relations import FAILED_MARK
from bot.diagnosis.redact.quoting import Quoter
from bot.diagnosis.result import Line
from bot.diagnosis.scan.error import LogError
from bot.diagnosis.scan.facts import LineFacts
from bot.diagnosis.scan.signs import indentation
from bot.rules.rule import Role
from bot.rules.terms import AFTER_MESSAGE, AFTER_STEP, CARET, MARGIN, PASSED, UNFINISHED

_REACH = 30
_MOST_BELOW = 7
_TIME = re.compile(rb"\d\dT\d\d:\d\d:\d\d\.\d+Z")


def message_of(candidate: Candidate, log: Log, facts: LineFacts, quoter: Quoter) -> str:
    """Its first line is the error's own, with what finishes that sentence. Fingerprints hash only the error's own."""

    def quoted(lines: list[Line]) -> list[str]:
        return [quoter.part(each.text, [each.number]) for each in lines]

    error, rest = candidate.error, candidate.continuation
    message = quoter.part(error.message, [error.line])
    if not rest and (reasons := _deepest_reasons(error, log, facts)):
        return f"{message} — {': '.join(quoted(reasons))}"
    below, is_wrapped = _lines_below(error, log)
    if is_wrapped:
        return " ".join([message, *quoted(below)])
    if sides := differing(candidate, log):
        below = [each for each in below if each.number < sides[0].number] + sides
    if rest:
        message = f"{message} {quoted([rest])[0]}"
        below = [each for each in below if each.number > rest.number]
    return "\n".join([message, *quoted(below)])


def _lines_below(error: LogError, log: Log) -> tuple[list[Line], bool]:
    """The lines that go on with the message, and whether the tool only wrapped it."""
    walked = takewhile(lambda each: not log.is_flagged(each[0]), log.walk(error.line, error.line + _REACH))
    following = [Line(number, log.text(number)) for number, _ in walked]
    below = [line for line in following if line.number <= (error.ceiling or log.length)]
    paragraph = list(takewhile(lambda line: line.text, below[: _MOST_BELOW + 2]))
    caret = next((index for index, line in enumerate(paragraph) if CARET.search(line.text)), 0)
    if annotation := _rest_of_annotation(error, following, log):
        lines = annotation
    elif MARGIN.search(error.text):
        lines = [Line(line.number, line.text[1:]) for line in takewhile(lambda line: MARGIN.search(line.text), below)]
    elif caret:  # A compiler ends its message by quoting the source.
        lines = paragraph[: caret - 1]
    else:
        depth, is_unfinished = indentation(log.line(error.line)), UNFINISHED.search(error.message)
        if not (is_unfinished or indentation(log.line(error.heading)) < depth):
            depth += 1
        lines = list(takewhile(lambda line: line.text[:depth].strip() == "", paragraph))
        if not is_unfinished:  # A test's result may follow its output.
            lines = list(takewhile(lambda line: not (FAILED_MARK.search(line.text) or PASSED.search(line.text)), lines))
    is_wrapped = bool(caret and lines) and not lines[0].text[:1].isspace()
    stripped = (Line(line.number, line.text.strip()) for line in lines)
    said = takewhile(lambda line: not AFTER_MESSAGE.search(line.text), stripped)
    kept = [line for line in said if line.text not in ("", error.message)][:_MOST_BELOW]
    if kept and kept[-1].text.endswith(":"):  # It heads what is left out.
        kept.pop()
    return kept, is_wrapped


def _rest_of_annotation(error: LogError, below: list[Line], log: Log) -> list[Line]:
    """The lines of an `##[error]` after its first: those with no time of their own, or else the rest of its step."""
    if not log.is_flagged(error.line) or error.rule.role is not Role.CAUSE:
        return []
    untimed = list(takewhile(lambda line: not _TIME.search(log.prefixed(line.number)), below))
    if untimed and _TIME.search(log.prefixed(error.line)):
        return untimed
    return below[: next((index for index, line in enumerate(below) if AFTER_STEP.search(line.text)), 0)]


def _deepest_reasons(error: LogError, log: Log, facts: LineFacts) -> list[Line]:
    """The last two, since the last is often only the system's "No such file", and the one before says which.

    The list starts right under the error, and ends at a line that is neither a reason nor indented.
    """
    below = [(number, line) for number, line in log.nearest(error.line, _REACH) if line.strip()]
    if len(below) > 2 and below[1][1].strip() == b"^":  # The source line that a compiler quotes.
        below = below[2:]
    reasons: list[Line] = []
    is_announced = False
    found = facts.hits([line for _, line in below], Role.REASON)
    for (number, line), hits in zip(below, found, strict=True):
        if hits and "message" in hits[0].captures:
            reasons.append(Line(number, hits[0].captures["message"]))
        elif not hits and not ((reasons or is_announced) and line[:1].isspace()):
            break
        elif not hits and is_announced:
            reasons.append(Line(number, log.text(number).strip()))
        is_announced = bool(hits) and "message" not in hits[0].captures
    return [reason for reason in reasons[-2:] if reason.text not in error.message]
