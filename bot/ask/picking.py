"""Picks the checks that a question is about: a run's, a job, or those of a name."""

from collections.abc import Container
from dataclasses import dataclass, replace

from bot.ask.access import CannotAnswer
from bot.ask.target import Target
from bot.ci.checks import Check, State, shown
from bot.report.strings import series
from bot.review.build_report import ReportBuilder, ReportWithChecks
from bot.review.failed_jobs import tally


@dataclass(frozen=True)
class Picker:
    target: Target
    is_waiting: bool = False
    """A job that is not there yet is no fault: one that needs others appears only when they have ended."""

    async def narrowed(self, builder: ReportBuilder, built: ReportWithChecks, job: str | None) -> ReportWithChecks:
        """Jobs are weighed together, since one's result bears on another's verdict, and only then picked from."""
        if not (job or self.target.run_id):
            return built
        stages = {check.key for each, check in built.failures if job and job.lower() in each.label.lower()}
        may_come = self.is_waiting and not (built.checks.settled and built.checks.each)
        chosen = await self.chosen(builder, built.checks.each, job, stages, may_come=may_come)
        checks = replace(built.checks, each=chosen)
        keys = {check.key for check in checks.each}
        failures = [each for each in built.failures if each.check.key in keys]
        if not failures and checks.that(State.FAILED):  # A gate job: the causes are in the others.
            return built
        has_all = self.target.job_id or any(_is_exactly(check, job) for check in chosen)
        runs = [] if has_all else [run for run in checks.runs if self.target.run_id in (None, run.id)]
        checks = replace(checks, runs=runs)
        counts = tally(checks, failures, (await builder.in_force()).config, replace(builder.subject, pull=None))
        if not chosen and not built.checks.settled:
            counts = replace(counts, more_to_come=True)
        report = replace(
            built.report,
            tally=counts,
            judgements=tuple(each for each in built.report.judgements if built.check_of(each.job).key in keys),
            gates=(),
        )
        return replace(built, report=report, checks=checks, failures=failures)

    async def chosen(
        self,
        builder: ReportBuilder,
        checks: list[Check],
        job: str | None,
        also: Container[str] = (),
        *,
        may_come: bool = False,
    ) -> list[Check]:
        """`also` has the keys of builds in which a stage has that name."""
        run_id, job_id = self.target.run_id, self.target.job_id
        checks = [check for check in checks if run_id is None or (check.run and check.run.id == run_id)]
        if job_id:
            if linked := [check for check in checks if (check.url or "").endswith(f"/{job_id}")]:
                return linked
            if checks:
                raise CannotAnswer(f"There is no job {job_id} in {self.target}.")
        if run_id and not checks and all(run.id != run_id for run in (await builder.checks()).runs):
            raise CannotAnswer(f"A later run of the same workflow has replaced {self.target}.")
        if job is None:
            return checks
        found = [check for check in checks if check.key in also or _is_named(check, job)]
        if found or may_come:
            return found
        names = series([check.name for check in checks], limit=10)
        raise CannotAnswer(f"No job is named {job}. There are {names or 'none'}.")


def _is_named(check: Check, job: str) -> bool:
    return job.lower() in (full_name(check) if " / " in job else check.name).lower()


def _is_exactly(check: Check, job: str | None) -> bool:
    """A matrix's jobs appear together. Others whose names hold the same word may come later."""
    names = (check.name, check.name.partition(" (")[0], full_name(check))
    return job is not None and job.lower() in map(str.lower, names)


def full_name(check: Check) -> str:
    return f"{shown(check.run.name)} / {check.name}" if check.run else check.name
