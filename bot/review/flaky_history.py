"""What the repository's history says of failures that come and go by themselves."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from bot.ci.subject import Subject
from bot.report.model import FailedJob, Kind, Verdict
from bot.report.verdicts.flakes import FLAKY_DAYS, Flake, flakes_in
from bot.store.memory import Memory
from bot.store.records import JobResult, Sighting

_FEWEST_RECOVERIES = 2  # One break and its fix is no flake.


async def flaky_verdicts(memory: Memory, subject: Subject, jobs: Collection[FailedJob]) -> dict[Flake, Verdict]:
    signatures = {flake.signature for job in jobs for flake, _ in flakes_in(job)}
    if not signatures:
        return {}
    since = datetime.now(UTC) - timedelta(days=FLAKY_DAYS)
    on_trunk = await memory.sightings(signatures, since=since, in_pulls=False)
    verdicts = await _coming_and_going(memory, [each for each in on_trunk if each.sha != subject.sha])
    links: dict[Flake, list[str]] = {}
    for seen in await memory.flakes(signatures, since=since):
        is_own = subject.pull and (
            seen.pull == subject.pull.number or (subject.is_trusted and seen.branch == subject.branch)
        )
        if seen.sha != subject.sha and not is_own:
            links.setdefault(Flake.of(seen.fingerprint, seen.test, seen.job, seen.ci), []).append(seen.url)
    return {flake: Verdict(Kind.FLAKY, urls[0], times=len(urls)) for flake, urls in links.items()} | verdicts


async def _coming_and_going(memory: Memory, sightings: Sequence[Sighting]) -> dict[Flake, Verdict]:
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
            if _recoveries(results, keys) >= _FEWEST_RECOVERIES:
                times = sum(result.check_key in keys for result in results)
                verdicts[flake] = Verdict(Kind.FLAKY, some[0].url, times=times, out_of=len(results))
    return verdicts


def _recoveries(results: Sequence[JobResult], failed_so: Collection[str]) -> int:
    """A run that failed otherwise may not have got as far as the test, so it says nothing."""
    telling = [result for result in results if result.passed or result.check_key in failed_so]
    return sum(later.passed and not earlier.passed for later, earlier in pairwise(telling))
