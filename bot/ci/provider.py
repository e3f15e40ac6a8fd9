"""What whyred asks of a CI. A new one subclasses `Provider`, and gets a line in `bot.ci.providers`."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

import aiohttp

from bot.ci.checks import Check, Checks, FailedCheck, State
from bot.ci.log_fetch import JobReadings, LogFetch
from bot.ci.subject import Subject
from bot.ci_settings import CiSettings
from bot.github.errors import RetryLater
from bot.github.models import CheckSuite, Job, Run
from bot.github.repo import Repo
from bot.verdicts.job import FailedJob
from bot.verdicts.matrix import differ_by_index
from bot.verdicts.model import StandIn

_MOST_COMMITS = 4  # Whose builds were cancelled one after another.


@dataclass(frozen=True, kw_only=True)
class Lookup:
    """A question about one subject's checks."""

    repo: Repo
    subject: Subject
    checks_at: Callable[[str], Awaitable[Checks]]
    """Another commit's posted checks, as their providers list them."""
    suites: Sequence[CheckSuite] | None = ()
    """None if the token may not read them."""
    job_lists: Callable[[Sequence[Run]], Awaitable[Callable[[int], Awaitable[list[Job]]]]] | None = None
    partly: bool = False
    """What cannot be listed just now is not to hold up the rest."""
    fallback_branch: str | None = None
    tested_base: str | None = None
    """The commit that the head was merged into, where a log names it."""
    past_the_parent: bool = False
    """In a stack, only the trunk is asked."""


@dataclass(frozen=True, kw_only=True)
class BaseCheck:
    """A check of the base."""

    check: Check
    sha: str
    earlier: bool = False
    """It is not of the very commit that was tested."""
    fixed_url: str | None = None
    red_since: str | None = None
    """The first commit of those on which its build has failed."""
    stand_in: StandIn | None = None
    """Where it ran, if not on the base branch."""


class FailedTry(NamedTuple):
    check: Check
    passed_later: bool


class Provider:
    """The defaults suit a CI that posts check runs or statuses to GitHub."""

    name: ClassVar[str]

    def __init__(self, session: aiohttp.ClientSession, settings: CiSettings) -> None:
        self.session = session
        self.settings = settings

    def claims(self, posted: Check, repository: str) -> bool:
        """Whether a check run or status is this CI's. The first provider that says so gets it."""
        raise NotImplementedError

    async def checks(self, lookup: Lookup, posted: Sequence[Check]) -> Checks:
        """The jobs behind the posted checks that it has claimed."""
        return Checks(list(posted))

    async def explain_cancellations(self, repo: Repo, checks: Sequence[Check]) -> list[Check]:
        """The same checks, with those that in truth failed marked so. It may cost calls, so it is asked last."""
        return list(checks)

    async def read(self, fetch: LogFetch) -> JobReadings:
        raise NotImplementedError

    def version_of(self, check: Check, repository: str) -> object:
        """A stored reading of the check is dropped when this changes."""
        return None

    def has_log(self, check: Check) -> bool:
        """Whether there is anything to read of a check that passed."""
        return False

    async def failed_tries(self, repo: Repo, checks: Sequence[Check]) -> list[FailedTry]:
        """The failures on this commit, earlier ones included, in the builds of these checks, which were retried.

        Raises `LogUnavailable` rather than leave one out: a job that has failed twice is no flake.
        """
        return []

    async def recent_results(self, repo: Repo, check: Check) -> list[Check]:
        """The latest builds of the check's `ci`, newest first. Each stands as one check, which has its `run`."""
        return []

    async def earlier_pushes(self, repo: Repo, check: Check) -> list[Check]:
        """Likewise the builds of the check's own branch, one for each earlier commit."""
        return []

    async def jobs_of(self, repo: Repo, build: Check) -> list[Check]:
        """Of one of the `recent_results`."""
        return []

    def looks_like_a_gate(self, failed: FailedCheck) -> bool:
        """Whether it does nothing but look at other jobs' results."""
        return False

    def gates_among(self, failed: Sequence[FailedCheck]) -> list[FailedJob]:
        """The jobs that failed only because others did."""
        return []

    async def base_checks(self, lookup: Lookup, ours: Sequence[Check]) -> list[BaseCheck]:
        """For failed checks of one `ci`: theirs and their shards' on the base, or before it if that was cancelled."""
        subject, found = lookup.subject, []
        missing, sha = {check.name for check in ours}, subject.base_sha or None
        for _ in range(_MOST_COMMITS):
            if not missing or sha is None:
                break
            listed = await lookup.checks_at(sha)
            checks = [check for check in listed.each if check.ci == ours[0].ci]
            if listed.incomplete and missing - {check.name for check in checks}:
                raise RetryLater("not all of the base's jobs could be listed")
            cancelled = missing & {check.name for check in checks if check.state is State.CANCELLED}
            wanted = [c for c in checks if any(differ_by_index(c.name, name) for name in missing - cancelled)]
            found += [BaseCheck(check=check, sha=sha, earlier=sha != subject.base_sha) for check in wanted]
            missing, sha = cancelled, await lookup.repo.parent(sha) if cancelled else None
        if not any(each.check.state is State.FAILED for each in found):
            return found
        since = [check for check in (await lookup.checks_at(subject.base_branch)).each if check.ci == ours[0].ci]
        return [replace(each, fixed_url=fixed_url(each.check, since)) for each in found]


def skipped_the_step(check: Check, ours: Check) -> bool:
    """Whether a check of the base passed without the step that fails in ours, as behind a path filter."""
    return check.state is State.PASSED and ours.step is not None and ours.step.name in (check.skipped_steps or ())


def fixed_url(check: Check, since: Sequence[Check]) -> str | None:
    """A failing test may only have moved to another shard, so they all have to pass."""
    shards = [later for later in since if differ_by_index(later.name, check.name)]
    same = next((later for later in shards if later.name == check.name), None)
    return same.url if same and all(later.state is State.PASSED for later in shards) else None
