"""`whyred preview`."""

import asyncio
from dataclasses import replace
from typing import BinaryIO

import click

from bot.ask.access import BadQuestion, CannotAnswer
from bot.ask.asking import asking
from bot.ask.target import Target, read_target
from bot.cli.config_file import checked_config
from bot.cli.progress import download_progress
from bot.cli.remarks import remark, remark_on_trouble
from bot.cli.terminal import echo
from bot.github.models import PullRequest
from bot.report.comment.render import render
from bot.report.model import Report
from bot.report.strings import printable
from bot.review.merge_queue import queue_entries, report_on_pull
from bot.review.reviewer import reason_to_skip
from bot.rules.config.model import Config


@click.command()
@click.argument("pull_request", metavar="OWNER/REPO#N")
@click.option("--config", type=click.File("rb"), metavar="FILE", help="Use this config instead of the repository's.")
def preview(pull_request: str, config: BinaryIO | None) -> None:
    """Print the comment for a real pull request, without posting it.

    The pull request's URL works too. GITHUB_TOKEN must hold a token that can read the repository. For GitHub
    Enterprise, also set GITHUB_API_URL.
    """
    remark_on_trouble()
    try:
        target = read_target(pull_request)
        if not target.number:
            raise BadQuestion("Name the pull request as OWNER/REPO#N, or give its URL.")
        report, pull, in_force = asyncio.run(_fetch(target, checked_config(config) if config else None))
    except BadQuestion as error:
        raise click.UsageError(printable(str(error))) from None
    except CannotAnswer as error:
        raise click.ClickException(printable(str(error))) from None
    if not report.starts_comment:
        remark(f"There would be no comment: {_why_silent(report)}.")
        return
    echo(printable(render(report)))
    if reason := _why_not_posted(pull, in_force):
        remark(f"The App would not post this: {reason}.")


async def _fetch(target: Target, config: bytes | None) -> tuple[Report, PullRequest, Config]:
    with download_progress(f"Reading {target}") as progress:
        async with asking(target, remark, progress) as asked:
            builder = replace(await asked.builder(), config=config, on_log=None)
            built = await report_on_pull(builder, await queue_entries(builder))
            assert builder.subject.pull
            return built.report, builder.subject.pull, (await builder.in_force()).config


def _why_silent(report: Report) -> str:
    tally = report.tally
    if tally.unstable:
        return "only unstable jobs have failed"
    if tally.is_green:
        return "all checks have passed"
    if not tally.total:
        return "the commit has no checks"
    return "nothing has failed" if tally.settled else "nothing has failed yet"


def _why_not_posted(pull: PullRequest, config: Config) -> str | None:
    if not pull.is_open:
        return "the pull request is closed"
    return reason_to_skip(pull, config.skip) or ("the config asks for a dry run" if config.comment.dry_run else None)
