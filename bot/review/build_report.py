"""Works out what one pull request's comment should say. It writes nothing to GitHub."""

import re
from collections.abc import Awaitable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

import structlog

from bot.ci.actions.cancellations import explain_cancellations
from bot.ci.checks import Checks, State
from bot.ci.concurrency import gather_or_cancel
from bot.diagnosis.result import Basis
from bot.github.errors import Denied, GitHubError, RetryLater, Throttled
from bot.github.models import Annotation, PullRequest
from bot.github.repo import Repo
from bot.report.model import FailedJob, Gap, Judgement, Report
from bot.report.verdicts.base import BaseJob
from bot.report.verdicts.flakes import CaseAgainst, Flake, flakes_in
from bot.report.verdicts.judge import Evidence, judge
from bot.review.base_branch import BaseBranch
from bot.review.context import Context
from bot.review.failed_jobs import Failures, read_failures, tally, without_ignored
from bot.review.file_links import find_links
from bot.review.history import HistoryRecorder
from bot.review.logs import LogReader, Progress
from bot.review.repo_config import ConfigInForce, Configs

log = structlog.get_logger()

T = TypeVar("T")

_ISSUE = re.compile(r"(?P<site>https?://[^/]+)/(?P<repository>[\w.-]+/[\w.-]+)/(?:issues|pull)/(?P<number>[0-9]+)\b.*")


@dataclass(frozen=True)
class Draft:
    """The report as far as the pull request's own logs go, and what it was made from."""

    report: Report
    checks: Checks
    failures: Failures
    evidence: Evidence
    changed_files: list[str] | None
    """None if GitHub would not say."""


class ReportBuilder:
    def __init__(
        self,
        context: Context,
        repo: Repo,
        pull: PullRequest,
        configs: Configs,
        in_force: ConfigInForce,
        *,
        attempt: int = 0,
        progress: Progress | None = None,
    ) -> None:
        self._context = context
        self._repo = repo
        self._pull = pull
        self._configs = configs
        self._in_force = in_force
        self._reader = LogReader(
            context=context,
            repo=repo,
            repository=pull.base.repo,
            policy=in_force.policy,
            branch=pull.base.ref,
            attempt=attempt,
            progress=progress,
        )
        self._recorder = HistoryRecorder(self._reader)
        self._missed_something = False

    @property
    def wants_another_try(self) -> bool:
        return self._missed_something or self._reader.wants_another_try

    async def diagnose(self, checks: Checks) -> Draft:
        config = self._in_force.config
        checks = await explain_cancellations(self._annotations, without_ignored(checks, config))
        failures = await read_failures(checks, config, self._reader)
        await self._recorder.note_failures(self._pull, failures)
        changes = await self._if_possible("the changed files", self._repo.pull_files(self._pull.number))
        proposed = await self._if_possible(
            "the proposed config", self._configs.check_proposed(self._pull, changes or [])
        )
        causes = [cause for job in failures for cause in job.diagnosis.causes]
        locations = dict.fromkeys(cause.location for cause in causes if cause.location)
        sources = find_links(self._context, self._repo, self._pull, changes or [], locations)
        evidence = Evidence(lapsed_issues=await self._lapsed_issues(failures))
        report = Report(
            sha=self._pull.head.sha,
            base=self._pull.base.ref,
            tally=tally(checks, failures, config),
            judgements=_judged(failures, evidence, None),
            sources=await self._if_possible("the list of files", sources) or {},
            config_notices=tuple(filter(None, (proposed, self._in_force.notice))),
            options=config.comment,
        )
        return Draft(
            report, checks, failures, evidence, None if changes is None else [change.filename for change in changes]
        )

    async def weigh(self, draft: Draft) -> Report:
        """The report with the verdicts that take evidence from outside the pull request."""
        failures, pull = draft.failures, self._pull
        # Where no log is quoted, no test is named either, and one test's failure would excuse another's.
        if not draft.report.tally.failed or not self._in_force.policy.quote_logs:
            return draft.report
        base = await self._base_jobs(failures)
        flakes = await self._recorder.history.flakes_elsewhere(
            {flake.signature for job in failures for flake, _ in flakes_in(job)},
            pull=pull.number,
            branch=None if pull.from_fork else pull.head.ref,
            sha=pull.head.sha,
        )
        withdrawn = await self._withdrawn(draft, flakes.keys())
        evidence = draft.evidence if withdrawn is None else replace(draft.evidence, flakes=flakes, withdrawn=withdrawn)
        return replace(draft.report, judgements=_judged(failures, evidence, base))

    async def _withdrawn(self, draft: Draft, flakes: Collection[Flake]) -> dict[Flake, Gap] | None:
        """None if the case against them cannot be heard."""
        suspects = [check for job, check in draft.failures.items() if any(f in flakes for f, _ in flakes_in(job))]
        earlier = await self._if_possible("earlier attempts", self._recorder.earlier_attempts(suspects))
        if earlier is None or draft.changed_files is None:
            return None
        passed = {check.name for check in draft.checks.each if check.state is State.PASSED}
        case = CaseAgainst(
            jobs=list(draft.failures), passed_jobs=passed, earlier_attempts=earlier, changed_files=draft.changed_files
        )
        return case.withdrawn(flakes)

    async def _annotations(self, check_run_id: int) -> list[Annotation] | None:
        return await self._if_possible("why a job was cancelled", self._repo.annotations(check_run_id))

    async def _base_jobs(self, failures: Failures) -> dict[FailedJob, list[BaseJob]]:
        groups: dict[int | str, list[FailedJob]] = {}
        for job, check in failures.items():
            if _can_be_judged(job):
                groups.setdefault(check.run.id if check.run else check.key, []).append(job)
        branch = BaseBranch(self._repo, self._pull, self._recorder)

        def ask(jobs: list[FailedJob]) -> Awaitable[list[BaseJob] | None]:
            check = failures[jobs[0]]
            question = branch.for_run(check.run, jobs) if check.run else branch.for_other_ci(check, jobs)
            return self._if_possible("the base branch's checks", question)

        answers = await gather_or_cancel(map(ask, groups.values()))
        return {job: answer or [] for jobs, answer in zip(groups.values(), answers, strict=True) for job in jobs}

    async def _lapsed_issues(self, failures: Failures) -> set[str]:
        causes = (cause for job in failures for cause in job.diagnosis.causes)
        urls = {cause.known.issue for cause in causes if cause.known and cause.known.issue}
        return {url for url in urls if not await self._if_possible("a known issue", self._may_be_open(url))}

    async def _may_be_open(self, url: str) -> bool:
        """An issue on another tracker, or one that the App may not see, is taken at the rule's word."""
        issue = _ISSUE.fullmatch(url)
        if not issue or not self._pull.html_url.startswith(f"{issue['site']}/"):
            return True
        try:
            return (await self._repo.client.repo(issue["repository"]).issue(int(issue["number"]))).state == "open"
        except Denied:
            return True

    async def _if_possible(self, what: str, question: Awaitable[T]) -> T | None:
        """For what the report is better with, and still right without."""
        try:
            return await question
        except Throttled:
            raise
        except GitHubError as error:
            log.warning("going on without", what=what, reason=str(error))
            self._missed_something |= isinstance(error, RetryLater)
            return None


def _can_be_judged(job: FailedJob) -> bool:
    telling = (cause.is_comparable or cause.basis is Basis.TEST_NAME for cause in job.diagnosis.causes)
    return any(telling) and not job.unstable and job.reading.problem is None


def _judged(
    failures: Failures, evidence: Evidence, base: Mapping[FailedJob, list[BaseJob]] | None
) -> tuple[Judgement, ...]:
    return tuple(judge(job, replace(evidence, base=None if base is None else base.get(job, ()))) for job in failures)
