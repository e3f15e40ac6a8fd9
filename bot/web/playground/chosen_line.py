"""Finds what is selected in the log's editor among the lines that rules see: cleaned, and without their prefixes."""

from pydantic import BaseModel

from bot.diagnosis.log.clean import clean
from bot.diagnosis.log.lines import Log
from bot.diagnosis.read import decode
from bot.diagnosis.request import Request
from bot.rules.policy import Policy

_LONGEST_TEXT = 200


class Selection(BaseModel):
    """One line of the editor, in three parts. A bare cursor selects nothing."""

    before: str = ""
    selected: str = ""
    after: str = ""


def text_for_rule(log: bytes, selection: Selection, policy: Policy, request: Request) -> str:
    """The selected part of the line or, with no such part, the line. It is empty if rules see nothing there."""
    with decode.opened(log) as opened:
        line = _line_at(Log(opened.file, policy=policy, request=request), selection).strip()
    part = _part_of(line, _cleaned(selection.selected).strip()) or line
    return part.decode(errors="ignore")[:_LONGEST_TEXT].rstrip()


def _line_at(log: Log, selection: Selection) -> bytes:
    """Goes by text, not by number: where a paste lost its line breaks, the editor's one line is many of the log's."""
    written = selection.before + selection.selected + selection.after
    whole = _cleaned(written).strip()
    # Restoring line breaks changes only white space.
    run = _unspaced(_cleaned(written.replace("\r", "")))
    cursor = min(len(_unspaced(_cleaned(selection.before.replace("\r", "")))), len(run) - 1)
    found, longest = b"", 0
    for number in range(1, log.length + 1):
        if log.prefixed(number).strip() == whole:
            return log.line(number)
        piece = _unspaced(log.prefixed(number))
        if len(piece) > longest and piece in run[max(0, cursor - len(piece) + 1) : cursor + len(piece)]:
            found, longest = log.line(number), len(piece)
    return found


def _part_of(line: bytes, selected: bytes) -> bytes:
    """A selection may begin in the prefix, or run on past the line's end."""
    if selected in line:
        return selected
    if line in selected:
        return line
    return next((line[:size] for size in range(len(line), 0, -1) if selected.endswith(line[:size])), b"")


def _cleaned(text: str) -> bytes:
    return clean(text.encode())


def _unspaced(text: bytes) -> bytes:
    return b"".join(text.split())
