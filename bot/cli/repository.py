"""Finds the config of the repository that a command is run in."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bot.rules.config.paths import CONFIG_PATHS

_NEAR_NAMES = ("whyred.yml", "whyred.yaml", "whyred.yml.txt", "whyred.yaml.txt")


def repository_configs() -> tuple[Path, ...]:
    return tuple(path for path, is_read in _candidates() if is_read)


def misnamed_configs() -> tuple[Path, ...]:
    """Such as `WhyRed.yml`, which is the right file on macOS and Windows but not on GitHub."""
    return tuple(path for path, is_read in _candidates() if not is_read)


def _candidates() -> Iterator[tuple[Path, bool]]:
    with suppress(OSError):
        for folder in (Path.cwd(), *Path.cwd().parents):
            files = sorted(folder.glob(".[gG]it[hH]ub/*"), key=lambda file: file.name, reverse=True)
            found = [file for file in files if file.name.lower().lstrip(".") in _NEAR_NAMES]
            for file in found:
                yield Path(os.path.relpath(file)), file.relative_to(folder).as_posix() in CONFIG_PATHS
            if found or (folder / ".git").exists():
                return
