"""`whyred why`."""

import asyncio
import math
import re
import sys
from contextlib import nullcontext

import click

from bot.ask.access import why_no_answer
from bot.ask.questions import Question
from bot.cli.progress import download_progress
from bot.cli.remarks import remark, remark_on_trouble
from bot.cli.terminal import echo, echo_answer
from bot.report.strings import printable
from bot.report.text.answer import DEFAULT_BUDGET, SMALLEST_BUDGET
from bot.report.text.answer_forms import FORMS
from bot.verdicts.model import CiState

_STATUSES = {CiState.PASSED: 0, CiState.FAILED: 1, CiState.EXCUSED: 3, CiState.PENDING: 4, CiState.UNTESTED: 5}
_ERROR = 2
_SECONDS = {"s": 1, "m": 60, "h": 3600}
_AMOUNT = re.compile(r"([0-9]+(?:\.[0-9]+)?)([smh])")
_NO_LIMIT = "forever"


class _WhyCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Click reads `--wait=600` and `--wait 600` alike, but only the second may be a pull request's number.
        return super().parse_args(ctx, [re.sub(r"^--wait=[0-9.]+$", r"\g<0>s", each) for each in args])


@click.command(cls=_WhyCommand)
@click.argument("target", required=False)
@click.option("--format", "form", type=click.Choice(list(FORMS)), default="text", show_default=True)
@click.option(
    "--wait",
    is_flag=False,
    flag_value=_NO_LIMIT,
    metavar="[LIMIT]",
    help="Wait for the first failure that is not excused, or the end of all checks. LIMIT is as in 90s, 10m or 1h.",
)
@click.option(
    "--budget",
    type=click.IntRange(SMALLEST_BUDGET, 1_000_000),
    default=DEFAULT_BUDGET,
    show_default=True,
    metavar="TOKENS",
    help="The most to print, at 4 bytes a token.",
)
@click.option("--job", metavar="NAME", help="Only the jobs whose names hold this.")
@click.option("--lines", metavar="A-B", help="Print these lines of one job's log.")
@click.option("--grep", metavar="PATTERN", help="Print the lines of one job's log that match.")
def why(
    target: str | None, form: str, wait: str | None, budget: int, job: str | None, lines: str | None, grep: str | None
) -> None:
    """Say why a pull request's CI is red, and whose failure it is.

    TARGET is a number, OWNER/REPO#N, or the URL of a pull request, run or job. By default it is the current branch's
    pull request. The token is GITHUB_TOKEN, GH_TOKEN or that of `gh auth login`. Nothing is posted.

    Exits with status 0 if CI passed, 1 if it failed, 2 on an error, 3 if every failure is excused, 4 if CI has yet to
    end, and 5 if every failure is excused but not everything ran.
    """
    target, seconds = _target_and_limit(target, wait)
    remark_on_trouble()
    try:
        with download_progress("Reading the checks") if sys.stderr.isatty() else nullcontext() as progress:
            question = Question(target=target, job=job, form=form, budget=budget, remark=remark, progress=progress)
            if lines is None and grep is None:
                state, text = asyncio.run(question.why(wait=seconds))
            else:
                state, text = CiState.PASSED, asyncio.run(question.read_log(lines=lines, grep=grep))
        echo_answer(text)
    except Exception as error:  # Python would exit with 1, which here means that CI failed.
        echo(f"Error: {printable(why_no_answer(error))}", err=True)
        sys.exit(_ERROR)
    except KeyboardInterrupt:
        sys.exit(130)  # So would Click.
    sys.exit(_STATUSES[state])


def _target_and_limit(target: str | None, after_wait: str | None) -> tuple[str | None, float | None]:
    """The target, and how many seconds to wait. What follows `--wait` may be either: `--wait 42` is for #42."""
    if after_wait is None:
        return target, None
    if after_wait == _NO_LIMIT:
        return target, math.inf
    if after_wait and not _AMOUNT.sub("", after_wait):
        return target, sum(float(amount) * _SECONDS[unit] for amount, unit in _AMOUNT.findall(after_wait))
    if target is None:
        return after_wait, math.inf
    if after_wait.isdecimal():
        return target, float(after_wait)
    raise click.BadParameter("Give a time, as in 90s, 10m or 1h.", param_hint="--wait")
