"""What reviews remember of one repository. It only saves calls and adds history, so a report can do without."""

from collections.abc import Collection, Set
from datetime import datetime

from bot.store.records import RECENT_RUNS, Dependence, JobResult, Observations, RerunNote, SeenFlake, Sighting


class Memory:
    """Lasts as long as the process. `bot.store.stored` keeps the same in the database."""

    is_lasting = False

    def __init__(self) -> None:
        self._readings: dict[str, bytes] = {}
        self._seen = Observations()
        self._notes: dict[str, RerunNote] = {}

    async def reading(self, key: str) -> bytes | None:
        return self._readings.get(key)

    async def keep_reading(self, key: str, data: bytes, *, complete: bool) -> None:
        self._readings[key] = data

    async def forget_incomplete_readings(self) -> None:
        """So that the logs that could not be had are asked for again."""
        self._readings.clear()

    async def last_patterns(self) -> tuple[str, ...]:
        """The last valid redaction patterns, which still apply while the config is broken."""
        return ()

    async def keep_patterns(self, patterns: tuple[str, ...]) -> None:
        pass

    async def remember(self, seen: Observations) -> None:
        self._seen.add(seen)

    async def jobs_with_failed_tests(self) -> set[str]:
        return set()

    async def flakes(self, keys: Set[str], *, since: datetime) -> list[SeenFlake]:
        """Those with one of these keys or families, newest first."""
        found = {e for e in self._seen.flakes if (e.key in keys or e.family in keys) and e.seen_at >= since}
        return sorted(found, key=lambda each: each.seen_at, reverse=True)

    async def sightings(self, keys: Set[str], *, since: datetime, in_pulls: bool) -> list[Sighting]:
        """Newest first, either of pull requests or of the default branch."""
        found = {each for each in self._seen.sightings if each.key in keys and each.seen_at >= since}
        return sorted((e for e in found if bool(e.pull) == in_pulls), key=lambda each: each.seen_at, reverse=True)

    async def results(self, ci: str, job: str) -> list[JobResult]:
        """The last `RECENT_RUNS`, newest first."""
        found = {each.run_id: each for each in self._seen.results if (each.ci, each.job) == (ci, job)}
        return sorted(found.values(), key=lambda each: each.seen_at, reverse=True)[:RECENT_RUNS]

    async def rerun_notes(self, sha: str) -> dict[str, RerunNote]:
        """The latest of each subject."""
        return dict(self._notes)

    async def put_rerun_note(self, sha: str, note: RerunNote) -> None:
        self._notes[note.subject] = note

    async def run_marks(self, run_ids: Collection[int]) -> dict[int, str]:
        """A run's mark changes whenever a webhook tells of a failure in it."""
        return {}

    async def note_dependences(self, number: int, dependences: Collection[Dependence]) -> None:
        pass
