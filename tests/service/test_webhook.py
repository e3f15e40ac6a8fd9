"""The door: what is let in, and that whatever is acknowledged has been stored."""

import hmac
import json
import sqlite3
from contextlib import closing

import pytest

from tests.server import Server
from tests.shared import SHARED, needs_shared
from tests.standin import StandIn
from tests.standin.webhooks import Event


@pytest.fixture(scope="module")
def door(tmp_path_factory):
    """A server at which everything stays in the queue, to be counted."""
    with StandIn() as github, Server(github, tmp_path_factory.mktemp("door"), "serve", "--no-worker") as server:
        yield server
        assert "Traceback" not in server.output


def failure(github):
    with github.holding() as events:
        github.repository(f"acme/app-{github.new_id()}").pull().run().job().fail("boom")
    return next(event for event in reversed(events) if event.name == "workflow_job")


def post(server, headers, body):
    """The status, and how many entries it added to the queue."""
    before = server.metric("whyred_queue_depth")
    status, _ = server.request("POST", "/webhook", body, headers)
    return status, server.metric("whyred_queue_depth") - before


def sign(server, body, algorithm="sha256", secret=None):
    key = server.github.webhook_secret if secret is None else secret
    return f"{algorithm}={hmac.new(key.encode(), body, algorithm).hexdigest()}"


@pytest.mark.parametrize("form", [False, True])
def test_a_failure_is_stored_without_an_api_call(door, form):
    assert post(door, *door.github.signed(failure(door.github), form)) == (202, 1)
    assert door.github.calls == []


@pytest.mark.parametrize("form", [False, True])
def test_the_largest_payload_that_github_sends_is_taken(door, form):
    event = failure(door.github)
    event.payload["padding"] = "a bc" * ((25 * 1024 * 1024 - len(json.dumps(event.payload)) - 100) // 4)
    assert post(door, *door.github.signed(event, form)) == (202, 1)


def test_a_larger_one_is_not(door):
    event = failure(door.github)
    event.payload["padding"] = "a" * 25 * 1024 * 1024
    assert post(door, *door.github.signed(event)) == (413, 0)


def test_a_duplicate_adds_nothing(door):
    signed = door.github.signed(failure(door.github))
    assert [post(door, *signed), post(door, *signed)] == [(202, 1), (202, 0)]


@pytest.mark.parametrize("signature", ["missing", "empty", "wrong secret", "no secret", "sha1", "not ascii"])
def test_a_bad_signature_gets_401(door, signature):
    headers, body = door.github.signed(failure(door.github))
    del headers["X-Hub-Signature-256"]
    headers |= {
        "missing": {},
        "empty": {"X-Hub-Signature-256": ""},
        "wrong secret": {"X-Hub-Signature-256": sign(door, body, secret="guess")},
        "no secret": {"X-Hub-Signature-256": sign(door, body, secret="")},
        "sha1": {"X-Hub-Signature": sign(door, body, "sha1")},
        "not ascii": {"X-Hub-Signature-256": "sha256=é"},
    }[signature]
    assert post(door, headers, body) == (401, 0)


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[]", b"null", b"{}", b"\xff\xfe", b"payload=%7B", b"[" * 100_000], ids=len
)
def test_a_malformed_body_gets_400(door, body):
    headers = {"X-GitHub-Event": "workflow_job", "X-Hub-Signature-256": sign(door, body)}
    assert post(door, headers, body) == (400, 0)


def test_an_event_of_no_use_is_acknowledged_with_the_reason(door):
    ping = Event("ping", {"zen": "Keep it logically awesome."})
    assert post(door, *door.github.signed(ping)) == (200, 0)
    assert "no use" in door.wait_for_log("event ignored", delivery=ping.guid)["reason"]


def test_a_merge_queues_failure_is_queued(door):
    event = failure(door.github)
    event.payload["workflow_job"]["head_branch"] = f"gh-readonly-queue/main/pr-7-{'a' * 40}"
    assert post(door, *door.github.signed(event)) == (202, 1)


@needs_shared
def test_githubs_own_examples_are_taken(door):
    for example in (SHARED / "github" / "webhooks").iterdir():
        event = Event(example.name.partition(".")[0], json.loads(example.read_text()))
        assert post(door, *door.github.signed(event))[0] in {200, 202}, example.name


def test_a_database_that_cannot_be_written_means_503(door):
    signed = door.github.signed(failure(door.github))
    with closing(sqlite3.connect(door.directory / "whyred.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert post(door, *signed) == (503, 0)
        assert (door.get("/readyz")[0], door.get("/healthz")[0]) == (503, 200)
    assert post(door, *signed) == (202, 1)
    assert door.get("/readyz")[0] == 200


def test_without_a_secret_nothing_is_accepted(github, start_server):
    server = start_server(credentials=False)
    headers, body = github.signed(failure(github))
    assert post(server, headers | {"X-Hub-Signature-256": sign(server, body, secret="")}, body) == (503, 0)
    assert server.get("/readyz")[0] == 503
