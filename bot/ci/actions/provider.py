"""GitHub's own CI. It posts nothing: its jobs are listed from its workflow runs."""

from collections.abc import Sequence
from dataclasses import replace

from bot.ci.actions import gates, jobs
from bot.ci.actions.base_checks import base_checks_of
from bot.ci.actions.cancellations import explain_cancellations
from bot.ci.actions.log import read_job
from bot.ci.checks import Check, Checks, FailedCheck, state_of
from bot.ci.log_fetch import JobReadings, LogFetch
from bot.ci.provider import BaseCheck, FailedTry, Lookup, Provider
from bot.github.models import Job, Run
from bot.github.repo import Repo
from bot.github.runs import runs_before
from bot.verdicts.job import FailedJob, Reading


class Actions(Provider):
    name = jobs.PROVIDER

    def claims(self, posted: Check, repository: str) -> bool:
        return False

    async def checks(self, lookup: Lookup, posted: Sequence[Check]) -> Checks:
        return await jobs.list_checks(lookup)

    async def explain_cancellations(self, repo: Repo, checks: Sequence[Check]) -> list[Check]:
        return await explain_cancellations(repo, checks)

    async def read(self, fetch: LogFetch) -> JobReadings:
        match fetch.check.origin:
            case Job() as job:
                reading = await read_job(fetch, job)
            case Run(conclusion="startup_failure"):
                reading = Reading(problem="the workflow could not start, so check its file")
            case _:
                reading = Reading(problem="the workflow failed outside any job, so check its file")
        return {fetch.check.name: reading}

    def has_log(self, check: Check) -> bool:
        return isinstance(check.origin, Job)

    async def failed_tries(self, repo: Repo, checks: Sequence[Check]) -> list[FailedTry]:
        runs = {check.run.id: check.run for check in checks if check.run}
        return [each for run in runs.values() for each in jobs.failed_tries(run, await repo.all_jobs(run.id))]

    async def recent_results(self, repo: Repo, check: Check) -> list[Check]:
        return [build_of(run) for run in await repo.recent_runs(check.run.workflow_id)] if check.run else []

    async def earlier_pushes(self, repo: Repo, check: Check) -> list[Check]:
        return [build_of(run) for run in await runs_before(repo, check.run)] if check.run else []

    async def jobs_of(self, repo: Repo, build: Check) -> list[Check]:
        return list(jobs.job_checks(build.run, await repo.jobs(build.run.id))) if build.run else []

    def looks_like_a_gate(self, failed: FailedCheck) -> bool:
        return gates.looks_like_a_gate(*failed)

    def gates_among(self, failed: Sequence[FailedCheck]) -> list[FailedJob]:
        return gates.gates_among(failed)

    async def base_checks(self, lookup: Lookup, ours: Sequence[Check]) -> list[BaseCheck]:
        run = ours[0].run
        assert run
        return await base_checks_of(lookup, run, {check.name: check for check in ours})


def build_of(run: Run) -> Check:
    return replace(jobs.whole_run(run, state_of(run.conclusion)), was_retried=run.run_attempt > 1)
