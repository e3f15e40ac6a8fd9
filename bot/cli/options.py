"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from bot.cli.repository import repository_configs
from bot.cli.terminal import echo

if TYPE_CHECKING:
    from bot.rules.config.model import Config

_Command = TypeVar("_Command", bound=Callable[..., Any])


def config_option(effect: str) -> Callable[[_Command], _Command]:
    """`--config FILE`, which the command gets as a `Config`, or as None."""
    return click.option(
        "--config", metavar="FILE", type=click.Path(path_type=Path, readable=False), callback=_read, help=effect
    )


def _read(context: click.Context, _option: click.Parameter, path: Path | None) -> "Config | None":
    if path is None:
        if context.command.name == "explain" and (unused := repository_configs()):
            note = f"Note: {unused[0]} was not applied. To apply it, add --config {unused[0]}"
            echo(click.style(note, dim=True), err=True)
        return None
    from bot.cli.config_file import read_config  # Brings in YAML, which a command without a config need not wait for.

    return read_config(path)
