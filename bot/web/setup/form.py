"""What the operator chooses on /setup: the form's first values, and the checking of what comes back."""

import os
import re
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from yarl import URL

from bot.github import hosts
from bot.web.setup.env_file import disk_lasts

MAX_NAME_LENGTH = 34  # GitHub's limit.
WEBHOOK_PATH = "/webhook"

_LOGIN = re.compile(r"@?([\w-]*)/?", re.ASCII)
# Any page of the organisation, or of one of its repositories.
_LOGIN_IN_ADDRESS = re.compile(
    r"(?:https?://[^/]+|[\w-]+(?:\.[\w-]+)+(?::\d+)?)/(?:orgs/|organizations/)?([\w-]+)(?:[/?#].*)?", re.ASCII
)
_GITHUBS_PAGES = {"settings", "enterprises", "apps"}


@dataclass(frozen=True)
class Choices:
    name: str
    organization: str | None
    api_url: str
    webhook_url: str
    may_rerun: bool
    save: bool  # If not, the credentials are shown.


class FaultyForm(Exception):
    def __init__(self, faults: dict[str, str]) -> None:
        super().__init__(faults)
        self.faults = faults  # By field.


class Form:
    def __init__(self, api_url: str) -> None:
        self._api_url = api_url
        # The environment outranks .env, so another GitHub would be forgotten at the next start.
        self.github_is_fixed = bool(os.environ.get("GITHUB_API_URL"))

    def suggestions(self, server: URL) -> dict[str, str]:
        return {
            "name": f"whyred-{secrets.token_hex(2)}",  # An App's name is unique on all of GitHub.
            "github": hosts.web_url(self._api_url),
            "webhook_url": str(server.with_path(WEBHOOK_PATH)) if hosts.can_reach(self._api_url, server) else "",
            "credentials": "save" if disk_lasts() else "show",
        }

    def read(self, fields: Mapping[str, str]) -> Choices:
        faults: dict[str, str] = {}

        def field(name: str, read: Callable[[str], str]) -> str:
            try:
                return read(fields.get(name, "").strip())
            except ValueError as fault:
                faults[name] = str(fault)
                return ""

        api_url = field("github", self._read_github)
        choices = Choices(
            name=field("name", _read_name),
            organization=field("organization", _read_organization) or None,
            api_url=api_url,
            webhook_url=field("webhook_url", lambda text: _read_webhook_url(text, api_url, "forwarded" in fields)),
            may_rerun="may_rerun" in fields,
            save=fields.get("credentials") != "show",
        )
        if faults:
            raise FaultyForm(faults)
        return choices

    def _read_github(self, text: str) -> str:
        if self.github_is_fixed or not text:
            return self._api_url
        site = _read_address(text, example="https://github.example.com")
        unchanged = hosts.same_origin(site, URL(hosts.web_url(self._api_url)))
        return self._api_url if unchanged else hosts.api_url_of(site)


def _read_name(text: str) -> str:
    if not 0 < len(text) <= MAX_NAME_LENGTH:
        raise ValueError(f"Give a name of at most {MAX_NAME_LENGTH} characters.")
    return text


def _read_organization(text: str) -> str:
    login = _LOGIN.fullmatch(text) or _LOGIN_IN_ADDRESS.fullmatch(text)
    if login is None or login[1] in _GITHUBS_PAGES:
        raise ValueError("Give the name as it stands in the organisation's address: acme for github.com/acme.")
    return login[1]


def _read_webhook_url(text: str, api_url: str, is_forwarded: bool) -> str:
    url = _read_address(text, example=f"https://whyred.example.com{WEBHOOK_PATH}")
    if not hosts.can_reach(api_url, url):
        raise ValueError(f"GitHub cannot reach {url.host}. Start a tunnel to this server and give its address.")
    if api_url and hosts.same_origin(url, URL(hosts.web_url(api_url))):
        raise ValueError("That is GitHub's address. Give this server's.")
    if url.path.rstrip("/") in {"", WEBHOOK_PATH}:
        return str(url.with_path(WEBHOOK_PATH, keep_query=True))
    if not is_forwarded:
        raise ValueError(f"This server takes no webhooks at {url.path}. Give {url.with_path(WEBHOOK_PATH)}.")
    return str(url)


def _read_address(text: str, *, example: str) -> URL:
    try:
        url = URL(text if "://" in text else f"https://{text}")
    except ValueError:
        url = URL()
    if url.scheme not in {"http", "https"} or url.user or not re.fullmatch(r"[\w.:-]+", url.raw_host or ""):
        raise ValueError(f"Give an address like {example}.")
    return url
