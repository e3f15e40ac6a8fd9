"""Finds what is selected in the log's editor among the lines that rules see: cleaned, and without their prefixes."""

import itertools

from pydantic import BaseModel

from bot.diagnosis.log.clean import clean
from bot.diagnosis.log.lines import Log
from bot.diagnosis.read import decode
from bot.diagnosis.redact.quoting import Quoter
from bot.diagnosis.request import Request
from bot.rules.budget import Budget
from bot.rules.policy import Policy


class Selection(BaseModel):
    """One line of the editor, in three parts. A bare cursor selects nothing."""

    before: str = ""
    selected: str = ""
    after: str = ""


def text_for_rule(file: bytes, selection: Selection, policy: Policy, request: Request) -> str:
    """The selected part of the line or, with no such part, the line, redacted. Empty if rules see nothing there."""
    with decode.opened(file) as opened:
        log = Log(opened.file, policy=policy, request=request)
        number = _line_at(log, selection)
        if number is None:
            return ""
        line = log.line(number).strip()
        part = _part_of(line, _cleaned(selection.selected).strip()) or line
        quoter = Quoter(log, policy, Budget(request.rule_seconds))
        return quoter.part(_printable(part.decode(errors="ignore")), near=[number])


def _line_at(log: Log, selection: Selection) -> int | None:
    """The line's number, found by its text: where a paste lost its breaks, the editor's line is many of the log's."""
    written = selection.before + selection.selected + selection.after
    whole = _cleaned(written).strip()
    # Restoring line breaks changes only white space.
    run = _unspaced(_cleaned(written.replace("\r", "")))
    cursor = min(len(_unspaced(_cleaned(selection.before.replace("\r", "")))), len(run) - 1)
    found, longest = None, 0
    for number in range(1, log.length + 1):
        if log.prefixed(number).strip() == whole:
            return number
        piece = _unspaced(log.prefixed(number))
        if len(piece) > longest and piece in run[max(0, cursor - len(piece) + 1) : cursor + len(piece)]:
            found, longest = number, len(piece)
    return found


def _part_of(line: bytes, selected: bytes) -> bytes:
    """A selection may begin in the prefix, or run on past the line's end."""
    if selected in line:
        return selected
    if line in selected:
        return line
    return next((line[:size] for size in range(len(line), 0, -1) if selected.endswith(line[:size])), b"")


def _printable(text: str) -> str:
    """The longest piece without control characters. A quotation drops those, and would no longer match the line."""
    pieces = itertools.groupby(text, lambda character: character.isprintable() or character == "\t")
    return max(("".join(piece) for printable, piece in pieces if printable), key=len, default="")


def _cleaned(text: str) -> bytes:
    return clean(text.encode())


def _unspaced(text: bytes) -> bytes:
    return b"".join(text.split())
