"""Which of the jobs and steps that a failed build skipped it usually runs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Skipped(NamedTuple):
    """What one build left out, but for uploads and clean-up."""

    jobs: Sequence[str]
    steps: Mapping[str, Sequence[str]]
    """By the jobs that ran."""


def usually_run(ours: Skipped, green: Sequence[Skipped] = ()) -> list[str]:
    """The names of its steps and jobs, less those that every green build skipped too.

    A name that those lack stays, since a skipped matrix is listed under one name and a matrix that ran under many.
    """
    names = []
    for job, steps in ours.steps.items():
        names += _without_common(steps, [build.steps[job] for build in green if job in build.steps])
    return names + _without_common(ours.jobs, [build.jobs for build in green])


def _without_common(names: Sequence[str], skipped_then: Sequence[Sequence[str]]) -> list[str]:
    if not skipped_then:
        return list(names)
    return [name for name in names if any(name not in skipped for skipped in skipped_then)]
