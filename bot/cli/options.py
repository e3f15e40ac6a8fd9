"""`--config`, and the config of the repository that a command is run in."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from bot.cli.terminal import echo
from bot.rules.config import CONFIG_PATHS

if TYPE_CHECKING:
    from bot.rules.config.model import Config

_Command = TypeVar("_Command", bound=Callable[..., Any])

_NEAR_NAMES = ("whyred.yml", "whyred.yaml", "whyred.yml.txt", "whyred.yaml.txt")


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


def repository_configs() -> tuple[Path, ...]:
    return tuple(path for path, is_read in _candidates() if is_read)


def misnamed_configs() -> tuple[Path, ...]:
    """Such as `WhyRed.yml`, which is the right file on macOS and Windows but not on GitHub."""
    return tuple(path for path, is_read in _candidates() if not is_read)


def _candidates() -> Iterator[tuple[Path, bool]]:
    with suppress(OSError):
        for folder in (Path.cwd(), *Path.cwd().parents):
            files = sorted(folder.glob(".[gG]it[hH]ub/*"), key=lambda file: file.name, reverse=True)
            found = [file for file in files if file.name.lower().lstrip(".") in _NEAR_NAMES]
            for file in found:
                yield Path(os.path.relpath(file)), file.relative_to(folder).as_posix() in CONFIG_PATHS
            if found or (folder / ".git").exists():
                return
