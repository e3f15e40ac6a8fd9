"""Starts and stops the stand-in's servers, and is the way in to everything on them."""

import asyncio
import math
import secrets
import threading
import time

from aiohttp import web

from tests.standin import app_routes, repo_routes  # noqa: F401 - importing them registers their routes.
from tests.standin.accounts import Caller, Installation, Registration, Token, key_pair
from tests.standin.api import Api
from tests.standin.faults import Faulty
from tests.standin.repositories import Repository
from tests.standin.storage import Jenkins, Storage
from tests.standin.webhooks import Webhooks
from tests.standin.world import World


class StandIn(World, Faulty):
    app_id = "4242"

    def __init__(self, *, enterprise=False):
        World.__init__(self)
        Faulty.__init__(self)
        self.created_at = self.now()
        self.app = Registration.from_app_yml()
        self.unconverted = {}  # Registrations by the manifest flow's code.
        self.private_key = key_pair()[0]
        self.webhook_secret = secrets.token_hex(20)
        self.webhook_url = None  # Until it is set, events are only recorded.
        self.clock_offset = 0  # Seconds by which GitHub's clock is ahead.
        self.token = f"ghp_{secrets.token_hex(18)}"
        self.tokens = {self.token: Token(Caller(), None, math.inf)}
        self.installations = {}
        self.repositories = {}
        self.calls = []
        self.on_reply = None  # Called with the route, the status and the JSON.
        self.storage = Storage()
        self.jenkins = Jenkins()
        self.webhooks = Webhooks(self)
        self.events, self.deliveries = self.webhooks.events, self.webhooks.deliveries
        self.holding, self.signed = self.webhooks.holding, self.webhooks.signed
        self.downloads = self.storage.requests
        self._prefix = "/api/v3" if enterprise else ""
        self._api = Api(self, self._prefix)
        self._runners = []

    def __enter__(self):
        self.loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self.loop.run_forever, name="stand-in", daemon=True)
        self._thread.start()
        self._await(self._start())
        return self

    def __exit__(self, *_):
        self._await(self._stop())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()

    @property
    def bot_login(self):
        return f"{self.app.slug}[bot]"

    @property
    def quota_used(self):
        return sum(call.counted for call in self.calls)

    def environment(self):
        return {
            "GITHUB_API_URL": self.api_url,
            "GITHUB_APP_ID": self.app_id,
            "GITHUB_PRIVATE_KEY": self.private_key,
            "GITHUB_WEBHOOK_SECRET": self.webhook_secret,
        }

    def repository(self, full_name="acme/app", *, private=False, files=None, installed=True):
        """All of an owner's repositories share one installation."""
        with self.lock:
            assert full_name.lower() not in self.repositories, f"{full_name} exists already"
            repo = self.repositories[full_name.lower()] = Repository(self, full_name, private=private, files=files)
            if installed:
                if repo.owner not in self.installations:
                    self.installations[repo.owner] = Installation(self, repo.owner)
                repo.installation = self.installations[repo.owner]
                repo.installation.repositories.append(repo)
            return repo

    def rename_app(self, slug):
        """The bot's login changes with it, on old comments too."""
        with self.lock:
            before, self.app.slug = self.bot_login, slug
            for repo in self.repositories.values():
                for comment in repo.comments.values():
                    if comment.author == before:
                        comment.author = self.bot_login

    def workflow_token(self, repo, permissions):
        """A job's GITHUB_TOKEN."""
        text = f"ghs_{secrets.token_hex(18)}"
        self.tokens[text] = Token(
            repo.installation, permissions | {"metadata": "read"}, math.inf, login="github-actions[bot]"
        )
        return text

    def fine_grained_token(self, repo):
        """A person's, with all that it can be given to read. Checks are not among that."""
        text = f"github_pat_{secrets.token_hex(18)}"
        readable = dict.fromkeys(("actions", "contents", "issues", "metadata", "pull_requests", "statuses"), "read")
        self.tokens[text] = Token(repo.installation, readable, math.inf, login="alice")
        return text

    def deliver(self, event, form=False):
        """Send an event now, and give the status of the answer, or 0 if there was none."""
        return self._await(self.webhooks.send(event, form=form))

    def flush(self):
        """Wait until every webhook so far has been answered, or has failed."""
        self._await(self.webhooks.drained())

    def wait_until(self, condition, timeout=60):
        """The condition's first true value."""
        deadline = time.monotonic() + timeout
        while not (value := condition()):
            if time.monotonic() > deadline:
                raise TimeoutError(f"Still waiting after {timeout} s. The last API calls: {self.calls[-10:]}")
            time.sleep(0.02)
        return value

    def _await(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

    async def _start(self):
        self._sender = asyncio.create_task(self.webhooks.send_forever())
        self.web_url = await self._listen(self._handle)
        self.api_url = self.web_url + self._prefix
        self.storage.url = await self._listen(self.storage.handle)
        self.jenkins.url = await self._listen(self.jenkins.handle)

    async def _listen(self, handler):
        runner = web.ServerRunner(web.Server(handler, access_log=None), shutdown_timeout=0.01)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self._runners.append(runner)
        return f"http://127.0.0.1:{runner.addresses[0][1]}"

    async def _handle(self, request):
        if request.method == "POST" and app_routes.REGISTRATION_PAGE.fullmatch(request.path):
            return await app_routes.registration_page(self, request)
        return await self._api.handle(request)

    async def _stop(self):
        for runner in self._runners:
            await runner.cleanup()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
