"""`whyred serve`"""

import asyncio

import click

from bot.cli.errors import explaining_faults
from bot.settings import load_settings
from bot.web import server


@click.command()
@click.option("--no-worker", is_flag=True, help="Only queue the work, for `whyred worker` processes.")
def serve(no_worker: bool) -> None:
    """Run the GitHub App: take webhooks, and keep each pull request's comment up to date.

    Settings come from the environment and from .env. Without credentials, it prints a link that registers an App.
    """
    with explaining_faults():
        asyncio.run(server.serve(load_settings(), works=not no_worker, announce=click.echo))
