"""Finds the unrelated pull requests that fail as this one does, as they all do when a dependency is yanked."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime, timedelta

from bot.ci.actions.jobs import job_checks
from bot.ci.checks import Check, State
from bot.ci.subject import Subject
from bot.github.errors import NotFound
from bot.github.models import Run
from bot.github.repo import Repo
from bot.report.model import Gap, Kind, OtherPull, Verdict
from bot.review.failed_jobs import Failures
from bot.store.memory import Memory
from bot.store.records import Sighting
from bot.verdicts.shared import JobFailure, may_be_shared, overlap

_WITHIN = timedelta(days=1)
_FEWEST_OTHERS = 2
_MOST_CANDIDATES = 4  # Telling whether two are related may cost three calls.
_MOST_GREEN_RUNS = 3  # Each costs a list of jobs.
_FROM_OUTSIDE = ("dependency", "infrastructure")  # A cache or a mirror may let the odd run pass.


async def shared_verdicts(
    repo: Repo, memory: Memory, subject: Subject, failures: Failures, changed_files: Collection[str]
) -> dict[JobFailure, Verdict]:
    """For each failure that an unrelated pull request shares."""
    pull = subject.pull
    wanted = {
        JobFailure.of(job, cause, test): (cause, check)
        for job, check in failures.items()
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
    kinship, passes = _Kinship(repo, subject, changed_files), _Passes(repo, subject)
    verdicts: dict[JobFailure, Verdict] = {}
    for failure, by_pull in alike.items():
        cause, check = wanted[failure]
        chosen = await kinship.unrelated(_nearest_first(by_pull.values(), check.ended))
        others = tuple(OtherPull(seen.pull or 0, seen.url) for seen in chosen)
        if len(chosen) < _FEWEST_OTHERS:
            verdicts |= {failure: Verdict(gap=Gap.ONE_OTHER_PULL, others=others)} if others else {}
        elif cause.category not in _FROM_OUTSIDE and await passes.any_between(check, chosen):
            verdicts[failure] = Verdict(gap=Gap.PASSED_IN_BETWEEN, others=others)
        else:
            verdicts[failure] = Verdict(Kind.ELSEWHERE, others[0].url, others=others)
    return verdicts


def _nearest_first(sightings: Collection[Sighting], time: datetime) -> list[Sighting]:
    return sorted(sightings, key=lambda seen: abs(seen.seen_at - time))


class _Kinship:
    """Pull requests may share a fault if they are built on each other, or change the same file."""

    def __init__(self, repo: Repo, subject: Subject, changed_files: Collection[str]) -> None:
        self._repo = repo
        self._subject = subject
        self._changed_files = changed_files
        self._known: dict[tuple[str, ...], bool] = {}
        self._overlaps: dict[int, bool] = {}

    async def unrelated(self, sightings: list[Sighting]) -> list[Sighting]:
        chosen: list[Sighting] = []
        for seen in sightings[:_MOST_CANDIDATES]:
            related = [await self._are_related(seen.sha, sha) for sha in (self._subject.sha, *(c.sha for c in chosen))]
            chosen += [] if any(related) or await self._changes_our_files(seen.pull or 0) else [seen]
            if len(chosen) == _FEWEST_OTHERS:
                break
        return chosen

    async def _changes_our_files(self, number: int) -> bool:
        if number not in self._overlaps:
            theirs = [change.filename for change in await self._repo.pull_files(number)]
            self._overlaps[number] = overlap(theirs, self._changed_files)
        return self._overlaps[number]

    async def _are_related(self, *shas: str) -> bool:
        """Whether they share a commit that their base lacks."""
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


class _Passes:
    """What breaks from outside breaks every run. A mistake that is easy to make spares those who do not make it."""

    def __init__(self, repo: Repo, subject: Subject) -> None:
        self._repo = repo
        self._base = subject.base_branch
        self._runs: dict[int, list[Run]] = {}
        self._passed: dict[int, set[str]] = {}

    async def any_between(self, ours: Check, others: Sequence[Sighting]) -> bool:
        if ours.run is None:
            return False
        workflow, times = ours.run.workflow_id, [ours.ended, *(seen.seen_at for seen in others)]
        if workflow not in self._runs:
            self._runs[workflow] = await self._repo.recent_runs(workflow)
        green = [run for run in self._runs[workflow] if run.conclusion == "success" and self._has_our_base(run)]
        for run in [run for run in green if min(times) < run.created_at <= max(times)][:_MOST_GREEN_RUNS]:
            if run.id not in self._passed:
                checks = job_checks(run, await self._repo.jobs(run.id))
                self._passed[run.id] = {check.name for check in checks if check.state is State.PASSED}
            if ours.name in self._passed[run.id]:
                return True
        return False

    def _has_our_base(self, run: Run) -> bool:
        """Or may have: GitHub does not link a fork's run to its pull request, nor a merged one's."""
        if run.is_of_a_branch and run.head_branch == self._base:
            return True
        bases = {link.base.ref for link in run.pull_requests}
        return self._base in bases if bases else not run.is_of_a_branch
