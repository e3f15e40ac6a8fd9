"""Headless Chromium, for the tests of our pages."""

import os
import shutil
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import pytest
from playwright.async_api import async_playwright, expect

_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")  # The first starts fastest.
_LOOPBACK = ("127.0.0.1", "localhost")
_PATIENCE_MS = 60_000
_OFFLINE = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
)

expect.set_options(timeout=_PATIENCE_MS)


def find_chromium():
    if path := next(filter(None, map(shutil.which, _PROGRAMS)), None):
        return path
    give_up = pytest.fail if os.environ.get("WHYRED_REQUIRE_BROWSER") == "1" else pytest.skip
    return give_up("Chromium is not on PATH")


@asynccontextmanager
async def open_page(*, color_scheme="light", width=1440, height=900):
    """Yields a Playwright page. Fails the test if it throws, breaks its content policy or asks another host."""
    chromium = find_chromium()
    complaints = []

    def note_request(request):
        if urlsplit(request.url).hostname not in (*_LOOPBACK, None):
            complaints.append(f"asked for {request.url}")

    def note_message(message):
        if "Content Security Policy" in message.text:
            complaints.append(message.text)

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=_OFFLINE)
        try:
            page = await browser.new_page(color_scheme=color_scheme, viewport={"width": width, "height": height})
            page.set_default_timeout(_PATIENCE_MS)
            page.on("request", note_request)
            page.on("console", note_message)
            page.on("pageerror", lambda error: complaints.append(error.message))
            yield page
        finally:
            await browser.close()
    assert not complaints
