"""Lists CircleCI's jobs, with a check for each parallel node."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from cachetools import TTLCache
from yarl import URL

from bot.ci.checks import Check, State, shown
from bot.ci.circleci.answers import STATES, Action, Item, Job, Names, User, jobs_in, other_runs, revision_of
from bot.ci.circleci.links import Build, build_named_by, job_id_in
from bot.ci.circleci.output import output_of
from bot.ci.concurrency import gather_or_cancel
from bot.ci.hosted.provider import SECONDS_KEPT, HostedProvider, JobSource, Listing, source_of
from bot.ci.provider import FailedTry
from bot.github.errors import LogUnavailable
from bot.github.repo import Repo
from bot.grouping import group_by

_CONTEXT = "ci/circleci: "
_MOST_PASSED_STEPS = 10


class _Try(NamedTuple):
    build: Build
    names: Names
    state: State
    """The whole job's, not one node's."""


class CircleCi(HostedProvider[Build]):
    name = "circleci"
    title = "CircleCI"

    def headers(self, token: str) -> dict[str, str]:
        return {"circle-token": token}

    def build_at(self, url: URL, repository: str) -> Build | None:
        is_own = self.is_own_host(url, "circleci.com", "app.circleci.com")
        build = build_named_by(url.path, repository) if is_own else None
        return build if build and self._is_listed(build) else None

    async def list_jobs(self, build: Build, posted: Sequence[Check], commits: Collection[str]) -> Listing:
        if build.workflow is None:
            jobs = await self._nodes(build, posted[0], posted[0].name.removeprefix(_CONTEXT), posted[0].state, commits)
            return Listing(jobs, _try_of(jobs[0]).state)
        # A job that no link leads to has been re-run since, in another workflow.
        by_job = {job_id_in(check.build_url): check for check in posted}
        found = await gather_or_cancel(
            self._nodes(each, own, item.name, STATES.get(item.status, State.RUNNING), commits)
            for each, item in await self._jobs_in(build, build.workflow)
            if (own := by_job.get(item.id) or by_job.get(None))
        )
        jobs = [job for some in found for job in some]
        if any(job.state is State.RUNNING for job in jobs):
            return Listing(jobs, State.RUNNING)
        return Listing(jobs, next((check.state for check in posted if check.state is not State.PASSED), State.PASSED))

    async def failed_tries(self, repo: Repo, checks: Sequence[Check]) -> list[FailedTry]:
        tries = []
        for ours in group_by(checks, lambda check: _try_of(check).build).values():
            earlier = await self._failed_before(ours[0])
            if _try_of(ours[0]).state is State.PASSED:
                tries += [FailedTry(each, passed_later=True) for each in earlier]
            else:  # Tests move between nodes, so any node's try may be this one's.
                tries += [FailedTry(replace(each, name=own.name), False) for each in earlier for own in ours]
        return tries

    async def try_token(self) -> str:
        return f"the token is {(await self.api.get('api/v2/me', User)).login}'s"

    def _is_listed(self, build: Build) -> bool:
        if (slug := build.slug) is None:
            return True
        names = (slug, slug.replace("gh/", "github/", 1), slug.removeprefix("gh/"))
        return any(self.account.allows(build.repository, name) for name in names)

    async def _jobs_in(self, build: Build, workflow: str) -> list[tuple[Build, Item]]:
        """A job has no number until it starts, and an approval never has. Such a one matters only if it failed."""
        jobs = [
            (build.with_job(item.job_number, item.project_slug), item)
            for item in await jobs_in(self.api, workflow)
            if (state := STATES.get(item.status)) is State.FAILED or (item.job_number and state is not State.SKIPPED)
        ]
        if not all(self._is_listed(each) for each, item in jobs if item.job_number or item.project_slug):
            raise LogUnavailable("its project is not listed for this repository")
        return jobs

    @cached_property
    def _failures(self) -> TTLCache[str, list[tuple[Build, Item]]]:
        return TTLCache(1000, SECONDS_KEPT)

    async def _failures_beside(self, own: _Try) -> list[tuple[Build, Item]]:
        """The failed jobs of the workflow's other runs."""
        key = f"{own.build.repository} {own.names.workflow_id}"
        if (failures := self._failures.get(key)) is None:
            others = await other_runs(self.api, own.names.workflow_id)
            jobs = [job for other in others for job in await self._jobs_in(own.build, other.id)]
            failures = self._failures[key] = [job for job in jobs if STATES.get(job[1].status) is State.FAILED]
        return failures

    async def _failed_before(self, check: Check) -> list[Check]:
        """The nodes of its job that did."""
        own, origin, nodes = _try_of(check), source_of(check), []
        for build, item in await self._failures_beside(own):
            if item.name == own.names.job_name and 0 < (build.job or 0) < (own.build.job or 0):
                nodes += await self._nodes(build, origin.posted, item.name, State.FAILED, [origin.checked_out or ""])
        return [node for node in nodes if node.state is State.FAILED]

    async def _nodes(
        self, build: Build, posted: Check, name: str, state: State, commits: Collection[str]
    ) -> list[Check]:
        job, commit = Job(), None
        if build.job:
            job = await self.api.get(build.path, Job)
            commit = self.require_commit(commits, await revision_of(self.api, job))
        names = (job.workflows or Names()).model_copy()
        names.job_name = names.job_name or name
        whole = _Try(build, names, STATES.get(job.status, state))
        nodes = sorted({action.index for action in job.actions}) or [0]
        checks = []
        for node in nodes:
            actions = [action for action in job.actions if action.index == node]
            own = _state_of_node(actions, job, whole.state)
            wanted = [a for a in actions if a.has_failed] if own is State.FAILED else actions[-_MOST_PASSED_STEPS:]
            is_partial = own is State.FAILED and any(each.truncated or not each.output_url for each in wanted)
            checks.append(
                Check(
                    name=shown(f"{_CONTEXT}{names.job_name}{f' ({node})' if len(nodes) > 1 else ''}"),
                    state=own,
                    key=f"circleci {build.slug} {build.job or f'{posted.key} {name}'} {node} {own.name}",
                    ci=f"circleci {build.slug} {names.workflow_name}",
                    origin=JobSource(
                        posted=posted,
                        steps=[output_of(self.api, build, action) for action in wanted if action.output_url],
                        problem="it has no log" if build.job else "CircleCI did not start it",
                        truncated=is_partial,
                        checked_out=commit,
                        tries=whole,
                    ),
                    url=self._page_of(build, posted),
                    started_at=job.start_time,
                    ended_at=job.stop_time,
                    was_retried=bool(build.job),
                )
            )
        return checks

    def _page_of(self, build: Build, posted: Check) -> str | None:
        is_its_own = self._build_of(posted, build.repository) == build
        has_short_url = build.job and (build.slug or "").startswith("gh/")
        return (
            f"{self.account.api_url}/{build.slug}/{build.job}" if has_short_url and not is_its_own else posted.build_url
        )


def _state_of_node(actions: Sequence[Action], job: Job, whole: State) -> State:
    failed_elsewhere = not any(each.has_failed for each in actions) and any(each.has_failed for each in job.actions)
    if whole is not State.FAILED or not failed_elsewhere:
        return whole
    states = {STATES.get(each.status) for each in actions if not each.background}
    return State.PASSED if states <= {State.PASSED, State.SKIPPED} else State.CANCELLED


def _try_of(check: Check) -> _Try:
    own = source_of(check).tries
    assert isinstance(own, _Try)
    return own
