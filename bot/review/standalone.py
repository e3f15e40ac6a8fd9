"""The pipeline for someone who has only a token: no server, and no database."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp

from bot.ci.providers import Providers
from bot.ci_settings import CiSettings
from bot.pool.pool import open_pool
from bot.review.context import Context


@asynccontextmanager
async def open_context(session: aiohttp.ClientSession, settings: CiSettings) -> AsyncIterator[Context]:
    async with open_pool() as pool:
        yield Context(pool=pool, providers=Providers(session, settings), settings=settings)
