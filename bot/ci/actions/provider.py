"""GitHub's own CI. It posts nothing: its jobs are listed from its workflow runs."""

from collections.abc import Sequence

from bot.ci.actions import jobs
from bot.ci.actions.cancellations import explain_cancellations
from bot.ci.actions.gates import gates_among
from bot.ci.actions.log import read_job
from bot.ci.actions.witnesses import witnesses_of
from bot.ci.checks import Check, Checks
from bot.ci.log_fetch import JobReadings, LogFetch
from bot.ci.provider import FailedTry, Lookup, Provider, Witness
from bot.github.models import Job, Run
from bot.github.repo import Repo
from bot.report.model import FailedJob, Reading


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
        return [each for run, _ in _by_run(checks) for each in jobs.failed_tries(run, await repo.all_jobs(run.id))]

    def consequences(self, failed: Sequence[tuple[FailedJob, Check]]) -> list[FailedJob]:
        return gates_among(failed)

    async def witnesses(self, lookup: Lookup, ours: Sequence[Check]) -> list[Witness]:
        [(run, names)] = _by_run(ours)
        return await witnesses_of(lookup, run, names)


def _by_run(checks: Sequence[Check]) -> list[tuple[Run, set[str]]]:
    runs = {check.run.id: check.run for check in checks if check.run}
    return [(run, {c.name for c in checks if c.run and c.run.id == run.id}) for run in runs.values()]
