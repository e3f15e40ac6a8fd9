"""What the repository's history says of failures that come and go by themselves."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import pairwise

from bot.ci.subject import Subject
from bot.github.errors import NotFound
from bot.github.repo import Repo
from bot.grouping import group_by
from bot.review.evidence.witness_logs import WitnessLogs
from bot.review.logs import LogReader
from bot.store.memory import Memory
from bot.store.records import JobResult, Observations, SeenFlake, Sighting
from bot.verdicts.change import Change, overlap
from bot.verdicts.flaky import FLAKY_DAYS, Recovery, possible_flakes
from bot.verdicts.job import Case, CaseKey, FailedJob

_FEWEST_RECOVERIES = 2  # One break and its fix is no flake.
_MOST_COMPARISONS = 12  # Each costs a call.


async def recoveries(
    reader: LogReader, seen: Observations, subject: Subject, jobs: Collection[FailedJob], change: Change
) -> dict[CaseKey, Recovery]:
    """By the memory, and by what this review has `seen` but not yet had remembered."""
    cases = possible_flakes(jobs)
    if not cases:
        return {}
    keys = {key for case in cases for key in (case.flake_key.signature, case.family, case.cause.fingerprint)}
    fresh, since = Memory(), reader.repo.now() - timedelta(days=FLAKY_DAYS)
    await fresh.remember(seen)
    flakes: dict[tuple[str, ...], SeenFlake] = {}
    found: dict[CaseKey, Recovery] = {}
    chance, logs = _Chance(reader.repo, change.files), WitnessLogs(reader)
    for memory in (reader.memory, fresh):
        on_trunk = [
            each for each in await memory.sightings(keys, since=since, in_pulls=False) if each.sha != subject.sha
        ]
        found |= await _coming_and_going(memory, on_trunk, chance, logs)
        for flake in await memory.flakes(keys, since=since):
            if not _is_own(flake, subject):
                flakes[flake.check_key, flake.job, flake.test, flake.key] = flake
    return await _passed_again(cases, flakes.values(), logs) | found


async def _passed_again(
    cases: Sequence[Case], flakes: Iterable[SeenFlake], logs: WitnessLogs
) -> dict[CaseKey, Recovery]:
    """On the same commit, when the job or only the test was run again."""
    same: dict[CaseKey, list[SeenFlake]] = {}
    similar: dict[CaseKey, SeenFlake] = {}
    for flake in sorted(flakes, key=lambda flake: flake.seen_at, reverse=True):
        same.setdefault(_key_of(flake), []).append(flake)
        similar.setdefault(_key_of(flake)._replace(signature=flake.family), flake)
    found = {}
    for case in cases:
        key = case.flake_key
        if some := same.get(key):
            found[key] = Recovery(some[0].url, times=len(some), logs=await logs.of(some))
            continue
        # A runner's own retry shows only the error's fingerprint.
        for family in (case.family, case.cause.fingerprint):
            if like := similar.get(key._replace(signature=family)):
                found[key] = Recovery(like.url, times=1, is_exact=False)
    return found


def _is_own(flake: SeenFlake, subject: Subject) -> bool:
    if flake.sha == subject.sha:
        return True
    if subject.pull is None:
        return False
    return flake.pull == subject.pull.number or (subject.is_trusted and flake.branch == subject.branch)


def _key_of(seen: SeenFlake | Sighting) -> CaseKey:
    return CaseKey(seen.key, seen.test, seen.job, seen.ci).in_any_job()


async def _coming_and_going(
    memory: Memory, sightings: Sequence[Sighting], chance: "_Chance", logs: WitnessLogs
) -> dict[CaseKey, Recovery]:
    """On the default branch, even if nobody re-runs it."""
    found = {}
    for (ci, job), of_job in group_by(sightings, lambda seen: (seen.ci, seen.job)).items():
        repeated = {key: some for key, some in group_by(of_job, _key_of).items() if len(some) >= _FEWEST_RECOVERIES}
        results = await memory.results(ci, job) if repeated else []
        for key, some in repeated.items():
            checks = {each.check_key for each in some}
            if await chance.explains(list(_relapses(results, checks))):
                times = sum(result.check_key in checks for result in results)
                found[key] = Recovery(some[0].url, times=times, out_of=len(results), logs=await logs.of(some))
    return found


def _relapses(results: Sequence[JobResult], failed_so: Collection[str]) -> Iterator[tuple[str, str]]:
    """For each failure that a pass followed, newest first: two commits between which it came, or else went.

    A run that failed otherwise may not have got as far as the test, so it says nothing.
    """
    telling = [result for result in results if result.passed or result.check_key in failed_so]
    for index, (later, red) in enumerate(pairwise(telling), 1):
        if later.passed and not red.passed:
            before = next((result for result in telling[index:] if result.passed), None)
            yield (before.sha, red.sha) if before else (red.sha, later.sha)


class _Chance:
    """A change that was landed and reverted twice also goes red and green twice, and then comes back as this one."""

    def __init__(self, repo: Repo, changed_files: Collection[str]) -> None:
        self._repo = repo
        self._changed_files = changed_files
        self._known: dict[tuple[str, str], bool] = {}

    async def explains(self, relapses: Sequence[tuple[str, str]]) -> bool:
        """Whether enough of them came with commits that touch none of the files that this change does."""
        if len(relapses) < _FEWEST_RECOVERIES:
            return False
        count = 0
        for span in relapses:
            if span not in self._known and len(self._known) < _MOST_COMPARISONS:
                self._known[span] = not await self._touches_our_files(*span)
            if self._known.get(span):
                count += 1
            if count == _FEWEST_RECOVERIES:
                return True
        return False

    async def _touches_our_files(self, old: str, new: str) -> bool:
        if old == new or not self._changed_files:
            return False
        try:
            return overlap(await self._repo.files_changed(old, new), self._changed_files)
        except NotFound:  # The branch was rewritten.
            return True
