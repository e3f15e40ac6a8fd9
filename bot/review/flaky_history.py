"""What the repository's history says of failures that come and go by themselves."""

from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from bot.ci.subject import Subject
from bot.github.errors import NotFound
from bot.github.repo import Repo
from bot.report.model import FailedJob, Kind, Verdict
from bot.store.memory import Memory
from bot.store.records import JobResult, Sighting
from bot.verdicts.flakes import FLAKY_DAYS, Flake, flakes_in
from bot.verdicts.shared import overlap

_FEWEST_RECOVERIES = 2  # One break and its fix is no flake.
_MOST_COMPARISONS = 12  # Each costs a call.


async def flaky_verdicts(
    repo: Repo, memory: Memory, subject: Subject, jobs: Collection[FailedJob], changed_files: Collection[str]
) -> dict[Flake, Verdict]:
    signatures = {flake.signature for job in jobs for flake, _ in flakes_in(job)}
    if not signatures:
        return {}
    since = datetime.now(UTC) - timedelta(days=FLAKY_DAYS)
    on_trunk = await memory.sightings(signatures, since=since, in_pulls=False)
    on_trunk = [each for each in on_trunk if each.sha != subject.sha]
    verdicts = await _coming_and_going(memory, on_trunk, _Chance(repo, changed_files))
    links: dict[Flake, list[str]] = {}
    for seen in await memory.flakes(signatures, since=since):
        is_own = subject.pull and (
            seen.pull == subject.pull.number or (subject.is_trusted and seen.branch == subject.branch)
        )
        if seen.sha != subject.sha and not is_own:
            links.setdefault(Flake.of(seen.fingerprint, seen.test, seen.job, seen.ci), []).append(seen.url)
    return {flake: Verdict(Kind.FLAKY, urls[0], times=len(urls)) for flake, urls in links.items()} | verdicts


async def _coming_and_going(memory: Memory, sightings: Sequence[Sighting], chance: "_Chance") -> dict[Flake, Verdict]:
    """On the default branch, even if nobody re-runs it."""
    alike: dict[tuple[str, str], dict[Flake, list[Sighting]]] = {}
    for seen in sightings:
        flake = Flake.of(seen.fingerprint, seen.test, seen.job, seen.ci)
        alike.setdefault((seen.ci, seen.job), {}).setdefault(flake, []).append(seen)
    verdicts = {}
    for (ci, job), flakes in alike.items():
        results = await memory.results(ci, job) if any(len(seen) > 1 for seen in flakes.values()) else []
        for flake, some in flakes.items():
            keys = {each.check_key for each in some}
            if await chance.explains(list(_relapses(results, keys))):
                times = sum(result.check_key in keys for result in results)
                verdicts[flake] = Verdict(Kind.FLAKY, some[0].url, times=times, out_of=len(results))
    return verdicts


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
        count = 0
        for span in relapses if len(relapses) >= _FEWEST_RECOVERIES else ():
            if span not in self._known and len(self._known) < _MOST_COMPARISONS:
                self._known[span] = not await self._touches_our_files(*span)
            count += self._known.get(span, False)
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
