"""/setup: registers the App by GitHub's manifest flow, once, for whoever holds the link that the server printed.

The form leads to a summary, whose button posts the manifest to GitHub. GitHub sends the browser back with a code, which
is traded for the credentials. Every page is the answer to a GET, so that Back and Reload work on each.
"""

import asyncio
import json
import math
import re
import secrets
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any

import structlog
from aiohttp import web
from yarl import URL

from bot.github import hosts
from bot.github.errors import GitHubError, NotFound, RetryLater, Throttled
from bot.github.manifest import Credentials, Manifest, NoWebhookSecret, apps_url, convert, registration_url
from bot.github.transport import open_session
from bot.settings import ENV_FILE, Settings
from bot.web.pages import page
from bot.web.setup.env_file import append_privately, as_lines
from bot.web.setup.form import MAX_NAME_LENGTH, Choices, FaultyForm, Form

log = structlog.get_logger()

_SUMMARY_PATH = "/setup/summary"
_CALLBACK_PATH = "/setup/callback"
_EVERY_INTERFACE = {"0.0.0.0", "::", ""}
_LAST_PAGE_MINUTES = 5
_PATIENCE_SECONDS = 10  # Well before a proxy gives up on us: Heroku's does after 30.
_REQUEST = re.compile(r" ?POST /\S+/conversions")  # It holds the code, and tells the operator nothing.


@dataclass(frozen=True)
class _Submission:
    fields: Mapping[str, str]
    address_in_browser: URL


class Setup:
    def __init__(self, settings: Settings, begin: Callable[[Settings], Awaitable[None]]) -> None:
        """`begin` puts the server to work, with settings that hold the new App's credentials."""
        self.is_open = settings.credentials is None
        self.routes = [
            web.get("/setup", self._show_form),
            web.post("/setup", self._take_form),
            web.get(_SUMMARY_PATH, self._show_summary),
            web.get(_CALLBACK_PATH, self._finish, allow_head=False),
        ]
        self._host = "localhost" if settings.host in _EVERY_INTERFACE else settings.host
        self._begin = begin
        self._form = Form(settings.api_url)
        self._token = secrets.token_urlsafe(24)
        self._submissions: dict[str, _Submission] = {}  # By `state`, so that GitHub never sees the token.
        self._registrations: dict[tuple[str, str], asyncio.Task[dict[str, Any] | None]] = {}  # By `state` and `code`.
        self._finishing = asyncio.Lock()

    def invitation(self, port: int) -> str:
        link = URL.build(scheme="http", host=self._host, port=port, path="/setup", query={"token": self._token})
        return (
            f"whyred has no GitHub App yet. To register one, open\n\n    {link}\n\n"
            "From another machine, keep the path and the token, and use this server's public address."
        )

    async def _show_form(self, request: web.Request) -> web.Response:
        if refusal := self._refusal(request.query):
            return refusal
        latest = next(reversed(self._submissions.values()), None)
        return self._form_page(latest.fields if latest else self._form.suggestions(_address_in_browser(request)))

    async def _take_form(self, request: web.Request) -> web.Response:
        fields = await _read_fields(request) if self.is_open else {}
        if refusal := self._refusal(fields):
            return refusal
        state = secrets.token_urlsafe(24)
        self._submissions[state] = _Submission(fields, _address_in_browser(request))
        raise web.HTTPSeeOther(URL(_SUMMARY_PATH).with_query(token=self._token, state=state))

    async def _show_summary(self, request: web.Request) -> web.Response:
        if refusal := self._refusal(request.query):
            return refusal
        state = request.query.get("state", "")
        if (submission := self._submissions.get(state)) is None:
            return await self._show_form(request)
        try:
            choices = self._form.read(submission.fields)
        except FaultyForm as form:
            return self._form_page(submission.fields, form.faults)
        manifest = Manifest.shipped().filled_in(
            name=choices.name,
            webhook_url=choices.webhook_url,
            redirect_url=str(submission.address_in_browser.with_path(_CALLBACK_PATH)),
            may_rerun=choices.may_rerun,
        )
        github = hosts.web_url(choices.api_url)
        return page(
            "setup_summary.html",
            form_action=f"{github} https:",  # GitHub may redirect to a single sign-on.
            action=registration_url(choices.api_url, organization=choices.organization, state=state),
            github=github,
            token=self._token,
            choices=choices,
            manifest=manifest,
            manifest_json=json.dumps(manifest),
        )

    async def _finish(self, request: web.Request) -> web.Response:
        """The last page, or one that waits for it. The work goes on whatever the browser does, so it can ask again."""
        key = state, code = request.query.get("state", ""), request.query.get("code", "")
        if key not in self._registrations and not self.is_open:
            return _closed()
        try:
            choices = self._form.read(self._submissions[state].fields)
        except (KeyError, FaultyForm):
            return page("setup_stopped.html", status=403, reason="unknown state")
        if key not in self._registrations:
            self._registrations[key] = asyncio.create_task(self._register(choices, code))
        try:
            outcome = await asyncio.wait_for(asyncio.shield(self._registrations[key]), _PATIENCE_SECONDS)
        except TimeoutError:
            return page("setup_waiting.html", status=202)
        except GitHubError as error:
            self._registrations.pop(key, None)
            return self._failure_page(error, choices)
        asyncio.get_running_loop().call_later(_LAST_PAGE_MINUTES * 60, self._registrations.pop, key, None)
        return page("setup_done.html", minutes=_LAST_PAGE_MINUTES, **outcome) if outcome else _closed()

    async def _register(self, choices: Choices, code: str) -> dict[str, Any] | None:
        """What the last page shows, or None if another registration came first."""
        async with self._finishing, open_session() as session:
            if not self.is_open:
                return None
            credentials = await convert(session, choices.api_url, code)
            self.is_open = False
            return await self._adopt(credentials, save=choices.save)

    async def _adopt(self, credentials: Credentials, *, save: bool) -> dict[str, Any]:
        """GitHub gives the credentials once, so whatever fails here, they end up on disk or on the page."""
        variables: dict[str, Any] = credentials.environment()
        save_fault = _try_to_save(variables) if save else None
        saved = save and not save_fault
        log.info("registered the App", app=credentials.slug, credentials="saved" if saved else "shown once")
        started = True
        try:
            await self._begin(Settings(**variables))
        except Exception:
            log.exception("cannot start with the new App")
            started = False
        return {
            "app": credentials,
            "env_file": ENV_FILE.resolve(),
            "shown": None if saved else as_lines(variables),
            "save_fault": save_fault,
            "started": started,
        }

    def _refusal(self, fields: Mapping[str, str]) -> web.Response | None:
        if not self.is_open:
            return _closed()
        token = fields.get("token", "")
        if token.isascii() and secrets.compare_digest(token, self._token):
            return None
        return page("setup_stopped.html", status=403, reason="wrong token")

    def _form_page(self, values: Mapping[str, str], faults: Mapping[str, str] | None = None) -> web.Response:
        return page(
            "setup_form.html",
            status=422 if faults else 200,
            token=self._token,
            values=values,
            faults=faults or {},
            github_is_fixed=self._form.github_is_fixed,
            max_name_length=MAX_NAME_LENGTH,
            env_file=ENV_FILE.resolve(),
        )

    def _failure_page(self, error: GitHubError, choices: Choices) -> web.Response:
        return page(
            "setup_failed.html",
            status=502,
            reason=_reason(error),
            detail=_REQUEST.sub("", str(error)),
            minutes=math.ceil(error.after / 60) if isinstance(error, RetryLater) else None,
            choices=choices,
            apps_url=apps_url(choices.api_url, choices.organization),
            token=self._token,
        )


def _reason(error: GitHubError) -> str:
    if isinstance(error.__context__, ValueError):  # It is no JSON, or has other fields.
        return "other answer"
    kinds = {Throttled: "throttled", RetryLater: "no answer", NotFound: "spent", NoWebhookSecret: "no secret"}
    return next((reason for kind, reason in kinds.items() if isinstance(error, kind)), "refused")


def _closed() -> web.Response:
    return page("setup_stopped.html", status=404, reason="closed")


def _try_to_save(variables: Mapping[str, str]) -> str | None:
    """Why it failed, if it did."""
    try:
        append_privately(ENV_FILE, variables)
    except OSError as error:
        return error.strerror or str(error)
    return None


async def _read_fields(request: web.Request) -> dict[str, str]:
    if request.content_type != "application/x-www-form-urlencoded":  # A file in a form would be spooled to disk.
        return {}
    try:
        return {name: str(value) for name, value in (await request.post()).items()}
    except (ValueError, LookupError):
        return {}


def _address_in_browser(request: web.Request) -> URL:
    """Behind a proxy, that is not the address that this request was sent to."""
    if (origin := request.headers.get("Origin", "")).startswith(("http://", "https://")):
        return URL(origin)
    secure = request.secure or request.headers.get("X-Forwarded-Proto", "").startswith("https")
    return URL(f"{'https' if secure else 'http'}://{request.host}")
