"""The worker's way in. A review starts from GitHub's present state, so it may run late, twice, or after a crash."""

import asyncio
from dataclasses import dataclass, replace

import structlog

from bot.ci.actions.job_cache import JobLists
from bot.ci.checks import Checks, State, read_checks
from bot.ci.jenkins.server import Jenkins
from bot.github.errors import Denied
from bot.github.models import BRANCH_EVENTS, PullRequest, Run, own_numbers
from bot.github.repo import Repo
from bot.pool.pool import ProcessPool
from bot.report.comment.render import MUTED, SKIPPED
from bot.report.model import Report, Signal
from bot.review.build_report import Draft, ReportBuilder
from bot.review.commands import Command, is_muted, may_command
from bot.review.comment import Overtaken, Poster
from bot.review.context import Context
from bot.review.history import HistoryRecorder, is_trusted
from bot.review.logs import LogReader
from bot.review.repo_config import Configs, changes_config
from bot.review.reruns import Reruns
from bot.review.skipping import reason_to_skip
from bot.store.database import Database
from bot.store.dependents import Dependence, Dependents
from bot.store.readings import Readings
from bot.store.reruns import RerunNotes
from bot.store.run_news import RunNews

log = structlog.get_logger()

_MOST_TRIES = 6
_TRIES_FOR_ALL_RUNS = 2  # A passing fault should not take a run's failures out of the comment.
_SECONDS_FOR_VERDICTS = 1.0  # After that the causes are posted, and the verdicts follow in an edit.
_ACCEPTED = "+1"
_DECLINED = "confused"


@dataclass(frozen=True)
class Outcome:
    sha: str
    shows: Signal
    wrote: bool
    settled: bool
    """No check is pending, or the pull request is closed."""
    retry: bool = False
    """Something could not be read, and another try may do better."""


def teaches(run: Run) -> bool:
    """Whether a finished run may show what is flaky: it was re-run, or it is a branch's own."""
    of_a_branch = run.event in BRANCH_EVENTS and not own_numbers(run.pull_requests, run.repository)
    return is_trusted(run) and (run.run_attempt > 1 or of_a_branch)


class Reviewer:
    def __init__(
        self,
        *,
        database: Database,
        pool: ProcessPool,
        jenkins: Jenkins,
        dry_run: bool,
        max_log_bytes: int,
        rule_seconds: float,
    ) -> None:
        self._database = database
        self._dry_run = dry_run
        self._context = Context(
            database=database, pool=pool, jenkins=jenkins, max_log_bytes=max_log_bytes, rule_seconds=rule_seconds
        )

    async def review(self, repo: Repo, number: int, *, attempt: int = 0) -> Outcome:
        """Makes the pull request's comment match its checks."""
        pull = await repo.pull(number)
        comments = await repo.comments(number)
        poster = Poster(repo, pull, await repo.client.bot(), comments)
        if not pull.is_open:
            log.info("no comment", reason="the pull request is closed")
            await Dependents(self._database, pull.base.repo.id).note(number, ())
            return Outcome(pull.head.sha, poster.shows, wrote=False, settled=True)
        lists = JobLists(repo, RunNews(self._database, pull.base.repo.id), self._context.memory(repo).job_lists)
        checks = await read_checks(repo, pull, lists, partly=attempt >= _TRIES_FOR_ALL_RUNS)
        # Noted before the base is read, so that a job which ends there meanwhile is either seen or announced.
        await Dependents(self._database, pull.base.repo.id).note(number, _dependences(pull, checks))
        try:
            muted = await is_muted(repo, pull, comments)
            retry = await self._bring_up_to_date(repo, pull, checks, poster, muted=muted, attempt=attempt)
        except Overtaken:
            log.info("no comment", reason="the commit is no longer the head of an open pull request")
            shows = Signal.NEUTRAL if poster.has_comment else Signal.NONE
            return Outcome(pull.head.sha, shows, poster.wrote, settled=False, retry=True)
        retry |= checks.incomplete
        return Outcome(pull.head.sha, poster.shows, poster.wrote, checks.settled, retry and attempt < _MOST_TRIES)

    async def obey(
        self, repo: Repo, number: int, *, command: Command, comment_id: int, login: str, attempt: int = 0
    ) -> None:
        """Takes note of a command, and reacts to it. The review that follows does the rest."""
        pull = await repo.pull(number)
        configs = Configs(self._context, repo, pull.base.repo, occasion=f"comment {comment_id}")
        if self._dry_run or (await configs.in_force()).config.comment.dry_run:
            log.info("dry run: would obey", command=command)
            return
        if not pull.is_open or not await may_command(repo, pull, login, command):
            log.info("command declined", command=command, reason="not allowed" if pull.is_open else "closed")
            await _react(repo, comment_id, _DECLINED)
            return
        if command is Command.REFRESH:
            configs.forget_absences()
            await Readings(self._database, pull.base.repo.id).forget_incomplete()
        checks = await read_checks(repo, pull) if command is Command.RETRY else None
        is_news = await _react(repo, comment_id, _ACCEPTED)
        # A command that is delivered again must not re-run the jobs again. An earlier try may have only reacted.
        if checks and (is_news or attempt):
            await self._reruns(repo, pull, checks, dry_run=False).ask()

    async def learn(self, repo: Repo, run_id: int) -> None:
        """Adds what a finished run shows to be flaky to the repository's history."""
        repository = await repo.details()
        run = await repo.run(run_id)
        on_default_branch = run.event in BRANCH_EVENTS and run.head_branch == repository.default_branch
        if not is_trusted(run) or not (run.run_attempt > 1 or on_default_branch):
            return
        in_force = await Configs(self._context, repo, repository, occasion="history").in_force()
        links = (link for link in run.pull_requests if link.base.repo.id == repository.id)
        branch = next((link.base.ref for link in links), run.head_branch)
        recorder = HistoryRecorder(
            LogReader(context=self._context, repo=repo, repository=repository, policy=in_force.policy, branch=branch)
        )
        await recorder.learn_from_attempts(run)
        if on_default_branch:
            await recorder.learn_from_branch(run)

    def forget(self, installation_id: int) -> None:
        self._context.forget(installation_id)

    async def _bring_up_to_date(
        self, repo: Repo, pull: PullRequest, checks: Checks, poster: Poster, *, muted: bool, attempt: int
    ) -> bool:
        """True if another try may do better."""
        may_have_failed = any(check.state in (State.FAILED, State.CANCELLED) for check in checks.each)
        if not (may_have_failed or poster.has_comment or await changes_config(repo, pull.number)):
            log.info("no comment", reason="nothing has failed")
            return False

        occasion = f"{pull.head.sha} {[(run.id, run.run_attempt) for run in checks.runs]}"
        configs = Configs(self._context, repo, pull.base.repo, occasion)
        in_force = await configs.in_force()
        poster.dry_run = self._dry_run or in_force.config.comment.dry_run
        reruns = self._reruns(repo, pull, checks, dry_run=poster.dry_run)
        await reruns.start_wanted()
        if muted:
            await poster.fall_silent(MUTED, "the pull request is muted")
            return False
        if reason := reason_to_skip(pull, in_force.config.skip):
            await poster.fall_silent(SKIPPED, reason)
            return False

        builder = ReportBuilder(self._context, repo, pull, configs, in_force, attempt=attempt)
        draft = await builder.diagnose(checks)
        report = await _weigh(builder, draft, poster)
        await reruns.start_automatic(replace(draft, report=report), in_force.config.retry)
        await poster.post(replace(report, reruns=await reruns.told()))
        return builder.wants_another_try

    def _reruns(self, repo: Repo, pull: PullRequest, checks: Checks, *, dry_run: bool) -> Reruns:
        return Reruns(repo, pull, RerunNotes(self._database, pull.base.repo.id, pull.head.sha), checks, dry_run)


def _dependences(pull: PullRequest, checks: Checks) -> list[Dependence]:
    """A cancelled job may turn out to have timed out."""
    return [
        Dependence(
            ci=check.ci,
            job=check.name,
            branch=pull.base.ref,
            base_sha=pull.base.sha,
            tested_at=check.run.created_at if check.run else None,
        )
        for check in checks.each
        if check.state in (State.FAILED, State.CANCELLED)
    ]


async def _weigh(builder: ReportBuilder, draft: Draft, poster: Poster) -> Report:
    """The first news of a failure does not wait for the base branch's logs."""
    weighing = asyncio.create_task(builder.weigh(draft))
    try:
        done, _ = await asyncio.wait([weighing], timeout=_SECONDS_FOR_VERDICTS)
        if not done and not poster.shows_this_failure and not poster.dry_run:
            await poster.post(draft.report, final=False)
        return await weighing
    finally:
        weighing.cancel()
        await asyncio.gather(weighing, return_exceptions=True)


async def _react(repo: Repo, comment_id: int, content: str) -> bool:
    """False if we had done so before. A command holds even where it cannot be acknowledged."""
    try:
        return await repo.react(comment_id, content)
    except Denied as error:
        log.warning("going on without", what="a reaction", reason=str(error))
        return True
