"""`whyred top`."""

import asyncio
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import click

from bot.cli.errors import explaining_faults
from bot.cli.terminal import echo
from bot.report.comment.markdown import one_line
from bot.report.strings import count
from bot.report.verdicts.flakes import FLAKY_DAYS
from bot.settings import load_settings
from bot.store.database import DatabaseError, open_database
from bot.store.history import History, Ranked
from bot.store.repositories import find_repository

_INDENT = " " * 7


@click.command()
@click.argument("repository", metavar="OWNER/REPO")
@click.option("--limit", type=click.IntRange(1, 1000), default=10, show_default=True, help="How many of each to list.")
def top(repository: str, limit: int) -> None:
    """List the last fortnight's commonest causes, flaky tests and unknown failures.

    The unknown ones are those to write a rule for. Run it where the server runs: it reads the App's database, and
    changes nothing.
    """
    if not re.fullmatch(r"[\w.-]+/[\w.-]+", repository, re.ASCII):
        raise click.BadParameter("it must look like acme/app", param_hint="OWNER/REPO")
    with explaining_faults():
        lines = asyncio.run(_report(load_settings().database_url, repository, limit))
    echo("\n".join(lines))


async def _report(database_url: str, repository: str, limit: int) -> list[str]:
    async with open_database(database_url, visiting=True) as database:
        if not await database.is_current():
            raise DatabaseError(f"{database}: no server of this version has used it yet. Start one, and try again.")
        repository_id = await find_repository(database, repository)
        if repository_id is None:
            raise click.ClickException(f"{database} has nothing about {repository}. Is the App installed there?")
        history = History(database, repository_id)
        causes = await history.commonest_failures(unknown=False, limit=limit)
        flakes = await history.commonest_flakes(limit=limit)
        unknown = await history.commonest_failures(unknown=True, limit=limit)
    return [
        f"{click.style(repository, bold=True)}, the last {FLAKY_DAYS} days, by number of jobs",
        *_section("Commonest causes", causes, lambda row: (row.message, f"{row.category} · {row.rule}")),
        *_section("Flaky", flakes, lambda row: (row.test or row.job, f"in {row.job}" if row.test else "the whole job")),
        *_section("Unknown: no rule fits", unknown, lambda row: (row.message, f"in {row.job}")),
    ]


def _section(title: str, items: Sequence[Ranked], describe: Callable[[Any], tuple[str, str]]) -> Iterator[str]:
    yield f"\n{click.style(title, bold=True, underline=True)}"
    for times, pulls, latest in items:
        what, about = describe(latest)
        yield f"{click.style(f'{times:>5}', fg='cyan')}  {one_line(what, 110)}"
        facts = [one_line(about, 80), *([count(pulls, "PR")] if pulls else []), one_line(latest.url)]
        yield _INDENT + click.style(" · ".join(filter(None, facts)), dim=True)
    if not items:
        yield f"{_INDENT}None."
