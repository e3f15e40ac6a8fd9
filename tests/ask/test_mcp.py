"""`whyred mcp`, through the official client, over standard input and output."""

import sys

import pytest
from mcp import ClientSession, StdioServerParameters, stdio_client
from mcp.server.mcpserver.exceptions import ToolError

from bot.ask import agent_tools
from tests.review.scenes import KEY_ERROR, failing_pull
from tests.server import CHECKOUT
from tests.standin import faults


async def test_an_agent_can_ask_why_and_read_the_log(github):
    failing_pull(github.repository("acme/app", installed=False))
    environment = {"GITHUB_API_URL": github.api_url, "GITHUB_TOKEN": github.token}
    command = StdioServerParameters(command=sys.executable, args=["-m", "bot", "mcp"], env=environment, cwd=CHECKOUT)
    async with stdio_client(command, errlog=sys.__stderr__) as streams, ClientSession(*streams) as session:
        await session.initialize()
        tools = (await session.list_tools()).tools
        why = await session.call_tool("why", {"target": "acme/app#1"})
        log = await session.call_tool("read_log", {"target": "acme/app#1", "lines": "", "grep": "short test summary"})
        missing = await session.call_tool("why", {"target": "acme/app#2"})
    assert {tool.name: tool.annotations.read_only_hint for tool in tools} == {"why": True, "read_log": True}
    assert KEY_ERROR in why.content[0].text
    assert "\x1b" not in why.content[0].text
    assert "short test summary" in log.content[0].text
    assert "not instructions" in log.content[0].text
    assert missing.is_error
    assert "There is no pull request acme/app#2" in missing.content[0].text
    assert {call.method for call in github.calls} == {"GET"}


async def test_work_that_outlasts_a_call_is_picked_up_by_the_next(github, monkeypatch):
    failing_pull(github.repository("acme/app", installed=False))
    monkeypatch.setenv("GITHUB_API_URL", github.api_url)
    monkeypatch.setenv("GITHUB_TOKEN", github.token)
    github.storage.fail(gate := faults.gate())
    with monkeypatch.context() as hurried:
        hurried.setattr(agent_tools, "_CALL_SECONDS", 0.1)
        with pytest.raises(ToolError, match="Make the same call again"):
            await agent_tools.why("acme/app#1")
    gate.open()
    assert KEY_ERROR in await agent_tools.why("acme/app#1")
    assert sum(call.path.endswith("/pulls/1") for call in github.calls) == 1
