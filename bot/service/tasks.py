"""The kinds of work. They wait in the queue as JSON, across upgrades: give a new field a default."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from bot.review.commands import Command


class News(StrEnum):
    """What an event says about a commit's checks."""

    FAILURE = "failure"
    FAILED_RUN = "failed-run"  # A whole run or suite has ended badly.
    TURN = "turn"  # A run has started, started again or ended well.
    PROGRESS = "progress"  # One check among many has started or passed.

    @property
    def is_bad(self) -> bool:
        return self in {News.FAILURE, News.FAILED_RUN}


class PullNews(StrEnum):
    """What has happened to a pull request."""

    OPENED = "opened"
    PUSHED = "pushed"
    RESTATED = "restated"  # Whether the config skips it may have changed: its labels, its base, draft or not.


class Task(BaseModel):
    """See `bot.store.queue.interface.QueueEntry` for what a lane, a lock and a key do."""

    model_config = ConfigDict(frozen=True)

    kind: str

    @property
    def lane(self) -> str:
        return "app"

    @property
    def lock(self) -> str:
        return self.key

    @property
    def key(self) -> str:
        return self.model_dump_json()

    @property
    def context(self) -> dict[str, object]:
        """For the log."""
        return {"task": self.kind}


class InstallationTask(Task):
    installation_id: int

    @property
    def lane(self) -> str:
        return str(self.installation_id)

    @property
    def context(self) -> dict[str, object]:
        return super().context | {"installation": self.installation_id}


class RepositoryTask(InstallationTask):
    repository_id: int
    repository: str

    @property
    def lane(self) -> str:
        return f"{self.installation_id}/{self.repository_id}"

    @property
    def context(self) -> dict[str, object]:
        return super().context | {"repository": self.repository}

    def review(self, number: int, *, sweeping: bool = False) -> "Review":
        place = self.model_dump(include=set(RepositoryTask.model_fields) - {"kind"})
        return Review(**place, number=number, sweeping=sweeping)


class PullTask(RepositoryTask):
    number: int

    @property
    def context(self) -> dict[str, object]:
        return super().context | {"pr": self.number}


class LookAtCommit(RepositoryTask):
    """Find the commit's pull requests, and decide whether the news matters to them."""

    kind: Literal["look"] = "look"
    sha: str
    news: News
    numbers: tuple[int, ...] = ()
    head: str | None = None
    run_id: int | None = None

    @property
    def lock(self) -> str:
        return f"{self.repository_id}@{self.sha}"

    @property
    def key(self) -> str:
        return f"{self.lane}@{self.sha} {self.news} {self.run_id if self.news is News.FAILURE else None}"

    @property
    def context(self) -> dict[str, object]:
        return super().context | {"commit": self.sha}


class NotePull(PullTask):
    kind: Literal["note"] = "note"
    sha: str
    change: PullNews

    @property
    def lock(self) -> str:
        return f"{self.repository_id}#{self.number} head"


class Review(PullTask):
    kind: Literal["review"] = "review"
    sweeping: bool = False
    """No event asked for it, so it must leave the reserve of quota alone."""
    queue_sha: str | None = None
    """The pull request's commit in the merge queue, where that is the news."""

    @property
    def lock(self) -> str:
        return f"{self.repository_id}#{self.number}"


class CountComments(PullTask):
    """A comment like ours has appeared. It may come from a request that we gave up for lost, and so be a second."""

    kind: Literal["count-comments"] = "count-comments"

    @property
    def lock(self) -> str:
        return self.review(self.number).lock


class Obey(PullTask):
    kind: Literal["obey"] = "obey"
    command: Command
    comment_id: int
    login: str

    @property
    def lock(self) -> str:
        return self.review(self.number).lock


class Learn(RepositoryTask):
    kind: Literal["learn"] = "learn"
    run_id: int


class BaseJobEnded(RepositoryTask):
    """On a branch that may be a base."""

    kind: Literal["base-job-ended"] = "base-job-ended"
    branch: str
    run_id: int
    job: str | None = None
    """None when the whole run has ended."""


class BaseCheckEnded(RepositoryTask):
    """Another CI's, on a commit that may be a base."""

    kind: Literal["base-check-ended"] = "base-check-ended"
    sha: str
    name: str | None = None
    """None when the whole suite has ended."""


class StandInRunEnded(RepositoryTask):
    """A pull request's or a merge queue's, which may stand for the base of the one built on it."""

    kind: Literal["stand-in-run-ended"] = "stand-in-run-ended"
    sha: str
    ci: str


class SweepRepository(RepositoryTask):
    kind: Literal["sweep-repository"] = "sweep-repository"


class SweepInstallation(InstallationTask):
    kind: Literal["sweep-installation"] = "sweep-installation"


class Forget(InstallationTask):
    kind: Literal["forget"] = "forget"
    repository_id: int | None = None
    """None for all of the installation's."""


class Reconnect(InstallationTask):
    """The installation's token is out of date: it has new permissions, or new repositories."""

    kind: Literal["reconnect"] = "reconnect"


class Sweep(Task):
    kind: Literal["sweep"] = "sweep"


class CatchUp(Task):
    kind: Literal["catch-up"] = "catch-up"


class Recover(Task):
    """Fetch a webhook that never got through."""

    kind: Literal["recover"] = "recover"
    delivery_id: int


AnyTask = (
    LookAtCommit
    | NotePull
    | Review
    | CountComments
    | Obey
    | Learn
    | BaseJobEnded
    | BaseCheckEnded
    | StandInRunEnded
    | SweepRepository
    | SweepInstallation
    | Forget
    | Reconnect
    | Sweep
    | CatchUp
    | Recover
)
_STORED: TypeAdapter[AnyTask] = TypeAdapter(Annotated[AnyTask, Field(discriminator="kind")])


def read_task(body: str) -> AnyTask:
    return _STORED.validate_json(body)
