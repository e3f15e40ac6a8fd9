"""Gives a diagnosis's frames the repository's paths and the head's line numbers, which are what a diff has."""

import posixpath
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from bot.diagnosis.describe.location import builtin_third_party
from bot.diagnosis.result import Cause, Diagnosis, Frame, Location
from bot.report.files.paths import installed_module
from bot.verdicts.change import Change


def places_to_find(diagnosis: Diagnosis, change: Change) -> list[Location]:
    """The places that may be in a changed file, or in an installed copy of the project."""
    causes = (each for cause in diagnosis.causes for each in (cause, *cause.runners_up))
    places = (frame.location for cause in causes for trace in (*_traces(cause), cause.mentions) for frame in trace)
    return [
        each for each in places if posixpath.basename(each.path) in change.base_names or installed_module(each.path)
    ]


@dataclass(frozen=True)
class FrameResolver:
    files: Mapping[str, str | None]
    """The repository's file for a path in the log."""
    in_head: Callable[[Location], Location] = lambda location: location

    def diagnosis(self, diagnosis: Diagnosis) -> Diagnosis:
        return replace(diagnosis, causes=tuple(map(self._cause, diagnosis.causes)))

    def _cause(self, cause: Cause) -> Cause:
        cause = replace(cause, location=self._own_installed(cause) or cause.location)
        return replace(
            cause,
            traces=tuple(dict.fromkeys(filter(None, map(self._trace, _traces(cause))))),
            mentions=self._trace(cause.mentions),
            runners_up=tuple(map(self._cause, cause.runners_up)),
        )

    def _own_installed(self, cause: Cause) -> Location | None:
        """Where it fails, if that is in the project's own package as tox or a wheel installs it."""
        if not cause.traces:
            return None
        for location, _ in cause.traces[0]:
            if not installed_module(location.path):
                break
            if file := self.files.get(location.path):
                return Location(file, location.line)
        return None

    def _trace(self, frames: Iterable[Frame]) -> tuple[Frame, ...]:
        resolved = []
        for frame in frames:
            path, line = frame.location.path, frame.location.line
            file = self.files.get(path) or (None if path in builtin_third_party() else path)
            if file:
                resolved.append(frame._replace(location=self.in_head(Location(file, line))))
        return tuple(resolved)


def _traces(cause: Cause) -> Iterator[tuple[Frame, ...]]:
    """Each place that an error states is a trace of one frame."""
    yield from cause.traces
    traced = {frame.location for frame in cause.deepest_frames}
    yield from ((Frame(location),) for location in cause.locations_shown if location not in traced)
