"""Weighs saved logs as the App would a pull request's jobs, with no GitHub to ask for evidence."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from bot.report.explain import ExplainedLog
from bot.report.files.frames import FrameResolver, places_to_find
from bot.report.files.paths import find_files
from bot.report.model import MARKER, Report
from bot.rules.config.model import Config
from bot.rules.wildcard import matches_any
from bot.verdicts.base import BaseJob, Comparison
from bot.verdicts.change import Change
from bot.verdicts.commit import Tally
from bot.verdicts.job import FailedJob, Reading
from bot.verdicts.judge import Evidence, judge
from bot.verdicts.known import KnownFailures
from bot.verdicts.model import Judgement
from bot.verdicts.new import lacks_the_step
from bot.verdicts.suspects import find_suspects

_NO_COMMENT = (
    f"{MARKER}\nThere would be no comment: no job failed but those that the config ignores or lists as unstable."
)


def weighed(
    log: ExplainedLog,
    config: Config,
    base: Sequence[ExplainedLog] | None = None,
    green: Sequence[ExplainedLog] = (),
    change: Change | None = None,
) -> ExplainedLog:
    if change:
        paths = {place.path for place in places_to_find(log.diagnosis, change)}
        files = find_files(paths, change.present_files, repository="")
        log = replace(log, diagnosis=FrameResolver(files).diagnosis(log.diagnosis))
    jobs = [
        BaseJob(
            name=_job_of(each, base or (), log),
            url=None,
            passed=each.has_passed,
            diagnosis=each.diagnosis,
            age=_age(each, log),
            skipped_the_step=lacks_the_step(each.diagnosis, log.diagnosis, change),
        )
        for each in base or ()
    ]
    job = FailedJob(
        name=log.job,
        reading=Reading(diagnosis=log.diagnosis, problem=log.error),
        unstable=matches_any(config.unstable.jobs, log.job),
    )
    evidence = Evidence(known=KnownFailures(test_rules=config.known_tests), change=change)
    passed = next((each.diagnosis for each in green if _job_of(each, green, log) == log.job), None)
    judgement = judge(Comparison(job, None if base is None else jobs), evidence, passed)
    causes = [each.cause for each in judgement.findings if not each.verdict.kind.excuses]
    suspects = find_suspects(causes, list(change.diffs.values()), config.policy) if change else {}
    return replace(log, diagnosis=judgement.job.diagnosis, judgement=judgement, suspects=suspects)


def _age(base: ExplainedLog, log: ExplainedLog) -> timedelta | None:
    then, now = base.diagnosis.started_at, log.diagnosis.started_at
    return now - then if then and now else None


def _job_of(other: ExplainedLog, others: Sequence[ExplainedLog], log: ExplainedLog) -> str:
    """A run of one log stands for the same job as `log`. Of several, the jobs' names say which does."""
    return log.job if len(others) == 1 and not (other.is_named and log.is_named) else other.job


def comment_for_logs(logs: Sequence[ExplainedLog], config: Config) -> str:
    """The comment that they would get as one pull request's jobs."""
    from bot.report.comment.render import render  # Slow to import, and weighing does not need it.

    logs = [log for log in logs if not matches_any(config.ignore.jobs, log.job)]
    failed: list[Judgement] = [
        judgement
        for log in logs
        if not log.has_passed and (judgement := log.judgement or weighed(log, config).judgement)
    ]
    unstable = sum(each.job.unstable for each in failed)
    tally = Tally(failed=len(failed) - unstable, unstable=unstable, passed=len(logs) - len(failed))
    suspects = {key: found for log in reversed(logs) for key, found in log.suspects.items() if found}
    report = Report(tally=tally, base="base", judgements=tuple(failed), suspects=suspects, options=config.comment)
    return render(report) if report.starts_comment else _NO_COMMENT
