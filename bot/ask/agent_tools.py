"""The two questions as tools of the Model Context Protocol. An agent reads their docstrings."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from click import unstyle
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from bot.ask.access import CannotAnswer
from bot.ask.questions import Question
from bot.report.strings import printable
from bot.report.text.answer import DEFAULT_BUDGET, SMALLEST_BUDGET

_TARGET = "A pull request's number, OWNER/REPO#N, or the URL of a pull request, run or job. Default: this branch's."
Target = Annotated[str | int | None, Field(description=_TARGET)]
Job = Annotated[str | None, Field(description="A job's name, or a part of it.")]
Budget = Annotated[int, Field(ge=SMALLEST_BUDGET, le=1_000_000, description="The most tokens to return.")]

server = MCPServer("whyred", log_level="WARNING")
_tool = server.tool(annotations=ToolAnnotations(read_only_hint=True), structured_output=False)


@_tool
async def why(target: Target = None, job: Job = None, wait: bool = False, budget: Budget = DEFAULT_BUDGET) -> str:
    """Say why CI is red: each cause, its place, a command that reproduces it, and whether the change is to blame.

    The first line gives the state: passed, failed, excused (no failure is the change's) or pending. With `wait`, it
    returns at the first failure that is not excused, or when all checks have ended.
    """
    with _asked(target, job, budget) as (question, remarks):
        _, text = await question.why(wait=wait)
        return "\n\n".join([unstyle(text), *remarks])


@_tool
async def read_log(
    target: Target = None,
    job: Job = None,
    lines: Annotated[str | None, Field(description="A range, such as 120-180.")] = None,
    grep: Annotated[str | None, Field(description="A regular expression, in RE2's syntax.")] = None,
    budget: Budget = DEFAULT_BUDGET,
) -> str:
    """Read more of one job's log, cleaned and with secrets masked. Line numbers are those that `why` gives."""
    with _asked(target, job, budget) as (question, remarks):
        return "\n\n".join([await question.read_log(lines=lines or None, grep=grep or None), *remarks])


@contextmanager
def _asked(target: str | int | None, job: str | None, budget: int) -> Iterator[tuple[Question, list[str]]]:
    """Models often fill in an optional argument with an empty string."""
    remarks: list[str] = []
    try:
        yield Question(target=str(target or ""), job=job or None, budget=budget, remark=remarks.append), remarks
    except CannotAnswer as error:
        raise ToolError(printable(str(error))) from None
