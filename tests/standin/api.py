"""What happens to every API request: routing, authentication, permissions, quota, ETags and paging."""

import hashlib
import json
import re
import time
from collections import namedtuple
from email.utils import formatdate
from urllib.parse import unquote

import jwt
from aiohttp import web

from tests.standin.accounts import key_pair
from tests.standin.faults import HUNG_UP, quota_headers

Route = namedtuple("Route", "method template pattern needs handler")
Call = namedtuple("Call", "method path status installation_id counted")

ROUTES = []
JWT, ANYONE = "the App's JWT", "anyone"
_COUNTED = web.RequestKey("counted", bool)


def route(line, needs):
    """`line` is as in GitHub's description. `needs` is `JWT`, `ANYONE`, or permissions of which any one will do."""
    method, template = line.split()
    pattern = re.sub(r"{(\w+)}", lambda name: f"(?P<{name[1]}>{'.+' if name[1] == 'path' else '[^/]+'})", template)

    def register(handler):
        ROUTES.append(Route(method, template, re.compile(pattern), needs, handler))
        return handler

    return register


class Refusal(Exception):
    def __init__(self, status, message, headers=None, **fields):
        self.response = web.json_response({"message": message, **fields}, status=status, headers=headers)


def found(table, key):
    try:
        return table[int(key)]
    except (KeyError, ValueError):
        raise Refusal(404, "Not Found") from None


class Exchange:
    """What a route's handler is given. It returns JSON, (status, JSON) or a response."""

    def __init__(self, github, request, body):
        self.github = github
        self.query = request.query
        self.json = json.loads(body) if body else {}
        self.headers = {}
        self.token = self.repo = None
        self._url = request.url

    @property
    def login(self):
        return self.token.login or self.github.bot_login

    def page(self, items, describe, key=None):
        items = list(items)
        size, number = self.page_size, int(self.query.get("page", 1))
        if number * size < len(items):
            self.link_next(page=number + 1)
        described = [describe(item) for item in items[(number - 1) * size : number * size]]
        return {"total_count": len(items), key: described} if key else described

    @property
    def page_size(self):
        return min(100, int(self.query.get("per_page", 30)))

    def link_next(self, **query):
        self.headers["Link"] = f'<{self._url.update_query(query)}>; rel="next"'


class Api:
    def __init__(self, github, prefix):
        self._github = github
        self._prefix = prefix

    async def handle(self, request):
        token = self._github.tokens.get(request.headers.get("Authorization", "").partition(" ")[2])
        installation_id = token and token.caller.id

        async def serve():
            body = await request.read()
            with self._github.lock:
                return self._metered(request, body, token if token and token.expires_at > time.time() else None)

        response = await self._github.through_faults(request, serve, installation_id)
        response.headers["Date"] = formatdate(time.time() + self._github.clock_offset, usegmt=True)
        status = 0 if HUNG_UP in request else response.status
        path = request.path.removeprefix(self._prefix)
        self._github.calls.append(Call(request.method, path, status, installation_id, _COUNTED in request))
        return response

    def _metered(self, request, body, token):
        if token is None:
            return self._answer(request, body, None)
        caller = token.caller
        caller.refill_if_due()
        if caller.remaining <= 0:
            response = Refusal(403, "API rate limit exceeded").response
        elif (response := self._answer(request, body, token)).status != 304:
            caller.remaining -= 1
            request[_COUNTED] = True
        response.headers.update(quota_headers(caller.limit, caller.remaining, caller.resets_at))
        return response

    def _answer(self, request, body, token):
        exchange = Exchange(self._github, request, body)
        exchange.token = token
        try:
            matched, names = self._route(request)
            if matched.needs == JWT:
                self._check_jwt(request.headers.get("Authorization", ""))
            elif matched.needs != ANYONE:
                self._check_token(request, exchange, matched.needs, names)
            result = matched.handler(exchange, **names)
        except Refusal as refusal:
            return refusal.response
        if isinstance(result, web.Response):
            return result
        status, data = result if isinstance(result, tuple) else (200, result)
        response = web.json_response(data, status=status, headers=exchange.headers)
        if self._github.on_reply:
            self._github.on_reply(matched, status, data)
        return _conditional(request, response) if request.method == "GET" else response

    def _route(self, request):
        if "User-Agent" not in request.headers:
            raise Refusal(403, "Please make sure your request has a User-Agent header")
        if request.headers.get("X-GitHub-Api-Version", "2022-11-28") != "2022-11-28":
            raise Refusal(400, "This API version is not supported")
        path = request.rel_url.raw_path
        for each in ROUTES if path.startswith(self._prefix) else ():
            if each.method == request.method and (match := each.pattern.fullmatch(path, len(self._prefix))):
                return each, {name: unquote(value) for name, value in match.groupdict().items()}
        raise Refusal(404, "Not Found")

    def _check_jwt(self, authorization):
        scheme, _, text = authorization.partition(" ")
        try:
            options = {"verify_exp": False, "verify_iat": False, "require": ["exp", "iat", "iss"]}
            claims = jwt.decode(text, key_pair()[1], algorithms=["RS256"], options=options)
        except jwt.InvalidTokenError:
            claims = None
        if claims is None or scheme.lower() != "bearer":
            raise Refusal(401, "A JSON web token could not be decoded")
        if str(claims["iss"]) != self._github.app_id:
            raise Refusal(404, "Integration not found")
        now = time.time() + self._github.clock_offset
        if not now < claims["exp"] <= now + 600:
            raise Refusal(401, "'Expiration time' claim ('exp') must be in the next ten minutes")
        if claims["iat"] > now:
            raise Refusal(401, "'Issued at' claim ('iat') must be in the past")

    def _check_token(self, request, exchange, needs, names):
        token = exchange.token
        if token is None:
            raise Refusal(401, "Bad credentials")
        if getattr(token.caller, "suspended_at", None):
            raise Refusal(403, "This installation has been suspended")
        if "repo" in names:
            exchange.repo = self._visible_repository(request, token, f"{names.pop('owner')}/{names.pop('repo')}")
        # A person's token reads everything. Any token reads a public repository.
        foreign = token.permissions is None or (exchange.repo and exchange.repo.installation is not token.caller)
        for wanted in needs.split("; "):
            permission, level = wanted.split("=")
            if ("read" if foreign else token.permissions.get(permission)) in {level, "write"}:
                return
        raise Refusal(403, "Resource not accessible by integration", {"X-Accepted-GitHub-Permissions": needs})

    def _visible_repository(self, request, token, full_name):
        repo = self._github.repositories.get(full_name.lower())
        if repo is None or (repo.private and token.permissions is not None and repo.installation is not token.caller):
            raise Refusal(404, "Not Found")
        if repo.full_name.lower() != full_name.lower():
            moved = request.raw_path.replace(full_name, repo.full_name, 1)
            raise Refusal(301, "Moved Permanently", {"Location": self._github.web_url + moved})
        return repo


def _conditional(request, response):
    # As on GitHub, an ETag is good for one token only.
    etag = f'W/"{hashlib.sha1(request.headers.get("Authorization", "").encode() + response.body).hexdigest()}"'
    if request.headers.get("If-None-Match") == etag:
        response = web.Response(status=304)
    response.headers["ETag"] = etag
    return response
