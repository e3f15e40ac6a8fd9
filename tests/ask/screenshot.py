"""What script/screenshot shows of `whyred replay`: the first screen of its real output, on a scripted month."""

import asyncio
import io
import os
import subprocess
import sys

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

from tests.ask.month import Month
from tests.browser import open_page
from tests.standin import StandIn

ROWS, COLUMNS = 28, 104
PAGE = """<pre style="display: inline-block; margin: 0; padding: 16px 20px; border-radius: 8px;
font: 14px/1.35 'DejaVu Sans Mono', monospace; color: {foreground}; background: {background}">{code}</pre>"""


def first_screen():
    with StandIn() as github:
        Month(github)
        variables = {"GITHUB_TOKEN": github.token, "GITHUB_API_URL": github.api_url, "FORCE_COLOR": "1", "NO_COLOR": ""}
        command = [sys.executable, "-m", "bot", "replay", "acme/shop"]
        output = subprocess.run(command, env=os.environ | variables, check=True, capture_output=True, text=True).stdout
    console = Console(record=True, file=io.StringIO(), width=COLUMNS, force_terminal=True)
    lines = ["$ whyred replay acme/shop", *output.splitlines()][:ROWS]
    console.print(Text.from_ansi("\n".join(lines)), no_wrap=True, overflow="ellipsis")
    return console.export_html(theme=MONOKAI, inline_styles=True, code_format=PAGE)


async def photograph(html, path):
    async with open_page() as page:
        await page.set_content(html)
        await page.locator("pre").screenshot(path=path, omit_background=True)


if __name__ == "__main__":
    asyncio.run(photograph(first_screen(), sys.argv[1]))
