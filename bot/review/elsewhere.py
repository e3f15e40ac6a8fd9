"""Finds the unrelated pull requests that fail as this one does, as they all do when a dependency is yanked."""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta

from bot.ci.subject import Subject
from bot.github.errors import NotFound
from bot.github.repo import Repo
from bot.report.model import FailedJob, OtherPull
from bot.report.verdicts.shared import FEWEST_OTHERS, JobFailure, may_be_shared
from bot.store.memory import Memory
from bot.store.records import Sighting

_WITHIN = timedelta(days=1)
_MOST_CANDIDATES = 4  # Telling whether two are related may cost two calls.


async def other_pulls(
    repo: Repo, memory: Memory, subject: Subject, jobs: Collection[FailedJob], changed_files: Collection[str]
) -> dict[JobFailure, list[OtherPull]]:
    """For each failure that any share, up to as many as it takes to excuse it."""
    pull = subject.pull
    wanted = {
        JobFailure.of(job, cause, test)
        for job in jobs
        for cause in job.diagnosis.causes
        for test in cause.tests or ("",)
        if may_be_shared(cause, test, changed_files)
    }
    if pull is None or pull.user is None or not wanted:
        return {}
    alike: dict[JobFailure, dict[int | None, Sighting]] = {}
    since = datetime.now(UTC) - _WITHIN
    for seen in await memory.sightings({each.signature for each in wanted}, since=since, in_pulls=True):
        failure = JobFailure(seen.fingerprint, seen.test, seen.job, seen.ci)
        if failure in wanted and seen.author not in ("", pull.user.login) and seen.base_branch == subject.base_branch:
            alike.setdefault(failure, {}).setdefault(seen.pull, seen)
    kinship = _Kinship(repo, subject)
    return {failure: await kinship.unrelated(list(seen.values())) for failure, seen in alike.items()}


class _Kinship:
    """Pull requests that are built on each other share a commit that their base lacks, and so may share its fault."""

    def __init__(self, repo: Repo, subject: Subject) -> None:
        self._repo = repo
        self._subject = subject
        self._known: dict[tuple[str, ...], bool] = {}

    async def unrelated(self, sightings: list[Sighting]) -> list[OtherPull]:
        chosen: list[Sighting] = []
        for seen in sightings[:_MOST_CANDIDATES]:
            related = [await self._are_related(seen.sha, sha) for sha in (self._subject.sha, *(c.sha for c in chosen))]
            chosen += [] if any(related) else [seen]
            if len(chosen) == FEWEST_OTHERS:
                break
        return [OtherPull(seen.pull or 0, seen.url) for seen in chosen]

    async def _are_related(self, *shas: str) -> bool:
        key = tuple(sorted(shas))
        if key not in self._known:
            try:
                common = (await self._repo.merge_base(*key)).sha
                is_the_bases = common == self._subject.base_sha or await self._is_on_base(common)
            except NotFound:  # The commit is gone, so nothing is proved.
                is_the_bases = False
            self._known[key] = not is_the_bases
        return self._known[key]

    async def _is_on_base(self, sha: str) -> bool:
        return (await self._repo.merge_base(self._subject.base_branch, sha)).sha == sha
