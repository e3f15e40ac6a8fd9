"""Frames a command's output as the Actions runner does."""

from datetime import UTC, datetime, timedelta


def actions_log(output, command="pytest", exit_code=1):
    lines = [
        "Current runner version: '2.330.0'",
        "##[group]Run actions/checkout@v5",
        "with:",
        "  fetch-depth: 1",
        "##[endgroup]",
        "Syncing repository",
        f"##[group]Run {command}",
        f"\x1b[36;1m{command}\x1b[0m",
        "shell: /usr/bin/bash -e {0}",
        "##[endgroup]",
        *output.removesuffix("\n").split("\n"),
        *([f"##[error]Process completed with exit code {exit_code}."] if exit_code else []),
        "Post job cleanup.",
        "Cleaning up orphan processes",
    ]
    start = datetime(2026, 1, 2, 3, 4, 5, tzinfo=UTC)
    stamps = (start + timedelta(milliseconds=number) for number in range(len(lines)))
    return "\ufeff" + "".join(f"{at:%Y-%m-%dT%H:%M:%S.%f}0Z {line}\n" for at, line in zip(stamps, lines, strict=True))
