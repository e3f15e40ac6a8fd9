"""A process that runs functions for the pool, one at a time.

The standard library's pool would not do: it cannot stop one task without breaking all the others, its processes
outlive a parent that is killed, and it cannot pass them a file that has no name.
"""

import os
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import ExitStack, suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from multiprocessing.reduction import recv_handle, send_handle
from typing import Any

# What Python needs in order to start. The App's credentials stay behind.
_INHERITED = ("PATH", "PYTHON", "LD_", "DYLD_", "TMPDIR", "TZ", "HOME", "XDG_")
_NICENESS = 3  # Webhooks come first. Much more, and on a busy host no log would ever be read.


class PoolError(Exception):
    """The work crashed or ran out of time. The message is fit to show to the pull request's author."""


class TookTooLong(PoolError):
    pass


class ChildProcess:
    def __init__(self) -> None:
        self._connection, theirs = Pipe()
        environment = {name: value for name, value in os.environ.items() if name.startswith(_INHERITED)}
        with theirs:
            # With -P it imports from where we do, and never from a working directory that may be a stranger's.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(theirs.fileno())],
                env=environment | {"PYTHONPATH": os.pathsep.join(sys.path)},
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,  # RE2 and tracebacks could quote a log.
            )

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def call(self, function: Callable[..., Any], arguments: tuple[Any, ...], file: int | None, seconds: float) -> Any:
        """Blocks. The file with the descriptor `file` becomes the function's first argument."""
        try:
            self._connection.send((function, arguments, file is not None, seconds))
            if file is not None:
                send_handle(self._connection, file, self._process.pid)
            result, error = self._connection.recv()
        except (EOFError, OSError):
            self.kill()
            if self._process.returncode == -signal.SIGALRM:
                raise TookTooLong(f"reading it took over {seconds:g} seconds") from None
            raise PoolError("the process that was reading it died") from None
        if error:
            raise error
        return result

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()


def _serve(connection: Connection) -> None:
    os.nice(_NICENESS)
    for number in (signal.SIGINT, signal.SIGTERM):  # These go to the whole group, and the parent wants to drain.
        signal.signal(number, signal.SIG_IGN)
    with suppress(EOFError, ConnectionError):  # The parent has gone.
        while True:
            _answer(connection)


def _answer(connection: Connection) -> None:
    function, arguments, has_file, seconds = connection.recv()
    answer: tuple[Any, Exception | None]
    with ExitStack() as stack:
        if has_file:
            arguments = (stack.enter_context(os.fdopen(recv_handle(connection), "rb")), *arguments)
        # An unhandled alarm ends the process even inside C code, and even if the parent is no more.
        signal.setitimer(signal.ITIMER_REAL, seconds)
        try:
            answer = function(*arguments), None
        except Exception as error:
            error.add_note("".join(traceback.format_tb(error.__traceback__)))  # Pickling drops the traceback.
            answer = None, error
        signal.setitimer(signal.ITIMER_REAL, 0)
    connection.send(answer)


if __name__ == "__main__":
    _serve(Connection(int(sys.argv[1])))
