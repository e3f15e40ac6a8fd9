"""Which tasks an event calls for. No I/O: most events call for none, and so cost nothing."""

from typing import TypedDict

from bot.ci.actions.jobs import ci_of
from bot.ci.checks import shown
from bot.ci.queue import QueueBranch
from bot.ci.subject import QUEUE_EVENT
from bot.github.models import CheckBase
from bot.github.webhooks import (
    CheckRunEvent,
    CheckSuiteEvent,
    CommitEvent,
    Event,
    InstallationEvent,
    InstallationRepositoriesEvent,
    IssueCommentEvent,
    PullRequestEvent,
    StatusEvent,
    WorkflowJobEvent,
    WorkflowRunEvent,
)
from bot.report.model import MARKER
from bot.review.commands import parse_command
from bot.review.history import teaches
from bot.service.tasks import (
    BaseCheckEnded,
    BaseJobEnded,
    CountComments,
    Forget,
    Learn,
    LookAtCommit,
    News,
    NotePull,
    Obey,
    PullNews,
    Reconnect,
    Review,
    StandInRunEnded,
    Task,
)

# A job that ran out of time is "cancelled", too.
_BAD_ENDS = {"failure", "error", "timed_out", "cancelled", "startup_failure"}
_BAD_CHECKS = {*_BAD_ENDS, "action_required"}
_CHANGES = {
    "opened": PullNews.OPENED,
    "synchronize": PullNews.PUSHED,
    **dict.fromkeys(
        ["reopened", "edited", "labeled", "unlabeled", "ready_for_review", "converted_to_draft"], PullNews.RESTATED
    ),
}
_ACTIONS_OF_USE = {
    "check_run": {"created", "completed"},
    "check_suite": {"completed"},
    "issue_comment": {"created", "deleted"},
    "pull_request": set(_CHANGES),
    "workflow_job": {"completed"},
}


class Ignored(Exception):
    """The message says why the event calls for nothing."""


class _Place(TypedDict):
    installation_id: int
    repository_id: int
    repository: str


def worth_recovering(event_name: str, action: str | None) -> bool:
    """Judged without the payload, which costs a request."""
    return event_name not in _ACTIONS_OF_USE or action in _ACTIONS_OF_USE[event_name]


def tasks_for(event: Event | None) -> list[Task]:
    if event is None:
        raise Ignored("whyred has no use for this kind of event")
    if event.installation is None:
        raise Ignored("it names no installation, so it is not from the App's own webhook")
    if not isinstance(event, CommitEvent | IssueCommentEvent):
        return _for_installation(event, event.installation.id)
    place = _Place(
        installation_id=event.installation.id, repository_id=event.repository.id, repository=event.repository.full_name
    )
    if isinstance(event, IssueCommentEvent):
        return [_for_comment(event, place)]
    if isinstance(event, PullRequestEvent):
        return [_for_pull(event, place)]
    if queued := _queue_branch(event):
        return [_for_queue(event, queued, place), *_for_dependents(event, place)]
    hints = {"numbers": event.numbers, "head": event.head, "run_id": event.run_id}
    tasks = _for_dependents(event, place)
    try:
        tasks.append(LookAtCommit(**place, sha=event.sha, news=_news(event), **hints))
    except Ignored:
        if not tasks:
            raise
    if isinstance(event, WorkflowRunEvent) and event.action == "completed" and teaches(event.workflow_run):
        tasks.append(Learn(**place, run_id=event.run_id))
    return tasks


def _for_installation(event: Event, installation_id: int) -> list[Task]:
    match event:
        case InstallationEvent(action="deleted"):
            return [Forget(installation_id=installation_id)]
        case InstallationEvent(action="created" | "unsuspend" | "new_permissions_accepted"):
            return [Reconnect(installation_id=installation_id)]
        case InstallationRepositoriesEvent(repositories_removed=removed):
            forgetting = [Forget(installation_id=installation_id, repository_id=each.id) for each in removed]
            return [*forgetting, Reconnect(installation_id=installation_id)]
    raise Ignored("this change to the installation needs nothing done")


def _for_comment(event: IssueCommentEvent, place: _Place) -> Obey | CountComments | Review:
    was_ours = event.comment.body.startswith(MARKER) and event.comment.user and event.comment.user.type == "Bot"
    if event.action == "deleted" and was_ours and event.issue.pull_request and event.sender.type != "Bot":
        return Review(**place, number=event.issue.number)
    if event.action != "created" or event.issue.pull_request is None:
        raise Ignored("it is not a new comment on a pull request")
    if event.sender.type == "Bot":
        if event.comment.body.startswith(MARKER):
            return CountComments(**place, number=event.issue.number)
        raise Ignored("a bot wrote the comment")
    if (command := parse_command(event.comment.body)) is None:
        raise Ignored("the comment holds no command")
    return Obey(
        **place, number=event.issue.number, command=command, comment_id=event.comment.id, login=event.sender.login
    )


def _for_pull(event: PullRequestEvent, place: _Place) -> NotePull:
    if event.action not in _CHANGES or not event.pull_request.is_open:
        raise Ignored("this change to the pull request does not bear on its comment")
    return NotePull(**place, number=event.pull_request.number, sha=event.sha, change=_CHANGES[event.action])


def _for_dependents(event: CommitEvent, place: _Place) -> list[Task]:
    """Any branch may be a base. But most jobs are pull requests' own, so only the default branch's count singly."""
    match event:
        case WorkflowJobEvent(action="completed", workflow_job=job) if (
            job.head_branch == event.repository.default_branch
        ):
            return [
                BaseJobEnded(**place, branch=event.repository.default_branch, run_id=job.run_id, job=shown(job.name))
            ]
        case WorkflowRunEvent(action="completed", workflow_run=run) if run.is_of_a_branch and run.head_branch:
            return [BaseJobEnded(**place, branch=run.head_branch, run_id=run.id)]
        case WorkflowRunEvent(action="completed", workflow_run=run) if (
            run.event in ("pull_request", QUEUE_EVENT) and not run.from_fork
        ):
            return [StandInRunEnded(**place, sha=run.head_sha, ci=ci_of(run))]
        case CheckRunEvent(action="completed", check_run=check) if not check.from_actions:
            return [BaseCheckEnded(**place, sha=event.sha, name=shown(check.name))]
        case CheckSuiteEvent(action="completed", check_suite=suite) if not suite.from_actions:
            return [BaseCheckEnded(**place, sha=event.sha)]
        case StatusEvent() if event.state != "pending":
            return [BaseCheckEnded(**place, sha=event.sha, name=shown(event.context))]
    return []


def _news(event: CommitEvent) -> News:
    match event:
        case WorkflowJobEvent(workflow_job=job):
            if job.conclusion in _BAD_ENDS:
                return News.FAILURE
            if job.run_attempt > 1:  # The run itself says nothing until one of its jobs has found a runner.
                return News.PROGRESS
            raise Ignored("the job has not failed, and its run will say when it ends")
        case WorkflowRunEvent(workflow_run=run):
            return News.FAILED_RUN if run.conclusion in _BAD_ENDS else News.TURN
        case CheckRunEvent(check_run=check):
            if check.is_a_job or check.conclusion not in _BAD_CHECKS:
                _require_other_ci(check)
            return News.FAILURE if check.conclusion in _BAD_CHECKS else News.PROGRESS
        case CheckSuiteEvent(check_suite=suite):
            _require_other_ci(suite)
            return News.FAILED_RUN if suite.conclusion in _BAD_ENDS else News.TURN
        case StatusEvent(state=state) if state in _BAD_ENDS:
            return News.FAILURE
    return News.PROGRESS


def _queue_branch(event: CommitEvent) -> QueueBranch | None:
    match event:
        case WorkflowJobEvent(workflow_job=job):
            return QueueBranch.parse(job.head_branch)
        case WorkflowRunEvent(workflow_run=run):
            return QueueBranch.parse(run.head_branch)
    return None


def _for_queue(event: CommitEvent, branch: QueueBranch, place: _Place) -> Review:
    """A run's start or good end clears the news of the entry before it."""
    if isinstance(event, WorkflowJobEvent) and event.workflow_job.conclusion not in _BAD_ENDS:
        raise Ignored("the job has not failed, and its run will say when it ends")
    return Review(**place, number=branch.number, queue_sha=event.sha)


def _require_other_ci(check: CheckBase) -> None:
    if check.from_actions:
        raise Ignored("Actions' checks repeat its workflow events")
