"""`whyred doctor`. Each check yields results, and each fault comes with its remedy."""

import asyncio
import sys
from collections.abc import AsyncIterator, Iterator
from datetime import UTC, datetime, timedelta
from enum import Enum
from typing import NamedTuple

import click
from yarl import URL

from bot.ci.hosted.api import TokenRefused
from bot.ci.hosted.provider import HostedProvider
from bot.ci.providers import KNOWN
from bot.ci_settings import PREFIX
from bot.cli.terminal import echo
from bot.github import hosts
from bot.github.app import App
from bot.github.client import permits
from bot.github.errors import BadCredentials, GitHubError, LogUnavailable, NotFound, RetryLater
from bot.github.manifest import Manifest
from bot.github.models import Delivery, HookConfig, Installation, Registration
from bot.github.transport import open_session
from bot.report.strings import count, printable
from bot.settings import ENV_FILE, Settings, SettingsError, load_settings, misspelt_variables
from bot.store.database import DatabaseError, check_database
from bot.web.setup.form import WEBHOOK_PATH

_GRADE_WIDTH = 9
_SUBJECT_WIDTH = 15

_DELIVERY_DAYS = 3  # As long as GitHub keeps them.
_DELIVERIES_READ = 100
_DELIVERY_REMEDIES = {
    400: "Something between GitHub and whyred changes the request. Let it pass headers and body on as they are.",
    401: "GITHUB_WEBHOOK_SECRET differs from the App's webhook secret. Set both to one new value, and restart.",
    404: f"The webhook URL must lead to whyred's {WEBHOOK_PATH}.",
    405: f"The webhook URL must lead to whyred's {WEBHOOK_PATH}.",
    413: "A proxy in front of whyred limits the size of requests. Let it pass 25 MB.",
    503: "The server is down, has no credentials, or cannot write to its database. Its log says which.",
}


class Grade(Enum):
    FINE = "ok"
    WARNING = "warning"
    FAULT = "fault"


class Result(NamedTuple):
    grade: Grade
    subject: str
    text: str
    remedy: str = ""


_COLOURS = {Grade.FINE: "green", Grade.WARNING: "yellow", Grade.FAULT: "red"}


@click.command()
def doctor() -> None:
    """Check a deployment, and say how to mend each fault.

    Run it where the server runs, with the same environment or .env file. It changes nothing, and exits with status 1
    if it finds a fault.
    """
    faults = asyncio.run(_report())
    echo()
    echo(f"{count(faults, 'fault')} to mend." if faults else "No faults.")
    sys.exit(1 if faults else 0)


async def _report() -> int:
    faults = 0
    async for result in _examine():
        _print(result)
        if result.grade is Grade.FAULT:
            faults += 1
    return faults


def _print(result: Result) -> None:
    grade = click.style(result.grade.value.ljust(_GRADE_WIDTH), fg=_COLOURS[result.grade], bold=True)
    echo(f"{grade}{click.style(result.subject.ljust(_SUBJECT_WIDTH), bold=True)}{printable(result.text)}")
    if result.remedy:
        echo(" " * (_GRADE_WIDTH + _SUBJECT_WIDTH) + printable(result.remedy))


async def _examine() -> AsyncIterator[Result]:
    try:
        settings = load_settings()
    except SettingsError as error:
        for problem in error.problems:
            yield Result(Grade.FAULT, "Settings", problem)
        return
    for result in _check_settings(settings):
        yield result
    yield await _check_database(settings.database_url)
    async for result in _check_other_cis(settings):
        yield result
    if settings.credentials is None:
        remedy = "Run `whyred serve` and open the link that it prints, or set an existing App's credentials."
        yield Result(Grade.FAULT, "App", "GITHUB_APP_ID, its private key and its webhook secret are not set", remedy)
        return
    async with open_session() as session:
        app = App(session, settings.credentials.app_id, settings.credentials.private_key, api_url=settings.api_url)
        try:
            async for result in _check_app(app, settings.api_url):
                yield result
        except GitHubError as error:
            yield Result(Grade.FAULT, "App", str(error), _remedy_for(error, settings.api_url))


def _check_settings(settings: Settings) -> Iterator[Result]:
    for path in (ENV_FILE, settings.private_key_path and settings.private_key_path.expanduser()):
        if path and path.is_file() and path.stat().st_mode & 0o004:
            yield Result(Grade.WARNING, "Settings", f"every user here can read {path}", f"Run: chmod 600 {path}")
    for name, meant in misspelt_variables().items():
        remedy = f"Did you mean {meant}?" if meant else "Unset it."
        yield Result(Grade.WARNING, "Settings", f"{name} means nothing", remedy)
    if settings.dry_run:
        yield Result(Grade.WARNING, "Settings", "this is a dry run", "Unset WHYRED_DRY_RUN to have comments posted.")


async def _check_database(url: str) -> Result:
    try:
        return Result(Grade.FINE, "Database", await check_database(url))
    except DatabaseError as error:
        remedy = "Set DATABASE_URL to a database that this user can reach and write to."
        return Result(Grade.FAULT, "Database", str(error), remedy)


async def _check_other_cis(settings: Settings) -> AsyncIterator[Result]:
    async with open_session() as session:
        for ci in (kind(session, settings) for kind in KNOWN if issubclass(kind, HostedProvider)):
            account, prefix, subject = ci.account, PREFIX + ci.name.upper(), ci.title.split()[0]
            if account.pipelines and not account.token:
                yield Result(Grade.WARNING, subject, "there is no token", f"Set {prefix}_TOKEN.")
            if not account.token:
                continue
            if not account.pipelines:
                remedy = f"Set {prefix}_PIPELINES to OWNER/REPO=ORG/PIPELINE."
                yield Result(Grade.FAULT, subject, "no pipeline is listed, so no log is read", remedy)
                continue
            try:
                yield Result(Grade.FINE, subject, await ci.try_token())
            except LogUnavailable as error:
                remedy = f"Check {prefix}_TOKEN and its scopes, {prefix}_PIPELINES and {prefix}_API_URL."
                if isinstance(error, TokenRefused):
                    yield Result(Grade.FAULT, subject, str(error), remedy)
                else:  # No log is read by this route, so the token may be good.
                    yield Result(Grade.WARNING, subject, f"the token could not be tried: {error}", remedy)
            except RetryLater as error:
                remedy = f"Check that this machine can reach {account.api_url} ({prefix}_API_URL), and try again."
                yield Result(Grade.FAULT, subject, str(error), remedy)


def _remedy_for(error: GitHubError, api_url: str) -> str:
    if isinstance(error, BadCredentials):
        return "Check that GITHUB_APP_ID and the key are of one App. If the key was deleted there, generate another."
    if isinstance(error, NotFound):
        return f"Check GITHUB_APP_ID, and that {api_url} is the API's address (Enterprise Server's ends in /api/v3)."
    return f"Check that this machine can reach {api_url} (GITHUB_API_URL), and try again."


async def _check_app(app: App, api_url: str) -> AsyncIterator[Result]:
    registration = await app.registration()
    yield Result(Grade.FINE, "App", f"{hosts.web_url(api_url)} accepts the key of {registration.slug}")
    settings_page = _settings_page(registration, api_url)
    try:
        hook = await app.hook_config()
    except NotFound:
        hook = HookConfig()
    since = datetime.now(UTC) - timedelta(days=_DELIVERY_DAYS)
    for result in (
        *_check_permissions(registration, f"{settings_page}/permissions"),
        _check_events(registration, f"{settings_page}/permissions"),
        _check_webhook(hook, api_url, settings_page),
        *_check_installations(await app.installations(), registration),
    ):
        yield result
    if hook.url:
        yield _check_deliveries(await app.deliveries(since, limit=_DELIVERIES_READ), f"{settings_page}/advanced")


def _settings_page(app: Registration, api_url: str) -> str:
    owner = f"/organizations/{app.owner.login}" if app.owner and app.owner.type == "Organization" else ""
    return f"{hosts.web_url(api_url)}{owner}/settings/apps/{app.slug}"


def _check_permissions(app: Registration, page: str) -> Iterator[Result]:
    needed = Manifest.shipped().default_permissions
    if missing := _not_covered(needed, by=app.permissions):
        yield Result(Grade.FAULT, "Permissions", f"the App lacks {missing}", f"Grant that at {page}")
    elif permits(app.permissions, "actions", "write"):
        yield Result(Grade.FINE, "Permissions", "all that it needs, and it may re-run jobs")
    else:
        yield Result(Grade.FINE, "Permissions", "all that it needs (re-running jobs would take actions: write)")
    if spare := _not_covered(app.permissions, by=needed | {"actions": "write"}):
        yield Result(Grade.WARNING, "Permissions", f"whyred has no use for {spare}", f"Reduce that at {page}")


def _not_covered(wanted: dict[str, str], *, by: dict[str, str]) -> str:
    return ", ".join(f"{name}: {level}" for name, level in wanted.items() if not permits(by, name, level))


def _check_events(app: Registration, page: str) -> Result:
    if missing := [event for event in Manifest.shipped().default_events if event not in app.events]:
        return Result(Grade.FAULT, "Events", f"the App is not told of {', '.join(missing)}", f"Subscribe at {page}")
    return Result(Grade.FINE, "Events", "all that it needs")


def _check_webhook(hook: HookConfig, api_url: str, page: str) -> Result:
    if not hook.url:
        remedy = f"Make the webhook active, with the URL https://YOUR-HOST{WEBHOOK_PATH}, at {page}"
        return Result(Grade.FAULT, "Webhook", "the App has no webhook URL", remedy)
    url = URL(hook.url).with_user(None).with_query(None)  # Either may hold a proxy's password.
    if not hosts.can_reach(api_url, url):
        remedy = f"Give this server's public address, or a tunnel's, at {page}"
        return Result(Grade.FAULT, "Webhook", f"GitHub cannot reach {url}", remedy)
    if not hook.secret:
        remedy = f"Enter the value of GITHUB_WEBHOOK_SECRET at {page}"
        return Result(Grade.FAULT, "Webhook", "it has no secret, so whyred refuses every delivery", remedy)
    if not url.path.endswith(WEBHOOK_PATH):
        remedy = f"Unless a proxy forwards it there, change it at {page}"
        return Result(Grade.WARNING, "Webhook", f"{url} does not end in {WEBHOOK_PATH}", remedy)
    if str(hook.insecure_ssl) == "1":
        return Result(Grade.WARNING, "Webhook", "SSL verification is off", f"Turn it on at {page}")
    return Result(Grade.FINE, "Webhook", str(url))


def _check_installations(installations: list[Installation], app: Registration) -> Iterator[Result]:
    install = f"{app.html_url}/installations/new"
    if not installations:
        yield Result(Grade.FAULT, "Installations", "the App is installed nowhere", f"Install it at {install}")
    needed = Manifest.shipped().default_permissions
    working = 0
    for each in installations:
        name = (each.account and each.account.login) or f"installation {each.id}"
        if each.suspended_at:
            yield Result(Grade.WARNING, "Installations", f"{name} is suspended", f"Unsuspend it at {each.html_url}")
        elif pending := _not_covered(app.permissions, by=each.permissions):
            grade = Grade.FAULT if _not_covered(needed, by=each.permissions) else Grade.WARNING
            remedy = f"An owner must accept the new permissions at {each.html_url}"
            yield Result(grade, "Installations", f"{name} has not granted {pending}", remedy)
        else:
            working += 1
    if working:
        yield Result(Grade.FINE, "Installations", f"{working} working; add repositories at {install}")


def _check_deliveries(deliveries: list[Delivery], page: str) -> Result:
    """`deliveries` are newest first. Only the newest tells how things stand now."""
    # GitHub pings a new App before /setup has the credentials with which to answer.
    deliveries = [each for each in deliveries if (each.event, each.status_code) != ("ping", 503)]
    if not deliveries:
        remedy = "Push to a pull request in a repository where the App is installed, and run this again."
        return Result(Grade.WARNING, "Deliveries", f"none in the last {_DELIVERY_DAYS} days", remedy)
    failed = [delivery for delivery in deliveries if not delivery.succeeded]
    if not failed:
        text = f"none of the last {len(deliveries)} failed; the newest came at {_time_of(deliveries[0])}"
        return Result(Grade.FINE, "Deliveries", text)
    text = f"{len(failed)} of the last {len(deliveries)} failed, most recently at {_time_of(failed[0])}"
    text += f" ({failed[0].status})"
    if deliveries[0].succeeded:
        remedy = f"They arrive again now, and whyred catches up by itself. They are listed at {page}"
        return Result(Grade.WARNING, "Deliveries", text, remedy)
    return Result(Grade.FAULT, "Deliveries", text, _remedy_for_status(failed[0].status_code))


def _time_of(delivery: Delivery) -> str:
    return f"{delivery.delivered_at.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def _remedy_for_status(status: int) -> str:
    if 300 <= status < 400:
        return "GitHub follows no redirect. Give it the final address as the webhook URL."
    otherwise = "Check that the server is running, and that the webhook URL reaches it with a valid certificate."
    return _DELIVERY_REMEDIES.get(status, otherwise)
