"""The playground's page, and the running of its trials.

Each trial runs in a process of its own. A stranger's patterns then cannot stall the server, and nothing outlives it.
"""

import asyncio
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path

from aiohttp import web

from bot.pool.child import ChildProcess, TookTooLong
from bot.rules.config.limits import MAX_FILE_BYTES
from bot.rules.config.model import Config
from bot.rules.rule import Rule
from bot.web.pages import page
from bot.web.playground.trial import run

MAX_LOG_BYTES = 16 * 1024 * 1024
MAX_WAITING = 4

_MAX_BODY_BYTES = MAX_LOG_BYTES * 4 // 3 + 4 * MAX_FILE_BYTES  # The log travels in base64.
_UPLOAD_SECONDS = 60
_SECONDS_BEYOND_RULES = 30
_SAMPLES = Path(__file__).parent / "samples"


def routes(enabled: Callable[[], bool], *, rule_seconds: float) -> list[web.RouteDef]:
    playground = _Playground(enabled, rule_seconds)
    return [web.get("/playground", playground.show), web.post("/playground", playground.run_trial)]


class _Playground:
    def __init__(self, enabled: Callable[[], bool], rule_seconds: float) -> None:
        self._enabled = enabled
        self._rule_seconds = rule_seconds
        self._one_at_a_time = asyncio.Lock()
        self._places = asyncio.Semaphore(MAX_WAITING)
        self._log = (_SAMPLES / "job.log").read_text(encoding="utf-8")
        self._config = (_SAMPLES / "whyred.yml").read_text(encoding="utf-8")

    async def show(self, request: web.Request) -> web.Response:
        self._require_enabled()
        return page(
            "playground.html",
            max_log_bytes=MAX_LOG_BYTES,
            max_config_bytes=MAX_FILE_BYTES,
            config_keys=[field.name for field in fields(Config)],
            rule_keys=[field.name for field in fields(Rule)],
            sample_log=self._log,
            sample_config=self._config,
        )

    async def run_trial(self, request: web.Request) -> web.Response:
        self._require_enabled()
        if request.content_type != "application/json":  # No other site's page can send this type.
            raise web.HTTPUnsupportedMediaType(text="Send application/json.")
        if self._places.locked():
            raise web.HTTPTooManyRequests(text="The playground is busy. Try again in a moment.")
        async with self._places:
            trial = await _read_body(request)
            async with self._one_at_a_time:
                answer = await self._run_apart(trial)
        return web.Response(body=answer, content_type="application/json", headers={"Cache-Control": "no-store"})

    def _require_enabled(self) -> None:
        if not self._enabled():
            raise web.HTTPNotFound(text="The playground is off. The operator can turn it on with WHYRED_PLAYGROUND=1.")

    async def _run_apart(self, trial: bytes) -> bytes:
        seconds = self._rule_seconds + _SECONDS_BEYOND_RULES
        process = ChildProcess()
        try:
            answer: bytes | None = await asyncio.to_thread(
                process.call, run, (trial, self._rule_seconds), None, seconds
            )
        except TookTooLong:
            raise web.HTTPUnprocessableEntity(text=f"Stopped at the limit of {seconds:g} seconds.") from None
        except Exception:  # Its message could quote the log.
            raise web.HTTPInternalServerError(
                text="The diagnosis broke down. `whyred explain` will show why."
            ) from None
        finally:
            process.kill()
        if answer is None:
            raise web.HTTPBadRequest(text="Send a JSON object with `config` (text) and `log` (base64).")
        return answer


async def _read_body(request: web.Request) -> bytes:
    try:
        return await asyncio.wait_for(request.clone(client_max_size=_MAX_BODY_BYTES).read(), _UPLOAD_SECONDS)
    except TimeoutError:
        raise web.HTTPRequestTimeout(text="The upload took too long.") from None
    except web.HTTPRequestEntityTooLarge as error:
        error.text = f"The log is over the limit of {MAX_LOG_BYTES // 1024**2} MiB."
        raise
