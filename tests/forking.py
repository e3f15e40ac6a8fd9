"""Runs `whyred` in a copy of a process that has imported it already. Imports are most of a command's time."""

import contextlib
import multiprocessing
import multiprocessing.forkserver
import os
import subprocess
import tempfile
from pathlib import Path

_CHECKOUT = Path(__file__).resolve().parents[1]
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.forked"])


class Fork:
    """As much of `subprocess.Popen` as the tests need."""

    def __init__(self, arguments, directory, environment, output, errors=None):
        with contextlib.chdir(_CHECKOUT):  # The fork server imports from its working directory.
            multiprocessing.forkserver.ensure_running()
        output.touch()
        self._process = _FORKS.Process(target=_run, args=(arguments, directory, environment, output, errors or output))
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("whyred", timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self._process.kill()


def run_forked(arguments, directory, environment):
    """Like `subprocess.run`, with both outputs captured as text."""
    arguments, environment = list(map(str, arguments)), {name: str(value) for name, value in environment.items()}
    with tempfile.TemporaryDirectory() as folder:
        outputs = Path(folder, "output"), Path(folder, "errors")
        process = Fork(arguments, directory, environment, *outputs)
        try:
            status = process.wait(120)
        finally:
            process.kill()
        return subprocess.CompletedProcess(arguments, status, *(file.read_text("utf-8") for file in outputs))


def _run(*arguments):
    from tests import forked  # Only the fork server pays for this import.

    forked.run_whyred(*arguments)
