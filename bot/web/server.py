"""The two kinds of process: `serve` and `worker`. Each runs until SIGTERM or SIGINT, and then drains."""

import asyncio
import gc
import os
import signal
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager

import structlog
from aiohttp import web

from bot.service.service import Service, open_service
from bot.settings import Settings, SettingsError
from bot.web import health, pages, webhook
from bot.web.playground import routes as playground
from bot.web.setup.routes import Setup

log = structlog.get_logger()

_LAST_REQUESTS_SECONDS = 5


async def serve(settings: Settings, *, works: bool, announce: Callable[[str], None]) -> None:
    async with open_service(settings, works=works) as service:
        setup = Setup(settings, service.begin)

        def has_playground() -> bool:
            return setup.is_open or settings.playground

        async def home(_: web.Request) -> web.Response:
            return pages.page("home.html", needs_setup=setup.is_open, has_playground=has_playground())

        routes = [
            web.get("/", home),
            *webhook.routes(service),
            *health.routes(service),
            *setup.routes,
            *playground.routes(has_playground, rule_seconds=settings.rule_seconds),
            *pages.static_routes,
        ]
        async with _running(service), _listening(routes, settings.host, settings.port) as port:
            if setup.is_open:
                announce(setup.invitation(port))
            await service.until_stopped()


async def work(settings: Settings) -> None:
    async with open_service(settings, works=True) as service, _running(service):
        if settings.worker_port is not None:
            async with _listening(health.routes(service), settings.host, settings.worker_port):
                await service.until_stopped()


@asynccontextmanager
async def _running(service: Service) -> AsyncIterator[None]:
    """If the worker breaks down the whole process ends, for its supervisor to start again."""
    loop = asyncio.get_running_loop()

    def drain() -> None:
        log.info("stopping")
        service.stop()
        loop.remove_signal_handler(signal.SIGINT)  # A second Ctrl-C does not wait.

    def stop_if_broken(task: asyncio.Task[None]) -> None:
        if not task.cancelled() and task.exception():
            service.stop()

    for number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(number, drain)
    gc.freeze()  # Or each full collection walks all that the libraries loaded, while webhooks wait.
    running = asyncio.create_task(service.run())
    running.add_done_callback(stop_if_broken)
    try:
        yield
    except BaseException:
        service.stop()
        raise
    finally:
        await running


@asynccontextmanager
async def _listening(routes: Iterable[web.AbstractRouteDef], host: str, port: int) -> AsyncIterator[int]:
    app = web.Application()
    app.add_routes(routes)
    # No access log: the set-up link holds a token. No decompression: a signature covers the bytes that were sent.
    runner = web.AppRunner(app, access_log=None, auto_decompress=False, shutdown_timeout=_LAST_REQUESTS_SECONDS)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port, backlog=1024).start()
        except (OSError, UnicodeError) as error:
            advice = "HOST and PORT choose the address."
            raise SettingsError(f"Cannot listen on {host}:{port}: {_reason(error)}. {advice}") from None
        log.info("listening", host=host, port=runner.addresses[0][1])
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()


def _reason(error: OSError | UnicodeError) -> str | None:
    if isinstance(error, UnicodeError):
        return "that is no host's name"
    return os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
