"""The App as it is registered, and who may call the API: its installations, and a person with a token."""

import functools
import time
from dataclasses import dataclass, field

import yaml
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from bot.shipped import APP_MANIFEST
from tests.standin import payloads
from tests.standin.world import atomic

HOUR = 3600


@functools.cache
def key_pair(name="app"):
    """(private, public), as PEM. Made once for each name, since it is slow."""
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption())
    return private.decode(), key.public_key().public_bytes(
        pem, serialization.PublicFormat.SubjectPublicKeyInfo
    ).decode()


@dataclass
class Registration:
    slug: str
    permissions: dict
    events: list
    owner: str = "acme"
    manifest: dict = field(default_factory=dict)

    @classmethod
    def of(cls, manifest, owner="acme"):
        slug = manifest["name"].lower().replace(" ", "-")
        return cls(slug, dict(manifest["default_permissions"]), list(manifest["default_events"]), owner, manifest)

    @classmethod
    def from_app_yml(cls):
        return cls.of(yaml.safe_load(APP_MANIFEST.read_text()))


class Caller:
    """Someone with an hourly quota."""

    id = None
    limit = 5000

    def __init__(self):
        self.remaining = self.limit
        self.resets_at = int(time.time()) + HOUR

    def refill_if_due(self):
        if time.time() >= self.resets_at:
            self.remaining, self.resets_at = self.limit, int(time.time()) + HOUR


class Installation(Caller):
    def __init__(self, github, owner):
        super().__init__()
        self.github = github
        self.id = github.new_id()
        self.owner = owner
        self.permissions = dict(github.app.permissions)
        self.repositories = []
        self.created_at = github.now()
        self.suspended_at = None

    @atomic
    def grant(self, **permissions):
        self.permissions |= permissions
        self._announce("new_permissions_accepted")

    @atomic
    def suspend(self):
        self.suspended_at = self.github.now()
        self._announce("suspend")

    @atomic
    def unsuspend(self):
        self.suspended_at = None
        self._announce("unsuspend")

    @atomic
    def remove(self):
        self._announce("deleted")
        self.expire_tokens()
        del self.github.installations[self.owner]
        for repo in self.repositories:
            repo.installation = None

    @atomic
    def remove_repository(self, repo):
        self.repositories.remove(repo)
        repo.installation = None
        changes = {"repositories_added": [], "repositories_removed": [payloads.repository_name(repo)]}
        self._announce("removed", "installation_repositories", **changes)

    @atomic
    def expire_tokens(self):
        self.github.tokens = {text: token for text, token in self.github.tokens.items() if token.caller is not self}

    def _announce(self, action, event="installation", **fields):
        payload = {
            "action": action,
            "installation": payloads.installation(self),
            "repositories": [payloads.repository_name(repo) for repo in self.repositories],
            "sender": payloads.user(self.github, self.owner),
        }
        self.github.webhooks.emit(event, payload | fields)


@dataclass
class Token:
    caller: Caller
    permissions: dict | None  # As they were when it was made. None for a person's, which may read everything.
    expires_at: float
    login: str | None = None  # Who it writes as, if not the App.
