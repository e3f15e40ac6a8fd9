"""Standard error, for the commands that ask GitHub with a token. Standard output is the answer's alone."""

from typing import NoReturn

import click
import structlog
from structlog.typing import EventDict

from bot.cli.terminal import echo
from bot.report.strings import printable


def remark(text: str) -> None:
    echo(click.style(printable(text), fg="yellow"), err=True)


def remark_on_trouble() -> None:
    """Stands in for the App's log, which would go to standard output."""
    structlog.configure(processors=[_remark_if_wrong])


def _remark_if_wrong(_logger: object, level: str, record: EventDict) -> NoReturn:
    if level not in {"debug", "info"}:
        remark(": ".join(map(str, [record.pop("event"), *record.values()])))
    raise structlog.DropEvent
