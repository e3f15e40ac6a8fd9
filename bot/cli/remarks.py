"""Standard error, for the commands that ask GitHub with a token. Standard output is the answer's alone."""

from collections.abc import Callable
from typing import NoReturn

import click
import structlog
from structlog.typing import EventDict

from bot.cli.terminal import echo
from bot.report.strings import printable


def remark(text: str) -> None:
    echo(click.style(printable(text), fg="yellow"), err=True)


def remark_on_trouble(say: Callable[[str], None] = remark) -> None:
    """Stands in for the App's log, which would go to standard output."""

    def say_if_wrong(_logger: object, level: str, record: EventDict) -> NoReturn:
        if level not in {"debug", "info"}:
            say(": ".join(map(str, [record.pop("event"), *record.values()])))
        raise structlog.DropEvent

    structlog.configure(processors=[say_if_wrong])
