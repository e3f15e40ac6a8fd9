"""`whyred explain`. It should answer at once, so whatever only some options need is imported where it is used."""

import sys

import click

from bot.cli.logs import explain_file
from bot.diagnosis.request import Request
from bot.report.explained import as_json
from bot.rules.policy import Policy


@click.command()
@click.option("--format", "output_format", type=click.Choice(["json"]), default="json")
@click.option("--why", is_flag=True, help="Show which rules matched, which won, and why the others lost.")
@click.argument("paths", metavar="LOG...", nargs=-1, required=True)
def explain(paths: tuple[str, ...], output_format: str, why: bool) -> None:
    """Say why the jobs that wrote these logs failed."""
    all_read = True
    for path in paths:
        for log in explain_file(path, Policy(), Request(list_matches=why)):
            all_read &= log.error is None
            click.echo(as_json(log, with_matches=why))
    sys.exit(0 if all_read else 2)
