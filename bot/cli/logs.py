"""Diagnoses the logs that a command line names."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO, cast

from bot.diagnosis.request import Request
from bot.report.explained import ExplainedLog, explain_logs
from bot.rules.policy import Policy

STDIN = "-"


def explain_file(path: str, policy: Policy, request: Request) -> Iterator[ExplainedLog]:
    try:
        with _open_seekable(path) as file:
            yield from explain_logs(path, file, policy, request)
    except OSError as error:
        yield ExplainedLog(path, request.job or path, error=error.strerror or str(error))


@contextmanager
def _open_seekable(path: str) -> Iterator[BinaryIO]:
    """The diagnosis reads parts of a log twice, so a pipe is spooled to disk."""
    if path == STDIN and sys.stdin is None:
        raise OSError("standard input is closed")
    with nullcontext(sys.stdin.buffer) if path == STDIN else Path(path).open("rb") as file:
        if file.seekable() and file.tell() == 0:
            yield file
            return
        import shutil
        import tempfile

        with tempfile.TemporaryFile() as spool:
            shutil.copyfileobj(file, spool)
            spool.seek(0)
            yield cast(BinaryIO, spool)
