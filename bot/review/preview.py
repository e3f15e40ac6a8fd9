"""The comment that a pull request would get, for someone who has only a token. Nothing is written anywhere."""

from typing import NamedTuple

from bot.github.models import PullRequest
from bot.github.repo import Repo
from bot.report.comment import render
from bot.report.model import Report
from bot.review.checks import read_checks
from bot.review.configs import Configs
from bot.review.inquiry import Inquiry
from bot.review.lab import Lab
from bot.review.logs import Progress
from bot.review.skipping import reason_to_skip
from bot.review.workshop import Workshop
from bot.rules.config import Config
from bot.store.database import open_database


class Preview(NamedTuple):
    body: str | None
    remark: str | None  # Why there is no comment, or why the App would not post this one.


async def preview(
    repo: Repo, number: int, *, lab: Lab, config: bytes | None = None, progress: Progress | None = None
) -> Preview:
    """`config` is used instead of the repository's own."""
    pull = await repo.pull(number)
    async with open_database("sqlite://") as database:
        workshop = Workshop(database=database, lab=lab)
        configs = Configs(workshop, repo, pull.base.repo, occasion="preview")
        in_force = await configs.in_force(config)
        inquiry = Inquiry(workshop, repo, pull, configs, in_force, progress=progress)
        report = await inquiry.weigh(await inquiry.diagnose(await read_checks(repo, pull)))
    if not report.starts_comment:
        return Preview(None, f"There would be no comment: {_why_silent(report)}.")
    reason = _why_not_posted(pull, in_force.config)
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
