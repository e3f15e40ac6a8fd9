"""`whyred top`, as text, Markdown or JSON."""

import asyncio
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import datetime
from math import ceil
from typing import Any

import click

from bot.cli.errors import explaining_faults
from bot.cli.terminal import echo
from bot.report.comment.markdown import code, link, one_line
from bot.report.strings import count
from bot.rules.rule import CATEGORIES
from bot.settings import load_settings
from bot.store.database import DatabaseError, open_database
from bot.store.history import KEPT_DAYS
from bot.store.repositories import find_repository
from bot.store.top import Cost, CostlyCause, CostlyFlake, Top, find_top
from bot.verdicts.flaky import FLAKY_DAYS

_BARS = "·▁▂▃▄▅▆▇█"
_INDENT = " " * 22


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
    write = {"text": _as_text, "json": _as_json, "markdown": _as_markdown}[form]
    echo(write(repository, found))


async def _find(database_url: str, repository: str, days: int, categories: tuple[str, ...], limit: int) -> Top:
    async with open_database(database_url, visiting=True) as database:
        if not await database.is_current():
            raise DatabaseError(f"{database}: no server of this version has used it yet. Start one, and try again.")
        repository_id = await find_repository(database, repository)
        if repository_id is None:
            raise click.ClickException(f"{database} has nothing about {repository}. Is the App installed there?")
        return await find_top(database, repository_id, days=days, limit=limit, categories=categories)


def _as_text(repository: str, top: Top) -> str:
    lines = [f"{click.style(repository, bold=True)}, {_period(top)}"]
    for title, rows in _sections(top):
        lines.append(f"\n{click.style(title, bold=True, underline=True)}")
        for row in rows:
            name, about = _name(row)
            cost = click.style(f"{_minutes(row):>7} min  {_trend(row)}", fg="cyan")
            lines.append(f"{cost}  {one_line(name, 110)}")
            details = [f"{_reach(row)} · {_dates(row)}", f"{one_line(about, 80)} · {one_line(row.url)}"]
            lines += [_INDENT + click.style(detail.removesuffix(" · "), dim=True) for detail in details]
        if not rows:
            lines.append("  None.")
    return "\n".join(lines)


def _as_markdown(repository: str, top: Top) -> str:
    lines = [f"## {code(repository)}, {_period(top)}"]
    for title, rows in _sections(top):
        lines.append(f"\n### {title}\n")
        lines.append("| Minutes | Trend | What | How often | Seen |\n|--:|---|---|---|---|" if rows else "None.")
        for row in rows:
            name, about = _name(row)
            what = f"{code(name, 110)}<br>{code(about, 80)}"
            cells = [_minutes(row), f"`{_trend(row)}`", what, _reach(row), link(_dates(row), row.url)]
            lines.append("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |")
    return "\n".join(lines)


def _as_json(repository: str, top: Top) -> str:
    def fields(row: Cost) -> dict[str, Any]:
        values = asdict(row)
        values["minutes"] = round(values.pop("seconds") / 60, 1)
        if isinstance(row, CostlyFlake):
            values["rate"] = round(row.failed_runs / row.runs, 3) if row.failed_runs else None
        return values

    lists = {name: [fields(row) for row in getattr(top, name)] for name in ("causes", "flaky", "unknown")}
    return json.dumps({"repository": repository, "days": top.days, **lists}, indent=2, default=datetime.isoformat)


def _sections(top: Top) -> Iterator[tuple[str, Sequence[CostlyCause | CostlyFlake]]]:
    yield "Causes", top.causes
    yield "Flaky", top.flaky
    yield "Unknown: no rule fits", top.unknown


def _period(top: Top) -> str:
    return f"the last {'day' if top.days == 1 else count(top.days, 'day')}, by runner minutes lost"


def _name(row: CostlyCause | CostlyFlake) -> tuple[str, str]:
    if isinstance(row, CostlyFlake):
        return (row.test, f"in {row.job}") if row.test else (row.job, "the whole job")
    return row.message, f"in {row.job}" if row.category == "unknown" else f"{row.category} · {row.rule}"


def _reach(row: CostlyCause | CostlyFlake) -> str:
    facts = {count(row.times, "job"): row.times, count(row.pulls, "PR"): row.pulls}
    if isinstance(row, CostlyFlake):
        rate = f"{row.failed_runs} of the last {count(row.runs, 'run')} on the default branch"
        facts[f"failed {rate} ({row.failed_runs / max(row.runs, 1):.0%})"] = row.failed_runs
    else:
        facts[f"{row.on_default_branch:,} on the default branch"] = row.on_default_branch
        facts[f"{row.in_merge_queue:,} in the merge queue"] = row.in_merge_queue
    return " · ".join(fact for fact, number in facts.items() if number)


def _minutes(row: Cost) -> str:
    return f"{ceil(row.seconds / 60):,}"


def _trend(row: Cost) -> str:
    return "".join(_BARS[ceil(times * (len(_BARS) - 1) / max(*row.trend, 1))] for times in row.trend)


def _dates(row: Cost) -> str:
    first, last = (f"{time.day} {time:%b}" for time in (row.first_seen, row.last_seen))
    return last if first == last else f"{first} to {last}"
