import os
import subprocess
import sys

import pytest

from tests.server import CHECKOUT


@pytest.fixture
def run(github, tmp_path):
    """Runs `whyred` in tmp_path, with no settings but the given ones and the stand-in's address."""
    inherited = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}

    def run(*arguments, stderr=subprocess.PIPE, **variables):
        variables = inherited | {"PYTHONPATH": str(CHECKOUT), "GITHUB_API_URL": github.api_url} | variables
        environment = {name: value for name, value in variables.items() if value is not None}
        command = [sys.executable, "-m", "bot", *arguments]
        result = subprocess.run(
            command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, stderr=stderr, text=True, timeout=120
        )
        assert "Traceback" not in (result.stderr or "")
        return result

    return run
