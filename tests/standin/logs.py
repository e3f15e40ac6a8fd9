"""Frames a command's output as the Actions runner does."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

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


def with_checkout(log, merge, head, base):
    return log.replace("Syncing repository", f"HEAD is now at {merge[:7]} Merge {head} into {base}")


def steps_log(outputs):
    """The log of several failing steps, a minute apart, and the time of each."""
    times = {command: _START + timedelta(minutes=number) for number, command in enumerate(outputs)}
    steps = (
        _stamped([f"##[group]Run {command}", "##[endgroup]", *output.split("\n"), _exit_line(1)], times[command])
        for command, output in outputs.items()
    )
    return "".join(steps), {command: (time, time) for command, time in times.items()}


class TimedStep(NamedTuple):
    """It prints its output a second after its start. With `waits_for`, it is a `wait` or the end of a `parallel`."""

    name: str
    conclusion: str
    start: int
    end: int
    command: str = "make"
    output: str = ""
    waits_for: tuple = ()


def mixed_log(steps):
    """The job's log, in which the lines of all steps are in order of time, and each step's start and end."""
    results = {"success": "Succeeded", "failure": "Failed", "cancelled": "Canceled"}
    printed = []
    for step in steps:
        if step.waits_for:
            waited = [f"  {each.name}: {results[each.conclusion]}" for each in steps if each.name in step.waits_for]
            printed.append((step.start, [f"Waiting for background step(s) to complete: {', '.join(step.waits_for)}"]))
            printed.append((step.end, ["Finished waiting for background step(s).", *waited]))
            continue
        heading = [f"##[group]Run {step.command}", step.command, "shell: /usr/bin/bash -e {0}", "##[endgroup]"]
        printed += [(step.start, heading), (min(step.start + 1, step.end), step.output.splitlines())]
        if step.conclusion == "failure":
            printed.append((step.end, [_exit_line(1)]))
        elif step.conclusion == "cancelled":
            printed.append((step.end, ["##[error]The operation was canceled."]))
    printed.append((max(step.end for step in steps), ["Cleaning up orphan processes"]))
    printed.sort(key=lambda entry: entry[0])
    log = "".join(_stamped(lines, _after(second)) for second, lines in printed)
    return log, {step.name: (_after(step.start), _after(step.end)) for step in steps}


def _after(seconds):
    return _START + timedelta(seconds=seconds)


def _exit_line(code):
    return f"##[error]Process completed with exit code {code}."


def _stamped(lines, start):
    stamps = (start + timedelta(milliseconds=number) for number in range(len(lines)))
    return "".join(f"{at:%Y-%m-%dT%H:%M:%S.%f}0Z {line}\n" for at, line in zip(stamps, lines, strict=True))
