"""What supervisors, load balancers and Prometheus ask. The answers are public, so details go to the log."""

import asyncio

import structlog
from aiohttp import web
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from bot.service.service import Service
from bot.store.database import DatabaseError
from bot.store.engines import PATIENCE_SECONDS

log = structlog.get_logger()


def routes(service: Service) -> list[web.RouteDef]:
    async def alive(_: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def ready(_: web.Request) -> web.Response:
        if service.settings.credentials is None:
            raise web.HTTPServiceUnavailable(text="not set up yet\n")
        try:
            await asyncio.wait_for(service.database.check_writable(), PATIENCE_SECONDS + 1)
        except (DatabaseError, TimeoutError) as error:
            log.error("not ready", reason=str(error) or "the database did not answer")
            raise web.HTTPServiceUnavailable(text="the database cannot be written\n") from None
        return web.Response(text="ok\n")

    async def metrics(_: web.Request) -> web.Response:
        try:
            backlog = await asyncio.wait_for(service.queue.backlog(), PATIENCE_SECONDS + 1)
        except (DatabaseError, TimeoutError):
            backlog = None
        return web.Response(body=service.metrics.render(backlog), headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})

    return [web.get("/healthz", alive), web.get("/readyz", ready), web.get("/metrics", metrics)]
