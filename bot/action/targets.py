"""What the event that started the workflow calls for."""

from dataclasses import dataclass
from typing import Any

from bot.ci.queue import QueueBranch
from bot.ci.subject import PULL_EVENTS
from bot.github.models import BRANCH_EVENTS, Run, own_numbers
from bot.github.repo import Repo
from bot.github.webhooks import CommitEvent, IssueCommentEvent, PullRequestEvent, WorkflowRunEvent, parse_event
from bot.review.commands import Command, parse_command


@dataclass(frozen=True, kw_only=True)
class GivenCommand:
    command: Command
    comment_id: int
    login: str


@dataclass(frozen=True, kw_only=True)
class Target:
    numbers: tuple[int, ...] = ()
    queue_sha: str | None = None
    given: GivenCommand | None = None
    run: Run | None = None
    """One that is no pull request's. It gets a step summary."""
    why_nothing: str = "the commit is not the head of an open pull request"


async def target_of(repo: Repo, event_name: str, payload: Any, run_id: int | None) -> Target:
    event = parse_event("pull_request" if event_name.startswith("pull_request") else event_name, payload)
    match event:
        case IssueCommentEvent():
            return _of_comment(event)
        case PullRequestEvent():
            is_latest = (await repo.pull(event.pull_request.number)).head.sha == event.sha
            return Target(numbers=event.numbers if is_latest else ())
        case WorkflowRunEvent(workflow_run=run):
            return await _of_run(repo, run)
        case CommitEvent():
            pulls = await repo.pulls_for_commit(event.sha, numbers=event.numbers)
            return Target(numbers=tuple(pull.number for pull in pulls))
    if run_id is None:
        return Target(why_nothing=f"a `{event_name}` event names no pull request")
    return await _of_run(repo, await repo.run(run_id))


def _of_comment(event: IssueCommentEvent) -> Target:
    is_new = event.action == "created" and event.issue.pull_request is not None and event.sender.type != "Bot"
    if not is_new or (command := parse_command(event.comment.body)) is None:
        return Target(why_nothing="this is no new command on a pull request")
    given = GivenCommand(command=command, comment_id=event.comment.id, login=event.sender.login)
    return Target(numbers=(event.issue.number,), given=given)


async def _of_run(repo: Repo, run: Run) -> Target:
    if queued := QueueBranch.of(run):
        return Target(numbers=(queued.number,), queue_sha=run.head_sha)
    if run.event not in (*PULL_EVENTS, *BRANCH_EVENTS):  # Among others, whyred's own runs.
        return Target(why_nothing=f"a `{run.event}` run is not a pull request's check")
    pulls = await repo.pulls_for_commit(
        run.head_sha, numbers=own_numbers(run.pull_requests, run.repository), head=run.head
    )
    is_its_own = not pulls and run.is_of_a_branch and run.conclusion != "success"
    return Target(numbers=tuple(pull.number for pull in pulls), run=run if is_its_own else None)
