"""A report as JSON, for `whyred why` and the Action. These fields are public: add to them, and never remove one."""

from enum import StrEnum
from typing import Any

from bot.report.comment.entries import Entry, gather
from bot.report.explain import cause_fields
from bot.report.model import Judgement, Report
from bot.report.verdicts.reasons import in_words


class CiState(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    EXCUSED = "excused"
    PENDING = "pending"


def state_of(report: Report) -> CiState:
    """Checks that were cancelled, or cannot start, have not passed either."""
    if report.tally.failed:
        return CiState.EXCUSED if report.is_excused else CiState.FAILED
    return CiState.PASSED if report.tally.is_green else CiState.PENDING


def report_fields(report: Report) -> dict[str, Any]:
    return {
        "state": state_of(report).value,
        "commit": report.sha,
        "in_merge_queue": report.in_queue,
        "causes": [_cause(entry, report) for entry in gather(report.findings)],
        "unexplained": [_unexplained(each) for each in report.judgements if each.lines_to_show or not each.findings],
    }


def _cause(entry: Entry, report: Report) -> dict[str, Any]:
    link = report.sources.get(entry.cause.location) if entry.cause.location else None
    return (
        cause_fields(entry.cause, entry.verdict)
        | ({"location": str(link.location)} if link else {})
        | {
            "tests": entry.tests,
            "reason": in_words(entry.verdict, report.base),
            "evidence": entry.verdict.url,
            "jobs": [job.label for job in entry.jobs],
        }
    )


def _unexplained(judgement: Judgement) -> dict[str, Any]:
    """A job with no cause, or with lines that neither a cause nor the base accounts for."""
    return {
        "job": judgement.job.label,
        "url": judgement.job.url,
        "problem": judgement.job.reading.problem,
        "left_over": [{"line": each.line, "text": each.text} for each in judgement.lines_to_show],
    }
