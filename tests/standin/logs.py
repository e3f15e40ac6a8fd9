"""Frames a command's output as the Actions runner does."""

from datetime import UTC, datetime, timedelta

_START = datetime(2026, 1, 2, 3, 4, 5, tzinfo=UTC)


def actions_log(output, command="pytest", exit_code=1):
    lines = [
        "Current runner version: '2.330.0'",
        "##[group]Run actions/checkout@v5",
        "with:",
        "  fetch-depth: 1",
        "##[endgroup]",
        "Syncing repository",
        "##[group]Run " + command.partition("\n")[0],
        *(f"\x1b[36;1m{line}\x1b[0m" for line in command.split("\n")),
        "shell: /usr/bin/bash -e {0}",
        "##[endgroup]",
        *output.removesuffix("\n").split("\n"),
        *([_exit_line(exit_code)] if exit_code else []),
        "Post job cleanup.",
        "Cleaning up orphan processes",
    ]
    return "\ufeff" + _stamped(lines, _START)


def steps_log(outputs):
    """The log of several failing steps, a minute apart, and the time of each."""
    times = {command: _START + timedelta(minutes=number) for number, command in enumerate(outputs)}
    steps = (
        _stamped([f"##[group]Run {command}", "##[endgroup]", *output.split("\n"), _exit_line(1)], times[command])
        for command, output in outputs.items()
    )
    return "".join(steps), times


def _exit_line(code):
    return f"##[error]Process completed with exit code {code}."


def _stamped(lines, start):
    stamps = (start + timedelta(milliseconds=number) for number in range(len(lines)))
    return "".join(f"{at:%Y-%m-%dT%H:%M:%S.%f}0Z {line}\n" for at, line in zip(stamps, lines, strict=True))
