"""Writes to the terminal: colour only where it is wanted."""

import io
import os
import sys

import click


def echo(text: str = "", *, err: bool = False) -> None:
    """Prints text styled with `click.style`. Pass a stranger's text through `printable` before styling it."""
    stream = sys.stderr if err else sys.stdout
    if stream is None:  # The shell has closed it.
        return
    encoding = stream.encoding or "utf-8"
    click.echo(text.encode(encoding, "replace").decode(encoding), err=err, color=_wants_colour(stream.isatty()))


def echo_answer(answer: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # Windows would give a pipe its local code page.
    try:
        echo(answer)
    except OSError as error:
        sys.stdout = None  # Or Python would try to flush it again as it exits.
        if not isinstance(error, BrokenPipeError):  # A reader such as `head` has seen enough.
            raise


def _wants_colour(is_terminal: bool) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    if os.environ.get("FORCE_COLOR", "0") not in ("", "0"):
        return True
    return is_terminal and os.environ.get("TERM") != "dumb"
