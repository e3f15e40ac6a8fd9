"""A run that is no pull request's has a base all the same."""

from contextlib import suppress

from bot.ci.subject import Subject
from bot.github.errors import Denied
from bot.github.models import Run
from bot.github.repo import Repo


async def subject_of_branch_run(repo: Repo, run: Run) -> Subject:
    """On the default branch that is the commit before. Another branch's own earlier commits must not excuse it."""
    repository, base = await repo.details(), None
    with suppress(Denied):
        if run.is_on(repository.default_branch):
            base = await repo.parent(run.head_sha)
        else:
            base = (await repo.merge_base(repository.default_branch, run.head_sha)).sha
    # A branch that has been merged since is its own merge base.
    return Subject.of_run(repository, run, base_sha=base if base != run.head_sha else None)
