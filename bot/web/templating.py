"""Our HTML templates, apart from `pages` so that a playground trial need not import aiohttp."""

import jinja2

templates = jinja2.Environment(
    loader=jinja2.PackageLoader("bot.web"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
