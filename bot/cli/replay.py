"""`whyred replay`."""

import asyncio
import re
import sys
from typing import BinaryIO

import click

from bot.ask.access import why_no_answer
from bot.ask.asking import asking
from bot.ask.replay import CALLS_PER_RUN, POOL_LIMITS, Replay
from bot.ask.replay_forms import FORMS
from bot.ask.target import REPOSITORY, Target
from bot.cli.config_file import checked_config
from bot.cli.progress import step_progress
from bot.cli.remarks import remark, remark_on_trouble
from bot.cli.terminal import echo, echo_answer
from bot.report.strings import count, printable

_NAME = re.compile(rf"(?:https?://(?P<host>[\w.:-]+)/)?{REPOSITORY}(?:\.git)?/?", re.ASCII)


@click.command()
@click.argument("repository", metavar="OWNER/REPO")
@click.option("--runs", type=click.IntRange(1, 1000), default=50, show_default=True, help="How many failed attempts.")
@click.option("--workflow", metavar="NAME", help="Only this workflow, by its name or its file's.")
@click.option(
    "--config", type=click.File("rb"), metavar="FILE", help="Use this draft config, and show what it changes."
)
@click.option("--format", "form", type=click.Choice(list(FORMS)), default="text", show_default=True)
def replay(repository: str, runs: int, workflow: str | None, config: BinaryIO | None, form: str) -> None:
    """Show what whyred would have said of the last red runs, and how often it was right.

    Each is judged as of its own time, and then set beside what happened next. The token is GITHUB_TOKEN, GH_TOKEN or
    that of `gh auth login`. Nothing is written to GitHub. At the rate limit or Ctrl+C, it reports what it has.
    """
    if not (name := _NAME.fullmatch(repository)):
        raise click.BadParameter("it must look like acme/app", param_hint="OWNER/REPO")
    target, draft, status = Target(name["host"], name["repository"]), checked_config(config) if config else None, 0
    remark_on_trouble(_remark_unless_counted)
    title = f"Replaying up to {count(runs, 'red run')}, at about {CALLS_PER_RUN} API calls each"
    with step_progress(title) as show:
        found = Replay(
            repository=name["repository"],
            most=runs,
            workflow=workflow,
            config=draft,
            on_progress=lambda now: show(len(now.runs), now.found, f"{now.calls:,} API calls"),
        )
        try:
            asyncio.run(_run(target, found))
        except KeyboardInterrupt:
            found.notes.add("Stopped by Ctrl+C.")
            status = 130
        except Exception as error:
            echo(f"Error: {printable(why_no_answer(error))}", err=True)
            status = 2
    if found.runs or not status:
        echo_answer(FORMS[form](found))
    sys.exit(status)


def _remark_unless_counted(trouble: str) -> None:
    if not trouble.startswith("log not read"):
        remark(trouble)


async def _run(target: Target, found: Replay) -> None:
    async with asking(target, remark, limits=POOL_LIMITS) as asked:
        await found.run(asked)
