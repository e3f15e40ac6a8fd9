"""The other side of `forking`: what the fork server loads once, and what each copy of it runs.

The server that the tests of `review` share starts afresh, and so do its pool's processes.
"""

import contextlib
import gc
import importlib
import os
import runpy
import signal
import sys
from types import SimpleNamespace

from bot import cli, diagnosis
from bot.pool import child

_IMPORTED_LATE = ["aiosqlite", "procrastinate", "sqlalchemy.dialects.postgresql", "sqlalchemy.dialects.sqlite"]


def run_whyred(arguments, directory, environment, output, errors):
    os.setpgid(0, 0)
    os.chdir(directory)
    _set_environment(environment)
    for descriptor, path in ((1, output), (2, errors)):
        with path.open("ab") as file:
            os.dup2(file.fileno(), descriptor)
    child.subprocess = SimpleNamespace(Popen=_PoolProcess, DEVNULL=None, PIPE=None)
    sys.argv[1:] = arguments
    runpy.run_module("bot", run_name="__main__")


class _PoolProcess:
    """A copy of the server in place of a new interpreter, which would compile the packs again."""

    def __init__(self, _command, *, env, **_streams):
        self.returncode = None
        (its_input, to_it), (from_it, its_output) = os.pipe(), os.pipe()
        self.pid = os.fork()
        if self.pid == 0:
            try:
                _serve_the_pool(env, its_input, its_output)
            finally:
                os._exit(0)
        os.close(its_input)
        os.close(its_output)
        self.stdin, self.stdout = os.fdopen(to_it, "wb"), os.fdopen(from_it, "rb")

    def poll(self):
        return self._reap(os.WNOHANG)

    def wait(self):
        return self._reap(0)

    def kill(self):
        if self.poll() is None:
            os.kill(self.pid, signal.SIGKILL)

    def _reap(self, options):
        with contextlib.suppress(ChildProcessError):  # Reaped already, perhaps by another thread.
            pid, status = os.waitpid(self.pid, options)
            if pid:
                self.returncode = os.waitstatus_to_exitcode(status)
        return self.returncode


def _serve_the_pool(environment, its_input, its_output):
    gc.freeze()
    signal.set_wakeup_fd(-1)
    _set_environment(environment)
    for standard, descriptor in enumerate((its_input, its_output, os.open(os.devnull, os.O_WRONLY))):
        os.dup2(descriptor, standard)
    os.closerange(3, os.sysconf("SC_OPEN_MAX"))
    child._serve()


def _set_environment(environment):
    os.environ.clear()
    os.environ.update(environment)


gc.disable()
for name in _IMPORTED_LATE:
    importlib.import_module(name)
for name in cli.SUMMARIES.keys() - {"mcp"}:  # Its library takes as long to import as all the others.
    cli.load_command(name)
diagnosis.diagnose(b"error: warming up\n")
diagnosis.engine_version()
gc.freeze()  # Else a copy's first collection copies every inherited page.
gc.enable()
