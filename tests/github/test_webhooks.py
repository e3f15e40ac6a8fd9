import hmac
import json
from datetime import UTC, datetime, timedelta

import pytest
from multidict import CIMultiDict

from bot.github.webhooks import EVENTS, BadSignature, MalformedDelivery, parse_event, read_delivery
from tests.shared import SHARED, needs_shared
from tests.standin.webhooks import Delivery

SECRET = "It's a Secret to Everybody"
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


def headers(body, event="status", secret=SECRET):
    signature = "sha256=" + hmac.new(secret.encode(), body, "sha256").hexdigest()
    return CIMultiDict({"X-GitHub-Event": event, "X-Hub-Signature-256": signature})


@pytest.mark.parametrize("form", [False, True])
def test_a_signed_delivery_is_read(github, staged, form):
    pr = staged.pull(branch="a+b&c=%20é")
    sent, body = github.signed(github.events[-1], form)
    event = read_delivery(CIMultiDict(sent), body, github.webhook_secret)
    assert (event.sha, event.numbers, event.pull_request.head.ref) == (pr.sha, (pr.number,), pr.branch)


@pytest.mark.parametrize(
    "signature", ["", "sha256=", "sha256=é", "sha1=" + hmac.new(SECRET.encode(), b"{}", "sha1").hexdigest()]
)
def test_only_a_matching_sha256_signature_passes(signature):
    with pytest.raises(BadSignature):
        read_delivery(CIMultiDict({"X-GitHub-Event": "ping", "X-Hub-Signature-256": signature}), b"{}", SECRET)


def test_an_empty_secret_signs_nothing():
    with pytest.raises(BadSignature, match="no webhook secret"):
        read_delivery(headers(b"{}", secret=""), b"{}", "")


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[]", b"{}", b"\xff", b"payload=", b"payload=\xff", pytest.param(b"[" * 100_000, id="deep")]
)
def test_a_malformed_body_is_told_from_a_bad_signature(body):
    with pytest.raises(MalformedDelivery):
        read_delivery(headers(body), body, SECRET)


def test_an_event_of_no_use_is_none():
    assert read_delivery(headers(b"{}", "ping"), b"{}", SECRET) is None


def test_other_repositories_pull_requests_are_no_hint(github, staged):
    pr = staged.pull()
    pr.run()
    payload = github.events[-1].payload
    (own,) = payload["workflow_run"]["pull_requests"]
    foreign = own | {"number": 99, "base": own["base"] | {"repo": {"id": 1}}}
    payload["workflow_run"]["pull_requests"] = [foreign, None, own]
    assert parse_event("workflow_run", payload).numbers == (pr.number,)


@needs_shared
def test_githubs_own_examples_are_understood():
    examples = [(path.name.partition(".")[0], path) for path in (SHARED / "github/webhooks").iterdir()]
    understood = {name for name, path in examples if parse_event(name, json.loads(path.read_text()))}
    assert understood == set(EVENTS) - {"installation_repositories"}


async def test_missed_deliveries_are_those_that_never_got_through(github, app, staged):
    for _ in range(120):
        staged.pull()
    lost, redelivered, *received = github.events
    tries = [(lost, 0), (redelivered, 503), *((event, 202) for event in received), (redelivered, 202), (lost, 502)]
    github.deliveries += [Delivery(github.new_id(), event, status, False) for event, status in tries]
    (missed,) = await app.missed_deliveries(LONG_AGO)
    assert (missed.guid, missed.status_code) == (lost.guid, 502)
    assert (await app.delivered_event(missed.id)).numbers == (1,)
    assert await app.missed_deliveries(datetime.now(UTC) + timedelta(hours=1)) == []
