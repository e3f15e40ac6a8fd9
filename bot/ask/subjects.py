"""Finds the commit that a target stands for."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.ask import checkout
from bot.ask.access import CannotAnswer
from bot.ask.checkout import Remote
from bot.ask.target import Target
from bot.ci.queue import QueueBranch
from bot.ci.subject import PULL_EVENTS, Subject
from bot.github.client import Client
from bot.github.errors import NotFound
from bot.github.models import PullRequest, Run
from bot.github.repo import Repo
from bot.review.branch_runs import subject_of_branch_run
from bot.review.merge_queue import subject_in_queue


async def subject_of(client: Client, target: Target, remotes: list[Remote], remark: Callable[[str], None]) -> Subject:
    if target.repository and target.run_id:
        repo = client.repo(target.repository)
        run = await repo.run(target.run_id)
        attempt = await _attempt_of(repo, run, target)
        if attempt and attempt.run_attempt < run.run_attempt:
            remark(f"That run has been re-run since. This is attempt {attempt.run_attempt} of {run.run_attempt}.")
        return replace(await _of_run(repo, run), attempt=attempt)
    if target.repository and target.number:
        return Subject.of_pull(await client.repo(target.repository).pull(target.number))
    return Subject.of_pull(await _pull_of_checkout(client, target.number, remotes))


async def _attempt_of(repo: Repo, run: Run, target: Target) -> Run | None:
    """The attempt that a link names, by its number or by one of its jobs."""
    number = target.attempt
    if target.job_id and run.run_attempt > 1:
        number = next((job.run_attempt for job in await repo.all_jobs(run.id) if job.id == target.job_id), None)
    if number is None:
        return None
    if not 1 <= number <= run.run_attempt:
        raise CannotAnswer(f"There is no attempt {number} of {target}. Its latest is attempt {run.run_attempt}.")
    if number == run.run_attempt:
        return run
    # Every attempt tests the merge that was made when the run was created.
    return (await repo.attempt(run.id, number)).model_copy(update={"created_at": run.created_at})


async def _of_run(repo: Repo, run: Run) -> Subject:
    if queued := QueueBranch.of(run):
        return subject_in_queue(Subject.of_pull(await repo.pull(queued.number)), run)
    pulls = await repo.open_pulls_from(run.head) if run.head and run.event in PULL_EVENTS else []
    pull = next((pull for pull in pulls if pull.head.sha == run.head_sha), next(iter(pulls), None))
    if pull is None:
        return await subject_of_branch_run(repo, run)
    subject = Subject.of_pull(pull)
    return subject if subject.sha == run.head_sha else replace(subject, sha=run.head_sha, merge_sha=None)


async def _pull_of_checkout(client: Client, number: int | None, remotes: list[Remote]) -> PullRequest:
    branch = None if number else checkout.current_branch()
    if branch:
        number = branch.number
    repo = client.repo(remotes[0].repository)
    details = await repo.details()
    # A clone of a fork need not have a remote for the repository that its pull requests go to.
    names = [remote.repository for remote in remotes]
    if details.parent:
        names.append(details.parent.full_name)
    for name in dict.fromkeys(names):
        with suppress(NotFound):
            if number:
                return await client.repo(name).pull(number)
            assert branch
            for head in _heads(branch, remotes, details.default_branch):
                if pulls := await client.repo(name).open_pulls_from(head):
                    return pulls[0]
    what = f"pull request #{number}" if number or not branch else f"open pull request for the branch {branch.name}"
    raise CannotAnswer(f"There is no {what} in {' or '.join(dict.fromkeys(names))}.")


def _heads(branch: checkout.Branch, remotes: list[Remote], default_branch: str) -> list[str]:
    """A branch that tracks the default branch was only started from it."""
    owners = [remote.repository.partition("/")[0] for remote in filter(None, [branch.remote, *reversed(remotes)])]
    heads = [f"{owner}:{branch.name}" for owner in owners]
    if branch.remote and branch.tracks not in ("", default_branch):
        heads.append(f"{owners[0]}:{branch.tracks}")
    return list(dict.fromkeys(heads))
