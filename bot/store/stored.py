"""A repository's `Memory`, kept in the database."""

from collections.abc import Collection, Iterable
from datetime import datetime

from bot.store import redactions
from bot.store.database import Database
from bot.store.dependents import Dependents
from bot.store.history import History
from bot.store.memory import Memory
from bot.store.readings import Readings
from bot.store.records import Dependence, JobResult, RerunNote, SeenFailure, SeenFlake, Sighting
from bot.store.reruns import RerunNotes
from bot.store.run_news import RunNews


class StoredMemory(Memory):
    is_lasting = True

    def __init__(self, database: Database, repository_id: int) -> None:
        self._place = (database, repository_id)
        self._history = History(database, repository_id)

    async def reading(self, key: str) -> bytes | None:
        return await Readings(*self._place).get(key)

    async def keep_reading(self, key: str, data: bytes, *, complete: bool) -> None:
        await Readings(*self._place).put(key, data, complete=complete)

    async def forget_incomplete_readings(self) -> None:
        await Readings(*self._place).forget_incomplete()

    async def last_patterns(self) -> tuple[str, ...]:
        return await redactions.last_patterns(*self._place)

    async def keep_patterns(self, patterns: tuple[str, ...]) -> None:
        await redactions.keep_patterns(*self._place, patterns)

    async def add_failures(self, seen: Iterable[SeenFailure]) -> None:
        await self._history.add_failures(seen)

    async def jobs_with_failed_tests(self) -> set[str]:
        return await self._history.jobs_with_failed_tests()

    async def add_flakes(self, seen: Iterable[SeenFlake]) -> None:
        await self._history.add_flakes(seen)

    async def flakes(self, signatures: Collection[str], *, since: datetime) -> list[SeenFlake]:
        return await self._history.flakes(signatures, since=since)

    async def add_sightings(self, seen: Iterable[Sighting]) -> None:
        await self._history.add_sightings(seen)

    async def sightings(self, signatures: Collection[str], *, since: datetime, in_pulls: bool) -> list[Sighting]:
        return await self._history.sightings(signatures, since=since, in_pulls=in_pulls)

    async def add_results(self, results: Iterable[JobResult]) -> None:
        await self._history.add_results(results)

    async def results(self, ci: str, job: str) -> list[JobResult]:
        return await self._history.results(ci, job)

    async def rerun_notes(self, sha: str) -> dict[str, RerunNote]:
        return await RerunNotes(*self._place, sha).latest()

    async def put_rerun_note(self, sha: str, note: RerunNote) -> None:
        await RerunNotes(*self._place, sha).put(note)

    async def run_marks(self, run_ids: Collection[int]) -> dict[int, str]:
        return await RunNews(*self._place).marks(run_ids)

    async def note_dependences(self, number: int, dependences: Collection[Dependence]) -> None:
        await Dependents(*self._place).note(number, dependences)
