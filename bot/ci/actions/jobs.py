"""A subject's workflow runs, and their jobs as checks."""

from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.ci.actions.steps import failed_before_cancellation, failed_steps, skipped_steps
from bot.ci.check_text import CheckText
from bot.ci.checks import Check, Checks, State, shown, state_of
from bot.ci.concurrency import gather_or_cancel
from bot.ci.posted import newest_checks
from bot.ci.provider import FailedTry, Lookup
from bot.ci.subject import OwnJob, Subject
from bot.github.errors import NotFound, RetryLater, Throttled
from bot.github.models import Job, Run
from bot.github.runs import commit_runs
from bot.verdicts.job import StepRef

PROVIDER = "actions"


def ci_of(run: Run) -> str:
    return f"workflow {run.workflow_id}"


async def list_checks(lookup: Lookup) -> Checks:
    """With `partly`, a run whose jobs cannot be listed stands as one check that is still running."""
    repo, subject = lookup.repo, lookup.subject
    runs = _newest_runs(await commit_runs(repo, subject.sha, lookup.suites), subject) if subject.events else []
    jobs_of = await lookup.job_lists([run for run in runs if not run.is_finished]) if lookup.job_lists else repo.jobs
    unlisted: list[Run] = []

    async def of_run(run: Run) -> tuple[Run, list[Check]]:
        try:
            return await _of_run(lookup, jobs_of, run)
        except RetryLater as error:
            if not lookup.partly or isinstance(error, Throttled):
                raise
            unlisted.append(run)
            return run, [whole_run(run, State.RUNNING)]

    found = await gather_or_cancel(map(of_run, runs))
    return Checks([check for _, some in found for check in some], [run for run, _ in found], incomplete=bool(unlisted))


def job_checks(run: Run, jobs: Iterable[Job]) -> Iterator[Check]:
    namesakes: Counter[str] = Counter()  # A matrix may give many jobs one name.
    for job in sorted(jobs, key=lambda job: job.id):
        key = f"job {run.id} {job.started_at} {shown(job.name)}"
        namesakes[key] += 1
        yield Check(
            name=shown(job.name),
            state=State.FAILED if failed_before_cancellation(job) else state_of(job.conclusion),
            key=f"{key} {namesakes[key]}",
            ci=ci_of(run),
            origin=job,
            url=job.html_url or run.html_url,
            provider=PROVIDER,
            started_at=job.started_at,
            ended_at=job.completed_at,
            step=next((StepRef(name=shown(step.name), number=step.number) for step in failed_steps(job)), None),
            skipped_steps=skipped_steps(job),
            run=run,
            was_retried=run.run_attempt > 1,
            timed_out="The job ran out of time." if job.conclusion == "timed_out" else None,
        )


def whole_run(run: Run, state: State, name: str | None = None) -> Check:
    """For a run that has no job to tell of its state."""
    return Check(
        name=name or shown(run.name or run.path),
        state=state,
        key=f"run {run.id} {run.run_attempt}",
        ci=ci_of(run),
        origin=run,
        url=run.html_url,
        provider=PROVIDER,
        ended_at=run.created_at,
        run=run,
    )


def failed_tries(run: Run, jobs: Iterable[Job]) -> list[FailedTry]:
    """`jobs` are of all attempts. A job passed later if it did so in the last attempt that has it."""
    attempts: defaultdict[int, list[Job]] = defaultdict(list)
    for job in jobs:
        attempts[job.run_attempt].append(job)
    failed: dict[str, Check] = {}
    passing: dict[str, bool] = {}
    for _, attempt in sorted(attempts.items()):
        checks = list(job_checks(run, attempt))
        failed = {check.key: check for check in checks if check.state is State.FAILED} | failed
        not_passed = {check.name for check in checks if check.state is not State.PASSED}
        passing |= {check.name: check.name not in not_passed for check in checks}
    return [FailedTry(check, passing[check.name]) for check in failed.values()]


def _newest_runs(runs: Iterable[Run], subject: Subject) -> list[Run]:
    runs = (run for run in runs if run.event in subject.events)
    # One commit may head several branches, each with runs of its own.
    ordered = sorted(runs, key=lambda run: (run.head_branch == subject.branch, run.created_at, run.id))
    if subject.attempt:
        ordered.append(subject.attempt)
    return sorted({(run.workflow_id, run.event): run for run in ordered}.values(), key=lambda run: run.id)


async def _of_run(lookup: Lookup, jobs_of: Callable[[int], Awaitable[list[Job]]], run: Run) -> tuple[Run, list[Check]]:
    state = state_of(run.conclusion)
    jobs: list[Job] = []
    if state not in (State.SKIPPED, State.AWAITING_APPROVAL):
        with suppress(NotFound):
            if run is lookup.subject.attempt:
                jobs = await lookup.repo.attempt_jobs(run.id, run.run_attempt)
            else:
                jobs = await jobs_of(run.id)
    made = await _made_by_workflow(lookup, run, jobs)
    if not run.is_finished and all(job.run_attempt < run.run_attempt for job in jobs):
        jobs = []  # Until a re-run's jobs exist, GitHub may still list those that they replace.
    if (own := lookup.subject.own_job) and own.run_id == run.id:
        jobs = _without(own, jobs)
        run = run.model_copy(update={"status": "completed"}) if all(job.conclusion for job in jobs) else run
        return run, [*job_checks(run, jobs), *made]
    checks = list(job_checks(run, jobs))
    is_told = any(check.state in (State.FAILED, State.CANCELLED) for check in checks)
    if not checks or (state in (State.FAILED, State.CANCELLED) and not is_told):
        checks.append(whole_run(run, state))
    return run, [*checks, *made]


async def _made_by_workflow(lookup: Lookup, run: Run, jobs: Sequence[Job]) -> list[Check]:
    """A test reporter posts its check run with the workflow's token, so that lies among the jobs' own."""
    if run is lookup.subject.attempt:  # A suite lists only the latest attempt's.
        return []
    suite = next((suite for suite in lookup.suites or () if suite.id == run.check_suite_id), None)
    if suite is None or (suite.latest_check_runs_count or 0) <= len({job.name for job in jobs}):
        return []
    ids = {job.check_run_id for job in jobs}
    made = (each for each in await lookup.repo.suite_check_runs(suite.id) if not each.is_a_job and each.id not in ids)
    return [replace(check, provider=CheckText.name, is_a_report=True) for check in newest_checks(made)]


def _without(own: OwnJob, jobs: list[Job]) -> list[Job]:
    running = [job for job in jobs if job.conclusion is None]
    named = [job for job in running if job.name.lower().partition(" (")[0] == own.name.lower()]
    ours = [job for job in jobs if own.id in (job.id, job.check_run_id)] or named
    if not ours and len(running) == 1:
        ours = running
    return [job for job in jobs if job not in ours]
