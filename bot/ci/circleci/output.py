"""Fetches what one step printed on one node. It is JSON, behind a URL that lasts minutes and takes no token."""

import asyncio
import io
from typing import BinaryIO

from pydantic import BaseModel, TypeAdapter, ValidationError
from yarl import URL

from bot.ci.circleci.answers import Action, Job
from bot.ci.circleci.links import Build
from bot.ci.hosted.api import Api
from bot.ci.hosted.joining import StepLog
from bot.github.download import Download, Progress, Source, download, keep_end
from bot.github.errors import LogUnavailable

_LARGEST_OUTPUT = 64 << 20  # It has to fit in memory.


class _Piece(BaseModel):
    message: str = ""


_OUTPUT = TypeAdapter(list[_Piece])


def output_of(api: Api, build: Build, action: Action) -> StepLog:
    async def locate() -> URL:
        """The listing's own URL may have expired by now."""
        for each in (await api.get(build.path, Job)).actions:
            if (each.index, each.step) == (action.index, action.step) and each.output_url:
                return URL(each.output_url, encoded=True)
        raise LogUnavailable("it has no log")

    async def fetch(file: BinaryIO, /, *, limit: int, progress: Progress | None) -> Download:
        output = io.BytesIO()
        if (await download(api.site, Source("CircleCI", locate), output, limit=_LARGEST_OUTPUT, progress=progress)).cut:
            raise LogUnavailable("its output is too large to read", expired=True)
        try:
            pieces = await asyncio.to_thread(_OUTPUT.validate_json, output.getvalue())
        except ValidationError:
            raise LogUnavailable("CircleCI's copy of its output was not understood") from None
        return keep_end("".join(piece.message for piece in pieces).encode(), file, limit=limit)

    return StepLog(fetch, action.bash_command or "", has_closing_line=bool(action.bash_command and action.exit_code))
