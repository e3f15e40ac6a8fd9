"""Turns a path as a log prints it into the repository's own."""

import functools
import re
from collections.abc import Mapping

from bot.diagnosis.log.checkout import Checkout
from bot.diagnosis.log.lines import Log
from bot.rules import wildcard
from bot.rules.terms import WORKSPACE

NOT_RELATIVE = re.compile(r"[/<~]|[\w-]+:")
HERE = re.compile(r"^(?:\./)+")


class Paths:
    def __init__(self, log: Log, replacements: Mapping[str, str]) -> None:
        self.checkout = Checkout(log)
        self._paths = [(pattern.replace("\\", "/"), replacement) for pattern, replacement in replacements.items()]
        self.in_repository = functools.lru_cache(maxsize=1024)(self._in_repository)

    def _in_repository(self, path: str) -> str:
        for pattern, replacement in self._paths:
            if (rest := wildcard.after(pattern, path)) is not None:
                return replacement + rest
        if workspace := WORKSPACE.search(path):
            return path[workspace.end() :].removeprefix(self.checkout.folder)
        return HERE.sub("", path)

    def folder_in_repository(self, path: str) -> str:
        """A script's `cd` starts at the workspace."""
        folder = self.in_repository(path)
        return folder if NOT_RELATIVE.match(path) else folder.removeprefix(self.checkout.folder)


def endings_of(path: str) -> list[str]:
    """The path from each of its folders on, longest first."""
    parts = path.split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]


def ends_with(path: str, ending: str) -> bool:
    """In whole names: `shop/tax.py` ends with `tax.py`, but not with `ax.py`."""
    return f"/{path}".endswith(f"/{ending}")
