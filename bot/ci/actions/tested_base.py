"""Which commit a run was really tested on, and the runs that can tell of that commit."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.ci.provider import Lookup
from bot.ci.queue import QueueBranch
from bot.ci.stacks import Stack, stack_of
from bot.ci.subject import QUEUE_EVENT, Subject
from bot.github.errors import NotFound
from bot.github.models import BRANCH_EVENTS, PullRequest, PullStack, Run
from bot.github.repo import Repo
from bot.github.runs import BranchRuns, commit_runs, newest_first
from bot.verdicts.model import StandIn

_MOST_RUNS = 8  # Each costs a list of jobs, if all before it were cancelled.
_PULL_EVENTS = ("pull_request", "push")


@dataclass(frozen=True)
class BaseRuns:
    """Of one workflow, the most telling first."""

    sha: str
    """The commit that was tested. Empty if none of the runs is of it."""
    telling: Sequence[Run]
    """Those of that commit, and then those before it."""
    newest: Sequence[Run] = ()
    """The branch's latest, whatever they tested."""
    stand_in: StandIn | None = None

    @property
    def has_own_run(self) -> bool:
        return any(run.head_sha == self.sha for run in self.telling)


async def base_runs(lookup: Lookup, run: Run) -> AsyncIterator[BaseRuns]:
    """The places to look, best first. Each costs calls, so stop once every job has been found."""
    repo, subject, pull = lookup.repo, lookup.subject, lookup.subject.pull
    if subject.is_in_queue or pull is None:
        on_commit = await _on_commit(repo, run, subject.base_sha, (QUEUE_EVENT, *BRANCH_EVENTS))
        if on_commit.telling:
            yield _named_by_queue(subject, on_commit)
        else:
            yield await _of_merged_pull(repo, run, subject, subject.base_sha)
    elif pull.stack and pull.stack.base.ref != pull.base.ref and run.event != "push":
        for runs in await _in_githubs_stack(lookup, run, pull, pull.stack):
            yield runs
    else:
        async for runs in _of_pull(lookup, run, pull):
            yield runs


async def _of_pull(lookup: Lookup, run: Run, pull: PullRequest) -> AsyncIterator[BaseRuns]:
    repo, subject = lookup.repo, lookup.subject
    base_sha = lookup.tested_base or subject.base_sha
    branch = await BranchRuns.up_to(repo, subject.base_branch, run, lookup.tested_base)
    if lookup.tested_base:
        tested = await _at_commit(branch, run, base_sha)
    elif run.event == "push":  # It tests the head as it stands.
        tested = await _at_merge_base(branch, run, run.head_sha)
    else:
        tested = await _at_tip(branch, run, base_sha)
    if tested.has_own_run:
        yield tested
    fallback = lookup.fallback_branch or subject.repository.default_branch
    stack = await stack_of(repo, pull, base_sha) if subject.base_branch != fallback else None
    if stack and stack.parent and not lookup.past_the_parent:
        runs = await _on_commit(repo, run, stack.sha, _PULL_EVENTS)
        yield replace(runs, sha=runs.sha if stack.is_the_base else "", stand_in=_the_parent(stack.parent))
    if not tested.has_own_run:
        if not stack:  # The workflow runs for pull requests, and on the branch at most now and then.
            queued = await _on_commit(repo, run, tested.sha, (QUEUE_EVENT,))
            yield queued if queued.telling else await _of_merged_pull(repo, run, subject, tested.sha)
        yield tested
    if stack:
        trunk = await BranchRuns.up_to(repo, fallback, run)
        yield await _under_stack(trunk, run, stack, base_sha, is_configured=lookup.fallback_branch is not None)


async def _under_stack(trunk: BranchRuns, ours: Run, stack: Stack, base_sha: str, *, is_configured: bool) -> BaseRuns:
    """The trunk's runs where the stack left it: what has broken there since is no part of the stack."""
    if not (trunk.newest or trunk.has_older):
        return BaseRuns("", ())
    left_at = await _at_merge_base(trunk, ours, base_sha)
    if is_configured and not left_at.telling:
        return BaseRuns("", (await _before(trunk, ours))[:_MOST_RUNS], stand_in=StandIn(trunk.branch))
    is_the_base = not stack.parent and await trunk.repo.have_same_files(left_at.sha, base_sha)
    return BaseRuns(left_at.sha if is_the_base else "", left_at.telling, left_at.newest, StandIn(trunk.branch))


async def _in_githubs_stack(lookup: Lookup, run: Run, pull: PullRequest, of: PullStack) -> list[BaseRuns]:
    """The parent's runs and the trunk's. The merge holds a recent trunk, which the parent's own run may not have."""
    repo = lookup.repo
    trunk = await BranchRuns.up_to(repo, of.base.ref, run)
    if lookup.tested_base:  # It is the parent's test merge.
        tested = await _at_merge_base(trunk, run, lookup.tested_base)
    else:
        tested = await _at_tip(trunk, run, of.base.sha)
    on_trunk = BaseRuns("", tested.telling, stand_in=StandIn(trunk.branch))
    stack = await stack_of(repo, pull, pull.base.sha)
    if not (stack and stack.parent):
        return [on_trunk]
    of_parent = replace(await _on_commit(repo, run, stack.sha, ("pull_request",)), stand_in=_the_parent(stack.parent))
    if not (of_parent.telling and tested.telling):
        return [replace(of_parent, sha=""), on_trunk]
    now, then = tested.telling[0], next(iter(await _before(trunk, of_parent.telling[0])), None)
    if then and (then.head_sha == now.head_sha or then.conclusion == now.conclusion == "success"):
        return [of_parent, on_trunk]
    return [on_trunk]


def _the_parent(parent: PullRequest) -> StandIn:
    return StandIn(f"#{parent.number}", parent.html_url, "the parent")


async def _on_commit(repo: Repo, ours: Run, sha: str, events: Sequence[str]) -> BaseRuns:
    runs = await commit_runs(repo, sha, await repo.check_suites(sha)) if sha else []
    runs = [run for run in runs if run.workflow_id == ours.workflow_id and run.event in events]
    return BaseRuns(sha, [run for run in runs if not (run.from_fork and run.event in BRANCH_EVENTS)][:_MOST_RUNS])


def _named_by_queue(subject: Subject, runs: BaseRuns) -> BaseRuns:
    """A commit that no push has tested is not on the branch yet."""
    ahead = QueueBranch.parse(runs.telling[0].head_branch)
    if ahead is None or any(run.event in BRANCH_EVENTS for run in runs.telling):
        return runs
    url = f"{subject.repository.html_url}/pull/{ahead.number}"
    return replace(runs, stand_in=StandIn(f"#{ahead.number}", url, "the entry ahead"))


async def _of_merged_pull(repo: Repo, ours: Run, subject: Subject, sha: str) -> BaseRuns:
    """The last run of the pull request whose merge made the base's commit."""
    merged = await repo.merged_pull(sha) if sha else None
    if merged is None:
        return BaseRuns("", ())
    stand_in = StandIn(subject.base_branch, merged.html_url, "judged by the pull request that was last merged into it")
    return replace(await _on_commit(repo, ours, merged.head.sha, ("pull_request",)), stand_in=stand_in)


async def _at_commit(branch: BranchRuns, ours: Run, sha: str, made_at: datetime | None = None) -> BaseRuns:
    own = [run for run in branch.newest if run.head_sha == sha]
    if not own:
        on_commit = await _on_commit(branch.repo, ours, sha, BRANCH_EVENTS)
        own = [run for run in on_commit.telling if run.head_branch == branch.branch]
    older: list[Run] = []
    if own:
        older = await branch.until(own[-1].created_at)
    elif branch.newest or branch.has_older:
        older = await branch.until(made_at or await branch.repo.committed_at(sha))
    return BaseRuns(sha, [*own, *(run for run in older if run.head_sha != sha)][:_MOST_RUNS], branch.newest)


async def _at_merge_base(branch: BranchRuns, ours: Run, head: str) -> BaseRuns:
    commit = await branch.repo.merge_base(branch.branch, head)
    return await _at_commit(branch, ours, commit.sha, commit.made_at)


async def _at_tip(branch: BranchRuns, ours: Run, based_on: str) -> BaseRuns:
    """A guess, for a log that does not name its base: the last run before ours names the tip of that time."""
    older = await _before(branch, ours)
    if not older or await _is_ahead(branch, based_on, older):
        return await _at_commit(branch, ours, based_on)
    return await _at_commit(branch._replace(newest=newest_first([*branch.newest, *older])), ours, older[0].head_sha)


async def _before(branch: BranchRuns, ours: Run) -> list[Run]:
    runs = await branch.until(ours.created_at)
    return [run for run in runs if (run.created_at, run.id) < (ours.created_at, ours.id)]


async def _is_ahead(branch: BranchRuns, based_on: str, older: Sequence[Run]) -> bool:
    """Whether the pull request is based on a later push, which a path filter or `[skip ci]` kept from running."""
    if any(run.head_sha == based_on for run in (*older, *branch.newest)):
        return False
    last_tested = older[0].head_sha
    try:
        return (await branch.repo.merge_base(last_tested, based_on)).sha == last_tested
    except NotFound:  # The branch was rewritten.
        return True
