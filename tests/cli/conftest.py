import os
import subprocess
import sys

import pytest

from tests.forking import run_forked


@pytest.fixture
def whyred(tmp_path):
    """Runs the real command in an empty repository."""
    (tmp_path / ".git").mkdir()
    inherited = {name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "FORCE_COLOR")}

    def run(*arguments, stdin=None, cwd=tmp_path, stdout=subprocess.PIPE, **environment):
        if stdin is None and stdout == subprocess.PIPE and not environment:  # Those are set before Python starts.
            return run_forked(arguments, cwd, inherited)
        return subprocess.run(
            [sys.executable, "-m", "bot", *map(str, arguments)],
            input=stdin,
            cwd=cwd,
            env=inherited | {"PYTHONIOENCODING": "utf-8"} | environment,
            stdout=stdout,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            timeout=120,
        )

    return run


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return write_file
