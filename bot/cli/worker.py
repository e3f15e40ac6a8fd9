"""`whyred worker`"""

import asyncio

import click

from bot.cli.errors import explaining_faults
from bot.settings import SettingsError, load_settings
from bot.web import server


@click.command()
def worker() -> None:
    """Work through the queue that `whyred serve` fills, without taking webhooks.

    Any number of workers can share one PostgreSQL database. Settings come from the environment and from .env.
    """
    with explaining_faults():
        settings = load_settings()
        if settings.credentials is None:
            raise SettingsError(
                "A worker needs GITHUB_APP_ID, GITHUB_PRIVATE_KEY and GITHUB_WEBHOOK_SECRET. "
                "Run `whyred serve` to register an App."
            )
        asyncio.run(server.work(settings))
