"""CircleCI. It keeps a log for each step on each parallel node, behind a URL that lasts minutes."""

import asyncio
import io
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from typing import BinaryIO, NamedTuple
from urllib.parse import quote

from cachetools import TTLCache
from pydantic import BaseModel, TypeAdapter, ValidationError
from yarl import URL

from bot.ci.checks import Check, State, shown
from bot.ci.concurrency import gather_or_cancel
from bot.ci.hosted.joining import joined
from bot.ci.hosted.provider import SECONDS_KEPT, HostedProvider, Listing, Origin, origin_of
from bot.ci.provider import FailedTry
from bot.ci.visit import Fetch
from bot.github.download import Download, Progress, Source, download, keep_end
from bot.github.errors import LogUnavailable
from bot.github.repo import Repo

_SLUG = r"(?P<slug>(?:gh|github|circleci)/\w[\w.-]*/\.?\w[\w.-]*)"
_WORKFLOW = r"(?P<workflow>[\w-]+)"
_PAGES = [
    re.compile(page, re.ASCII)
    for page in (
        rf"/(?:jobs/)?{_SLUG}/(?P<job>[0-9]+)/?",
        rf"/pipelines/{_SLUG}/[0-9]+/workflows/[\w-]+/jobs/(?P<job>[0-9]+)(?:/.*)?",
        rf"/pipelines/{_SLUG}/[0-9]+/workflows/{_WORKFLOW}/?",
        rf"/workflow(?:-run)?/{_WORKFLOW}/?",
    )
]
_CONTEXT = "ci/circleci: "
_MOST_PAGES = 10
_MOST_PASSED_STEPS = 10
_LARGEST_OUTPUT = 64 << 20  # It is JSON, so it has to fit in memory.
_STATES = {
    **dict.fromkeys(("success", "fixed"), State.PASSED),
    **dict.fromkeys(("failed", "timedout", "infrastructure_fail", "no_tests", "unauthorized"), State.FAILED),
    **dict.fromkeys(("canceled", "terminated-unknown"), State.CANCELLED),
    **dict.fromkeys(("not_run", "retried", "skipped", "blocked", "on_hold"), State.SKIPPED),
}


class Build(NamedTuple):
    """One job, or a workflow of them."""

    repository: str
    slug: str
    job: int | None = None
    workflow: str | None = None

    @property
    def path(self) -> str:
        return f"api/v1.1/project/{self.slug}/{self.job}"


class _Action(BaseModel):
    index: int = 0
    step: int = 0
    status: str | None = None
    failed: bool | None = None
    background: bool | None = None
    truncated: bool | None = None
    output_url: str | None = None

    @property
    def has_failed(self) -> bool:
        return not self.background and (bool(self.failed) or _STATES.get(self.status or "") is State.FAILED)


class _Step(BaseModel):
    actions: list[_Action] = []


class _Names(BaseModel):
    job_name: str = ""
    workflow_name: str = ""
    workflow_id: str = ""


class _Job(BaseModel):
    vcs_revision: str | None = None
    status: str | None = None
    workflows: _Names | None = None
    steps: list[_Step] = []
    start_time: datetime | None = None
    stop_time: datetime | None = None

    @property
    def actions(self) -> list[_Action]:
        return [action for step in self.steps for action in step.actions]


class _Item(BaseModel):
    """A job or a workflow, in a list."""

    id: str = ""
    name: str = ""
    status: str = ""
    job_number: int | None = None
    project_slug: str | None = None


class _Page(BaseModel):
    items: list[_Item]
    next_page_token: str | None = None


class _Workflow(BaseModel):
    pipeline_id: str


class _Revision(BaseModel):
    revision: str | None = None


class _Pipeline(BaseModel):
    vcs: _Revision = _Revision()


class _User(BaseModel):
    login: str = ""


class _Piece(BaseModel):
    message: str = ""


class _Tries(NamedTuple):
    build: Build
    names: _Names


_OUTPUT = TypeAdapter(list[_Piece])


class CircleCi(HostedProvider[Build]):
    name = "circleci"
    title = "CircleCI"

    def headers(self, token: str) -> dict[str, str]:
        return {"circle-token": token}

    def build_at(self, url: URL, repository: str) -> Build | None:
        page = next(filter(None, (each.fullmatch(url.path) for each in _PAGES)), None)
        if not (page and self.is_own_host(url, "circleci.com", "app.circleci.com")):
            return None
        ids = page.groupdict()
        if "slug" not in ids:  # Its jobs will say which project they are of.
            return Build(repository, f"gh/{repository}", workflow=ids["workflow"])
        build = Build(repository, _short(ids["slug"]), int(ids["job"]) if "job" in ids else None, ids.get("workflow"))
        return build if self._is_listed(build) else None

    async def list_jobs(self, build: Build, posted: Sequence[Check], commits: Collection[str]) -> Listing:
        if build.workflow is None:
            jobs = await self._nodes(build, posted[0], posted[0].name.removeprefix(_CONTEXT), posted[0].state, commits)
            return Listing(jobs, jobs[0].state)
        found = await gather_or_cancel(
            self._nodes(each, posted[0], item.name, _STATES.get(item.status, State.RUNNING), commits)
            for each, item in await self._jobs_in(build, build.workflow)
        )
        jobs = [job for some in found for job in some]
        is_running = any(job.state is State.RUNNING for job in jobs)
        return Listing(jobs, State.RUNNING if is_running else posted[0].state)

    async def failed_tries(self, repo: Repo, checks: Sequence[Check]) -> list[FailedTry]:
        """A re-run is another workflow of the same name in the same pipeline."""
        workflows: dict[str, list[Check]] = {}
        for check in checks:
            workflows.setdefault(_tries_of(check).names.workflow_id, []).append(check)
        tries = []
        for some in workflows.values():
            passed = {check.name for check in some if check.state is State.PASSED}
            with suppress(LogUnavailable):
                failed = [each for each in await self._earlier(some) if each.state is State.FAILED]
                tries += [FailedTry(each, each.name in passed) for each in failed]
        return tries

    async def try_token(self) -> str:
        return f"the token is {(await self.api.get('api/v2/me', _User)).login or 'a user'}'s"

    def _is_listed(self, build: Build) -> bool:
        names = (build.slug, build.slug.replace("gh/", "github/", 1), build.slug.removeprefix("gh/"))
        return any(self.account.allows(build.repository, name) for name in names)

    async def _items(self, path: str) -> list[_Item]:
        items, query = [], ""
        for _ in range(_MOST_PAGES):
            page = await self.api.get(path + query, _Page)
            items += page.items
            if not page.next_page_token:
                return items
            query = f"?page-token={quote(page.next_page_token, safe='')}"
        raise LogUnavailable("its workflow has too many jobs to list")

    async def _jobs_in(self, build: Build, workflow: str) -> list[tuple[Build, _Item]]:
        """An approval has no number, nor has a job that is waiting for others."""
        jobs = [
            (Build(build.repository, _short(item.project_slug or build.slug), item.job_number), item)
            for item in await self._items(f"api/v2/workflow/{quote(workflow, safe='')}/job")
            if item.job_number is not None and _STATES.get(item.status) is not State.SKIPPED
        ]
        if not all(self._is_listed(each) for each, _ in jobs):
            raise LogUnavailable("its project is not listed for this repository")
        return jobs

    async def _pipeline_of(self, names: _Names) -> str:
        found = await self.api.get(f"api/v2/workflow/{quote(names.workflow_id, safe='')}", _Workflow)
        return f"api/v2/pipeline/{quote(found.pipeline_id, safe='')}"

    async def _revision(self, job: _Job) -> str | None:
        if job.vcs_revision or not job.workflows:
            return job.vcs_revision
        return (await self.api.get(await self._pipeline_of(job.workflows), _Pipeline)).vcs.revision

    @cached_property
    def _failures(self) -> TTLCache[str, list[tuple[Build, _Item]]]:
        return TTLCache(1000, SECONDS_KEPT)

    async def _failures_beside(self, build: Build, names: _Names) -> list[tuple[Build, _Item]]:
        """The failed jobs of the workflow's other runs."""
        key = f"{build.repository} {names.workflow_id}"
        if (failures := self._failures.get(key)) is None:
            workflows = await self._items(f"{await self._pipeline_of(names)}/workflow")
            others = (each for each in workflows if each.name == names.workflow_name and each.id != names.workflow_id)
            jobs = [job for other in others for job in await self._jobs_in(build, other.id)]
            failures = self._failures[key] = [job for job in jobs if _STATES.get(job[1].status) is State.FAILED]
        return failures

    async def _earlier(self, checks: Sequence[Check]) -> list[Check]:
        """`checks` are of one workflow."""
        numbers = {names.job_name: build.job or 0 for build, names in map(_tries_of, checks)}
        earlier = []
        for build, item in await self._failures_beside(*_tries_of(checks[0])):
            if (build.job or 0) < numbers.get(item.name, 0):
                job = await self.api.get(build.path, _Job)
                earlier += self._checks(build, job, origin_of(checks[0]).posted, item.name, State.FAILED)
        return earlier

    async def _nodes(
        self, build: Build, posted: Check, name: str, state: State, commits: Collection[str]
    ) -> list[Check]:
        job = await self.api.get(build.path, _Job)
        self.require_commit(commits, await self._revision(job))
        return self._checks(build, job, posted, name, _STATES.get(job.status or "", state))

    def _checks(self, build: Build, job: _Job, posted: Check, name: str, state: State) -> list[Check]:
        names = job.workflows or _Names()
        nodes = sorted({action.index for action in job.actions}) or [0]
        failing = {action.index for action in job.actions if action.has_failed}
        checks = []
        for node in nodes:
            actions = [action for action in job.actions if action.index == node]
            failed = [action for action in actions if action.has_failed]
            own = state
            if state is State.FAILED and failing and not failed:
                own = State.CANCELLED if any(action.status == "canceled" for action in actions) else State.PASSED
            wanted = failed if own is State.FAILED else actions[-_MOST_PASSED_STEPS:]
            logs = [self._output(build, action) for action in wanted if action.output_url]
            is_partial = own is State.FAILED and (len(logs) < len(failed) or any(each.truncated for each in failed))
            checks.append(
                Check(
                    name=shown(f"{_CONTEXT}{names.job_name or name}{f' ({node})' if len(nodes) > 1 else ''}"),
                    state=own,
                    key=f"circleci {build.slug} {build.job} {node} {own.name}",
                    ci=f"circleci {build.slug} {names.workflow_name}",
                    origin=Origin(
                        posted=posted,
                        log=joined(logs) if logs else None,
                        truncated=is_partial,
                        tries=_Tries(build, names),
                    ),
                    url=self._page_of(build, posted),
                    started_at=job.start_time,
                    ended_at=job.stop_time,
                    was_retried=bool(names.workflow_id),
                )
            )
        return checks

    def _page_of(self, build: Build, posted: Check) -> str | None:
        is_its_own = self._build_of(posted, build.repository) == build
        has_short_url = build.slug.startswith("gh/")
        return (
            f"{self.account.api_url}/{build.slug}/{build.job}" if has_short_url and not is_its_own else posted.build_url
        )

    def _output(self, build: Build, action: _Action) -> Fetch:
        async def locate() -> URL:
            """The listing's own URL may have expired by now."""
            for each in (await self.api.get(build.path, _Job)).actions:
                if (each.index, each.step) == (action.index, action.step) and each.output_url:
                    return URL(each.output_url, encoded=True)
            raise LogUnavailable("it has no log")

        async def fetch(file: BinaryIO, /, *, limit: int, progress: Progress | None) -> Download:
            output = io.BytesIO()
            source = Source(self.title, locate)
            if (await download(self.api.site, source, output, limit=_LARGEST_OUTPUT, progress=progress)).cut:
                raise LogUnavailable("its output is too large to read", expired=True)
            try:
                pieces = await asyncio.to_thread(_OUTPUT.validate_json, output.getvalue())
            except ValidationError:
                raise LogUnavailable("CircleCI's copy of its output was not understood") from None
            return keep_end("".join(piece.message for piece in pieces).encode(), file, limit=limit)

        return fetch


def _tries_of(check: Check) -> _Tries:
    tries = origin_of(check).tries
    assert isinstance(tries, _Tries)
    return tries


def _short(slug: str) -> str:
    return re.sub("^github/", "gh/", slug)
