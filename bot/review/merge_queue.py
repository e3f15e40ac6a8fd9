"""A pull request that fails in the merge queue keeps a green head, so its queue runs have to be looked for."""

import re
from dataclasses import replace
from datetime import datetime

from bot.ci.checks import Checks, State
from bot.ci.providers import Providers
from bot.ci.queue import QueueBranch
from bot.ci.subject import QUEUE_EVENT, Subject
from bot.github.models import Run
from bot.github.repo import Repo
from bot.github.runs import commit_runs, event_runs, newest_first
from bot.report.model import Signal
from bot.review.build_report import ReportBuilder, ReportWithChecks
from bot.verdicts.model import CiState

_MOST_ENTRIES = 3
_BRANCH_IS_GONE = re.compile(r"(?:find remote ref|branch or tag with the name) \W*(?:refs/heads/)?gh-readonly-queue/")


async def queue_entries(builder: ReportBuilder, told_of: str | None = None) -> list[Subject]:
    """The pull request's commits in the queue since its last push, newest first, if the newest few include a bad one.

    `told_of` is one that an event or the comment names. In a busy queue it may have left the list of recent runs.
    """
    repo, head, checks = builder.repo, builder.subject, await builder.checks()
    if head.pull is None:
        return []
    runs = []
    if checks.settled or not checks.that(State.FAILED):
        is_the_app = repo.client.installation_id is not None
        runs = _of_pull(await event_runs(repo, QUEUE_EVENT, is_announced=is_the_app), head.pull.number)
    if told_of and all(run.head_sha != told_of for run in runs):
        runs += _of_pull(await commit_runs(repo, told_of, await repo.check_suites(told_of)), head.pull.number)
    pushed_at = await _pushed_at(repo, head, checks) if runs else None
    runs = newest_first(run for run in runs if pushed_at and run.created_at >= pushed_at)
    entries = {run.head_sha: subject_in_queue(head, run) for run in runs}
    is_all_well = all(run.conclusion == "success" for run in runs)
    return [] if is_all_well else list(entries.values())[:_MOST_ENTRIES]


async def report_on_pull(builder: ReportBuilder, entries: list[Subject]) -> ReportWithChecks:
    """The failure in the merge queue, if that is the latest news, or else the head's own report."""
    return await failure_in_queue(builder, entries) or await builder.build()


async def failure_in_queue(head: ReportBuilder, entries: list[Subject]) -> ReportWithChecks | None:
    """None if the queue has none to tell of. Where its failure is excused and the head's is not, the head's."""
    for entry in entries:
        builder = replace(head, subject=entry)
        draft = await builder.draft()
        if _is_void(draft, head.context.providers):
            continue
        if draft.report.signal is not Signal.RED:
            break
        built = await builder.weigh(draft)
        failed_on_head = len((await head.checks()).that(State.FAILED))
        if failed_on_head and built.report.state is not CiState.FAILED:  # It must not hide a failure of the head's.
            own = await head.build()
            if own.report.state is CiState.FAILED:
                return own
        return replace(built, report=replace(built.report, failed_on_head=failed_on_head))
    return None


def _is_void(draft: ReportWithChecks, providers: Providers) -> bool:
    """The queue dropped the entry, which cancels its jobs or takes its branch from under them. A gate then fails."""
    failed = [each for each in draft.failures if not each.job.unstable]
    jobs = [each.job for each in failed if not providers.of(each.check).looks_like_a_gate(each)]
    if not jobs:
        return bool(draft.report.tally.cancelled)
    return all(any(_BRANCH_IS_GONE.search(c.message) for c in job.diagnosis.causes) for job in jobs)


def _of_pull(runs: list[Run], number: int) -> list[Run]:
    return [run for run in runs if (branch := QueueBranch.of(run)) and branch.number == number]


async def _pushed_at(repo: Repo, head: Subject, checks: Checks) -> datetime:
    return min((run.created_at for run in checks.runs), default=None) or await repo.committed_at(head.sha)


def subject_in_queue(head: Subject, run: Run) -> Subject:
    branch = QueueBranch.parse(run.head_branch)
    assert branch
    return replace(
        head,
        sha=run.head_sha,
        branch=run.head_branch or "",
        base_branch=branch.base,
        base_sha=branch.built_on,
        is_trusted=True,  # Someone with write access has put it there.
        events=frozenset({QUEUE_EVENT}),
        merge_sha=None,
    )
