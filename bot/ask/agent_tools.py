"""The two questions as tools of the Model Context Protocol. An agent reads their docstrings."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Annotated

from cachetools import TTLCache
from click import unstyle
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from bot.ask.access import NoToken, why_no_answer
from bot.ask.questions import Question
from bot.report.strings import printable
from bot.report.text.answer import DEFAULT_BUDGET, SMALLEST_BUDGET

# Clients give up on a call after 60 seconds.
_WAIT_SECONDS = 40
_CALL_SECONDS = 50

_TARGET = "A pull request's number, OWNER/REPO#N, or the URL of a pull request, run or job. Default: this branch's."
Target = Annotated[str | int | None, Field(description=_TARGET)]
Job = Annotated[str | None, Field(description="A job's name, or a part of it.")]
Budget = Annotated[int, Field(ge=SMALLEST_BUDGET, le=1_000_000, description="The most tokens to return.")]

server = MCPServer("whyred", log_level="WARNING")
_tool = server.tool(annotations=ToolAnnotations(read_only_hint=True), structured_output=False)
# An answer that nobody picks up soon may be of an older commit.
_under_way: TTLCache[object, asyncio.Task[str]] = TTLCache(maxsize=32, ttl=60)


@_tool
async def why(target: Target = None, job: Job = None, wait: bool = False, budget: Budget = DEFAULT_BUDGET) -> str:
    """Say why CI is red: each cause, its place, a command that reproduces it, and whether the change is to blame.

    The first line gives the state: passed, failed, pending, excused (no failure is the change's, and everything ran) or
    untested (no failure is the change's, but not everything ran). With `wait`, it returns at the first failure that
    is not excused, or when all checks have ended. After 40 seconds it returns anyway, so call it again
    while checks are running.
    """

    async def ask(question: Question) -> str:
        _, text = await question.why(wait=_WAIT_SECONDS if wait else None)
        return unstyle(text)

    return await _in_time(("why", target, job, wait, budget), lambda: _answer(ask, target, job, budget))


@_tool
async def read_log(
    target: Target = None,
    job: Job = None,
    lines: Annotated[str | None, Field(description="A range, such as 120-180.")] = None,
    grep: Annotated[str | None, Field(description="A regular expression, in RE2's syntax.")] = None,
    budget: Budget = DEFAULT_BUDGET,
) -> str:
    """Read more of one job's log, cleaned and with secrets masked. Line numbers are those that `why` gives."""

    async def ask(question: Question) -> str:
        return await question.read_log(lines=lines or None, grep=grep or None)

    return await _in_time(("read_log", target, job, lines, grep, budget), lambda: _answer(ask, target, job, budget))


async def _answer(
    ask: Callable[[Question], Awaitable[str]], target: str | int | None, job: str | None, budget: int
) -> str:
    """The answer, and then the remarks on it. Models often fill in an optional argument with an empty string."""
    remarks: list[str] = []
    question = Question(target=str(target or ""), job=job or None, budget=budget, remark=remarks.append)
    try:
        return "\n\n".join([await ask(question), *remarks])
    except NoToken as error:
        raise ToolError(f"{error} A variable reaches this server only from `env` in the client's config.") from None
    except Exception as error:
        raise ToolError(printable(why_no_answer(error))) from None


async def _in_time(call: object, start: Callable[[], Coroutine[None, None, str]]) -> str:
    """The answer, if it comes before the client gives up. If not, the work goes on for the same call to pick up."""
    task = _under_way.pop(call, None) or asyncio.create_task(start())
    try:
        await asyncio.wait([task], timeout=_CALL_SECONDS)
    except asyncio.CancelledError:
        task.cancel()
        raise
    if task.done():
        return task.result()
    _under_way[call] = task
    raise ToolError("whyred is still reading the logs. Make the same call again for the answer.")
