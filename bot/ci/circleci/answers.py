"""What CircleCI's API says of jobs, workflows and pipelines."""

from datetime import datetime
from urllib.parse import quote

from pydantic import BaseModel

from bot.ci.checks import State
from bot.ci.hosted.api import Api
from bot.github.errors import LogUnavailable

_MOST_PAGES = 10
STATES: dict[str | None, State] = {
    **dict.fromkeys(("success", "fixed"), State.PASSED),
    **dict.fromkeys(("failed", "timedout", "infrastructure_fail", "no_tests", "unauthorized"), State.FAILED),
    **dict.fromkeys(("canceled", "terminated-unknown"), State.CANCELLED),
    **dict.fromkeys(("not_run", "retried", "skipped", "blocked", "on_hold"), State.SKIPPED),
}


class Action(BaseModel):
    """One step on one parallel node."""

    index: int = 0
    step: int = 0
    status: str | None = None
    failed: bool | None = None
    exit_code: int | None = None
    bash_command: str | None = None
    background: bool | None = None
    truncated: bool | None = None
    output_url: str | None = None

    @property
    def has_failed(self) -> bool:
        return not self.background and (bool(self.failed) or STATES.get(self.status) is State.FAILED)


class _Step(BaseModel):
    actions: list[Action] = []


class Names(BaseModel):
    job_name: str = ""
    workflow_name: str = ""
    workflow_id: str = ""


class Job(BaseModel):
    vcs_revision: str | None = None
    status: str | None = None
    workflows: Names | None = None
    steps: list[_Step] = []
    start_time: datetime | None = None
    stop_time: datetime | None = None

    @property
    def actions(self) -> list[Action]:
        return [action for step in self.steps for action in step.actions]


class Item(BaseModel):
    """A job or a workflow, in a list."""

    id: str = ""
    name: str = ""
    status: str = ""
    job_number: int | None = None
    project_slug: str | None = None


class User(BaseModel):
    login: str


class _Page(BaseModel):
    items: list[Item]
    next_page_token: str | None = None


class _Workflow(BaseModel):
    pipeline_id: str


class _Revision(BaseModel):
    revision: str | None = None


class _Pipeline(BaseModel):
    vcs: _Revision = _Revision()


async def jobs_in(api: Api, workflow: str) -> list[Item]:
    return await _items(api, f"api/v2/workflow/{quote(workflow, safe='')}/job")


async def other_runs(api: Api, workflow: str) -> list[Item]:
    """A re-run is another workflow of the same name in the same pipeline."""
    workflows = await _items(api, f"{await _pipeline_of(api, workflow)}/workflow")
    if (own := next((each for each in workflows if each.id == workflow), None)) is None:
        raise LogUnavailable("CircleCI does not list the workflow's runs")
    return [each for each in workflows if each.name == own.name and each is not own]


async def revision_of(api: Api, job: Job) -> str | None:
    if job.vcs_revision or not job.workflows:
        return job.vcs_revision
    return (await api.get(await _pipeline_of(api, job.workflows.workflow_id), _Pipeline)).vcs.revision


async def _pipeline_of(api: Api, workflow: str) -> str:
    if not workflow:
        raise LogUnavailable("CircleCI does not say which workflow the job is of")
    found = await api.get(f"api/v2/workflow/{quote(workflow, safe='')}", _Workflow)
    return f"api/v2/pipeline/{quote(found.pipeline_id, safe='')}"


async def _items(api: Api, path: str) -> list[Item]:
    items, query = [], ""
    for _ in range(_MOST_PAGES):
        page = await api.get(path + query, _Page)
        items += page.items
        if not page.next_page_token:
            return items
        query = f"?page-token={quote(page.next_page_token, safe='')}"
    raise LogUnavailable("its workflow has too many jobs to list")
