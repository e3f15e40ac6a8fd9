"""`whyred doctor`."""

import asyncio
import sys

import click

from bot.cli.checkup import Grade, Result, examine
from bot.cli.terminal import echo
from bot.report.strings import printable

_COLOURS = {Grade.FINE: "green", Grade.WARNING: "yellow", Grade.FAULT: "red"}
_GRADE_WIDTH = 9
_SUBJECT_WIDTH = 15


@click.command()
def doctor() -> None:
    """Check a deployment, and say how to mend each fault.

    Run it where the server runs, with the same environment or .env file. It changes nothing, and exits with status 1
    if it finds a fault.
    """
    faults = asyncio.run(_report())
    echo()
    echo(f"{faults} fault{'s' * (faults > 1)} to mend." if faults else "No faults.")
    sys.exit(1 if faults else 0)


async def _report() -> int:
    faults = 0
    async for result in examine():
        _print(result)
        faults += result.grade is Grade.FAULT
    return faults


def _print(result: Result) -> None:
    grade = click.style(result.grade.value.ljust(_GRADE_WIDTH), fg=_COLOURS[result.grade], bold=True)
    echo(f"{grade}{click.style(result.subject.ljust(_SUBJECT_WIDTH), bold=True)}{printable(result.text)}")
    if result.remedy:
        echo(" " * (_GRADE_WIDTH + _SUBJECT_WIDTH) + printable(result.remedy))
