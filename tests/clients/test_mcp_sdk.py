"""`whyred mcp` with the documented config, through the TypeScript SDK, which most agents are built on."""

import json
import re
import shutil

from tests.review.scenes import KEY_ERROR, failing_pull
from tests.server import CHECKOUT


def test_an_agent_gets_every_answer_before_its_client_gives_up(github, client, tmp_path):
    repo = github.repository("acme/app", installed=False)
    failing_pull(repo)
    repo.pull().run().job("never ends")
    documented = re.search(r'\{"mcpServers".*', (CHECKOUT / "docs/agents.md").read_text())[0]
    server = json.loads(documented.replace("YOUR_TOKEN", github.token))["mcpServers"]["whyred"]
    server["env"]["GITHUB_API_URL"] = github.api_url
    calls = [
        {"name": "why", "arguments": {"target": "acme/app#1"}},
        {"name": "read_log", "arguments": {"target": "acme/app#1", "grep": "short test summary"}},
        {"name": "why", "arguments": {"target": "acme/app#2", "wait": True}},
        {"name": "why", "arguments": {"target": "acme/app#3"}},
    ]
    shutil.copy(CHECKOUT / "tests/clients/agent.mjs", tmp_path)
    (tmp_path / "node_modules").symlink_to(CHECKOUT / ".venv/clients/node_modules")

    seen = json.loads(client("node", "agent.mjs", json.dumps(server), json.dumps(calls)))

    assert [tool["name"] for tool in seen["tools"]] == ["why", "read_log"]
    assert [result.get("isError", False) for result in seen["results"]] == [False, False, False, True]
    why, log, waited, missing = (result["content"][0]["text"] for result in seen["results"])
    assert KEY_ERROR in why
    assert "short test summary" in log
    assert ": pending" in waited.splitlines()[0]
    assert "Ask again" in waited
    assert "There is no pull request acme/app#3" in missing
