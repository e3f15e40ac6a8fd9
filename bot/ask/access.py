"""Which GitHub to ask, and with what token. No .env file is read: a stranger's checkout could point both elsewhere."""

import math
import os
import re
import subprocess
import traceback
from pathlib import Path
from typing import NamedTuple

from yarl import URL

from bot.github import hosts
from bot.github.errors import BadCredentials, GitHubError, MissingPermission, Throttled

_VARIABLES = ("GITHUB_TOKEN", "GH_TOKEN")
_TOKEN = re.compile("[!-~]+")
_PATIENCE_SECONDS = 20


class CannotAnswer(Exception):
    """Its message is a sentence for whoever asked."""


class BadQuestion(CannotAnswer):
    """The fault is in the arguments or the environment, so GitHub was not asked."""


class NoToken(BadQuestion):
    pass


class Token(NamedTuple):
    value: str
    source: str


def configured_api_url() -> str:
    """Only the environment decides where the token goes, never a pasted link or a remote."""
    try:
        return hosts.read_api_url(_given_api_url() or hosts.DEFAULT_API_URL)
    except ValueError as fault:
        raise BadQuestion(f"GITHUB_API_URL {fault}") from None


def require_api_url(host: str) -> None:
    """A host that is not our GitHub's may be another name for it, but only if the environment has chosen one."""
    if not _given_api_url():
        raise BadQuestion(
            f"If {host} is your GitHub, set GITHUB_API_URL: to https://HOST/api/v3 for Enterprise Server, "
            "or to https://api.NAME.ghe.com."
        )


def _given_api_url() -> str:
    return os.environ.get("GITHUB_API_URL", "").strip()


def site_of(api_url: str) -> str:
    return URL(hosts.web_url(api_url)).host_port_subcomponent or ""


def token_for(api_url: str) -> Token:
    given = (Token(value, name) for name in _VARIABLES if (value := os.environ.get(name, "").strip()))
    token = next(given, None) or Token(output_of("gh", "auth", "token", "--hostname", site_of(api_url)), "gh's token")
    if not _TOKEN.fullmatch(token.value):
        raise NoToken("Set GITHUB_TOKEN, or run `gh auth login`: GitHub gives logs to nobody without a token.")
    return token


def output_of(*command: str) -> str:
    """What the program prints: nothing if it fails, or is not installed."""
    os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"  # Or Windows would run a git.exe from a stranger's checkout.
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, check=True, timeout=_PATIENCE_SECONDS
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    return done.stdout.decode(errors="replace").strip()


def in_plain_words(error: GitHubError, token: Token) -> str:
    match error:
        case BadCredentials():
            return f"GitHub rejects {token.source}. It may have expired, or be for another GitHub."
        case MissingPermission():
            return f"{token.source} lacks a permission. {error}"
        case Throttled():
            return f"The token has reached GitHub's rate limit. Try again in {math.ceil(error.after / 60)} min."
    return str(error)


def why_no_answer(error: Exception) -> str:
    """A sentence for any error. An unforeseen one is only named and placed, since its message may quote a log."""
    if isinstance(error, CannotAnswer):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"whyred could not go on: {error.strerror}. This says nothing of CI."
    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{Path(frame.filename).name}:{frame.lineno}"
    return f"whyred broke down, with {type(error).__name__} at {place}. Please report it. This says nothing of CI."
