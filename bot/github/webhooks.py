"""Verifies a webhook delivery and parses it into a typed event."""

import json
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qs

from gidgethub import ValidationFailure, sansio
from pydantic import Field, ValidationError

from bot.github.api import first_fault
from bot.github.models import (
    CheckRun,
    CheckSuite,
    Comment,
    Issue,
    Items,
    Job,
    Model,
    PullRequest,
    Reference,
    Repository,
    RepositoryName,
    Run,
    User,
    own_numbers,
)


class BadSignature(Exception):
    pass


class MalformedDelivery(Exception):
    pass


class Event(Model):
    action: str = ""
    installation: Reference | None = None


class InstallationEvent(Event):
    pass


class InstallationRepositoriesEvent(Event):
    repositories_removed: Items[RepositoryName] = ()


class RepositoryEvent(Event):
    repository: Repository


class IssueCommentEvent(RepositoryEvent):
    issue: Issue
    comment: Comment
    sender: User


class CommitEvent(RepositoryEvent):
    """About one commit. Beside its SHA it has what `Repo.pulls_for_commit` takes as hints."""

    @property
    def sha(self) -> str:
        raise NotImplementedError

    @property
    def numbers(self) -> tuple[int, ...]:
        return ()

    @property
    def head(self) -> str | None:
        return None

    @property
    def run_id(self) -> int | None:
        return None


class WorkflowRunEvent(CommitEvent):
    workflow_run: Run

    @property
    def sha(self) -> str:
        return self.workflow_run.head_sha

    @property
    def numbers(self) -> tuple[int, ...]:
        return own_numbers(self.workflow_run.pull_requests, self.repository)

    @property
    def head(self) -> str | None:
        return self.workflow_run.head

    @property
    def run_id(self) -> int:
        return self.workflow_run.id


class WorkflowJobEvent(CommitEvent):
    workflow_job: Job

    @property
    def sha(self) -> str:
        return self.workflow_job.head_sha

    @property
    def run_id(self) -> int:
        return self.workflow_job.run_id


class CheckRunEvent(CommitEvent):
    check_run: CheckRun

    @property
    def sha(self) -> str:
        return self.check_run.head_sha

    @property
    def numbers(self) -> tuple[int, ...]:
        return own_numbers(self.check_run.pull_requests, self.repository)


class CheckSuiteEvent(CommitEvent):
    check_suite: CheckSuite

    @property
    def sha(self) -> str:
        return self.check_suite.head_sha

    @property
    def numbers(self) -> tuple[int, ...]:
        return own_numbers(self.check_suite.pull_requests, self.repository)


class StatusEvent(CommitEvent):
    commit_sha: str = Field(alias="sha")
    state: str
    context: str

    @property
    def sha(self) -> str:
        return self.commit_sha


class PullRequestEvent(CommitEvent):
    pull_request: PullRequest

    @property
    def sha(self) -> str:
        return self.pull_request.head.sha

    @property
    def numbers(self) -> tuple[int, ...]:
        return (self.pull_request.number,)


EVENTS: dict[str, type[Event]] = {
    "check_run": CheckRunEvent,
    "check_suite": CheckSuiteEvent,
    "installation": InstallationEvent,
    "installation_repositories": InstallationRepositoriesEvent,
    "issue_comment": IssueCommentEvent,
    "pull_request": PullRequestEvent,
    "status": StatusEvent,
    "workflow_job": WorkflowJobEvent,
    "workflow_run": WorkflowRunEvent,
}


def read_delivery(headers: Mapping[str, str], body: bytes, secret: str) -> Event | None:
    """None for an event that whyred has no use for. `headers` must be case-insensitive."""
    _verify(headers.get("x-hub-signature-256", ""), body, secret)
    name = headers.get("x-github-event")
    if not name:
        raise MalformedDelivery("the X-GitHub-Event header is missing")
    try:
        payload = json.loads(parse_qs(body.decode())["payload"][0] if body.startswith(b"payload=") else body)
    except (ValueError, KeyError, RecursionError):
        raise MalformedDelivery("the body is neither JSON nor a form with JSON as its payload") from None
    return parse_event(name, payload)


def parse_event(name: str, payload: Any) -> Event | None:
    if not isinstance(payload, dict):
        raise MalformedDelivery("the payload is not a JSON object")
    try:
        return EVENTS[name].model_validate(payload) if name in EVENTS else None
    except ValidationError as error:
        raise MalformedDelivery(f"this is no {name} event: {first_fault(error)}") from None


def _verify(signature: str, body: bytes, secret: str) -> None:
    # Left to itself, gidgethub would accept an empty secret, and SHA-1.
    if not secret:
        raise BadSignature("no webhook secret is set")
    if not (signature.startswith("sha256=") and signature.isascii()):
        raise BadSignature("the X-Hub-Signature-256 header is missing or malformed")
    try:
        sansio.validate_event(body, signature=signature, secret=secret)
    except ValidationFailure:
        raise BadSignature("the signature does not match the webhook secret") from None
