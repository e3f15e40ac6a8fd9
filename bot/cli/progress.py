"""Shows progress on standard error: as bars in a terminal, and elsewhere as a line for each download."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import progress as bars
from rich.console import Console
from rich.filesize import decimal
from rich.table import Column

from bot.cli.terminal import echo
from bot.report.strings import printable
from bot.review.logs import Progress

_ROWS = 10  # Beyond these, a finished download makes room.


@contextmanager
def download_progress(title: str) -> Iterator[Progress]:
    echo(f"{title} ...", err=True)
    display = _as_bars if sys.stderr.isatty() else _as_lines
    with display() as report:
        yield report


@contextmanager
def step_progress(title: str) -> Iterator[Callable[[int, int, str], None]]:
    """What it yields takes the steps done, how many there are, and a remark."""
    echo(f"{title} ...", err=True)
    columns = (bars.SpinnerColumn(), bars.BarColumn(), bars.MofNCompleteColumn(), "{task.description}")
    with bars.Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total, remark: bar.update(task, completed=done, total=total or None, description=remark)


@contextmanager
def _as_lines() -> Iterator[Progress]:
    begun: set[str] = set()

    def report(job: str, _done: int, total: int | None) -> None:
        if job not in begun:
            begun.add(job)
            echo(f"Downloading the log of {printable(job)}" + (f" ({decimal(total)})" if total else ""), err=True)

    yield report


@contextmanager
def _as_bars() -> Iterator[Progress]:
    name = bars.TextColumn("{task.description}", markup=False, table_column=Column(max_width=48, no_wrap=True))
    columns = (bars.SpinnerColumn(finished_text="✓"), name, bars.BarColumn(), bars.DownloadColumn())
    tasks: dict[str, bars.TaskID] = {}
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as display:

        def report(job: str, done: int, total: int | None) -> None:
            if job not in tasks:
                tasks[job] = display.add_task(printable(job), total=total)
            display.update(tasks[job], completed=done, total=total, visible=done != total or len(tasks) <= _ROWS)

        yield report
