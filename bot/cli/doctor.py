"""`whyred doctor`."""

import asyncio
import sys

import click

from bot.cli.checkup import Finding, Grade, examine
from bot.cli.terminal import echo
from bot.report.printable import printable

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
    async for finding in examine():
        _print(finding)
        faults += finding.grade is Grade.FAULT
    return faults


def _print(finding: Finding) -> None:
    grade = click.style(finding.grade.value.ljust(_GRADE_WIDTH), fg=_COLOURS[finding.grade], bold=True)
    echo(f"{grade}{click.style(finding.subject.ljust(_SUBJECT_WIDTH), bold=True)}{printable(finding.text)}")
    if finding.remedy:
        echo(" " * (_GRADE_WIDTH + _SUBJECT_WIDTH) + printable(finding.remedy))
