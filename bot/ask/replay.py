"""Puts a repository's past failures to the pipeline, each as of its own time, and then looks at what came next."""

import asyncio
import heapq
import itertools
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial

from bot.ask.access import CannotAnswer
from bot.ask.asking import Asking
from bot.ask.hindsight import Replayed, hindsight_of
from bot.ci.actions.cancellations import hides_a_failure
from bot.ci.actions.jobs import job_checks
from bot.ci.checks import State, shown, state_of
from bot.ci.queue import QueueBranch
from bot.ci.subject import PULL_EVENTS, QUEUE_EVENT, Subject
from bot.github.errors import Denied, NotFound, RetryLater, Throttled
from bot.github.models import PullRequest, Run
from bot.github.past import MOST_RUNS, Archive, Attempt
from bot.github.transport import Call
from bot.pool.pool import PoolLimits
from bot.report.strings import count, series
from bot.review.branch_runs import subject_of_branch_run
from bot.review.build_report import ReportBuilder
from bot.review.context import Context
from bot.review.history import Observer
from bot.review.merge_queue import subject_in_queue

CALLS_PER_RUN = 10  # What benchmarks/replay.py measures, rounded up.
POOL_LIMITS = PoolLimits(
    processes=2
)  # A repository gets one of them. It mostly waits for GitHub, and each takes 60 MB.

_MOST_CANCELLED = 200  # Each costs up to two calls, and most were only replaced by a newer push.

_Event = Callable[[], Awaitable[None]]


@dataclass(kw_only=True)
class Replay:
    """What has been found so far, which is worth having even if the rest never comes."""

    repository: str
    most: int
    workflow: str | None
    config: bytes | None
    on_progress: Callable[["Replay"], None]
    found: int = 0
    calls: int = 0
    runs: list[Replayed] = field(default_factory=list)
    """Oldest first."""
    notes: set[str] = field(default_factory=set)
    """What has limited it."""

    async def run(self, asked: Asking) -> None:
        transport = asked.client.api.transport
        transport.site = replace(transport.site, observe=self._count)
        try:
            await _Timeline(self, asked).play()
        except Throttled as error:
            if not self.runs:
                raise
            self.notes.add(f"Stopped at GitHub's rate limit, which lifts in {error.after // 60 + 1:.0f} min.")

    def _count(self, call: Call) -> None:
        if call.status not in (0, 304):
            self.calls += 1
        self.on_progress(self)


class _Timeline:
    """Plays its events in order of time, so that the memory never holds what was not yet known."""

    def __init__(self, replay: Replay, asked: Asking) -> None:
        self._replay, self._asked = replay, asked
        self._archive = Archive(asked.client, replay.repository)
        self._events: list[tuple[datetime, int, _Event]] = []
        self._turns = itertools.count()
        self._cancelled = 0
        # One config's history must not speak for the other's.
        self._without_draft = Context(
            pool=asked.context.pool, providers=asked.context.providers, settings=asked.context.settings
        )

    async def play(self) -> None:
        await self._find()
        while self._events:
            with self._or_go_on():
                await asyncio.ensure_future(heapq.heappop(self._events)[-1]())

    @contextmanager
    def _or_go_on(self) -> Iterator[None]:
        try:
            yield
        except Throttled:
            raise
        except (RetryLater, Denied) as error:
            self._asked.remark(f"Going on without a run: {error}")

    def _at(self, time: datetime, event: _Event) -> None:
        heapq.heappush(self._events, (time, next(self._turns), event))

    async def _find(self) -> None:
        replay, archive, listed = self._replay, self._archive, 0
        await archive.repo.details()  # A list of runs is empty, too, where there is no such repository.
        async for run in archive.runs(await self._workflow_id()):
            listed += 1
            with self._or_go_on():
                if numbers := (await self._red_attempts(run))[replay.found - replay.most :]:
                    self._at(run.created_at, partial(self._begin, run, numbers))
                    replay.found += len(numbers)
            if replay.found == replay.most:
                return
        if listed >= MOST_RUNS:
            replay.notes.add(f"Only the newest {count(MOST_RUNS, 'run')} were searched.")

    async def _red_attempts(self, run: Run) -> list[int]:
        """Their numbers. There are none in a run that is of no pull request, merge queue or default branch."""
        state = state_of(run.conclusion)
        if run.run_attempt == 1 and state is State.CANCELLED:
            self._cancelled += 1
            if self._cancelled > _MOST_CANCELLED:
                self._replay.notes.add(f"Only the newest {_MOST_CANCELLED} cancelled runs were searched for failures.")
                return []
        elif run.run_attempt == 1 and state is not State.FAILED:
            return []
        is_on_trunk = run.is_on((await self._archive.repo.details()).default_branch)
        if not (is_on_trunk or run.event in ("pull_request", QUEUE_EVENT) or await self._pull_of(run)):
            return []
        if run.run_attempt == 1 and state is State.FAILED:
            return [1]
        return [each.run.run_attempt for each in await self._archive.attempts(run) if await self._is_red(each)]

    async def _is_red(self, attempt: Attempt) -> bool:
        state = state_of(attempt.run.conclusion)
        if state is State.CANCELLED:
            return await hides_a_failure(self._archive.repo, list(job_checks(attempt.run, attempt.jobs)))
        return state is State.FAILED

    async def _workflow_id(self) -> int | None:
        if (wanted := self._replay.workflow) is None:
            return None
        names: dict[str, None] = {}
        async for run in self._archive.runs():
            file = run.path.partition("@")[0]
            if wanted.lower() in (run.name.lower(), file.lower(), file.rpartition("/")[2].lower()):
                return run.workflow_id
            names[shown(run.name)] = None
        raise CannotAnswer(f"No workflow named {wanted} has run. There are {series(list(names), limit=10) or 'none'}.")

    async def _pull_of(self, run: Run) -> PullRequest | None:
        """As it is today. GitHub links no run to a closed pull request or a fork's, and branch names get reused."""
        repo = self._archive.repo
        if queued := QueueBranch.of(run):
            with suppress(NotFound):
                return await repo.pull(queued.number)
        if run.is_on((await repo.details()).default_branch) or run.event not in PULL_EVENTS:
            return None
        pulls = filter(run.is_from, await repo.pulls_from(run.head))
        current = (pull for pull in pulls if pull.is_open or (pull.closed_at or pull.updated_at) >= run.created_at)
        return min(current, key=lambda pull: (pull.head.sha != run.head_sha, pull.number), default=None)

    async def _begin(self, run: Run, numbers: list[int]) -> None:
        for attempt in await self._archive.attempts(run):
            if attempt.run.run_attempt > numbers[0] and attempt.run.conclusion:
                self._at(attempt.ended, partial(self._learn, run, attempt))
            if attempt.run.run_attempt in numbers:
                self._at(attempt.ended, partial(self._judge, run, attempt))

    async def _builders(self, run: Run, attempt: Attempt) -> list[ReportBuilder]:
        """The last is the one that counts. With a draft config, one with the repository's own comes before it."""
        repo, pull = self._archive.at(attempt.ended, run), await self._pull_of(run)
        if pull is None:
            subject = await subject_of_branch_run(repo, run)
        else:
            subject = Subject.of_pull(await repo.under_review(pull))
        if pull and run.event == QUEUE_EVENT:
            subject = subject_in_queue(subject, run)
        subject = replace(subject, attempt=attempt.run, events=frozenset({run.event}))
        builder = ReportBuilder(context=self._asked.context, repo=repo, subject=subject, config=self._replay.config)
        if self._replay.config is None:
            return [builder]
        return [ReportBuilder(context=self._without_draft, repo=repo, subject=subject), builder]

    async def _learn(self, run: Run, attempt: Attempt) -> None:
        """What the App learns when a re-run ends."""
        for builder in await self._builders(run, attempt):
            reader, build = await builder.reader(), builder.context.providers.build_of(attempt.run)
            await Observer(reader, builder.seen).learn_from_tries([build], builder.subject)
            await reader.memory.remember(builder.seen)

    async def _judge(self, run: Run, attempt: Attempt) -> None:
        reports = []
        for builder in await self._builders(run, attempt):
            reports.append(await builder.build())
            await builder.context.memory(builder.subject.repository.id).remember(builder.seen)
        if (notice := (await builder.in_force()).notice) and not notice.harmless:
            self._replay.notes.add("The config has faults, so its rules were not applied. Run `whyred check` on it.")
        after = await hindsight_of(self._archive, run, attempt, reports[-1], builder.subject, await self._pull_of(run))
        self._replay.runs.append(Replayed.of(run, attempt, builder.subject, reports, after))
        self._replay.on_progress(self._replay)
