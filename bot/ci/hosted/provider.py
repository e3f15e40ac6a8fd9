"""A CI whose posted checks lead to builds, and whose API lists each build's jobs.

Anyone who can post a status chooses its URL. So that URL is never fetched: it only gives ids.
"""

import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Generic, NamedTuple, TypeVar

from cachetools import TTLCache
from yarl import URL

from bot.ci.check_text import what_it_says
from bot.ci.checks import Check, Checks, State
from bot.ci.concurrency import gather_or_cancel
from bot.ci.hosted.api import Api, Pace
from bot.ci.hosted.joining import StepLog, joined
from bot.ci.log_fetch import Fetch, JobReadings, LogFetch
from bot.ci.provider import BaseCheck, Lookup, Provider
from bot.ci_settings import Account
from bot.github.errors import LogUnavailable, NotFound, RetryLater
from bot.verdicts.job import Reading

Build = TypeVar("Build", bound=Hashable)

_COMMIT = re.compile(r"[0-9a-f]{40,64}")
_JOBS_KEPT = 20_000
SECONDS_KEPT = 600


@dataclass(frozen=True, kw_only=True)
class JobSource:
    posted: Check
    """What GitHub shows for the job, or else for its build."""
    log: Fetch | None = None
    """The whole job's."""
    steps: Sequence[StepLog] = ()
    """Instead, those of its steps. Of a job that failed, only of those that did."""
    problem: str = "it has no log"
    """Why it has neither."""
    errors: str = ""
    """What the CI's API says went wrong, as a log."""
    truncated: bool = False
    checked_out: str | None = None
    """The head, or its test merge."""
    tries: object = None
    """What its provider needs in order to find earlier ones."""


class Listing(NamedTuple):
    jobs: list[Check]
    state: State
    """The whole build's."""


class HostedProvider(Provider, Generic[Build]):
    title: ClassVar[str]

    def requests_per_minute(self) -> int | None:
        return None

    def headers(self, token: str) -> dict[str, str]:
        raise NotImplementedError

    def build_at(self, url: URL, repository: str) -> Build | None:
        """None unless it is a page of this CI, and of a pipeline that is listed for the repository."""
        raise NotImplementedError

    async def list_jobs(self, build: Build, posted: Sequence[Check], commits: Collection[str]) -> Listing:
        """Each with a `JobSource`. It must call `require_commit`."""
        raise NotImplementedError

    async def try_token(self) -> str:
        """Says what the CI accepted, or raises as `Api.get` does."""
        raise NotImplementedError

    @cached_property
    def account(self) -> Account:
        return self.settings.account(self.name)

    @cached_property
    def api(self) -> Api:
        headers = self.headers(self.account.token) if self.account.token else {}
        return Api(self.session, self.account.api_url, headers, Pace(self.title, self.requests_per_minute()))

    def is_own_host(self, url: URL, *hosts: str) -> bool:
        return url.host in (*hosts, URL(self.account.api_url).host)

    def require_commit(self, commits: Collection[str], built: str | None) -> str:
        if not built or built not in commits:
            raise LogUnavailable(f"{self.title} does not say that the build is of this commit")
        return built

    def claims(self, posted: Check, repository: str) -> bool:
        return self._build_of(posted, repository) is not None

    async def checks(self, lookup: Lookup, posted: Sequence[Check]) -> Checks:
        if not posted:
            return Checks([])
        subject = lookup.subject
        builds: dict[Build, list[Check]] = {}
        for check in posted:
            if (build := self._build_of(check, subject.repository.full_name)) is not None:
                builds.setdefault(build, []).append(check)
        sha = subject.sha if _COMMIT.fullmatch(subject.sha) else await _head_of(lookup)
        commits = frozenset(filter(None, [sha, subject.merge_sha]))
        found = await gather_or_cancel(self._checks_of(build, some, commits) for build, some in builds.items())
        once = {check.key: check for some in found for check in some.each}
        return Checks(list(once.values()), incomplete=any(some.incomplete for some in found))

    def version_of(self, check: Check, repository: str) -> object:
        return not self.has_log(check) and source_of(check).problem

    def has_log(self, check: Check) -> bool:
        origin = source_of(check)
        return bool(origin.log or origin.steps)

    async def base_checks(self, lookup: Lookup, ours: Sequence[Check]) -> list[BaseCheck]:
        subject = replace(lookup.subject, base_sha=await _tested_base(lookup, source_of(ours[0]).checked_out))
        return await super().base_checks(replace(lookup, subject=subject), ours)

    async def read(self, fetch: LogFetch) -> JobReadings:
        origin = source_of(fetch.check)
        parts = () if fetch.check.state is State.PASSED else None
        fetch.request = replace(fetch.request, truncated=origin.truncated, failed_parts=parts)
        log = joined(origin.steps, fetch) if origin.steps else origin.log
        reading = await fetch.download(log) if log else Reading(problem=origin.problem)
        if reading.problem and origin.errors:
            reading = replace(reading, diagnosis=await fetch.diagnose_text(origin.errors))
        elif reading.problem and origin.posted.state is fetch.check.state:
            reading = replace(await what_it_says(fetch, origin.posted.origin), problem=reading.problem)
        return {fetch.check.name: replace(reading, checked_out=origin.checked_out)}

    def _build_of(self, posted: Check, repository: str) -> Build | None:
        if not self.account.pipelines_of(repository):
            return None
        try:
            return self.build_at(URL(posted.build_url or ""), repository)
        except ValueError:
            return None

    @cached_property
    def _ended(self) -> TTLCache[object, list[Check]]:
        """A retry posts anew, so a build that has ended stays as it is for as long as its posted checks do."""
        return TTLCache(_JOBS_KEPT, SECONDS_KEPT, getsizeof=lambda jobs: min(len(jobs), _JOBS_KEPT))

    async def _checks_of(self, build: Build, posted: list[Check], commits: frozenset[str]) -> Checks:
        key = (build, commits, *((check.key, check.state) for check in posted))
        if jobs := self._ended.get(key):
            return Checks(jobs)
        try:
            jobs, state = await self.list_jobs(build, posted, commits)
        except (LogUnavailable, RetryLater) as error:
            return Checks(_as_posted(posted, str(error)), incomplete=isinstance(error, RetryLater))
        problem = f"{self.title} lists no job that failed"
        if jobs and state in (State.FAILED, State.RUNNING) and all(job.state is not state for job in jobs):
            jobs += _as_posted([check for check in posted if check.state is state], problem)
        jobs = jobs or _as_posted(posted, problem)
        has_ended = state is not State.RUNNING and all(check.state is not State.RUNNING for check in (*posted, *jobs))
        if has_ended:
            self._ended[key] = jobs
        # The last status may come a moment before the API says so too, and nothing else would bring us back.
        lags = state is State.RUNNING and all(check.state is not State.RUNNING for check in posted)
        return Checks(jobs, incomplete=lags)


def source_of(check: Check) -> JobSource:
    assert isinstance(check.origin, JobSource)
    return check.origin


def posted_for(job_id: str, posted: Sequence[Check]) -> Check:
    """The job's own check if it has one. Otherwise the build's, whose URL is the shortest."""
    own = (check for check in posted if job_id in (check.build_url or ""))
    return next(own, None) or min(posted, key=lambda check: len(check.build_url or ""))


def told_apart(jobs: Iterable[Check]) -> list[Check]:
    """A CI may let two jobs of a build have one name."""
    seen: Counter[str] = Counter()
    named = []
    for job in jobs:
        seen[job.name] += 1
        named.append(replace(job, name=f"{job.name} #{seen[job.name]}") if seen[job.name] > 1 else job)
    return named


def _as_posted(posted: Sequence[Check], problem: str) -> list[Check]:
    """The build's own check is left out where a job's says the same. A job's URL is the build's, and more."""
    of_jobs = {
        (re.split("[#&]", url)[0], each.state) for each in posted if re.search("[#&]", url := each.build_url or "")
    }
    once = (check for check in posted if (check.build_url, check.state) not in of_jobs)
    return [replace(check, origin=JobSource(posted=check, problem=problem)) for check in once]


async def _tested_base(lookup: Lookup, checked_out: str | None) -> str:
    """A head lacks what the base has gained since they parted, and a test merge what it has gained since that."""
    repo, subject = lookup.repo, lookup.subject
    if subject.pull is None or subject.is_in_queue or checked_out is None:
        return subject.base_sha
    try:
        if checked_out != subject.sha:
            return await repo.parent(checked_out) or subject.base_sha
        return (
            await repo.merge_base(subject.base_branch if subject.pull.is_open else subject.base_sha, subject.sha)
        ).sha
    except NotFound:
        return subject.base_sha


async def _head_of(lookup: Lookup) -> str:
    """The subject is a branch, when its newest state is asked for."""
    return (await lookup.repo.merge_base(lookup.subject.sha, lookup.subject.sha)).sha
