"""`whyred rules`."""

import sys

import click

from bot.cli.catalogue import as_json, as_table, in_force, in_full, search
from bot.cli.options import config_option
from bot.cli.terminal import echo
from bot.report.strings import printable
from bot.rules.config.errors import quoted, suggestion
from bot.rules.config.model import Config


@click.command()
@config_option("List the rules as this config leaves them: its own first, overrides applied, disabled ones left out.")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    help="json is one line per rule.",
)
@click.option("--full", is_flag=True, help="Print each rule whole, as YAML.")
@click.argument("words", metavar="[WORD]...", nargs=-1)
def rules(words: tuple[str, ...], config: Config | None, output_format: str, full: bool) -> None:
    """List the rules, or those that mention every WORD.

    A rule's id prints that rule whole. Exits with status 1 if nothing is found.
    """
    available = in_force((config or Config()).policy)
    named = [rule for rule in available if words == (rule.id,)]
    found = named or search(available, words)
    if not found:
        asked = " ".join(words)
        echo(printable(f"No rule mentions {quoted(asked)}{suggestion(asked, (r.id for r in available))}"), err=True)
        sys.exit(1)
    if output_format == "json":
        click.echo("\n".join(map(as_json, found)))
    else:
        echo("\n\n".join(map(in_full, found)) if named or full else as_table(found))
