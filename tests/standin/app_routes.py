"""The endpoints of the App itself, and the pages of the manifest flow."""

import html
import json
import re
import secrets
import time
from datetime import UTC, datetime

from aiohttp import web
from yarl import URL

from tests.standin import ci_payloads, payloads
from tests.standin.accounts import HOUR, Registration, Token
from tests.standin.api import ANYONE, JWT, Refusal, found, route

REGISTRATION_PAGE = re.compile(r"(?:/organizations/(?P<organization>[^/]+))?/settings/apps/new")


@route("GET /app", JWT)
def get_app(call):
    return payloads.app(call.github)


@route("GET /app/hook/config", JWT)
def get_hook_config(call):
    secret = {"secret": "********"} if call.github.webhook_secret else {}
    return {"url": call.github.webhook_url or "", "content_type": "json", "insecure_ssl": "0", **secret}


@route("GET /app/hook/deliveries", JWT)
def list_deliveries(call):
    cursor = float(call.query.get("cursor", "inf"))
    older = [each for each in reversed(call.github.deliveries) if each.id < cursor]
    page = older[: call.page_size]
    if len(older) > len(page):
        call.link_next(cursor=page[-1].id)
    return [ci_payloads.delivery(each) for each in page]


@route("GET /app/hook/deliveries/{delivery_id}", JWT)
def get_delivery(call, delivery_id):
    delivery = found({each.id: each for each in call.github.deliveries}, delivery_id)
    sent = {"headers": {"X-GitHub-Event": delivery.event.name}, "payload": delivery.event.payload}
    return ci_payloads.delivery(delivery) | {"request": sent, "response": {"headers": None, "payload": None}}


@route("GET /app/installations", JWT)
def list_installations(call):
    return call.page(call.github.installations.values(), payloads.installation)


@route("POST /app/installations/{installation_id}/access_tokens", JWT)
def create_token(call, installation_id):
    installation = found({each.id: each for each in call.github.installations.values()}, installation_id)
    if installation.suspended_at:
        raise Refusal(403, "This installation has been suspended")
    text = f"ghs_{call.github.app_id}_" + ".".join(secrets.token_urlsafe(size) for size in (30, 280, 64))
    token = call.github.tokens[text] = Token(installation, dict(installation.permissions), time.time() + HOUR)
    expires_at = payloads.stamp(datetime.fromtimestamp(token.expires_at, UTC))
    return 201, {"token": text, "expires_at": expires_at, "permissions": token.permissions}


@route("GET /installation/repositories", "metadata=read")
def list_repositories(call):
    return call.page(call.token.caller.repositories, payloads.repository, "repositories")


@route("POST /app-manifests/{code}/conversions", ANYONE)
def convert_manifest(call, code):
    github = call.github
    if code not in github.unconverted:
        raise Refusal(404, "Not Found")
    github.app = github.unconverted.pop(code)
    github.webhook_url = github.app.manifest["hook_attributes"]["url"]
    credentials = {"client_id": "Iv1.1", "client_secret": "unused", "webhook_secret": github.webhook_secret}
    return 201, payloads.app(github) | credentials | {"pem": github.private_key}


async def registration_page(github, request):
    """Where a browser posts a manifest. Its one link stands for GitHub's button."""
    manifest = json.loads((await request.post())["manifest"])
    if "issue_comment" in manifest["default_events"] and "issues" not in manifest["default_permissions"]:
        return web.Response(status=422, text="Default events are not supported by permissions: issue_comment")
    if not manifest.get("url") or len(manifest["name"]) > 34:
        return web.Response(status=422, text="Invalid GitHub App configuration")
    code = secrets.token_hex(20)
    owner = REGISTRATION_PAGE.fullmatch(request.path)["organization"] or "alice"
    github.unconverted[code] = Registration.of(manifest, owner)
    back = URL(manifest["redirect_url"]).update_query(code=code, state=request.query.get("state", ""))
    return web.Response(text=f'<a href="{html.escape(str(back))}">Create GitHub App</a>', content_type="text/html")
