"""The comment that some logs would get as one pull request's failed jobs, with no GitHub to ask for evidence."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.diagnosis.result import Diagnosis
from bot.report.comment import render
from bot.report.model import MARKER, FailedJob, Reading, Report, Tally
from bot.report.verdicts import Evidence, judge
from bot.rules.config import Config
from bot.rules.wildcard import matches_any

_NO_COMMENT = f"{MARKER}\nThere would be no comment: the config ignores these jobs, or lists them as unstable."


def comment_for_logs(logs: Sequence[tuple[str, Diagnosis | str]], config: Config) -> str:
    """Each log is a job's name with its diagnosis, or with the reason why it could not be read."""
    jobs = tuple(
        FailedJob(
            name=name,
            reading=Reading(problem=result) if isinstance(result, str) else Reading(diagnosis=result),
            unstable=matches_any(config.unstable.jobs, name),
        )
        for name, result in logs
        if not matches_any(config.ignore.jobs, name)
    )
    unstable = sum(job.unstable for job in jobs)
    evidence = Evidence(today=datetime.now(UTC).date())
    report = Report(
        tally=Tally(failed=len(jobs) - unstable, unstable=unstable),
        jobs=jobs,
        findings=tuple(finding for job in jobs for finding in judge(job, evidence)),
        options=config.comment,
    )
    return render(report) if report.starts_comment else _NO_COMMENT
