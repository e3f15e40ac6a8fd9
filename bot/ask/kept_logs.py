"""Holds on to the logs that a report was made from, so that an answer can quote more of them."""

import shutil
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from typing import BinaryIO

from bot.ci.checks import Check
from bot.diagnosis import Diagnosis, Policy
from bot.diagnosis.browse import LogBrowser
from bot.diagnosis.read import decode


class KeptLogs(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self._files: dict[str, list[BinaryIO]] = defaultdict(list)

    def keep(self, check: Check, file: BinaryIO) -> None:
        copy = self.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        shutil.copyfileobj(file, copy)
        self._files[check.key].append(copy)

    def browser(self, check: Check, diagnosis: Diagnosis, policy: Policy) -> LogBrowser | None:
        """A build may have a log for each of its jobs. The right one has the lines that the diagnosis quotes."""
        quoted = [line for cause in diagnosis.causes[:1] for line in cause.excerpt]
        for file in reversed(self._files[check.key] if policy.quote_logs else []):
            file.seek(0)
            browser = LogBrowser(self.enter_context(decode.opened(file)).file, policy)
            if len(self._files[check.key]) == 1 or all(map(browser.has, quoted)):
                return browser
        return None
