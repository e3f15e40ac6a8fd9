"""Builds the logs that CI systems write around a tool's output."""

from pathlib import Path

from bot.diagnosis import diagnose
from bot.diagnosis.request import Request
from bot.rules.policy import Policy

RECORDINGS = Path(__file__).parent.parent / "logs"


def recording(name):
    return (RECORDINGS / f"{name}.log").read_text(encoding="utf-8")


def traceback(message, place="shop/tax.py:4"):
    file, line = place.rsplit(":", 1)
    return f'Traceback (most recent call last):\n  File "{file}", line {line}, in rate\n    look_up()\n{message}\n'


def step(command, output, *, exit_code=1):
    failure = f"##[error]Process completed with exit code {exit_code}.\n" if exit_code else ""
    return f"##[group]Run {command}\n{command}\nshell: /usr/bin/bash -e {{0}}\n##[endgroup]\n{output}{failure}"


def actions_job(*steps):
    """Each step takes one minute, starting at 10:00."""
    parts = [*steps, "Post job cleanup.\nCleaning up orphan processes\n"]
    return "".join(
        f"2026-03-04T10:{minute:02}:05.1234567Z {line}\n"
        for minute, part in enumerate(parts)
        for line in part.split("\n")[:-1]
    )


def explain(text, request=Request(), **policy):  # noqa: B008
    return diagnose(text.encode() if isinstance(text, str) else text, Policy(**policy), request)


def messages(text, request=Request(), **policy):  # noqa: B008
    return [cause.message for cause in explain(text, request, **policy).causes]
