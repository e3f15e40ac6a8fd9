"""The parts of GitHub's objects that whyred reads, the same in API replies and in webhooks.

States and conclusions are plain strings, because GitHub adds new ones without notice. A field that nothing reads is
left out, since a server that omitted it would fail the whole reply.
"""

from datetime import datetime
from typing import Annotated, Any, TypeVar

from pydantic import AliasPath, BaseModel, BeforeValidator, ConfigDict, Field

T = TypeVar("T")

BRANCH_EVENTS = ("push", "schedule")  # Their runs test a branch as it stands.


def _without_nulls(items: Any) -> Any:
    return [item for item in items if item is not None] if isinstance(items, list) else items or []


# GitHub may send null for a list, and null within one.
Items = Annotated[tuple[T, ...], BeforeValidator(_without_nulls)]
Text = Annotated[str, BeforeValidator(lambda text: "" if text is None else text)]

ACTIONS_SLUG = "github-actions"


class Model(BaseModel):
    model_config = ConfigDict(frozen=True)


class Reference(Model):
    id: int


class User(Model):
    login: Text = ""  # An enterprise has none.
    type: str = "User"


class RepositoryName(Model):
    id: int
    full_name: str
    private: bool = True

    @property
    def owner(self) -> str:
        return self.full_name.partition("/")[0]


class Repository(RepositoryName):
    html_url: str
    default_branch: str
    archived: bool = False
    parent: RepositoryName | None = None
    """Of a fork, where the repository itself was asked for."""


class Label(Model):
    name: str


class Branch(Model):
    ref: str
    sha: str
    repo: Repository | None = None  # None once a fork is deleted.


class BaseRef(Branch):
    repo: Repository


class PullStack(Model):
    """One of GitHub's own stacks of pull requests."""

    base: Branch
    """The trunk under them all."""


class PullRequest(Model):
    number: int
    state: str
    html_url: str
    head: Branch
    base: BaseRef
    stack: PullStack | None = None
    user: User | None = None
    labels: Items[Label] = ()
    draft: bool = False
    body: Text = ""
    mergeable: bool | None = None  # None until GitHub has worked it out.
    merge_commit_sha: str | None = None  # While it is open, of the test merge.
    merged_at: datetime | None = None
    created_at: datetime | None = None
    closed_at: datetime | None = None
    updated_at: datetime

    @property
    def is_open(self) -> bool:
        return self.state == "open"

    @property
    def from_fork(self) -> bool:
        return self.head.repo is None or self.head.repo.id != self.base.repo.id


class LinkedBranch(Model):
    ref: str
    sha: str
    repo: Reference


class LinkedPull(Model):
    """An entry of a run's or a check's `pull_requests`. It may be another repository's: see `own_numbers`."""

    number: int
    head: LinkedBranch
    base: LinkedBranch


def own_numbers(links: tuple[LinkedPull, ...], repository: RepositoryName) -> tuple[int, ...]:
    return tuple(link.number for link in links if link.base.repo.id == repository.id)


class ChangedFile(Model):
    filename: str
    status: str
    previous_filename: str | None = None
    changes: int | None = None
    patch: str | None = Field(None, repr=False)  # Missing for a binary file, a large one, and a mere rename.


class Commit(Model):
    sha: str
    made_at: datetime = Field(validation_alias=AliasPath("commit", "committer", "date"))


class Tree(Model):
    paths: frozenset[str]  # Of files only.
    truncated: bool


class Run(Model):
    id: int
    workflow_id: int
    name: Text = ""
    path: Text = ""
    event: str
    status: Text = ""
    conclusion: str | None = None
    run_attempt: int = 1
    head_sha: str
    head_branch: str | None = None
    head_repository: RepositoryName | None = None
    repository: RepositoryName
    pull_requests: Items[LinkedPull] = ()
    html_url: str
    created_at: datetime
    run_started_at: datetime | None = None
    updated_at: datetime | None = None
    check_suite_id: int | None = None

    @property
    def is_finished(self) -> bool:
        return self.status == "completed" or self.conclusion is not None

    @property
    def from_fork(self) -> bool:
        return self.head_repository is None or self.head_repository.id != self.repository.id

    @property
    def is_of_a_branch(self) -> bool:
        """It tests one of the repository's branches as it stands. A fork can name its branch `main`, too."""
        return self.event in BRANCH_EVENTS and not self.from_fork

    def is_on(self, branch: str | None) -> bool:
        return self.is_of_a_branch and self.head_branch == branch

    @property
    def head(self) -> str | None:
        """The branch as `owner:name`, which is how pull requests are searched."""
        if self.head_repository is None or not self.head_branch:
            return None
        return f"{self.head_repository.owner}:{self.head_branch}"

    def is_from(self, pull: PullRequest) -> bool:
        """Whether it is of that pull request's branch. Neither names a fork that has been deleted."""
        ours, theirs = self.head_repository, pull.head.repo
        return self.head_branch == pull.head.ref and (ours and ours.id) == (theirs and theirs.id)


class JobStep(Model):
    number: int
    name: str
    conclusion: str | None = None
    started_at: datetime | None = None
    completed_at: datetime | None = None


class Job(Model):
    id: int
    run_id: int
    run_attempt: int = 1
    name: str
    head_sha: str
    head_branch: str | None = None
    conclusion: str | None = None
    started_at: datetime | None = None
    completed_at: datetime | None = None
    steps: Items[JobStep] = ()
    html_url: str | None = None
    check_run_url: Text = ""

    @property
    def check_run_id(self) -> int:
        last = self.check_run_url.rpartition("/")[2]
        return int(last) if last.isdecimal() else self.id


class CheckApp(Model):
    slug: Text = ""


class CheckBase(Model):
    """What check suites and check runs have in common."""

    id: int
    head_sha: str
    status: Text = ""
    conclusion: str | None = None
    app: CheckApp | None = None
    pull_requests: Items[LinkedPull] = ()

    @property
    def from_actions(self) -> bool:
        return self.app is not None and self.app.slug == ACTIONS_SLUG


class CheckSuite(CheckBase):
    latest_check_runs_count: int | None = None


class CheckOutput(Model):
    title: Text = ""
    summary: Text = ""
    text: Text = ""
    annotations_count: int = 0


class CheckRun(CheckBase):
    name: str
    output: CheckOutput = CheckOutput()
    html_url: str | None = None
    details_url: str | None = None
    started_at: datetime | None = None
    completed_at: datetime | None = None

    @property
    def is_a_job(self) -> bool:
        """A workflow can also make check runs of its own."""
        return self.from_actions and any("/job/" in (url or "") for url in (self.html_url, self.details_url))


class Annotation(Model):
    path: Text = ""
    start_line: int | None = None
    annotation_level: Text = ""
    title: Text = ""
    message: Text = ""
    raw_details: Text = ""


class Status(Model):
    id: int
    context: str
    state: str
    description: Text = ""
    target_url: str | None = None
    updated_at: datetime


class Comment(Model):
    id: int
    body: Text = ""
    user: User | None = None
    created_at: datetime | None = None
    performed_via_github_app: Reference | None = None


class Issue(Model):
    number: int
    state: str
    created_at: datetime | None = None
    closed_at: datetime | None = None
    pull_request: dict[str, Any] | None = None  # Present when the issue is a pull request.


class Installation(Model):
    id: int
    account: User | None = None
    permissions: dict[str, str] = {}
    events: Items[str] = ()
    html_url: Text = ""
    suspended_at: datetime | None = None


class Registration(Model):
    """The App as GitHub knows it."""

    id: int
    html_url: str
    slug: str = Field(default_factory=lambda fields: fields.get("html_url", "").rpartition("/")[2])
    owner: User | None = None
    permissions: dict[str, str] = {}
    events: Items[str] = ()


class Bot(Model):
    """The author of the App's comments."""

    app_id: int | None
    """None for the bot that all workflows share."""
    login: str

    def wrote(self, comment: Comment) -> bool:
        """Renaming the App changes the login, on old comments too. A person can also comment by way of an App."""
        user, app = comment.user, comment.performed_via_github_app
        if user is None:
            return False
        return user.type == "Bot" and app.id == self.app_id if app and self.app_id else user.login == self.login


class HookConfig(Model):
    url: Text = ""
    secret: Text = ""  # Asterisks, if there is one.
    insecure_ssl: str | int = 0


class Delivery(Model):
    id: int
    guid: str
    delivered_at: datetime
    status: str
    status_code: int
    event: str
    action: str | None = None
    installation_id: int | None = None
    repository_id: int | None = None

    @property
    def succeeded(self) -> bool:
        return 200 <= self.status_code < 300
