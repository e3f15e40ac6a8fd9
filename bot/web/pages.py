"""What our HTML pages share: static files and headers."""

from pathlib import Path

from aiohttp import web

from bot.web.templating import templates

static_routes = [web.static("/static", Path(__file__).parent / "static")]


def page(template: str, *, status: int = 200, form_action: str = "'self'", **context: object) -> web.Response:
    """A page that can load nothing from elsewhere, run no inline script, and send forms only to `form_action`."""
    content_policy = (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        f"base-uri 'none'; frame-ancestors 'none'; form-action {form_action}"
    )
    return web.Response(
        text=templates.get_template(template).render(context),
        status=status,
        content_type="text/html",
        headers={
            "Content-Security-Policy": content_policy,
            "Cache-Control": "no-store",
            "Referrer-Policy": "same-origin",  # The set-up link holds a token.
            "X-Content-Type-Options": "nosniff",
        },
    )
