import os

import pytest
import structlog
from click.testing import CliRunner

from bot.cli import main


@pytest.fixture
def run(github, tmp_path, monkeypatch):
    """Runs `whyred` in tmp_path, with no settings but the given ones and the stand-in's address."""
    monkeypatch.chdir(tmp_path)
    unset = dict.fromkeys(name for name in os.environ if name.startswith(("GITHUB_", "WHYRED_", "DATABASE_URL")))

    def run(*arguments, **variables):
        environment = unset | {"FORCE_COLOR": None, "GITHUB_API_URL": github.api_url} | variables
        return CliRunner().invoke(main, arguments, env=environment, catch_exceptions=False)

    yield run
    structlog.reset_defaults()
