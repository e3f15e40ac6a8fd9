"""Makes one log of several, for the CIs that keep one for each step."""

import asyncio
import io
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from typing import BinaryIO, NamedTuple

from bot.ci.checks import State
from bot.ci.log_fetch import Fetch, LogFetch
from bot.diagnosis.log.marked_steps import closes_a_step
from bot.diagnosis.request import FailedPart
from bot.github.download import Download, Progress

_BLOCK_BYTES = 1 << 18
_END_BYTES = 1 << 12


class StepLog(NamedTuple):
    fetch: Fetch
    script: str = ""
    has_closing_line: bool = False
    """The CI wrote one, so a log that lacks it has been cut short."""


def joined(steps: Sequence[StepLog], fetch: LogFetch) -> Fetch:
    """It also tells the fetch's request where each failed step begins, since a step need not be marked."""

    async def download(file: BinaryIO, /, *, limit: int, progress: Progress | None) -> Download:
        cut, is_short, line, parts = False, False, 1, []
        for step in steps:
            with tempfile.TemporaryFile() as piece:
                cut |= (await step.fetch(piece, limit=max(1, limit // len(steps) - 1), progress=progress)).cut
                parts.append(FailedPart(line, step.script))
                line += await asyncio.to_thread(_append, piece, file)
                is_short |= step.has_closing_line and not closes_a_step(_end_of(piece))
        file.flush()
        file.seek(0)
        if fetch.check.state is State.FAILED:
            truncated = fetch.request.truncated or is_short
            fetch.request = replace(fetch.request, failed_parts=tuple(parts), truncated=truncated)
        return Download(cut=cut)

    return download


def _append(piece: BinaryIO, file: BinaryIO) -> int:
    """Gives the number of lines, which are whole."""
    lines, is_whole = 0, False
    while block := piece.read(_BLOCK_BYTES):
        file.write(block)
        lines, is_whole = lines + block.count(b"\n"), block.endswith(b"\n")
    return lines if is_whole else lines + file.write(b"\n")


def _end_of(piece: BinaryIO) -> bytes:
    piece.seek(max(0, piece.seek(0, io.SEEK_END) - _END_BYTES))
    return piece.read()
