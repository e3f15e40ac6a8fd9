"""Diagnoses the logs that a command line names."""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from bot.diagnosis.read.archive import is_litter, jobs_among, joined
from bot.diagnosis.read.unpacking import UnreadableLog, blocks_of, spooled
from bot.diagnosis.request import Request
from bot.report.explain import ExplainedLog, explain_logs
from bot.rules.policy import Policy

STDIN = "-"


def explain_file(path: str, policy: Policy, request: Request) -> Iterator[ExplainedLog]:
    if path == STDIN or not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on a name that is too long.
        yield from _explain(path, _open_seekable(path), policy, request)
        return
    jobs = jobs_among(_files_under(path))
    if not jobs:
        yield ExplainedLog(path, request.job or path, error="the folder holds no logs")
    for job, names in jobs.items():
        files = [Path(path, name) for name in names]
        log = _open_seekable(files[0]) if len(files) == 1 else spooled(joined(file.open("rb") for file in files))
        yield from _explain(f"{path}:{job}", log, policy, replace(request, job=job))


def _explain(
    name: str, log: AbstractContextManager[BinaryIO], policy: Policy, request: Request
) -> Iterator[ExplainedLog]:
    try:
        with log as file:
            yield from explain_logs(name, file, policy, request)
    except OSError as error:
        yield ExplainedLog(name, request.job or name, error=error.strerror or str(error))
    except UnreadableLog as error:
        yield ExplainedLog(name, request.job or name, error=str(error))


def _files_under(folder: str) -> Iterator[str]:
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not is_litter(name)]
        paths = (Path(parent, name) for name in files)
        yield from (str(path.relative_to(folder)) for path in paths if path.is_file())


@contextmanager
def _open_seekable(path: str | Path) -> Iterator[BinaryIO]:
    """The diagnosis reads parts of a log twice, so a pipe is spooled to disk."""
    with _open(path) as file:
        if file.seekable() and file.tell() == 0:
            yield file
        else:
            with spooled(blocks_of(file)) as copy:
                yield copy


def _open(path: str | Path) -> AbstractContextManager[BinaryIO]:
    if path != STDIN:
        return Path(path).open("rb")
    if sys.stdin is None:
        raise OSError("standard input is closed")
    return nullcontext(sys.stdin.buffer)
