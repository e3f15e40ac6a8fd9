"""A commit's current checks, whichever of GitHub's three kinds they are, each once."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import Enum, auto

from bot.ci.actions.job_cache import JobLists
from bot.ci.concurrency import gather_or_cancel
from bot.github.errors import NotFound, RetryLater, Throttled
from bot.github.models import CheckRun, Job, PullRequest, Run, Status
from bot.github.repo import Repo
from bot.report.model import Cancellation


class State(Enum):
    PASSED = auto()
    FAILED = auto()
    RUNNING = auto()
    CANCELLED = auto()
    AWAITING_APPROVAL = auto()
    SKIPPED = auto()


_STATES: dict[str | None, State] = {
    "success": State.PASSED,
    "failure": State.FAILED,
    "error": State.FAILED,
    "timed_out": State.FAILED,
    "startup_failure": State.FAILED,
    "skipped": State.SKIPPED,
    "neutral": State.SKIPPED,
    "pending": State.RUNNING,
    None: State.RUNNING,
    "action_required": State.AWAITING_APPROVAL,
}


# GitHub lists other runs under the head commit too, such as a manual deploy, but not among a pull request's checks.
_CHECKING_EVENTS = {
    "push",
    "pull_request",
    "pull_request_review",
    "pull_request_target",
    "deployment",
    "deployment_status",
    "dynamic",
}


@dataclass(frozen=True, kw_only=True)
class Check:
    name: str
    state: State
    key: str
    """Names this one execution. A job keeps it when a partial re-run gives it a new id."""
    origin: Job | Run | CheckRun | Status
    """A run, where it has no job to tell of its state."""
    url: str | None
    ended_at: datetime | None = None
    run: Run | None = None
    timed_out: str | None = None
    """GitHub's words for it."""
    cancellation: Cancellation = Cancellation.UNEXPLAINED

    @property
    def ci(self) -> str:
        """Within which the name means something."""
        if isinstance(self.origin, CheckRun):
            return f"app {self.origin.app.slug if self.origin.app else ''}"
        return ci_of(self.run) if self.run else "status"

    @property
    def build_url(self) -> str | None:
        """Another CI's own page."""
        if isinstance(self.origin, CheckRun):
            return self.origin.details_url
        return self.origin.target_url if isinstance(self.origin, Status) else None


@dataclass(frozen=True)
class Checks:
    runs: list[Run]
    each: list[Check]
    incomplete: bool = False
    """A run's jobs could not be listed, and it stands as one check that is still running."""

    @property
    def settled(self) -> bool:
        return all(map(is_finished, self.runs)) and not any(check.state is State.RUNNING for check in self.each)


def ci_of(run: Run) -> str:
    return f"workflow {run.workflow_id}"


def state_of(conclusion: str | None) -> State:
    """A conclusion that we do not know is neither a failure to report nor a reason to say green."""
    return _STATES.get(conclusion, State.CANCELLED)


def is_finished(run: Run) -> bool:
    return run.status == "completed" or run.conclusion is not None


async def read_checks(repo: Repo, pull: PullRequest, lists: JobLists | None = None, *, partly: bool = False) -> Checks:
    """With `partly`, a run whose jobs cannot be listed does not hold up the others."""
    unlisted: list[Run] = []

    async def of_run(run: Run) -> list[Check]:
        try:
            return await _checks_of_run(lists or repo, run)
        except RetryLater as error:
            if not partly or isinstance(error, Throttled):
                raise
            unlisted.append(run)
            return [_of_whole_run(run, State.RUNNING)]

    runs = _newest_runs(await repo.runs(pull.head.sha), pull)
    if lists:
        await lists.prepare([run for run in runs if not is_finished(run)])
    groups = await gather_or_cancel([*map(of_run, runs), other_checks(repo, pull.head.sha)])
    return Checks(runs, [check for group in groups for check in group], incomplete=bool(unlisted))


def job_checks(run: Run, jobs: Iterable[Job]) -> Iterator[Check]:
    namesakes: Counter[str] = Counter()  # A matrix may give many jobs one name.
    for job in sorted(jobs, key=lambda job: job.id):
        key = f"job {run.id} {job.started_at} {job.name}"
        namesakes[key] += 1
        yield Check(
            name=job.name,
            state=state_of(job.conclusion),
            key=f"{key} {namesakes[key]}",
            origin=job,
            url=job.html_url or run.html_url,
            ended_at=job.completed_at,
            run=run,
            timed_out="The job ran out of time." if job.conclusion == "timed_out" else None,
        )


async def other_checks(repo: Repo, ref: str) -> list[Check]:
    """Those of CIs other than Actions."""
    checks = [_of_check_run(check) for check in await repo.other_check_runs(ref)]
    newest = {(check.ci, check.name): check for check in sorted(checks, key=lambda check: check.origin.id)}
    # Jenkins, for one, reports a build both ways.
    told = {(_build(check), check.state) for check in newest.values() if check.build_url}
    told |= {(check.name, check.state) for check in newest.values()}
    statuses = map(_of_status, await repo.statuses(ref))
    return [*newest.values(), *(s for s in statuses if not told & {(_build(s), s.state), (s.name, s.state)})]


def _newest_runs(runs: Iterable[Run], pull: PullRequest) -> list[Run]:
    runs = (run for run in runs if run.event in _CHECKING_EVENTS)
    # One commit may head several branches, each with runs of its own.
    ordered = sorted(runs, key=lambda run: (run.head_branch == pull.head.ref, run.created_at, run.id))
    return sorted({(run.workflow_id, run.event): run for run in ordered}.values(), key=lambda run: run.id)


async def _checks_of_run(source: Repo | JobLists, run: Run) -> list[Check]:
    state = state_of(run.conclusion)
    jobs: list[Job] = []
    if state not in (State.SKIPPED, State.AWAITING_APPROVAL):
        with suppress(NotFound):
            jobs = await source.jobs(run.id)
    if not is_finished(run) and all(job.run_attempt < run.run_attempt for job in jobs):
        jobs = []  # Until a re-run's jobs exist, GitHub may still list those that they replace.
    checks = list(job_checks(run, jobs))
    shown = {check.state for check in checks}
    untold = state in (State.FAILED, State.CANCELLED) and not shown & {State.FAILED, State.CANCELLED}
    if untold or not checks:
        checks.append(_of_whole_run(run, state))
    return checks


def _of_whole_run(run: Run, state: State) -> Check:
    key = f"run {run.id} {run.run_attempt}"
    return Check(name=run.name or run.path, state=state, key=key, origin=run, url=run.html_url, run=run)


def _of_check_run(check: CheckRun) -> Check:
    return Check(
        name=check.name,
        state=state_of(check.conclusion if check.status == "completed" else None),
        key=f"check {check.id} {check.completed_at}",
        origin=check,
        url=check.html_url or check.details_url,
        ended_at=check.completed_at,
        timed_out="The check ran out of time." if check.conclusion == "timed_out" else None,
    )


def _of_status(status: Status) -> Check:
    return Check(
        name=status.context,
        state=state_of(status.state),
        key=f"status {status.id}",
        origin=status,
        url=status.target_url,
        ended_at=status.updated_at,
    )


def _build(check: Check) -> str:
    return (check.build_url or "").removesuffix("display/redirect").rstrip("/")


def ended(check: Check) -> datetime:
    return check.ended_at or datetime.now(UTC)
