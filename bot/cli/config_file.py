"""A config that a command line names."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

import click

from bot.cli.terminal import echo
from bot.report.strings import printable
from bot.rules.config.errors import Fault
from bot.rules.config.limits import MAX_FILE_BYTES
from bot.rules.config.load import Loaded, load_config
from bot.rules.config.model import Config

EXTENDS_NOT_FOLLOWED = "the config that `extends` names is not read here; `whyred preview` reads it"


def load_file(path: Path) -> Loaded:
    try:
        with path.open("rb") as file:
            return load_config(file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        return Loaded(faults=(Fault(1, f"cannot read the file: {error.strerror}"),))


def read_config(path: Path) -> Config:
    """Exits with status 2 if the config has faults: an answer without its rules and redaction would mislead."""
    loaded = load_file(path)
    print_faults(path, loaded.faults, err=True)
    if loaded.faults:
        sys.exit(2)
    unfollowed = [Fault(loaded.extends_line, EXTENDS_NOT_FOLLOWED)] if loaded.config.extends else []
    print_faults(path, [*loaded.warnings, *unfollowed], label="warning: ", err=True)
    return loaded.config


def checked_config(file: BinaryIO) -> bytes:
    """The file's bytes. A broken config is refused, since a report made without it would mislead."""
    data = file.read(MAX_FILE_BYTES + 1)
    if faults := load_config(data).faults:
        print_faults(Path(file.name), faults, err=True)
        sys.exit(2)
    return data


def print_faults(path: Path, faults: Iterable[Fault], *, label: str = "", err: bool = False) -> None:
    for fault in faults:
        place = click.style(f"{printable(str(path))}:{fault.line}:", fg="yellow" if label else "red", bold=True)
        echo(f"{place} {label}{printable(fault.message)}", err=err)
