"""One question, put to the pipeline."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from bot.ask import checkout
from bot.ask.access import CannotAnswer, configured_api_url, in_plain_words, require_api_url, site_of, token_for
from bot.ask.kept_logs import KeptLogs
from bot.ask.picking import Picker, full_name
from bot.ask.subjects import subject_of
from bot.ask.target import Target
from bot.ci.checks import State
from bot.ci.subject import Subject
from bot.ci_settings import BadSetting, CiSettings, read_settings
from bot.diagnosis import Diagnosis
from bot.diagnosis.browse import LogBrowser
from bot.github.client import Client
from bot.github.errors import GitHubError, NotFound, RetryLater, Throttled
from bot.github.transport import open_session
from bot.pool.pool import PoolLimits
from bot.report.strings import series
from bot.report.text.answer import Answer
from bot.review.build_report import ReportBuilder, ReportWithChecks
from bot.review.context import Context, open_context
from bot.review.logs import Progress
from bot.review.merge_queue import queue_entries, report_on_pull
from bot.rules.budget import OutOfTime
from bot.verdicts.model import CiState

_LONGEST_PAUSE = 30
_SECONDS_FOR_CI_TO_START = 120
_TRIES = 3
_FAULTS_IN_A_ROW = 10
_MOST_LOGS_QUOTED = 8


class Snapshot(NamedTuple):
    """How things stood at one time."""

    builder: ReportBuilder
    built: ReportWithChecks
    queued: ReportBuilder | None
    """Of the pull request's latest commit in the merge queue."""


@dataclass(kw_only=True)
class Asking:
    context: Context
    client: Client
    target: Target
    remotes: list[checkout.Remote]
    logs: KeptLogs
    remark: Callable[[str], None]
    progress: Progress | None

    async def builder(self, attempt: int = 0) -> ReportBuilder:
        subject = await subject_of(self.client, self.target, self.remotes, self.remark)
        return ReportBuilder(
            context=self.context,
            repo=self.client.repo(subject.repository.full_name),
            subject=subject,
            attempt=attempt,
            progress=self.progress,
            on_log=self.logs.keep,
        )

    async def answer(self, *, job: str | None = None, wait: float | None = None) -> Answer:
        if wait is None:
            builder, built, _ = await self._snapshot(job)
        else:
            builder, built, _ = await self._wait(job, wait)
        subject, policy = builder.subject, (await builder.in_force()).policy
        if self.remotes and not self.target.number and (head := checkout.head_commit()) != subject.sha:
            self.remark(f"CI ran on {subject.sha[:7]}, but this checkout is at {head[:7]}.")
        browsers = {
            each: self.logs.browser(built.check_of(each), each.diagnosis, policy)
            for each in Answer.jobs_worth_quoting(built.report)[:_MOST_LOGS_QUOTED]
        }
        if not policy.quote_logs:
            self.remark("No log is quoted: the repository's config forbids it, is broken, or may not be read.")
        name = subject.repository.full_name + (f"#{subject.pull.number}" if subject.pull else f" {subject.branch}")
        more = {each: browser.most_telling(each.diagnosis) for each, browser in browsers.items() if browser}
        return Answer(name, built.report, more)

    async def log(self, job: str | None) -> tuple[str, LogBrowser]:
        """The job's name, and its log. Where no job is named, it is the only one that failed."""
        builder = await self.builder()
        queued = _queued(builder, await self._queue_entries(builder))
        if queued and (await queued.checks()).that(State.FAILED):
            builder = queued
        checks = await Picker(self.target).chosen(builder, (await builder.checks()).each, job)
        checks = [check for check in checks if job in (check.name, full_name(check))] or checks
        failed = [check for check in checks if check.state is State.FAILED]
        candidates = failed or checks
        if len(candidates) != 1:
            names = series([full_name(check) for check in candidates], limit=10)
            raise CannotAnswer(f"Name one job, with --job or by its URL. There are {names or 'none'}.")
        check, reader = candidates[0], await builder.reader()
        if check.state is State.RUNNING:
            raise CannotAnswer(f"{check.name} is still running. Its log can be read once it has ended.")
        readings = await reader.read(check)
        reading = readings.get(job or "") or next(iter(readings.values()), None)
        if not reader.policy.quote_logs:
            raise CannotAnswer("This repository's config does not let its logs be quoted.")
        if browser := self.logs.browser(check, reading.diagnosis if reading else Diagnosis(), reader.policy):
            return check.name, browser
        raise CannotAnswer(f"{check.name}: {(reading and reading.problem) or 'it has no log'}.")

    async def _snapshot(self, job: str | None, *, is_waiting: bool = False) -> Snapshot:
        for attempt in range(_TRIES):
            if attempt:
                await asyncio.sleep(self._pause(attempt - 1))
            builder = await self.builder(attempt)
            entries = await self._queue_entries(builder)
            whole = await report_on_pull(builder, entries)
            built = await Picker(self.target, is_waiting).narrowed(builder, whole, job)
            if not (built.lacks_more or built.lacks_a_log):
                break
        return Snapshot(builder, built, _queued(builder, entries))

    async def _wait(self, job: str | None, seconds: float) -> Snapshot:
        """How things stand once they are decided, or the time is up. It outlasts GitHub's faults and rate limit."""
        began, faults, turn = time.monotonic(), 0, 0
        deadline = began + seconds
        while True:
            try:
                snapshot = await self._snapshot(job, is_waiting=True)
                if not await self._may_change(snapshot, time.monotonic() - began):
                    return snapshot
                if time.monotonic() >= deadline:
                    self.remark(f"Stopped waiting after {seconds:g} s. Ask again for the checks that have not ended.")
                    return snapshot
                faults = 0
            except RetryLater as fault:
                faults += 1
                if turn == 0 or faults > _FAULTS_IN_A_ROW or time.monotonic() + fault.after >= deadline:
                    raise
                if isinstance(fault, Throttled):
                    self.remark("Waiting for GitHub's rate limit to lift ...")
                await asyncio.sleep(fault.after)
            if turn == 0:
                self.remark("Waiting for the checks ...")
            await asyncio.sleep(min(self._pause(turn), deadline - time.monotonic()))
            turn += 1

    async def _may_change(self, snapshot: Snapshot, waited: float) -> bool:
        report, counts = snapshot.built.report, snapshot.built.report.tally
        if report.state is CiState.FAILED or counts.has_conflict:
            return False
        if not counts.settled or (not counts.total and waited < _SECONDS_FOR_CI_TO_START):
            return True
        if snapshot.queued and not report.in_queue and not (await snapshot.queued.checks()).settled:
            return True
        # A push cancels the checks of the commit before it.
        return bool(counts.cancelled) and (await self.builder()).subject.sha != snapshot.builder.subject.sha

    def _pause(self, turn: int) -> float:
        return min(_LONGEST_PAUSE, self.context.settings.retry_seconds * 2.0 ** min(turn, 20))

    async def _queue_entries(self, builder: ReportBuilder) -> list[Subject]:
        return [] if self.target.run_id else await queue_entries(builder)


@asynccontextmanager
async def asking(
    target: Target, remark: Callable[[str], None], progress: Progress | None = None, limits: PoolLimits | None = None
) -> AsyncIterator[Asking]:
    """Whatever goes wrong inside becomes a `CannotAnswer`."""
    api_url = configured_api_url()
    remotes = [] if target.repository else _on_our_github(checkout.remotes(), api_url)
    if target.host and target.host.lower().removeprefix("www.") != site_of(api_url):
        require_api_url(target.host)
        remark(f"Asking {api_url} (GITHUB_API_URL), although the link is to {target.host}.")
    token = token_for(api_url)
    try:
        async with open_session() as session, open_context(session, read_settings(CiSettings), limits) as context:
            client = Client.with_token(session, token.value, api_url=api_url)
            with KeptLogs() as logs:
                yield Asking(
                    context=context,
                    client=client,
                    target=target,
                    remotes=remotes,
                    logs=logs,
                    remark=cache(remark),  # A wait comes by the same remark again and again.
                    progress=progress,
                )
    except BadSetting as error:
        raise CannotAnswer(str(error)) from None
    except NotFound:
        what = f"repository {remotes[0].repository}" if remotes else target
        raise CannotAnswer(f"There is no {what}, or {token.source} may not see it.") from None
    except OutOfTime:
        raise CannotAnswer("The repository's redaction patterns are too slow for this log to be quoted.") from None
    except GitHubError as error:
        raise CannotAnswer(in_plain_words(error, token)) from None


def _on_our_github(remotes: list[checkout.Remote], api_url: str) -> list[checkout.Remote]:
    site = site_of(api_url).partition(":")[0]
    if ours := [remote for remote in remotes if remote.host == site or remote.is_an_alias]:
        return ours
    require_api_url(remotes[0].host)
    return remotes


def _queued(builder: ReportBuilder, entries: list[Subject]) -> ReportBuilder | None:
    return replace(builder, subject=entries[0]) if entries else None
