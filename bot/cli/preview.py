"""`whyred preview`. It reads no .env file: a stranger's checkout could point it, and the token, elsewhere."""

import asyncio
import math
import os
import re
import sys
from pathlib import Path
from typing import BinaryIO, NamedTuple, NoReturn

import click
import structlog
from structlog.typing import EventDict
from yarl import URL

from bot.ci_settings import CiSettings
from bot.cli.config_file import print_faults
from bot.cli.progress import download_progress
from bot.cli.terminal import echo
from bot.github import hosts
from bot.github.client import Client
from bot.github.errors import BadCredentials, GitHubError, MissingPermission, NotFound, Throttled
from bot.github.transport import open_session
from bot.report.strings import printable
from bot.review.preview import Preview
from bot.review.preview import preview as build_preview
from bot.review.standalone import open_context
from bot.rules.config.limits import MAX_FILE_BYTES
from bot.rules.config.load import load_config

_REPOSITORY = r"(?P<repository>[\w-]+/(?!\.\.?[/#])[\w.-]+)"
_NUMBER = r"(?P<number>[0-9]{1,10})"
_SHORT = re.compile(f"{_REPOSITORY}#{_NUMBER}", re.ASCII)
_ADDRESS = re.compile(
    rf"(?:https?://)?(?P<host>[\w.-]+(?::[0-9]+)?)/{_REPOSITORY}/pull/{_NUMBER}(?:[/?#].*)?", re.ASCII
)


class Target(NamedTuple):
    repository: str
    number: int
    host: str | None

    def __str__(self) -> str:
        return f"{self.repository}#{self.number}"


@click.command()
@click.argument("pull_request", metavar="OWNER/REPO#N")
@click.option("--config", type=click.File("rb"), metavar="FILE", help="Use this config instead of the repository's.")
def preview(pull_request: str, config: BinaryIO | None) -> None:
    """Print the comment for a real pull request, without posting it.

    The pull request's URL works too. GITHUB_TOKEN must hold a token that can read the repository. For GitHub
    Enterprise, also set GITHUB_API_URL.
    """
    target = _read_target(pull_request)
    api_url, token = _api_url_for(target), _token()
    structlog.configure(processors=[_print_if_wrong])
    try:
        found = asyncio.run(_fetch(target, api_url, token, _read_config(config) if config else None))
    except GitHubError as error:
        raise click.ClickException(printable(_explain(error, target))) from None
    if found.body:
        echo(printable(found.body))
    if found.remark:
        _remark(found.remark)


async def _fetch(target: Target, api_url: str, token: str, config: bytes | None) -> Preview:
    async with open_session() as session, open_context(session, CiSettings()) as context:
        repo = Client.with_token(session, token, api_url=api_url).repo(target.repository)
        with download_progress(f"Reading {target}") as progress:
            return await build_preview(context, repo, target.number, config=config, progress=progress)


def _remark(text: str) -> None:
    echo(click.style(printable(text), fg="yellow"), err=True)


def _print_if_wrong(_logger: object, level: str, record: EventDict) -> NoReturn:
    """Stands in for the App's log, which would go to standard output, into the comment."""
    if level not in {"debug", "info"}:
        _remark(": ".join(map(str, [record.pop("event"), *record.values()])))
    raise structlog.DropEvent


def _read_target(text: str) -> Target:
    found = _SHORT.fullmatch(text.strip()) or _ADDRESS.fullmatch(text.strip())
    if found is None:
        raise click.UsageError("Name the pull request as OWNER/REPO#N, or give its URL.")
    return Target(found["repository"], int(found["number"]), found.groupdict().get("host"))


def _api_url_for(target: Target) -> str:
    """Only the environment decides where the token goes, never a pasted link."""
    given = os.environ.get("GITHUB_API_URL", "").strip()
    try:
        api_url = hosts.read_api_url(given or hosts.DEFAULT_API_URL)
    except ValueError as fault:
        raise click.UsageError(f"GITHUB_API_URL {fault}") from None
    site = URL(hosts.web_url(api_url))
    if target.host and target.host.lower().removeprefix("www.") != site.host_port_subcomponent:
        if not given:
            raise click.UsageError(
                f"If {target.host} is your GitHub, set GITHUB_API_URL: to https://HOST/api/v3 for Enterprise Server, "
                "or to https://api.NAME.ghe.com."
            )
        _remark(f"Asking {api_url} (GITHUB_API_URL), although the link is to {target.host}.")
    return api_url


def _token() -> str:
    token = os.environ.get("GITHUB_TOKEN", "").strip()
    if not re.fullmatch("[!-~]+", token):
        raise click.UsageError(
            "Set GITHUB_TOKEN to a token: GitHub gives logs to nobody without one. "
            "With GitHub's CLI: export GITHUB_TOKEN=$(gh auth token)"
        )
    return token


def _read_config(file: BinaryIO) -> bytes:
    """A broken config is refused, since a comment made without it would mislead."""
    data = file.read(MAX_FILE_BYTES + 1)
    if faults := load_config(data).faults:
        print_faults(Path(file.name), faults, err=True)
        sys.exit(2)
    return data


def _explain(error: GitHubError, target: Target) -> str:
    match error:
        case NotFound():
            return f"There is no pull request {target}, or GITHUB_TOKEN may not see it."
        case BadCredentials():
            return "GitHub rejects GITHUB_TOKEN. It may have expired, or be for another GitHub."
        case MissingPermission():
            return f"GITHUB_TOKEN lacks a permission. {error}"
        case Throttled():
            return f"The token has reached GitHub's rate limit. Try again in {math.ceil(error.after / 60)} min."
    return str(error)
