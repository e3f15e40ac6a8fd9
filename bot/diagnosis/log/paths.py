"""Turns a path as a log prints it into the repository's own."""

import functools
import re
from collections.abc import Mapping

from bot.diagnosis.log.lines import Log
from bot.rules import wildcard
from bot.rules.terms import WORKSPACE

NOT_RELATIVE = re.compile(r"[/<~]|[\w-]+:")
HERE = re.compile(r"^(?:\./)+")
_FIRST_LINES = 1000
_CHECKOUT = re.compile(
    rb"^Syncing repository: [\w.-]+/(?P<name>[\w.-]+)\n(?:.*\n)?"
    rb"Working directory is '.*?[/\\](?P=name)[/\\](?P=name)(?:[/\\](?P<folder>.+))?'$",
    re.MULTILINE,
)


class Paths:
    def __init__(self, log: Log, replacements: Mapping[str, str]) -> None:
        self._log = log
        self._paths = [(pattern.replace("\\", "/"), replacement) for pattern, replacement in replacements.items()]

    def in_repository(self, path: str) -> str:
        for pattern, replacement in self._paths:
            if (rest := wildcard.after(pattern, path)) is not None:
                return replacement + rest
        if workspace := WORKSPACE.search(path):
            return path[workspace.end() :].removeprefix(self._checkout)
        return HERE.sub("", path)

    def folder_in_repository(self, path: str) -> str:
        """A script's `cd` starts at the workspace."""
        folder = self.in_repository(path)
        return folder if NOT_RELATIVE.match(path) else folder.removeprefix(self._checkout)

    @functools.cached_property
    def _checkout(self) -> str:
        """The folder of the workspace that the job's own repository is in, with a closing slash, or empty."""
        lines = (
            line
            for page in self._log.pages(1, min(self._log.length, _FIRST_LINES))
            for line in page.lines[:_FIRST_LINES]
        )
        folders = {found["folder"] or b"" for found in _CHECKOUT.finditer(b"\n".join(line[:300] for line in lines))}
        folder = folders.pop().decode(errors="replace").replace("\\", "/") if len(folders) == 1 else ""
        return folder and f"{folder}/"
