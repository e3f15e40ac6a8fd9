"""Finds the line that finishes an error's message, where that ends at a colon or only gives an exit status."""

import re

from bot.diagnosis.log.lines import Log
from bot.diagnosis.rank.candidates import CAPTURED_WITHIN, CLUSTER_GAP, Candidate
from bot.diagnosis.result import Line
from bot.diagnosis.scan.error import LogError
from bot.diagnosis.scan.outline import Outline
from bot.diagnosis.scan.signs import is_alarming, signs_of

_EXIT_STATUS = re.compile(rb"(?i)\b(?:return(?:ed)?|exit(?:ed)?)(?: with)?(?: non-zero)?(?: exit)?[ _]?(?:code|status)")


def continuation_of(candidate: Candidate, outline: Outline, log: Log) -> Line | None:
    if candidate.error.line and candidate.error.message.endswith(":"):
        return _below_heading(candidate.error, outline, log)
    if candidate.test and candidate.test.report:
        return programs_reason(candidate.error, candidate.test.report[1], log)
    return None


def _below_heading(heading: LogError, outline: Outline, log: Log) -> Line | None:
    """The first line below that says something, past further headings. A stack says nothing."""
    last = min(heading.line + CLUSTER_GAP, heading.ceiling or outline.step.last, outline.step.last)
    margin = heading.text.partition(heading.message)[0].strip()  # What the tool puts before each line.
    for number, text in log.walk(heading.line, last):
        if number == outline.last_wrapper or "frame" in signs_of(text):
            break
        rest = log.text(number).strip().removeprefix(margin).strip()
        if any(map(str.isalnum, rest)) and not rest.endswith(":"):
            return Line(number, rest)
    return None


def programs_reason(assertion: LogError, last: int, log: Log) -> Line | None:
    """An assertion on a program's exit status leaves the reason to the captured output below it.

    The assertion stays the failure, so that a fault which the test staged is never taken for an outage.
    """
    line, end = assertion.line, assertion.ceiling or last
    said = (log.line(number) for number in (line - 1, line) if number > 0)
    if not line < end < last or not any(map(_EXIT_STATUS.search, said)):
        return None
    for number, text in log.walk(end, min(last, end + CAPTURED_WITHIN)):
        signs = signs_of(text)
        if signs & {"labelled", "exception"} and is_alarming(signs) and not _EXIT_STATUS.search(text):
            return Line(number, f"— {log.text(number).strip()}")
    return None
