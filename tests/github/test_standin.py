"""The stand-in is only worth trusting as far as it agrees with GitHub's own descriptions."""

import io
import json
from datetime import UTC, datetime

import pytest
from jsonschema import Draft202012Validator
from openapi_schema_validator import OAS30Validator

from bot.github import manifest
from bot.github.webhooks import EVENTS, parse_event
from tests.shared import SHARED, needs_shared
from tests.standin.accounts import Registration
from tests.standin.api import ROUTES

R = "/repos/{owner}/{repo}"
# The shared description is a subset of GitHub's, and lacks these.
UNDESCRIBED = {
    ("GET", R + "/compare/{basehead}"),
    ("GET", R + "/git/commits/{commit_sha}"),
    ("GET", R + "/git/trees/{tree_sha}"),
    ("GET", R + "/issues/{issue_number}"),
}
WITHOUT_JSON = {("GET", R + "/actions/jobs/{job_id}/logs"), ("DELETE", R + "/issues/comments/{comment_id}")}
ONLY_FOR_GH = {("GET", R + "/actions/runs/{run_id}/logs"), ("GET", R + "/actions/workflows/{workflow_id}")}


def stage_everything(staged):
    staged.installation.grant(actions="write")
    pr = staged.pull(files={"a/b.py": ""}, labels=["bug"])
    pr.push({"a/c.py": ""})
    pr.close()
    pr.reopen()
    staged.pull("bob", fork=True).run().job("running")
    run = pr.run()
    run.job("passes").succeed()
    run.job("fails").fail("log")
    run.job("slow").time_out()
    run.job("lost").lose_runner()
    run.job("skipped").skip()
    run.finish()
    pr.check(title="Failed", summary="Why", annotations=[{"path": "a/b.py", "message": "No"}])
    pr.status("ci", "failure", "It failed", "https://ci.example/1")
    comment = pr.comment("Hello")
    comment.edit("Goodbye")
    comment.delete()
    return pr, run


async def call_everything(github, session, app, repo, pr, run):
    await repo.details()
    await repo.pull(pr.number)
    await repo.open_pulls()
    await repo.pull_files(pr.number)
    await repo.client.api.call("GET", f"/repos/acme/app/commits/{pr.sha}/pulls")
    await repo.runs(pr.sha)
    await repo.run(run.id)
    await repo.branch_runs(pr.branch, workflow_id=run.workflow_id)
    await repo.download_log(run["fails"].id, io.BytesIO(), limit=100)
    await repo.annotations(run["slow"].id)
    await repo.rerun_failed_jobs(run.id)
    await repo.all_jobs(run.id)
    await repo.attempt(run.id, 1)
    await repo.attempt_jobs(run.id, 1)
    run.finish()
    await repo.rerun_job(run["fails"].id)
    await repo.suite_check_runs((await repo.check_suites(pr.sha))[-1].id)
    await repo.statuses(pr.sha)
    await repo.file("a/b.py", ref=pr.sha)
    await repo.tree(pr.sha)
    await repo.parent(pr.sha)
    await repo.merge_base(pr.base, pr.sha)
    await repo.issue(pr.number)
    await repo.can_write("alice")
    comment = await repo.create_comment(pr.number, "One")
    await repo.edit_comment(comment.id, "Two")
    await repo.react(comment.id, "+1")
    await repo.comments(pr.number)
    await repo.delete_comment(comment.id)
    await repo.client.repositories()
    await app.registration()
    await app.installations()
    github.webhook_url = f"{github.jenkins.url}/refuses-webhooks"
    github.deliver(github.events[-1])
    await app.hook_config()
    (delivery,) = await app.deliveries(datetime(2000, 1, 1, tzinfo=UTC))
    await app.delivered_event(delivery.id)
    github.unconverted["code"] = Registration.of(github.app.manifest | {"hook_attributes": {"url": None}})
    await manifest.convert(session, github.api_url, "code")


def allow_null_in_nullable_enums(node):
    if node.get("nullable") is True and "enum" in node:
        node["enum"].append(None)
    return node


@pytest.fixture
async def replies(github, session, app, staged, repo):
    seen = []
    github.on_reply = lambda route, status, data: seen.append((route, status, data))
    await call_everything(github, session, app, repo, *stage_everything(staged))
    return seen


def test_the_client_can_read_every_route(replies):
    called = {(route.method, route.template) for route, _, _ in replies}
    assert called | WITHOUT_JSON | ONLY_FOR_GH == {(route.method, route.template) for route in ROUTES}


@needs_shared
def test_replies_fit_githubs_description(replies):
    text = (SHARED / "github/openapi-subset.json").read_text()
    spec = json.loads(text, object_hook=allow_null_in_nullable_enums)
    faults = []
    for route, status, data in replies:
        if (route.method, route.template) not in UNDESCRIBED:
            response = spec["paths"][route.template][route.method.lower()]["responses"][str(status)]
            if "$ref" in response:
                response = spec["components"]["responses"][response["$ref"].rpartition("/")[2]]
            schema = response["content"]["application/json"]["schema"] | {"components": spec["components"]}
            errors = OAS30Validator(schema).iter_errors(data)
            faults += [f"{route.template} {error.json_path}: {error.message[-200:]}" for error in errors]
    assert faults == []


@needs_shared
def test_webhooks_fit_githubs_schemas(github, staged):
    stage_everything(staged)
    staged.installation.suspend()
    staged.installation.remove()
    spec = json.loads((SHARED / "github/webhook-schemas.json").read_text())
    faults, checked = [], set()
    for event in github.events:
        name = "-".join(filter(None, [event.name, event.payload.get("action")])).replace("_", "-")
        if name in spec["webhooks"]:
            checked.add(event.name)
            schema = spec["webhooks"][name]["post"]["requestBody"]["content"]["application/json"]["schema"]
            errors = Draft202012Validator(schema | {"components": spec["components"]}).iter_errors(event.payload)
            faults += [f"{name} {error.json_path}: {error.message[-200:]}" for error in errors]
    assert faults == []
    assert checked == {*github.app.events, "installation"}


def test_every_event_of_app_yml_is_emitted_and_understood(github, staged):
    stage_everything(staged)
    understood = {event.name for event in github.events if parse_event(event.name, event.payload)}
    assert understood == {*github.app.events, "installation"} == set(EVENTS) - {"installation_repositories"}


async def test_it_refuses_requests_without_a_valid_token_or_jwt(github, staged, session):
    for path in ("/repos/acme/app", "/app"):
        async with session.get(github.api_url + path, headers={"Authorization": "Bearer wrong"}) as response:
            assert response.status == 401
