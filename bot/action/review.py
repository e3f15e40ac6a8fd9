"""Does what the event calls for, and leaves the report in the comment, the step summary and the outputs."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any, TypeVar

from bot.action.runner import Runner, annotation, inert_line
from bot.action.targets import Target, target_of
from bot.github.client import Client
from bot.github.errors import Denied, MissingPermission, RetryLater
from bot.github.models import Run
from bot.github.repo import Repo
from bot.github.transport import open_session
from bot.report.comment.markdown import sentence
from bot.report.comment.render import render
from bot.report.model import Report, RerunState
from bot.review.branch_runs import subject_of_branch_run
from bot.review.build_report import ReportBuilder
from bot.review.context import Context, open_context
from bot.review.reviewer import Outcome, Reviewer

_TRIES = 5
_LONGEST_WAIT = 60
_MOST_WRITES = 4
_CUT_SHORT = "GitHub stopped answering, so the report in the step summary has only what was read by then."

T = TypeVar("T")


async def act(runner: Runner, payload: Any, say: Callable[[str], None]) -> None:
    async with open_session() as session, open_context(session, runner) as context:
        client = Client.of_workflow(session, runner.token.get_secret_value(), api_url=runner.api_url)
        action = _Action(client.repo(runner.repository), runner, context, say)
        target = await action.patiently(lambda _: target_of(action.repo, runner.event_name, payload, runner.run_id))
        reports = [report for number in target.numbers if (report := await action.review(number, target))]
        if target.run:
            reports.append(await action.report_on_run(target.run))
    runner.give_outputs(reports[0] if reports else None)
    say(inert_line(f"the state is {reports[0].state}" if reports else f"nothing to report: {target.why_nothing}"))


@dataclass(frozen=True)
class _Action:
    """No later event may come. So it waits for GitHub, and if that does not help, reports what it has read."""

    repo: Repo
    runner: Runner
    context: Context
    say: Callable[[str], None]

    async def patiently(self, work: Callable[[int], Awaitable[T]], is_final: Callable[[T], bool] = lambda _: True) -> T:
        """What `work` gives. It is told how many tries came before."""
        for attempt in range(_TRIES - 1):
            pause = self.runner.retry_seconds * 2**attempt
            try:
                if is_final(result := await work(attempt)):
                    return result
            except RetryLater as error:
                if error.after > _LONGEST_WAIT:
                    raise
                pause = max(pause, error.after)
            await asyncio.sleep(pause)
        return await work(_TRIES - 1)

    async def review(self, number: int, target: Target) -> Report | None:
        """The report. It is in the summary, and in the comment too unless a warning says why not."""
        reports: list[Report] = []
        reviewer = Reviewer(
            context=self.context, dry_run=self.runner.dry_run, own_job=self.runner.own_job, publish=reports.append
        )

        async def review(attempt: int) -> Outcome:
            return await reviewer.review(self.repo, number, attempt=attempt, queue_sha=target.queue_sha)

        if given := target.given:
            await self.patiently(lambda attempt: reviewer.obey(self.repo, number, **asdict(given), attempt=attempt))
        try:
            # A write may have buried the later news of another run of the Action, so whoever writes looks again.
            for _ in range(_MOST_WRITES):
                outcome = await self.patiently(review, lambda outcome: not outcome.retry)
                if not outcome.wrote or _tells_of_a_rerun(reports):
                    break
        except RetryLater as error:
            await self._make_do(review, reports, error)
            self._warn(f"{_CUT_SHORT} The comment may be missing or out of date. {error}")
        except Denied as error:
            if not reports:
                raise
            self._warn(_why_not_posted(error, from_fork=(await self.repo.pull(number)).from_fork))
        if not reports:
            return None
        self.runner.summarise(render(reports[-1]))
        return reports[-1]

    async def report_on_run(self, run: Run) -> Report:
        reports: list[Report] = []

        async def build(attempt: int) -> None:
            subject = replace(await subject_of_branch_run(self.repo, run), own_job=self.runner.own_job)
            builder = ReportBuilder(context=self.context, repo=self.repo, subject=subject, attempt=attempt)
            reports.append((await builder.build()).report)

        try:
            await self.patiently(build)
        except RetryLater as error:
            await self._make_do(build, reports, error)
            self._warn(f"{_CUT_SHORT} {error}")
        self.runner.summarise(render(reports[-1]))
        return reports[-1]

    async def _make_do(self, work: Callable[[int], Awaitable[object]], reports: list[Report], error: Exception) -> None:
        """Has `work` add a report from the replies so far, if there is none yet. Failing that, raises the error."""
        if not reports:
            self.repo.client.api.transport.go_offline()
            with suppress(RetryLater):  # A review makes its report, and then fails to comment.
                await work(_TRIES)
        if not reports:
            raise error

    def _warn(self, text: str) -> None:
        self.say(annotation("warning", text))
        self.runner.summarise(f"> {sentence(text)}")


def _tells_of_a_rerun(reports: list[Report]) -> bool:
    """Then a second look would put "waiting" for the causes, and the re-run's end may start no workflow."""
    return any(rerun.state is RerunState.STARTED for report in reports for rerun in report.reruns)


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
