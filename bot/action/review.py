"""Does what the event calls for, and leaves the report in the comment, the step summary and the outputs."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.action.runner import Runner, annotation, inert_line
from bot.action.targets import Target, target_of
from bot.github.client import Client
from bot.github.errors import Denied, MissingPermission, RetryLater, Throttled
from bot.github.models import Run
from bot.github.repo import Repo
from bot.github.transport import open_session
from bot.report.as_json import report_fields
from bot.report.comment.markdown import sentence
from bot.report.comment.render import render
from bot.report.model import Report
from bot.review.branch_runs import subject_of_branch_run
from bot.review.build_report import ReportBuilder
from bot.review.context import open_context
from bot.review.reviewer import Reviewer

_TRIES = 4
_LONGEST_WAIT = 60
_NOTHING: dict[str, Any] = {"state": "none", "commit": None, "causes": [], "unexplained": []}


async def act(runner: Runner, payload: Any, say: Callable[[str], None]) -> None:
    reports: list[Report] = []
    async with open_session() as session, open_context(session, runner) as context:
        client = Client.of_workflow(session, runner.token.get_secret_value(), api_url=runner.api_url)
        repo = client.repo(runner.repository)
        target = await target_of(repo, runner.event_name, payload, runner.run_id)
        reviewer = Reviewer(context=context, dry_run=runner.dry_run, own_job=runner.own_job)
        for number in target.numbers:
            report, refusal = await _review(reviewer, repo, number, target, runner.retry_seconds)
            reports += filter(None, [report])
            if refusal:
                say(annotation("warning", refusal))
                runner.summarise(f"> {sentence(refusal)}")
        if target.run:
            reports.append(await _report_on_run(reviewer, repo, target.run))
    for report in reports:
        runner.summarise(render(report))
    fields = report_fields(reports[0]) if reports else _NOTHING
    runner.give_outputs(fields)
    say(inert_line(f"the state is {fields['state']}" if reports else f"nothing to report: {target.why_nothing}"))


async def _review(
    reviewer: Reviewer, repo: Repo, number: int, target: Target, pause: float
) -> tuple[Report | None, str | None]:
    """The report, and why it is not in a comment. No later event may come, so what is missing is waited for."""
    built: list[Report] = []
    reviewer = replace(reviewer, publish=built.append)
    if order := target.order:
        await reviewer.obey(repo, number, command=order.command, comment_id=order.comment_id, login=order.login)
    for attempt in range(_TRIES):
        await asyncio.sleep(pause * attempt)
        before = len(built)
        try:
            if not (await reviewer.review(repo, number, attempt=attempt, queue_sha=target.queue_sha)).retry:
                break
        except RetryLater as error:
            wait = error.after if isinstance(error, Throttled) else 0
            if wait <= _LONGEST_WAIT and attempt < _TRIES - 1:
                await asyncio.sleep(wait)
            elif built:
                return built[-1], f"The report is in the step summary, because GitHub took no comment. {error}"
            else:
                raise
        except Denied as error:
            if len(built) == before:
                raise
            return built[-1], _why_not_posted(error, from_fork=(await repo.pull(number)).from_fork)
    return built[-1] if built else None, None


def _why_not_posted(error: Denied, *, from_fork: bool) -> str:
    lead = "The report is in the step summary, because whyred may not comment."
    if not isinstance(error, MissingPermission):
        return f"{lead} {error}"
    if from_fork:
        return (
            f"{lead} A fork's run gets a token that only reads. "
            "Run whyred on `workflow_run`, with `pull-requests: write` under `permissions:`."
        )
    return f"{lead} Add `pull-requests: write` under `permissions:` in the workflow."


async def _report_on_run(reviewer: Reviewer, repo: Repo, run: Run) -> Report:
    subject = await subject_of_branch_run(repo, run)
    builder = ReportBuilder(context=reviewer.context, repo=repo, subject=replace(subject, own_job=reviewer.own_job))
    return (await builder.build()).report
