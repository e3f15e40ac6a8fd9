import json
import os
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.forking import Fork

READ = {"actions": "read", "checks": "read", "contents": "read", "statuses": "read", "pull_requests": "read"}


@dataclass
class Step:
    """What came of one `whyred action`."""

    status: int
    printed: str
    summary: str
    outputs: dict
    calls: int
    """Those that count against the rate limit."""

    @property
    def report(self):
        return json.loads(Path(self.outputs["report"]).read_text())


@pytest.fixture
def repo(github):
    return github.repository("acme/app", private=True)


@pytest.fixture
def environment(github, repo, tmp_path_factory):
    """The runner's, for the newest event of a kind."""

    def environment(event, permissions=None, **variables):
        folder = tmp_path_factory.mktemp("step")
        payload = next(each.payload for each in reversed(github.events) if each.name == event)
        (folder / "event.json").write_text(json.dumps({k: v for k, v in payload.items() if k != "installation"}))
        return {
            "PATH": os.environ["PATH"],
            "GITHUB_TOKEN": github.workflow_token(repo, READ | {"pull_requests": "write"} | (permissions or {})),
            "GITHUB_API_URL": github.api_url,
            "GITHUB_REPOSITORY": repo.full_name,
            "GITHUB_EVENT_NAME": event,
            "GITHUB_EVENT_PATH": str(folder / "event.json"),
            "GITHUB_STEP_SUMMARY": str(folder / "summary"),
            "GITHUB_OUTPUT": str(folder / "output"),
            "RUNNER_TEMP": str(folder),
            "WHYRED_RETRY_SECONDS": "0.05",
        } | {name: str(value) for name, value in variables.items()}

    return environment


@pytest.fixture
def start(github, environment):
    """Starts the step, and gives a function that waits for its end."""

    def start(event="workflow_run", permissions=None, **variables):
        variables = environment(event, permissions, **variables)
        folder, before = Path(variables["RUNNER_TEMP"]), github.quota_used
        process = Fork(["action"], folder, variables, folder / "printed")

        def wait():
            status = process.wait(90)
            printed, summary, output = (
                file.read_text() if (file := folder / name).exists() else ""
                for name in ("printed", "summary", "output")
            )
            assert "Traceback" not in printed, printed
            outputs = dict(line.split("=", 1) for line in output.splitlines())
            return Step(status, printed, summary, outputs, github.quota_used - before)

        return wait

    return start


@pytest.fixture
def act(start):
    return lambda *arguments, **options: start(*arguments, **options)()
