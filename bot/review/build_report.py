"""The one pipeline: a subject's checks, their logs, the evidence, and a report. It writes nothing to GitHub."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from bot.ci.actions.job_cache import JobLists
from bot.ci.checks import Check, Checks, State
from bot.ci.concurrency import gather_or_cancel
from bot.ci.provider import Provider
from bot.ci.subject import Subject
from bot.github.models import ChangedFile
from bot.github.repo import Repo
from bot.report.model import ConfigNotice, Kind, Report
from bot.review.best_effort import BestEffort
from bot.review.context import Context
from bot.review.failed_jobs import Failures, read_failures, tally, without_ignored
from bot.review.file_links import find_links
from bot.review.history import HistoryRecorder
from bot.review.known import lapsed_issues
from bot.review.logs import LogReader, LogWatcher, Progress
from bot.review.repo_config import ConfigInForce, Configs
from bot.review.weighing import Weighing
from bot.verdicts.judge import Evidence, judge

_TRIES_FOR_ALL_CHECKS = 2  # A passing fault should not take a run's failures out of the comment.

FirstNews = Callable[[Report, Awaitable["Built"]], Awaitable["Built"]]
"""Is given the report as far as the subject's own logs go, and awaits the rest."""


@dataclass(frozen=True)
class Built:
    """A report, and what it was made from."""

    report: Report
    checks: Checks
    failures: Failures
    lacks_a_log: bool = False
    """Its storage is down, and may be for a long time."""
    lacks_more: bool = False
    """Anything else that another try may get."""


@dataclass(kw_only=True)
class ReportBuilder:
    context: Context
    repo: Repo
    subject: Subject
    config: bytes | None = None
    """Is used instead of the repository's own."""
    attempt: int = 0
    progress: Progress | None = None
    on_log: LogWatcher | None = None

    def __post_init__(self) -> None:
        self._checks: Checks | None = None
        self._in_force: ConfigInForce | None = None
        self._memory = self.context.memory(self.subject.repository.id)
        self._lookup = self.context.providers.lookup(self.repo, self.subject)
        self._try = BestEffort()

    async def checks(self) -> Checks:
        if self._checks is None:
            lists = JobLists(self.repo, self._memory, self.context.caches(self.repo).job_lists)
            lookup = replace(self._lookup, job_lists=lists.prepared, partly=self.attempt >= _TRIES_FOR_ALL_CHECKS)
            self._checks = await self.context.providers.checks(lookup)
        return self._checks

    async def in_force(self) -> ConfigInForce:
        self._in_force = self._in_force or await (await self._configs()).in_force(self.config)
        return self._in_force

    async def reader(self) -> LogReader:
        return LogReader(
            context=self.context,
            repo=self.repo,
            repository=self.subject.repository,
            policy=(await self.in_force()).policy,
            branch=self.subject.base_branch,
            attempt=self.attempt,
            progress=self.progress,
            on_log=self.on_log,
        )

    async def build(self, first_news: FirstNews | None = None) -> Built:
        subject, in_force, reader = self.subject, await self.in_force(), await self.reader()
        config = in_force.config
        checks = await self._with_reasons(without_ignored(await self.checks(), config))
        failures = await read_failures(checks, config, reader)
        counts = tally(checks, failures, config, subject)
        counts = replace(counts, has_conflict=counts.has_conflict or await self._conflict_stops_some(checks))
        gates = {
            gate: failures[gate]
            for provider, some in self.context.providers.grouped(failures.values())
            for gate in provider.consequences([(job, check) for job, check in failures.items() if check in some])
        }
        failures = {job: check for job, check in failures.items() if job not in gates}
        await HistoryRecorder(reader).note_failures(subject, failures)
        recovered = [check for check in checks.that(State.PASSED) if check.run is None and check.was_retried]
        await self._try("earlier tries", HistoryRecorder(reader).learn_from_tries(recovered, subject))
        changes = (
            await self._try("the changed files", self.repo.pull_files(subject.pull.number)) if subject.pull else []
        )
        known = config.known_tests_on(subject.base_branch)
        evidence = Evidence(
            lapsed_issues=await lapsed_issues(self.repo, subject, failures, known, self._try), known_tests=known
        )
        draft = Report(
            tally=counts,
            sha=subject.sha,
            base=subject.base_branch,
            is_of_a_pull=subject.pull is not None,
            in_queue=subject.is_in_queue,
            judgements=tuple(judge(job, evidence) for job in failures),
            gates=tuple(gates),
            config_notices=tuple(filter(None, (await self._proposed_config(changes or []), in_force.notice))),
            options=config.comment,
        )
        draft = await self._linked(draft, changes or [])

        async def weighed() -> Built:
            report, judged = draft, failures
            # Where no log is quoted, no test is named either, and one test's failure would excuse another's.
            if counts.failed and in_force.policy.quote_logs:
                lookup = replace(self._lookup, fallback_branch=config.fallback_branch)
                files = None if changes is None else [change.filename for change in changes]
                weighing = Weighing(lookup, reader, checks, files, self._try)
                judgements, judged = await weighing.judge(failures, evidence)
                blames_base = any(each.verdict.kind is Kind.ON_BASE for job in judgements for each in job.findings)
                if impostors := await weighing.impostors(gates, failures) if blames_base else {}:
                    judgements, judged = await weighing.judge(failures | impostors, evidence)
                report = replace(
                    draft, judgements=judgements, gates=tuple(job for job in gates if job not in impostors)
                )
                report = await self._linked(report, changes or [])
            waits = self.attempt < _TRIES_FOR_ALL_CHECKS and counts.may_have_conflict
            report = replace(report, tally=replace(counts, may_have_conflict=waits))
            return Built(
                report,
                checks,
                judged,
                reader.awaits_storage,
                any((reader.wants_another_try, self._try.missed, checks.incomplete, waits)),
            )

        return await (first_news(draft, weighed()) if first_news else weighed())

    async def _configs(self) -> Configs:
        occasion = f"{self.subject.sha} {[(run.id, run.run_attempt) for run in (await self.checks()).runs]}"
        return Configs(self.context, self.repo, self.subject.repository, occasion)

    async def _conflict_stops_some(self, checks: Checks) -> bool:
        """A conflict lets a push's workflows run, which may be only a part of those that pull requests get."""
        pull, events = self.subject.pull, {run.event for run in checks.runs}
        if not pull or pull.mergeable is not False or "push" not in events or "pull_request" in events:
            return False
        usual = await self._try("other pull requests' runs", self.repo.runs_of_event("pull_request"))
        return not {run.workflow_id for run in usual or []} <= {run.workflow_id for run in checks.runs}

    async def _with_reasons(self, checks: Checks) -> Checks:
        async def explain(provider: Provider, some: list[Check]) -> list[Check]:
            return await self._try("why a job was cancelled", provider.explain_cancellations(self.repo, some)) or some

        groups = await gather_or_cancel(explain(*group) for group in self.context.providers.grouped(checks.each))
        return replace(checks, each=[check for group in groups for check in group])

    async def _proposed_config(self, changes: list[ChangedFile]) -> ConfigNotice | None:
        if (pull := self.subject.pull) is None or self.subject.is_in_queue:
            return None
        return await self._try("the proposed config", (await self._configs()).check_proposed(pull, changes))

    async def _linked(self, report: Report, changes: list[ChangedFile]) -> Report:
        links = find_links(self.context, self.repo, self.subject, changes, report.jobs)
        return replace(report, sources=await self._try("the list of files", links) or {})
