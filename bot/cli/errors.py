"""What the commands that use the App's settings share."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from bot.settings import SettingsError
from bot.store.database import DatabaseError


@contextmanager
def explaining_faults() -> Iterator[None]:
    """A fault that the operator can mend gets a sentence, not a traceback."""
    try:
        yield
    except (SettingsError, DatabaseError) as fault:
        raise click.ClickException(str(fault)) from None
