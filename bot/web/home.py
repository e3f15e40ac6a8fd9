"""/: tells whoever opens the server's address what runs here, and what to do next."""

from collections.abc import Callable

from aiohttp import web

from bot.web.pages import page


def routes(needs_setup: Callable[[], bool], has_playground: Callable[[], bool]) -> list[web.RouteDef]:
    async def show(request: web.Request) -> web.Response:
        return page("home.html", needs_setup=needs_setup(), has_playground=has_playground())

    return [web.get("/", show)]
