"""What our HTML pages share: templates, static files and headers."""

from pathlib import Path

import jinja2
from aiohttp import web

_HERE = Path(__file__).parent

templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_HERE / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)

static_routes = [web.static("/static", _HERE / "static")]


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
