"""`whyred preview`."""

import asyncio
import sys
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import click

from bot.ask.access import BadQuestion, CannotAnswer
from bot.ask.asking import asking
from bot.ask.target import Target, read_target
from bot.cli.config_file import print_faults
from bot.cli.progress import download_progress
from bot.cli.remarks import remark, remark_on_trouble
from bot.cli.terminal import echo
from bot.report.strings import printable
from bot.review.preview import Preview
from bot.review.preview import preview as build_preview
from bot.rules.config.limits import MAX_FILE_BYTES
from bot.rules.config.load import load_config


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
        found = asyncio.run(_fetch(target, _read_config(config) if config else None))
    except BadQuestion as error:
        raise click.UsageError(printable(str(error))) from None
    except CannotAnswer as error:
        raise click.ClickException(printable(str(error))) from None
    if found.body:
        echo(printable(found.body))
    if found.remark:
        remark(found.remark)


async def _fetch(target: Target, config: bytes | None) -> Preview:
    with download_progress(f"Reading {target}") as progress:
        async with asking(target, remark, progress) as asked:
            return await build_preview(replace(await asked.builder(), config=config, on_log=None))


def _read_config(file: BinaryIO) -> bytes:
    """A broken config is refused, since a comment made without it would mislead."""
    data = file.read(MAX_FILE_BYTES + 1)
    if faults := load_config(data).faults:
        print_faults(Path(file.name), faults, err=True)
        sys.exit(2)
    return data
