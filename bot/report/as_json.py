"""A report as JSON, for `whyred why` and the Action. These fields are public: add to them, and never remove one."""

from typing import Any

from bot.diagnosis.result import Cause
from bot.report.entries import Entry, gather
from bot.report.explain import cause_fields, environment_field, left_over_field, untested_fields
from bot.report.model import Report
from bot.report.reasons import in_words
from bot.verdicts.commit import Tally
from bot.verdicts.model import Judgement


def report_fields(report: Report) -> dict[str, Any]:
    return {
        "state": report.state.value,
        **untested_fields(report.state, report.not_run),
        "commit": report.sha,
        "checks": check_counts(report.tally),
        "not_seen": ["check runs"] if report.tally.lacks_check_runs else [],
        "in_merge_queue": report.in_queue,
        "causes": [
            entry_fields(entry, entry.as_one_cause(report.sources), report) for entry in gather(report.findings)
        ],
        "environment": environment_field(report.moved),
        "unexplained": [_unexplained(each) for each in report.judgements if each.lines_to_show or not each.findings],
    }


def check_counts(tally: Tally) -> dict[str, int]:
    return {
        "failed": tally.failed,
        "unstable": tally.unstable,
        "passed": tally.passed,
        "running": tally.running,
        "awaiting_approval": tally.awaiting_approval,
        "cancelled": sum(tally.cancelled.values()),
    }


def entry_fields(entry: Entry, cause: Cause, report: Report) -> dict[str, Any]:
    return cause_fields(cause, entry.verdict, report.suspects_of(entry.findings[0])) | {
        "reason": in_words(entry.verdict, report.base, of_pull=report.is_of_a_pull),
        "evidence": entry.verdict.url,
        "jobs": [job.label for job in entry.jobs],
    }


def _unexplained(judgement: Judgement) -> dict[str, Any]:
    """A job with no cause, or with lines that neither a cause nor the base accounts for."""
    return {
        "job": judgement.job.label,
        "url": judgement.job.url,
        "problem": judgement.job.reading.problem,
        "left_over": left_over_field(judgement),
    }
