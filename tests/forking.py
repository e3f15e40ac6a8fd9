"""Runs `whyred` in a copy of a process that has imported it already. Imports are most of a server's start."""

import contextlib
import gc
import multiprocessing
import multiprocessing.forkserver
import os
import runpy
import subprocess
import sys
from pathlib import Path

_CHECKOUT = Path(__file__).resolve().parents[1]
_IMPORTED = [
    "bot.cli.action",
    "bot.cli.serve",
    "bot.cli.worker",
    "aiosqlite",
    "procrastinate",
    "sqlalchemy.dialects.postgresql",
    "sqlalchemy.dialects.sqlite",
    __name__,
]
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(_IMPORTED)


class Fork:
    """As much of `subprocess.Popen` as the tests need."""

    def __init__(self, arguments, directory, environment, output):
        with contextlib.chdir(_CHECKOUT):  # The fork server imports from its working directory.
            multiprocessing.forkserver.ensure_running()
        output.touch()
        self._process = _FORKS.Process(target=_run, args=(arguments, directory, environment, output))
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


def _run(arguments, directory, environment, output):
    gc.freeze()  # Else the first collection copies every inherited page.
    os.setpgid(0, 0)
    os.chdir(directory)
    os.environ.clear()
    os.environ.update(environment)
    with output.open("ab") as file:
        for descriptor in (1, 2):
            os.dup2(file.fileno(), descriptor)
    sys.argv[1:] = arguments
    runpy.run_module("bot", run_name="__main__")
