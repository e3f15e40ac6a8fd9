"""Holds on to the logs that a report was made from, so that an answer can quote more of them."""

import os
import shutil
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from typing import BinaryIO

from bot.ci.checks import Check
from bot.diagnosis import Diagnosis, Policy
from bot.diagnosis.browse import LogBrowser
from bot.diagnosis.read import decode
from bot.pool.file_view import file_view, read_at


class KeptLogs(ExitStack):
    """They share one file, since a matrix can have more jobs than a process may have open files."""

    def __init__(self) -> None:
        super().__init__()
        self._file: BinaryIO = self.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        self._spans: dict[str, list[range]] = defaultdict(list)

    def keep(self, check: Check, log: BinaryIO) -> None:
        start = self._file.seek(0, os.SEEK_END)
        shutil.copyfileobj(log, self._file)
        self._spans[check.key].append(range(start, self._file.tell()))

    def browser(self, check: Check, diagnosis: Diagnosis, policy: Policy) -> LogBrowser | None:
        """The check's log, if it may be quoted. Of a build's several, it is the one that the diagnosis quotes."""
        if not policy.quote_logs:
            return None
        quoted = [line for cause in diagnosis.causes[:1] for line in cause.excerpt]
        spans = self._spans[check.key]
        for span in reversed(spans):
            with ExitStack() as opened:
                browser = LogBrowser(opened.enter_context(decode.opened(self._view(span))).file, policy)
                if len(spans) == 1 or all(map(browser.has, quoted)):
                    self.push(opened.pop_all())
                    return browser
        return None

    def _view(self, span: range) -> BinaryIO:
        return file_view(lambda position, count: read_at(self._file, span.start + position, count), len(span))
