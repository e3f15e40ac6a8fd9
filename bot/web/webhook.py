"""POST /webhook: verify, store, answer. It makes no API call, and says 2xx only of what cannot be lost."""

import asyncio

import structlog
from aiohttp import web

from bot.github.webhooks import BadSignature, Event, MalformedDelivery, RepositoryEvent, read_delivery
from bot.service.routing import Ignored
from bot.service.scheduler import Trigger
from bot.service.service import Service
from bot.store.database import DatabaseError

log = structlog.get_logger()

_MAX_PAYLOAD_BYTES = 25 << 20
_FORM = "application/x-www-form-urlencoded"
_FORM_GROWTH = 3  # Escaping can turn each byte into three.
_SLOW_TO_PARSE_BYTES = 1 << 20
_UPLOAD_SECONDS = 30  # The longest that any GitHub waits.
_STORING_SECONDS = 8  # github.com waits for ten.


def routes(service: Service) -> list[web.RouteDef]:
    async def receive(request: web.Request) -> web.Response:
        delivery = "".join(filter(str.isprintable, request.headers.get("x-github-delivery", "")[:64])) or None
        structlog.contextvars.clear_contextvars()  # One connection carries many requests.
        structlog.contextvars.bind_contextvars(
            delivery=delivery, webhook=request.headers.get("x-github-event", "")[:64]
        )
        try:
            return await _take(service, request, Trigger(delivery))
        except web.HTTPException as refusal:
            service.metrics.webhooks.labels(refusal.status).inc()
            write = log.error if isinstance(refusal, web.HTTPServerError) else log.warning
            write("webhook refused", status=refusal.status, reason=refusal.text)
            raise

    return [web.post("/webhook", receive)]


async def _take(service: Service, request: web.Request, trigger: Trigger) -> web.Response:
    if service.settings.credentials is None:
        raise web.HTTPServiceUnavailable(text="whyred is not set up yet")
    event = await _read(request, service.settings.credentials.webhook_secret)
    about = {"action": event and event.action}
    if isinstance(event, RepositoryEvent):
        about["repository"] = event.repository.full_name
    try:
        async with asyncio.timeout(_STORING_SECONDS):
            await service.scheduler.accept(event, trigger)
    except Ignored as ignored:
        service.metrics.webhooks.labels("ignored").inc()
        log.info("event ignored", reason=str(ignored), **about)
        return web.Response(text=f"Ignored: {ignored}")
    except (DatabaseError, TimeoutError) as error:
        log.error("cannot store the event", reason=str(error) or "the database did not answer", **about)
        raise web.HTTPServiceUnavailable(text="the database cannot be written") from None
    service.metrics.webhooks.labels("queued").inc()
    log.info("event queued", **about)
    return web.Response(status=202, text="Queued")


async def _read(request: web.Request, secret: str) -> Event | None:
    if "x-hub-signature-256" not in request.headers:  # Not worth reading.
        raise web.HTTPUnauthorized(text="the X-Hub-Signature-256 header is missing")
    limit = _MAX_PAYLOAD_BYTES * (_FORM_GROWTH if request.content_type == _FORM else 1)
    try:
        async with asyncio.timeout(_UPLOAD_SECONDS):
            body = await request.clone(client_max_size=limit).read()
        if len(body) > _SLOW_TO_PARSE_BYTES:
            return await asyncio.to_thread(read_delivery, request.headers, body, secret)
        return read_delivery(request.headers, body, secret)
    except BadSignature as fault:
        raise web.HTTPUnauthorized(text=str(fault)) from None
    except MalformedDelivery as fault:
        raise web.HTTPBadRequest(text=str(fault)) from None
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        raise web.HTTPBadRequest(text="the body did not arrive whole") from None
