"""A real PostgreSQL on loopback, in a temporary directory."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg

from tests.ports import Port


def find_programs():
    """The directory that holds the server's programs, or None. Debian keeps it off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or next(reversed(debian), None)
    return initdb and Path(initdb).resolve().parent


class Postgres:
    def __init__(self):
        self._programs = find_programs()
        self._user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        self._names = (f"test_{number}" for number in itertools.count())

    def __enter__(self):
        self._port = Port()
        self._directory = Path(tempfile.mkdtemp(prefix="whyred-postgres-"))
        if self._user:
            shutil.chown(self._directory, self._user)
        initdb = self._spawn("initdb", "--username=whyred", "--auth=trust", "--encoding=UTF8", "--no-locale", "-N")
        assert initdb.wait() == 0, self._log.read_text()
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self._port.release()
        shutil.rmtree(self._directory)

    def start(self):
        self._process = self._spawn("postgres", "-F", "-h", "127.0.0.1", "-p", str(self._port.number), "-k", "")
        deadline = time.monotonic() + 60
        while True:
            try:
                return self.execute("SELECT 1")
            except psycopg.OperationalError:
                assert self._process.poll() is None, self._log.read_text()
                assert time.monotonic() < deadline, self._log.read_text()
                time.sleep(0.05)

    def stop(self):
        self._process.send_signal(signal.SIGINT)
        self._process.wait()

    def new_database(self):
        name = next(self._names)
        self.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def execute(self, statement):
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _url(self, name):
        return f"postgres://whyred:not-for-the-log@127.0.0.1:{self._port.number}/{name}"

    @property
    def _log(self):
        return self._directory / "log"

    def _spawn(self, program, *arguments):
        command = [self._programs / program, "-D", self._directory / "data", *arguments]
        with self._log.open("ab") as log:
            return subprocess.Popen(command, cwd=self._directory, user=self._user, stdout=log, stderr=log)
