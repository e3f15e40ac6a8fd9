"""Diagnoses the logs that a command line names."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO, cast

from bot.diagnosis import UnreadableLog, diagnose
from bot.diagnosis.archive import logs_in
from bot.diagnosis.request import Request
from bot.report.explained import ExplainedLog
from bot.rules.policy import Policy

STDIN = "-"


def explain_file(path: str, policy: Policy, request: Request) -> Iterator[ExplainedLog]:
    """Yields one result for a log, or one for each job of an archive. What cannot be read gets a result too."""
    try:
        with _open_seekable(path) as file:
            for name, log in logs_in(path, file):
                try:
                    explained = ExplainedLog(name, diagnose(log, policy, request))
                except UnreadableLog as error:
                    explained = ExplainedLog(name, error=str(error))
                yield explained
    except UnreadableLog as error:
        yield ExplainedLog(path, error=str(error))
    except OSError as error:
        yield ExplainedLog(path, error=error.strerror or str(error))


@contextmanager
def _open_seekable(path: str) -> Iterator[BinaryIO]:
    """The diagnosis reads parts of a log twice, so a pipe is spooled to disk."""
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
