"""The one pipeline: a subject's checks, their logs, the evidence, and a report. It writes nothing anywhere."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.ci.checks import Check, Checks, FailedCheck, State, hide_in_names
from bot.ci.concurrency import gather_or_cancel
from bot.ci.job_cache import JobLists
from bot.ci.provider import Provider
from bot.ci.subject import Subject
from bot.diagnosis.redact.redaction import MASK
from bot.github.models import ChangedFile
from bot.github.repo import Repo
from bot.github.runs import event_runs
from bot.report.files.start_folder import files_needed_by, with_start_folders
from bot.report.model import ConfigNotice, Report
from bot.review.changed_lines import diff_of, suspects_in, with_resolved_frames
from bot.review.context import BestEffort, Context
from bot.review.evidence.known import known_failures
from bot.review.evidence.weighing import Weighing
from bot.review.failed_jobs import read_failures, tally, without_ignored
from bot.review.file_links import find_links, repository_files
from bot.review.history import Observer
from bot.review.logs import LogReader, LogWatcher, Progress
from bot.review.repo_config import ConfigInForce, Configs
from bot.store.records import Observations
from bot.verdicts.base import Comparison
from bot.verdicts.change import Change
from bot.verdicts.job import FailedJob
from bot.verdicts.judge import Evidence, judge

_TRIES_FOR_ALL_CHECKS = 2  # A passing fault should not take a run's failures out of the comment.


@dataclass(frozen=True, kw_only=True)
class ReportWithChecks:
    report: Report
    checks: Checks
    failures: Sequence[FailedCheck]
    """Those that the report has a judgement of, in its order."""
    lacks_a_log: bool = False
    """Its storage is down, and may be for a long time."""
    lacks_more: bool = False
    """Anything else that another try may get."""

    def check_of(self, job: FailedJob) -> Check:
        return next(each.check for each in self.failures if each.job is job)


@dataclass(frozen=True, kw_only=True)
class Draft(ReportWithChecks):
    """A report as far as the subject's own logs go, and what weighing it needs."""

    gates: Sequence[FailedCheck]
    evidence: Evidence
    reader: LogReader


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
    """Is shown the subject's own logs."""
    seen: Observations = field(default_factory=Observations)
    """What the logs have shown on the way. It is for the caller to have that remembered."""

    def __post_init__(self) -> None:
        self._checks: Checks | None = None
        self._in_force: ConfigInForce | None = None
        self._memory = self.context.memory(self.subject.repository.id)
        self._lookup = self.context.providers.lookup(self.repo, self.subject)
        self._try = BestEffort()

    async def checks(self) -> Checks:
        if self._checks is None:
            self._checks = await self._listed()
            if self._checks.that(State.FAILED, State.CANCELLED):  # Their names will be shown and stored.
                await self.in_force()
        return self._checks

    async def in_force(self) -> ConfigInForce:
        """The config. Loading it has the checks listed again, if their names may hold a secret."""
        checks = await self.checks()
        if self._in_force is None:
            self._in_force = await (await self._configs()).in_force(self.config)
            if self._in_force.policy.redact or any(MASK.search(check.name) for check in checks.each):
                self._checks = await self._listed()
        hide_in_names(self._in_force.policy.redact, self.context.salt)  # It may have been loaded in another task.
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

    async def build(self) -> ReportWithChecks:
        return await self.weigh(await self.draft())

    async def draft(self) -> Draft:
        subject, in_force, reader = self.subject, await self.in_force(), await self.reader()
        config = in_force.config
        checks = await self._with_reasons(without_ignored(await self.checks(), config))
        failures = await read_failures(checks, config, reader)
        counts = tally(checks, failures, config, subject)
        counts = replace(counts, has_conflict=counts.has_conflict or await self._conflict_stops_some(checks))
        gates = self.context.providers.gates_among(failures)
        failures = [each for each in failures if each not in gates]
        changes = await self._changes()
        change = None if changes is None else Change(map(diff_of, changes))
        if change and failures:
            failures = await with_resolved_frames(self.context, self.repo, subject, change, failures, self._try)
        jobs = [job for job, _ in failures]

        observer = Observer(reader, self.seen)
        observer.note_failures(subject, failures)
        recovered = [check for check in checks.that(State.PASSED) if check.run is None and check.was_retried]
        await self._try("earlier tries", observer.learn_from_tries(recovered, subject))

        known = await known_failures(self.repo, subject, jobs, config.known_tests_on(subject.base_branch), self._try)
        evidence = Evidence(known=known, change=change)
        report = Report(
            tally=counts,
            sha=subject.sha,
            base=subject.base_branch,
            is_of_a_pull=subject.pull is not None,
            in_queue=subject.is_in_queue,
            judgements=tuple(judge(Comparison(job), evidence) for job in jobs),
            gates=tuple(job for job, _ in gates),
            config_notices=tuple(filter(None, (await self._proposed_config(changes or []), in_force.notice))),
            options=config.comment,
            is_draft=True,
        )
        return Draft(
            report=await self._linked(report, change),
            checks=checks,
            failures=failures,
            gates=gates,
            evidence=evidence,
            reader=reader,
        )

    async def weigh(self, draft: Draft) -> ReportWithChecks:
        """The draft with its verdicts, for which the base's logs and the history are read."""
        report, failures, reader = draft.report, draft.failures, draft.reader
        reader.on_log = None
        waits = self.attempt < _TRIES_FOR_ALL_CHECKS and report.tally.may_have_conflict
        report = replace(report, tally=replace(report.tally, may_have_conflict=waits), is_draft=False)
        if failures:
            config = (await self.in_force()).config
            weighing = Weighing(
                lookup=replace(self._lookup, fallback_branch=config.fallback_branch),
                reader=reader,
                observer=Observer(reader, self.seen),
                checks=draft.checks,
                unstable_jobs=config.unstable.jobs,
                has_ended=report.tally.has_ended,
                change=draft.evidence.change,
                attempt=self._try,
            )
            judgements, failures, skipped = await weighing.weigh(failures, draft.gates, draft.evidence)
            keys = {check.key for _, check in failures}
            gates = tuple(job for job, check in draft.gates if check.key not in keys)
            report = replace(report, judgements=tuple(judgements), gates=gates, skipped=tuple(skipped))
            report = await self._linked(report, draft.evidence.change)
            if change := draft.evidence.change:
                report = replace(report, suspects=await suspects_in(report, change, reader, self.subject))
        return ReportWithChecks(
            report=report,
            checks=draft.checks,
            failures=failures,
            lacks_a_log=reader.awaits_storage,
            lacks_more=any((reader.wants_another_try, self._try.missed, draft.checks.incomplete, waits)),
        )

    async def _listed(self) -> Checks:
        lists = JobLists(self.repo, self._memory, self.context.caches(self.repo).job_lists)
        lookup = replace(self._lookup, job_lists=lists.prepared, partly=self.attempt >= _TRIES_FOR_ALL_CHECKS)
        return await self.context.providers.checks(lookup)

    async def _changes(self) -> list[ChangedFile] | None:
        if self.subject.pull is None:
            return []
        return await self._try("the changed files", self.repo.pull_files(self.subject.pull.number))

    async def _configs(self) -> Configs:
        occasion = f"{self.subject.sha} {[(run.id, run.run_attempt) for run in (await self.checks()).runs]}"
        return Configs(self.context, self.repo, self.subject.repository, occasion)

    async def _conflict_stops_some(self, checks: Checks) -> bool:
        """A conflict lets a push's workflows run, which may be only a part of those that pull requests get."""
        pull, events = self.subject.pull, {run.event for run in checks.runs}
        if not pull or pull.mergeable is not False or "push" not in events or "pull_request" in events:
            return False
        usual = await self._try("other pull requests' runs", event_runs(self.repo, "pull_request"))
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

    async def _linked(self, report: Report, change: Change | None) -> Report:
        links = find_links(self.context, self.repo, self.subject, change or Change(), report.jobs)
        sources = await self._try("the list of files", links) or {}
        files: dict[str, str | None] = {logged.path: link.location.path for logged, link in sources.items()}
        if files and (needed := [path for finding in report.findings for path in files_needed_by(finding.cause)]):
            found = repository_files(self.context, self.repo, self.subject, change or Change(), needed)
            files |= await self._try("the list of files", found) or {}
        return replace(
            report, sources=sources, judgements=tuple(with_start_folders(each, files) for each in report.judgements)
        )
