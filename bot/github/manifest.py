"""Registers the App from app.yml, by GitHub's manifest flow."""

import base64
from dataclasses import dataclass, field
from typing import Any

import aiohttp
import yaml
from pydantic import SecretStr
from yarl import URL

from bot.github.api import Api
from bot.github.errors import Refused
from bot.github.hosts import web_url
from bot.github.models import Model
from bot.github.token import PlainToken
from bot.github.transport import Site, Transport
from bot.shipped import APP_MANIFEST

_CONVERSION_SECONDS = 600


class Manifest(Model):
    name: str
    description: str
    public: bool
    default_permissions: dict[str, str]
    default_events: tuple[str, ...]

    @classmethod
    def shipped(cls) -> "Manifest":
        return cls.model_validate(yaml.safe_load(APP_MANIFEST.read_bytes()))

    def filled_in(self, *, name: str, webhook_url: str, redirect_url: str, may_rerun: bool) -> dict[str, Any]:
        return self.model_dump(mode="json") | {
            "name": name,
            "url": str(URL(webhook_url).origin()),
            "hook_attributes": {"url": webhook_url, "active": True},
            "redirect_url": redirect_url,
            "default_permissions": self.default_permissions | ({"actions": "write"} if may_rerun else {}),
        }


@dataclass(frozen=True)
class Credentials:
    app_id: str
    private_key: str = field(repr=False)
    webhook_secret: str = field(repr=False)
    api_url: str
    slug: str
    html_url: str

    def environment(self) -> dict[str, str]:
        return {
            "GITHUB_APP_ID": self.app_id,
            # One line with no quotes or escapes, which shells, systemd and Docker all read alike.
            "GITHUB_PRIVATE_KEY": base64.b64encode(self.private_key.encode()).decode(),
            "GITHUB_WEBHOOK_SECRET": self.webhook_secret,
            "GITHUB_API_URL": self.api_url,
        }


class _Conversion(Model):
    id: int
    slug: str
    html_url: str
    pem: SecretStr
    webhook_secret: SecretStr | None = None


class NoWebhookSecret(Refused):
    """The App exists, and whyred cannot work as it."""


def apps_url(api_url: str, organization: str | None) -> URL:
    """Where GitHub lists the account's own Apps."""
    site = URL(web_url(api_url))
    owner = site / "organizations" / organization if organization else site
    return owner / "settings/apps"


def registration_url(api_url: str, *, organization: str | None, state: str) -> str:
    """Where the browser posts the manifest."""
    return str((apps_url(api_url, organization) / "new").with_query(state=state))


async def convert(session: aiohttp.ClientSession, api_url: str, code: str) -> Credentials:
    """The new App's credentials, for the code that GitHub sent the browser back with.

    GitHub gives them once, even if nobody is listening any more, so this waits far longer than other calls do.
    """
    api = Api(Transport(Site(session, api_url, timeout=_CONVERSION_SECONDS), PlainToken(None)))
    app = await api.one(_Conversion, "/app-manifests/{code}/conversions", method="POST", code=code)
    if not app.webhook_secret:
        raise NoWebhookSecret(f"GitHub registered {app.slug} with no webhook secret")
    secret = app.webhook_secret.get_secret_value()
    return Credentials(str(app.id), app.pem.get_secret_value(), secret, api_url, app.slug, app.html_url)
