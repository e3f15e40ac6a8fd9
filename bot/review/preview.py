"""The comment that a pull request would get, for someone who has only a token. Nothing is written anywhere."""

from typing import NamedTuple

from bot.github.models import PullRequest
from bot.report.comment.render import render
from bot.report.model import Report
from bot.review.build_report import ReportBuilder
from bot.review.merge_queue import queue_entries, report_on_pull
from bot.review.skipping import reason_to_skip
from bot.rules.config.model import Config


class Preview(NamedTuple):
    body: str | None
    remark: str | None  # Why there is no comment, or why the App would not post this one.


async def preview(builder: ReportBuilder) -> Preview:
    pull = builder.subject.pull
    assert pull
    report = (await report_on_pull(builder, await queue_entries(builder))).report
    if not report.starts_comment:
        return Preview(None, f"There would be no comment: {_why_silent(report)}.")
    reason = _why_not_posted(pull, (await builder.in_force()).config)
    return Preview(render(report), reason and f"The App would not post this: {reason}.")


def _why_silent(report: Report) -> str:
    tally = report.tally
    if tally.unstable:
        return "only unstable jobs have failed"
    if tally.is_green:
        return "all checks have passed"
    return "nothing has failed" + ("" if tally.settled else " yet") if tally.total else "the commit has no checks"


def _why_not_posted(pull: PullRequest, config: Config) -> str | None:
    if not pull.is_open:
        return "the pull request is closed"
    return reason_to_skip(pull, config.skip) or ("the config asks for a dry run" if config.comment.dry_run else None)
