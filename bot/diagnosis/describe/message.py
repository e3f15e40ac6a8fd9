"""Puts an error's whole message together, from its own line and those that go on with it."""

import itertools
import re

from bot.diagnosis.describe.differences import differing
from bot.diagnosis.log.lines import Log
from bot.diagnosis.rank.candidates import Candidate
from bot.diagnosis.redact.quoting import Quoter
from bot.diagnosis.result import Line
from bot.diagnosis.scan.error import LogError
from bot.diagnosis.scan.facts import LineFacts
from bot.diagnosis.scan.signs import indentation
from bot.rules.rule import Role
from bot.rules.terms import AFTER_MESSAGE, CARET, MARGIN, UNFINISHED

_REASONS_WITHIN = 30
_MOST_BELOW = 7
_STAMPED = re.compile(rb"\d\dT\d\d:\d\d:\d\d\.\d+Z")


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
    last = max(error.line, min(error.ceiling or log.length, error.line + _MOST_BELOW + 2))
    numbers = list(itertools.takewhile(lambda number: not log.is_flagged(number), dict(log.walk(error.line, last))))
    is_wrapped = False
    if log.is_flagged(error.line) and _STAMPED.search(log.prefixed(error.line)):
        # The runner gives a time only to a message's first line.
        numbers = list(itertools.takewhile(lambda number: not _STAMPED.search(log.prefixed(number)), numbers))
    elif MARGIN.search(error.text):
        numbers = list(itertools.takewhile(lambda number: log.line(number)[:2] in (b"E", b"E "), numbers))
    else:
        numbers = list(itertools.takewhile(log.line, numbers))
        caret = next((index for index, number in enumerate(numbers) if CARET.search(log.text(number))), None)
        if caret is not None:  # A compiler ends its message by quoting the source.
            numbers = numbers[: max(0, caret - 1)]
            is_wrapped = bool(numbers) and not indentation(log.line(numbers[0]))
        else:
            depth = indentation(log.line(error.line))
            if not (UNFINISHED.search(error.message) or indentation(log.line(error.heading)) < depth):
                depth += 1
            numbers = list(itertools.takewhile(lambda number: indentation(log.line(number)) >= depth, numbers))
    margin = "E" if MARGIN.search(error.text) else ""
    lines = (Line(number, log.text(number).removeprefix(margin).strip()) for number in numbers)
    said = itertools.takewhile(lambda line: not AFTER_MESSAGE.search(line.text), lines)
    kept = [line for line in said if line.text and line.text != error.message][:_MOST_BELOW]
    return kept[:-1] if kept and kept[-1].text.endswith(":") else kept, is_wrapped


def _deepest_reasons(error: LogError, log: Log, facts: LineFacts) -> list[Line]:
    """The last two, since the last is often only the system's "No such file", and the one before says which.

    The list starts right under the error, and ends at a line that is neither a reason nor indented.
    """
    below = [(number, line) for number, line in log.nearest(error.line, _REASONS_WITHIN) if line.strip()]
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
