"""Puts the packs' cache in the wheel, since whoever runs an installed whyred can seldom write beside it."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PacksCache(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        sys.path.insert(0, self.root)
        from bot.rules import packs

        packs.entries()
        build_data["force_include"][str(packs.CACHE)] = packs.CACHE.relative_to(Path(self.root)).as_posix()
