"""Makes one log of several, for the CIs that keep one for each step."""

import asyncio
import shutil
import tempfile
from collections.abc import Sequence
from typing import BinaryIO

from bot.ci.visit import Fetch
from bot.github.download import Download, Progress


def joined(parts: Sequence[Fetch]) -> Fetch:
    async def fetch(file: BinaryIO, /, *, limit: int, progress: Progress | None) -> Download:
        cut = False
        for part in parts:
            with tempfile.TemporaryFile() as piece:
                cut |= (await part(piece, limit=max(1, limit // len(parts) - 1), progress=progress)).cut
                await asyncio.to_thread(shutil.copyfileobj, piece, file)
            file.write(b"\n")
        file.flush()
        file.seek(0)
        return Download(cut=cut)

    return parts[0] if len(parts) == 1 else fetch
