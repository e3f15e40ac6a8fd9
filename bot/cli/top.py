"""`whyred top`, as text, Markdown or JSON."""

import asyncio
import json
import re
from datetime import datetime

import click

from bot.cli.errors import explaining_faults
from bot.cli.terminal import echo
from bot.report.comment.markdown import code
from bot.report.strings import count
from bot.report.top import Top, top_as_markdown, top_as_text, top_fields
from bot.rules.rule import CATEGORIES
from bot.settings import load_settings
from bot.store.database import DatabaseError, open_database
from bot.store.history import KEPT_DAYS
from bot.store.repositories import find_repository
from bot.store.top import find_top
from bot.verdicts.flaky import FLAKY_DAYS


@click.command()
@click.argument("repository", metavar="OWNER/REPO")
@click.option(
    "--days", type=click.IntRange(1, KEPT_DAYS), default=FLAKY_DAYS, show_default=True, help="How far back to look."
)
@click.option(
    "--category",
    "categories",
    type=click.Choice(list(CATEGORIES)),
    multiple=True,
    help="List only this category. May be repeated.",
)
@click.option("--limit", type=click.IntRange(1, 1000), default=10, show_default=True, help="How many of each to list.")
@click.option("--format", "form", type=click.Choice(["text", "json", "markdown"]), default="text", show_default=True)
def top(repository: str, days: int, categories: tuple[str, ...], limit: int, form: str) -> None:
    """List the causes, flaky tests and unknown failures that cost the most runner minutes.

    The unknown ones are those to write a rule for. Run it where the server runs: it reads the App's database, and
    changes nothing.
    """
    if not re.fullmatch(r"[\w.-]+/[\w.-]+", repository, re.ASCII):
        raise click.BadParameter("it must look like acme/app", param_hint="OWNER/REPO")
    with explaining_faults():
        found = asyncio.run(_find(load_settings().database_url, repository, days, categories, limit))
    period = f"the last {'day' if days == 1 else count(days, 'day')}, by runner minutes lost"
    if form == "json":
        echo(json.dumps({"repository": repository, **top_fields(found)}, indent=2, default=datetime.isoformat))
    elif form == "markdown":
        echo("\n".join([f"## {code(repository)}, {period}", *top_as_markdown(found)]))
    else:
        echo("\n".join([f"{click.style(repository, bold=True)}, {period}", *top_as_text(found)]))


async def _find(database_url: str, repository: str, days: int, categories: tuple[str, ...], limit: int) -> Top:
    async with open_database(database_url, visiting=True) as database:
        if not await database.is_current():
            raise DatabaseError(f"{database}: no server of this version has used it yet. Start one, and try again.")
        repository_id = await find_repository(database, repository)
        if repository_id is None:
            raise click.ClickException(f"{database} has nothing about {repository}. Is the App installed there?")
        return await find_top(database, repository_id, days=days, limit=limit, categories=categories)
