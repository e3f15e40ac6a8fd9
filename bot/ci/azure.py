"""Azure Pipelines."""

import base64
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple
from urllib.parse import quote

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel
from yarl import URL

from bot.ci.checks import Check, State, shown
from bot.ci.hosted.joining import StepLog
from bot.ci.hosted.provider import HostedProvider, JobSource, Listing, posted_for, source_of, told_apart
from bot.ci.provider import FailedTry
from bot.github.errors import LogUnavailable
from bot.github.repo import Repo

_PAGE = re.compile(r"/(\w[\w-]*)/(?:DefaultCollection/)?(\w[^/\\]*)/_build/results/?")
_GUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_OLD_DOMAIN = ".visualstudio.com"
_VERSION = "api-version=7.1"
_TIME_OUT = "ran longer than the maximum time"
_UNSUCCESSFUL = ("failed", "canceled", "abandoned")
_STATES = {
    **dict.fromkeys(("succeeded", "succeededWithIssues", "partiallySucceeded"), State.PASSED),
    "failed": State.FAILED,
    "skipped": State.SKIPPED,
    **dict.fromkeys(("canceled", "abandoned"), State.CANCELLED),
}


class Build(NamedTuple):
    organisation: str
    projects: tuple[str, ...]
    """Those that it may be in. There are several only if the URL has a GUID, and the operator has listed names."""
    number: str

    def path(self, rest: str = "") -> str:
        return f"{self.organisation}/{quote(self.projects[0])}/_apis/build/builds/{self.number}{rest}?{_VERSION}"


class _Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class _Named(_Model):
    id: int | str = ""
    name: str = ""


class _Build(_Model):
    source_version: str | None = None
    trigger_info: dict[str, str | None] | None = None
    result: str | None = None
    definition: _Named = _Named()
    project: _Named = _Named()


class _Issue(_Model):
    type: str = "error"
    message: str = ""


class _Log(_Model):
    id: int


class _Attempt(_Model):
    timeline_id: str = Field(pattern=r"^[\w-]+$")
    record_id: str


class _Record(_Model):
    id: str
    parent_id: str | None = None
    type: str
    name: str
    order: int | None = None
    result: str | None = None
    attempt: int = 1
    previous_attempts: list[_Attempt] | None = None
    issues: list[_Issue] | None = None
    log: _Log | None = None
    start_time: datetime | None = None
    finish_time: datetime | None = None


class _Timeline(_Model):
    records: list[_Record] = []


class _Tries(NamedTuple):
    build: Build
    earlier: list[_Attempt]


class Azure(HostedProvider[Build]):
    name = "azure"
    title = "Azure Pipelines"

    def headers(self, token: str) -> dict[str, str]:
        credentials = base64.b64encode(f":{token}".encode()).decode()
        return {"authorization": f"Basic {credentials}", "x-tfs-fedauthredirect": "Suppress"}

    def build_at(self, url: URL, repository: str) -> Build | None:
        host, number = url.host or "", url.query.get("buildId", "")
        is_old = host.endswith(_OLD_DOMAIN)
        page = _PAGE.fullmatch(f"/{host.removesuffix(_OLD_DOMAIN)}{url.path}" if is_old else url.path)
        if not (page and re.fullmatch("[0-9]+", number) and (is_old or self.is_own_host(url, "dev.azure.com"))):
            return None
        organisation, project = page.groups()
        if self.account.allows(repository, f"{organisation}/{project}"):
            return Build(organisation, (project,), number)
        listed = (each.partition("/") for each in self.account.pipelines_of(repository) if "*" not in each)
        names = tuple(name for owner, _, name in listed if owner.lower() == organisation.lower())
        return Build(organisation, names, number) if names and _GUID.fullmatch(project) else None

    async def list_jobs(self, build: Build, posted: Sequence[Check], commits: Collection[str]) -> Listing:
        build, found = await self._find(build)
        head = (found.trigger_info or {}).get("pr.sourceSha")
        self.require_commit(commits, head if head in commits else found.source_version)
        records = (await self.api.get(build.path("/timeline"), _Timeline)).records
        replaced = {old.record_id for new in records for old in new.previous_attempts or () if old.record_id != new.id}
        pipeline = found.definition.name or build.projects[0]
        template = Check(
            name=pipeline,
            state=_STATES.get(found.result or "", State.RUNNING),
            key="",
            ci=f"azure {build.organisation}/{found.project.id or build.projects[0]}/{found.definition.id}",
            origin=None,
            url=None,
        )
        jobs = [
            self._check(
                replace(template, name=shown(f"{pipeline} ({_name_of(job, records)})")),
                JobSource(posted=posted_for(job.id, posted), checked_out=found.source_version),
                build,
                job,
                records,
            )
            for job in sorted(records, key=lambda record: record.order or 0)
            if (job.type == "Job" or _failed_with_no_job(job, records)) and job.id not in replaced
        ]
        return Listing(told_apart(jobs), template.state)

    async def failed_tries(self, repo: Repo, checks: Sequence[Check]) -> list[FailedTry]:
        tries = []
        for check in checks:
            origin = source_of(check)
            assert isinstance(origin.tries, _Tries)
            build, earlier = origin.tries
            jobs = []
            for attempt in earlier:
                records = (await self.api.get(build.path(f"/timeline/{attempt.timeline_id}"), _Timeline)).records
                jobs += [self._check(check, origin, build, r, records) for r in records if r.id == attempt.record_id]
            if len({job.key for job in jobs} - {check.key}) < max(1, len(earlier)):
                raise LogUnavailable("Azure Pipelines does not list the job's attempts")
            tries += [FailedTry(job, check.state is State.PASSED) for job in jobs if job.state is State.FAILED]
        return tries

    async def try_token(self) -> str:
        listed = sorted({tuple(pipeline.split("/", 1)) for _, pipeline in self.account.pipelines if "/" in pipeline})
        tested = []
        for organisation, project in listed:
            if "*" not in organisation:
                builds = f"{quote(project)}/_apis/build/builds?$top=1&{_VERSION}"
                await self.api.get(f"{organisation}/{'_apis/connectionData' if '*' in project else builds}", _Model)
                tested.append(f"{organisation}/{project}")
        if not tested:
            raise LogUnavailable("a token is for one organisation, and none is listed by name")
        return f"the token is accepted for {', '.join(tested)}"

    async def _find(self, build: Build) -> tuple[Build, _Build]:
        """A build's number is its own throughout the organisation."""
        *others, last = (build._replace(projects=(project,)) for project in build.projects)
        for each in others:
            with suppress(LogUnavailable):
                return each, await self._get(each)
        return last, await self._get(last)

    async def _get(self, build: Build) -> _Build:
        found = await self.api.get(build.path(), _Build)
        known_as = {str(name).lower() for name in (found.project.id, found.project.name) if name}
        if known_as and not _GUID.fullmatch(build.projects[0]) and build.projects[0].lower() not in known_as:
            raise LogUnavailable("its project is not listed for this repository")
        return found

    def _check(self, like: Check, origin: JobSource, build: Build, job: _Record, records: Sequence[_Record]) -> Check:
        tasks = sorted((each for each in records if each.parent_id == job.id), key=lambda task: task.order or 0)
        timed_out = next((issue.message for issue in job.issues or () if _TIME_OUT in issue.message), None)
        unfinished = State.RUNNING if like.state is State.RUNNING else State.SKIPPED
        state = State.FAILED if timed_out else _STATES.get(job.result or "", unfinished)
        failed = [task for task in tasks if task.result == "failed" or (timed_out and task.result == "canceled")]
        later = tasks[tasks.index(failed[0]) + 1 :] if failed else []
        to_read = failed if state is State.FAILED else [job]
        logs = [StepLog(self.api.log(build.path(f"/logs/{each.log.id}"))) for each in to_read if each.log]
        errors = [issue.message for each in (*failed, job) for issue in each.issues or () if issue.type == "error"]
        page = URL(origin.posted.build_url or "").with_query(buildId=build.number, view="logs", jobId=job.id)
        return replace(
            like,
            state=state,
            key=f"azure {build.organisation} {build.number} {job.id} {job.attempt} {job.result}",
            origin=replace(
                origin,
                steps=logs,
                truncated=0 < len(logs) < len(to_read),
                errors="".join(f"##[error]{error}\n" for error in errors),
                tries=_Tries(build, job.previous_attempts or []),
            ),
            url=str(page),
            started_at=job.start_time,
            ended_at=job.finish_time,
            skipped_steps=tuple(shown(task.name) for task in later if task.result in ("skipped", None)),
            was_retried=job.attempt > 1 or bool(job.previous_attempts),
            timed_out=timed_out,
        )


def _failed_with_no_job(record: _Record, records: Sequence[_Record]) -> bool:
    """As a stage does whose approval is refused, or whose jobs could not be made."""
    if record.result != "failed" or record.type == "Task":
        return False
    return not any(each.parent_id == record.id and each.result in _UNSUCCESSFUL for each in records)


def _name_of(job: _Record, records: Sequence[_Record]) -> str:
    """A job lies in a phase, and that in a stage. Azure's own checks name the stage too."""
    by_id = {record.id: record for record in records}
    phase = by_id.get(job.parent_id or "")
    stage = by_id.get(phase.parent_id or "") if phase else None
    return f"{stage.name} {job.name}" if stage and stage.name != "__default" else job.name
