"""A process that runs functions for the pool, one at a time.

The standard library's pool would not do: it cannot stop one task without breaking all the others, its processes
outlive a parent that is killed, and it cannot pass them a file that has no name. Here the child asks its parent for
each piece of that file. They talk over the child's standard input and output, which works on Windows too.
"""

import faulthandler
import gc
import os
import pickle
import signal
import subprocess
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, BinaryIO, NamedTuple

from bot.pool.file_view import file_view, read_at

# What Python needs in order to start. The App's credentials stay behind.
_INHERITED = ("PATH", "PYTHON", "LD_", "DYLD_", "TMP", "TEMP", "TZ", "HOME", "XDG_", "SYSTEMROOT", "USERPROFILE")
_NICENESS = 3  # Webhooks come first. Much more, and on a busy host no log would ever be read.


class PoolError(Exception):
    """The work crashed or ran out of time. The message is fit to show to the pull request's author."""


class TookTooLong(PoolError):
    pass


class _Channel(NamedTuple):
    incoming: IO[bytes]
    outgoing: IO[bytes]

    def send(self, message: object) -> None:
        # Pickled twice, so that an object that cannot be rebuilt leaves no half of a message in the pipe.
        pickle.dump(pickle.dumps(message), self.outgoing)
        self.outgoing.flush()

    def receive(self) -> Any:
        return pickle.loads(pickle.load(self.incoming))


class ChildProcess:
    def __init__(self) -> None:
        environment = {name: value for name, value in os.environ.items() if name.startswith(_INHERITED)}
        # With -P it imports from where we do, and never from a working directory that may be a stranger's.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            env=environment | {"PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # RE2 and tracebacks could quote a log.
        )
        assert self._process.stdin
        assert self._process.stdout
        self._channel = _Channel(self._process.stdout, self._process.stdin)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def call(
        self, function: Callable[..., Any], arguments: tuple[Any, ...], file: BinaryIO | None, seconds: float
    ) -> Any:
        """The function's result, for which it blocks. A `file` becomes the function's first argument."""
        size = file.seek(0, os.SEEK_END) if file else None
        deadline = time.monotonic() + seconds
        try:
            self._channel.send((function, arguments, size, seconds))
            kind, value = self._channel.receive()
            while file and kind == "read":
                self._channel.send(read_at(file, *value))
                kind, value = self._channel.receive()
        except (EOFError, OSError, pickle.UnpicklingError):
            self.kill()
            if time.monotonic() >= deadline:
                raise TookTooLong(f"reading it took over {seconds:g} seconds") from None
            raise PoolError("the process that was reading it died") from None
        if kind == "error":
            raise value
        return value

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        for pipe in self._channel:
            with suppress(OSError):  # Closing sends what is left, to nobody.
                pipe.close()


def _serve() -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    for number in (signal.SIGINT, signal.SIGTERM):  # These go to the whole group, and the parent wants to drain.
        signal.signal(number, signal.SIG_IGN)
    channel = _Channel(os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb"))
    os.dup2(2, 1)  # So that nothing prints into the channel.
    gc.set_threshold(50_000, 1, 1)  # A diagnosis makes many objects and little garbage.
    with suppress(EOFError, OSError):  # The parent has gone.
        while True:
            _answer(channel)
            gc.collect()  # Or this log's pages would stay in memory beside the next one's.


def _answer(channel: _Channel) -> None:
    def ask_for_bytes(position: int, count: int) -> bytes:
        channel.send(("read", (position, count)))
        piece: bytes = channel.receive()
        return piece

    function, arguments, size, seconds = channel.receive()
    if size is not None:
        arguments = (file_view(ask_for_bytes, size), *arguments)
    # This watchdog ends the process even inside C code, and even if the parent is no more.
    faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        answer = "result", function(*arguments)
    except Exception as error:
        error.add_note("".join(traceback.format_tb(error.__traceback__)))  # Pickling drops the traceback.
        answer = "error", error
    faulthandler.cancel_dump_traceback_later()
    channel.send(answer)


if __name__ == "__main__":
    _serve()
