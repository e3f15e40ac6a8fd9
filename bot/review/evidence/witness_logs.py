"""Finds what was made of the log in which a flake, or another pull request's failure, was seen."""

from collections.abc import Iterable

from bot.review.logs import LogReader
from bot.store.records import SeenFlake, Sighting
from bot.verdicts.witness import WitnessLog

_FOR_ONE_FAILURE = 3
_MOST = 30  # For a review. A large one takes a while to parse.


class WitnessLogs:
    def __init__(self, reader: LogReader) -> None:
        self._reader = reader
        self._logs: dict[tuple[str, str], WitnessLog | None] = {}

    async def of(self, records: Iterable[SeenFlake | Sighting]) -> list[WitnessLog]:
        """Those of the first few records that are still kept. None is downloaded."""
        keys = [(seen.reading, seen.job) for seen in records if seen.reading][:_FOR_ONE_FAILURE]
        for key, job in keys:
            if (key, job) not in self._logs and len(self._logs) < _MOST:
                reading = (await self._reader.kept(key) or {}).get(job)
                self._logs[key, job] = WitnessLog(reading.diagnosis) if reading else None
        return [log for each in keys if (log := self._logs.get(each))]
