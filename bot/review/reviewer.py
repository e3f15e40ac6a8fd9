"""Keeps a pull request's comment. A review starts from GitHub's present state, so it may run late, or twice."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace

import structlog

from bot.ci.checks import Checks, State
from bot.ci.stacks import is_of_ghstack, stack_of
from bot.ci.subject import OwnJob, Subject
from bot.github.errors import Denied
from bot.github.models import Comment, PullRequest
from bot.github.repo import Repo
from bot.report.comment.render import MUTED, SKIPPED
from bot.report.model import Report, Signal
from bot.review.build_report import Draft, ReportBuilder, ReportWithChecks
from bot.review.commands import Command, is_muted, last_retry, may_command, wants_help
from bot.review.comment import Overtaken, Poster
from bot.review.context import Context
from bot.review.history import Observer, is_trusted
from bot.review.logs import LogReader
from bot.review.merge_queue import failure_in_queue, queue_entries
from bot.review.repo_config import Configs, changes_config
from bot.review.reruns import Reruns, declined_in_queue
from bot.rules.config.model import Skip
from bot.rules.wildcard import matches_any
from bot.store.records import Dependence, Observations

log = structlog.get_logger()

_MOST_TRIES = 6  # For anything but an outage of log storage. The sweep takes over from there.
_SECONDS_FOR_VERDICTS = 1.0  # After that the causes are posted, and the verdicts follow in an edit.
_ACCEPTED = "+1"
_DECLINED = "confused"


@dataclass(frozen=True)
class Outcome:
    sha: str
    shows: Signal
    wrote: bool
    settled: bool
    """No check is pending and nothing is missing, or the pull request is closed."""
    retry: bool = False
    """Something could not be read, and another try may do better."""
    shared: frozenset[tuple[str, str]] = frozenset()
    """The jobs, each with its `ci`, that fail alike in other pull requests. Their verdicts may have changed."""


@dataclass(frozen=True, kw_only=True)
class Reviewer:
    context: Context
    dry_run: bool = False
    own_job: OwnJob | None = None
    publish: Callable[[Report], None] | None = None
    """Is shown each finished report, before the comment is written. With it, a green pull request gets one too."""

    async def review(self, repo: Repo, number: int, *, attempt: int = 0, queue_sha: str | None = None) -> Outcome:
        """Makes the pull request's comment match its checks."""
        pull = await repo.pull(number)
        comments = await repo.comments(number)
        poster = Poster(repo, pull, await repo.client.bot(), comments)
        memory = self.context.memory(pull.base.repo.id)
        if not pull.is_open:
            log.info("no comment", reason="the pull request is closed")
            await memory.note_dependences(number, ())
            return Outcome(pull.head.sha, poster.shows, wrote=False, settled=True)
        subject = Subject.of_pull(pull, self.own_job)
        builder = ReportBuilder(context=self.context, repo=repo, subject=subject, attempt=attempt)
        checks = await builder.checks()
        entries = await queue_entries(builder, queue_sha or poster.queue_sha)
        # Noted before the base is read, so that a job which ends there meanwhile is either seen or announced.
        if memory.is_lasting:
            builders = [*(replace(builder, subject=entry) for entry in entries[:1]), builder]
            await memory.note_dependences(number, [each for one in builders for each in await _dependences(one)])
        try:
            built = await self._bring_up_to_date(builder, pull, comments, poster, entries)
        except Overtaken:
            log.info("no comment", reason="the commit is no longer the head of an open pull request")
            shows = Signal.NEUTRAL if poster.has_comment else Signal.NONE
            return Outcome(pull.head.sha, shows, poster.wrote, settled=False, retry=True)
        lacks_a_log, lacks_more = (built.lacks_a_log, built.lacks_more) if built else (False, checks.incomplete)
        findings = built.report.findings if built else ()
        return Outcome(
            pull.head.sha,
            poster.shows,
            poster.wrote,
            settled=checks.settled and not (lacks_a_log or lacks_more),
            retry=lacks_a_log or (lacks_more and attempt < _MOST_TRIES),
            shared=frozenset((each.job.ci, each.job.name) for each in findings if each.verdict.others),
        )

    async def obey(
        self, repo: Repo, number: int, *, command: Command, comment_id: int, login: str, attempt: int = 0
    ) -> None:
        """Takes note of a command, and reacts to it. The review that follows does the rest."""
        pull = await repo.pull(number)
        configs = Configs(self.context, repo, pull.base.repo, occasion=f"comment {comment_id}")
        if self.dry_run or (await configs.in_force()).config.comment.dry_run:
            log.info("dry run: would obey", command=command)
            return
        if not pull.is_open or not await may_command(repo, pull, login, command):
            log.info("command declined", command=command, reason="not allowed" if pull.is_open else "closed")
            await _react(repo, comment_id, _DECLINED)
            return
        if command is Command.REFRESH:
            configs.forget_absences()
            await self.context.memory(pull.base.repo.id).forget_incomplete_readings()
        builder = ReportBuilder(context=self.context, repo=repo, subject=Subject.of_pull(pull))
        checks = await builder.checks() if command is Command.RETRY else None
        is_news = await _react(repo, comment_id, _DECLINED if command is Command.UNKNOWN else _ACCEPTED)
        # A command that is delivered again must not re-run the jobs again. An earlier try may have only reacted.
        if checks and (is_news or attempt):
            await self._reruns(repo, pull, checks, dry_run=False).ask()

    async def learn(self, repo: Repo, run_id: int) -> None:
        """Adds what a finished run shows to the repository's history."""
        repository = await repo.details()
        run = await repo.run(run_id)
        on_default_branch = run.is_on(repository.default_branch)
        if not is_trusted(run) or not (run.run_attempt > 1 or on_default_branch):
            return
        policy = (await Configs(self.context, repo, repository, occasion="history").in_force()).policy
        links = (link for link in run.pull_requests if link.base.repo.id == repository.id)
        branch = next((link.base.ref for link in links), run.head_branch)
        reader = LogReader(context=self.context, repo=repo, repository=repository, policy=policy, branch=branch)
        observer, subject = Observer(reader, Observations()), Subject.of_run(repository, run)
        build = self.context.providers.build_of(run)
        await observer.learn_from_tries([build], subject)
        if on_default_branch:
            await observer.learn_from_branch(build, subject)
        await reader.memory.remember(observer.seen)

    async def _bring_up_to_date(
        self, builder: ReportBuilder, pull: PullRequest, comments: list[Comment], poster: Poster, entries: list[Subject]
    ) -> ReportWithChecks | None:
        repo, checks = builder.repo, await builder.checks()
        is_asked = await wants_help(repo, pull, comments)
        has_news = entries or is_asked or checks.that(State.FAILED, State.CANCELLED)
        if not (has_news or poster.has_comment or self.publish or await changes_config(repo, pull.number)):
            log.info("no comment", reason="nothing has failed")
            return None
        config = (await builder.in_force()).config
        poster.dry_run = self.dry_run or config.comment.dry_run
        reruns = self._reruns(repo, pull, checks, dry_run=poster.dry_run)
        if not reruns.memory.is_lasting and (asked_at := await last_retry(repo, pull, comments)):
            await reruns.recall(asked_at)
        await reruns.start_wanted()
        is_silenced, skipping = await is_muted(repo, pull, comments), reason_to_skip(pull, config.skip)
        if is_silenced or skipping:
            if self.publish:
                self.publish((await self._report(builder, entries, poster)).report)
            reason = "the pull request is muted" if is_silenced else str(skipping)
            await poster.fall_silent(MUTED if is_silenced else SKIPPED, reason)
            return None
        built = await self._report(builder, entries, poster)
        if not built.report.in_queue:  # Running an entry again does not put it back in the queue.
            await reruns.start_automatic(built, config.retry)
        declined = declined_in_queue(built, await last_retry(repo, pull, comments)) if built.report.in_queue else ()
        report = replace(built.report, reruns=(*await reruns.told(), *declined), shows_help=is_asked)
        if self.publish:
            self.publish(report)
        await poster.post(report)
        return built

    async def _report(self, builder: ReportBuilder, entries: list[Subject], poster: Poster) -> ReportWithChecks:
        memory = self.context.memory(builder.subject.repository.id)
        built = await failure_in_queue(builder, entries)
        if built is None:
            draft = await builder.draft()
            await memory.remember(builder.seen.take())  # At once, for the pull requests that are being weighed too.
            built = await (builder.weigh(draft) if self.publish else _post_while_weighing(builder, draft, poster))
        await memory.remember(builder.seen.take())
        return built

    def _reruns(self, repo: Repo, pull: PullRequest, checks: Checks, *, dry_run: bool) -> Reruns:
        """A run cannot be re-run from within."""
        runs = [run for run in checks.runs if not self.own_job or run.id != self.own_job.run_id]
        return Reruns(repo, pull, self.context.memory(pull.base.repo.id), replace(checks, runs=runs), dry_run)


async def _dependences(builder: ReportBuilder) -> list[Dependence]:
    """A cancelled job may turn out to have timed out."""
    subject, ended_badly = builder.subject, (await builder.checks()).that(State.FAILED, State.CANCELLED)
    pull = subject.pull if ended_badly and not subject.is_in_queue else None
    stack = await stack_of(builder.repo, pull, pull.base.sha) if pull and is_of_ghstack(pull) else None
    return [
        Dependence(
            ci=check.ci,
            job=check.name,
            branch=subject.base_branch,
            base_sha=stack.sha if stack and stack.parent else subject.base_sha,
            tested_at=check.run.created_at if check.run else None,
        )
        for check in ended_badly
    ]


async def _post_while_weighing(builder: ReportBuilder, draft: Draft, poster: Poster) -> ReportWithChecks:
    """The first news of a failure does not wait for the base branch's logs."""
    weighing = asyncio.ensure_future(builder.weigh(draft))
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


def reason_to_skip(pull: PullRequest, skip: Skip) -> str | None:
    if skip.drafts and pull.draft:
        return "the config skips drafts"
    if any(matches_any(_folded(skip.labels), label.name.lower()) for label in pull.labels):
        return "the config skips one of the pull request's labels"
    if pull.user and matches_any(_folded(skip.authors), pull.user.login.lower()):
        return "the config skips the pull request's author"
    if matches_any(skip.branches, pull.base.ref):
        return "the config skips pull requests into this branch"
    return None


def _folded(patterns: tuple[str, ...]) -> list[str]:
    """GitHub ignores case in labels and logins."""
    return [pattern.lower() for pattern in patterns]
