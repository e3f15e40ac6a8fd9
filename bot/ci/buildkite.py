"""Buildkite."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from cachetools import TTLCache
from pydantic import BaseModel, Field
from yarl import URL

from bot.ci.checks import Check, State, shown
from bot.ci.hosted.api import TokenRefused
from bot.ci.hosted.provider import SECONDS_KEPT, HostedProvider, JobSource, Listing, posted_for, source_of, told_apart
from bot.ci.provider import FailedTry
from bot.github.errors import LogUnavailable
from bot.github.repo import Repo
from bot.grouping import group_by

_PAGE = re.compile(r"/(\w[\w.-]*)/(\w[\w.-]*)/builds/([0-9]+)(?:/.*)?", re.ASCII)
_EMOJI = re.compile(r"(?<!\S)(?::[\w+-]+:)+")
_NUMBERED = re.compile(r" #[0-9]+$")
_SCOPES = ("read_builds", "read_build_logs")
_RUNS = ("script", "trigger")
_MOST_PAGES = 10
_TRIGGERED = "it started another build, which whyred does not read"
_STATES = {
    "passed": State.PASSED,
    **dict.fromkeys(("failed", "timed_out", "expired"), State.FAILED),
    "canceled": State.CANCELLED,
    **dict.fromkeys(("skipped", "not_run", "broken", "blocked", "blocked_failed", "waiting_failed"), State.SKIPPED),
}


class Build(NamedTuple):
    organisation: str
    pipeline: str
    number: str

    @property
    def path(self) -> str:
        return f"v2/organizations/{self.organisation}/pipelines/{self.pipeline}/builds/{self.number}"


class _Job(BaseModel):
    id: str = Field(pattern=r"^[\w-]+$")
    type: str
    name: str | None = None
    command: str | None = None
    state: str | None = None
    soft_failed: bool | None = None
    retried: bool | None = None
    parallel_group_index: int | None = None
    started_at: datetime | None = None
    finished_at: datetime | None = None

    @property
    def emoji(self) -> str:
        """It may be all that tells one platform's job from another's."""
        return "".join(_EMOJI.findall(self.name or ""))

    @property
    def label(self) -> str:
        return " ".join(_EMOJI.sub("", self.name or "").split()) or self.name or (self.command or "job").split("\n")[0]


class _Build(BaseModel):
    commit: str
    state: str = ""
    jobs: list[_Job] = []


class _Jobs(BaseModel):
    items: list[_Job]
    links: dict[str, str | None] = {}


class _Token(BaseModel):
    scopes: list[str]


class Buildkite(HostedProvider[Build]):
    name = "buildkite"
    title = "Buildkite"

    def requests_per_minute(self) -> int:
        return self.settings.buildkite_requests_per_minute

    def headers(self, token: str) -> dict[str, str]:
        return {"authorization": f"Bearer {token}"}

    def build_at(self, url: URL, repository: str) -> Build | None:
        page = _PAGE.fullmatch(url.path) if self.is_own_host(url, "buildkite.com") else None
        return Build(*page.groups()) if page and self.account.allows(repository, f"{page[1]}/{page[2]}") else None

    async def list_jobs(self, build: Build, posted: Sequence[Check], commits: Collection[str]) -> Listing:
        found = await self.api.get(build.path, _Build)
        self.require_commit(commits, found.commit)
        state = _STATES.get(found.state, State.RUNNING)
        jobs = [job for job in found.jobs if job.type in _RUNS and not job.retried]
        unfinished = State.RUNNING if state is State.RUNNING else State.SKIPPED
        return Listing(told_apart(self._checks(build, jobs, posted, unfinished, found.commit)), state)

    async def failed_tries(self, repo: Repo, checks: Sequence[Check]) -> list[FailedTry]:
        tries = []
        for build, ours in group_by(checks, lambda check: source_of(check).tries).items():
            assert isinstance(build, Build)
            origin = source_of(ours[0])
            jobs = await self._every_try(build, frozenset(check.key for check in ours))
            every = self._checks(build, jobs, [origin.posted], State.RUNNING, origin.checked_out)
            if not {check.key for check in ours} <= {check.key for check in every}:
                raise LogUnavailable("Buildkite does not list the job's tries")
            newest = Counter(check.name for job, check in zip(jobs, every, strict=True) if not job.retried)
            # Where jobs share a name, a try may be any one's.
            tries += [
                FailedTry(replace(each, name=own.name), own.state is State.PASSED and newest[each.name] == 1)
                for each in every
                if each.state is State.FAILED
                for own in ours
                if each.name in (own.name, _NUMBERED.sub("", own.name))
            ]
        return tries

    async def try_token(self) -> str:
        token = await self.api.get("v2/access-token", _Token)
        if missing := [scope for scope in _SCOPES if scope not in token.scopes]:
            raise TokenRefused(f"the token lacks {' and '.join(missing)}")
        return "the token may read builds and their logs"

    @cached_property
    def _tries(self) -> TTLCache[object, list[_Job]]:
        return TTLCache(100, SECONDS_KEPT)

    async def _every_try(self, build: Build, newest: frozenset[str]) -> list[_Job]:
        if known := self._tries.get((build, newest)):
            return known
        jobs, query = [], "per_page=100"
        for _ in range(_MOST_PAGES):
            page = await self.api.get(f"{build.path}/jobs?{query}", _Jobs)
            jobs += [job for job in page.items if job.type in _RUNS]
            if not (query := URL(page.links.get("next") or "", encoded=True).raw_query_string):
                self._tries[build, newest] = jobs
                return jobs
        raise LogUnavailable("its build has too many jobs to list")

    def _checks(
        self, build: Build, jobs: Sequence[_Job], posted: Sequence[Check], unfinished: State, commit: str | None
    ) -> list[Check]:
        kinds = Counter(label for label, _ in {(job.label, job.emoji) for job in jobs})
        labels = (f"{job.emoji} {job.label}".strip() if kinds[job.label] > 1 else job.label for job in jobs)
        return [self._check(build, *each, posted, unfinished, commit) for each in zip(jobs, labels, strict=True)]

    def _check(
        self, build: Build, job: _Job, label: str, posted: Sequence[Check], unfinished: State, commit: str | None
    ) -> Check:
        node = "" if job.parallel_group_index is None else f" ({job.parallel_group_index})"
        has_run = job.type == "script" and job.state != "expired"
        return Check(
            name=shown(f"{build.pipeline} / {label}{node}"),
            state=State.SKIPPED if job.soft_failed else _STATES.get(job.state or "", unfinished),
            key=f"buildkite {job.id} {job.state}",
            ci=f"buildkite {build.organisation}/{build.pipeline} {job.emoji}".strip(),
            origin=JobSource(
                posted=posted_for(job.id, posted),
                log=self.api.log(f"{build.path}/jobs/{job.id}/log", suffix_ranges=True) if has_run else None,
                problem="no agent took it in time" if job.type == "script" else _TRIGGERED,
                checked_out=commit,
                tries=build,
            ),
            url=f"https://buildkite.com/{build.organisation}/{build.pipeline}/builds/{build.number}#{job.id}",
            started_at=job.started_at,
            ended_at=job.finished_at,
            skipped_steps=(),  # A job is one command.
            was_retried=job.type == "script",
            timed_out="The job ran out of time." if job.state == "timed_out" else None,
        )
