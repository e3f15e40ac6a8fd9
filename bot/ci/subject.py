"""What is being judged: a pull request's head, its commit in a merge queue, or a branch's own run."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.github.models import PullRequest, Repository, Run

# GitHub lists other runs under the head commit too, such as a manual deploy, but not among a pull request's checks.
PULL_EVENTS = frozenset(
    {"push", "pull_request", "pull_request_review", "pull_request_target", "deployment", "deployment_status", "dynamic"}
)
QUEUE_EVENT = "merge_group"


class OwnJob(NamedTuple):
    """The job that whyred is running in. Where the runner does not give its id, its name has to do."""

    run_id: int
    id: int | None
    name: str


@dataclass(frozen=True, kw_only=True)
class Subject:
    repository: Repository
    sha: str
    branch: str
    base_branch: str
    base_sha: str
    is_trusted: bool
    """False for a fork's commit. Its author controls its logs, and could teach us that any failure is flaky."""
    pull: PullRequest | None = None
    events: frozenset[str] = PULL_EVENTS
    """Those whose runs are its checks."""
    merge_sha: str | None = None
    """The test merge, on which some CIs post their statuses."""
    own_job: OwnJob | None = None
    attempt: Run | None = None
    """A run as it stood in one attempt. It takes the place of its workflow's latest."""

    @classmethod
    def of_pull(cls, pull: PullRequest, own_job: OwnJob | None = None) -> "Subject":
        return cls(
            repository=pull.base.repo,
            sha=pull.head.sha,
            branch=pull.head.ref,
            base_branch=pull.base.ref,
            base_sha=pull.base.sha,
            is_trusted=not pull.from_fork,
            pull=pull,
            merge_sha=pull.merge_commit_sha if pull.is_open else None,
            own_job=own_job,
        )

    @classmethod
    def of_run(cls, repository: Repository, run: Run, *, base_sha: str | None = None) -> "Subject":
        """A run that is no pull request's. Its base is a commit of the default branch."""
        return cls(
            repository=repository,
            sha=run.head_sha,
            branch=run.head_branch or repository.default_branch,
            base_branch=repository.default_branch,
            base_sha=base_sha or "",
            is_trusted=not run.from_fork,
            events=frozenset({run.event}),
        )

    @property
    def is_in_queue(self) -> bool:
        return QUEUE_EVENT in self.events

    def at(self, sha: str) -> "Subject":
        """A commit of its base."""
        return replace(self, sha=sha, branch=self.base_branch, is_trusted=True, pull=None, merge_sha=None, attempt=None)
