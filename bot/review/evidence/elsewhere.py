"""Finds the unrelated pull requests that fail as this one does, as they all do when a dependency is yanked."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from bot.ci.checks import Check, FailedCheck, State
from bot.ci.providers import Providers
from bot.ci.subject import Subject
from bot.github.errors import NotFound
from bot.github.models import Run
from bot.github.repo import Repo
from bot.review.evidence.witness_logs import WitnessLogs
from bot.review.logs import LogReader
from bot.rules.terms import MANIFEST
from bot.store.records import Sighting
from bot.verdicts.change import Change, overlap
from bot.verdicts.elsewhere import FEWEST_OTHERS, OtherPulls, Sharing, breaks_every_run, possibly_shared
from bot.verdicts.job import CaseKey
from bot.verdicts.model import OtherPull

_WITHIN = timedelta(days=1)
_MOST_CANDIDATES = 4  # Telling whether two are related may cost three calls.
_MOST_GREEN_RUNS = 3  # Each costs a list of jobs.


async def other_pulls(
    reader: LogReader, subject: Subject, failures: Sequence[FailedCheck], change: Change
) -> OtherPulls:
    if subject.pull is None or subject.pull.user is None:
        return OtherPulls()
    checks = dict(failures)
    cases = (case for job in checks for case in job.cases)
    changes_manifest = any(map(MANIFEST.search, change.files))
    wanted = {case.shared_key: case for case in possibly_shared(cases, change, changes_manifest=changes_manifest)}
    author, since = subject.pull.user.login, reader.repo.now() - _WITHIN
    alike: dict[CaseKey, dict[int | None, Sighting]] = {}
    weak: dict[CaseKey, dict[int | None, Sighting]] = {}
    for seen in await reader.memory.sightings({key.signature for key in wanted}, since=since, in_pulls=True):
        key = CaseKey(seen.key, seen.test, seen.job, seen.ci)
        if key not in wanted or seen.base_branch != subject.base_branch or seen.pull == subject.pull.number:
            continue
        if seen.is_trusted and seen.author not in ("", author):
            alike.setdefault(key, {}).setdefault(seen.pull, seen)
        elif seen.author != author or author.endswith("[bot]"):
            weak.setdefault(key, {}).setdefault(seen.pull, seen)
    shared = {key: Sharing(_linked(list(some.values())[:FEWEST_OTHERS]), is_weak=True) for key, some in weak.items()}
    kinship, logs = _Kinship(reader.repo, subject, change.files), WitnessLogs(reader)
    passes = _Passes(reader.repo, reader.context.providers, subject)
    for key, by_pull in alike.items():
        check = checks[wanted[key].job]
        if chosen := await kinship.unrelated(_nearest_first(by_pull.values(), check.ended)):
            matters = len(chosen) >= FEWEST_OTHERS and breaks_every_run(wanted[key].cause)
            has_passed = matters and await passes.any_between(check, chosen)
            shared[key] = Sharing(_linked(chosen), passed_in_between=has_passed, logs=await logs.of(chosen))
    return OtherPulls(shared)


def _linked(sightings: Sequence[Sighting]) -> tuple[OtherPull, ...]:
    return tuple(OtherPull(seen.pull or 0, seen.url) for seen in sightings)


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
            if not any(related) and not await self._changes_our_files(seen.pull or 0):
                chosen.append(seen)
            if len(chosen) == FEWEST_OTHERS:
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

    def __init__(self, repo: Repo, providers: Providers, subject: Subject) -> None:
        self._repo = repo
        self._providers = providers
        self._base = subject.base_branch
        self._green: dict[str, list[Check]] = {}
        self._passed: dict[str, set[str]] = {}

    async def any_between(self, ours: Check, others: Sequence[Sighting]) -> bool:
        provider, times = self._providers.of(ours), [ours.ended, *(seen.seen_at for seen in others)]
        if ours.ci not in self._green:
            passed = (each for each in await provider.recent_results(self._repo, ours) if each.state is State.PASSED)
            self._green[ours.ci] = [build for build in passed if build.run and self._has_our_base(build.run)]
        between = [build for build in self._green[ours.ci] if min(times) < build.ended <= max(times)]
        for build in between[:_MOST_GREEN_RUNS]:
            if build.key not in self._passed:
                checks = await provider.jobs_of(self._repo, build)
                self._passed[build.key] = {check.name for check in checks if check.state is State.PASSED}
            if ours.name in self._passed[build.key]:
                return True
        return False

    def _has_our_base(self, run: Run) -> bool:
        """Or may have: GitHub does not link a fork's run to its pull request, nor a merged one's."""
        if run.is_on(self._base):
            return True
        bases = {link.base.ref for link in run.pull_requests}
        return self._base in bases if bases else not run.is_of_a_branch
