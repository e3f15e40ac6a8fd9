"""A Jenkins check holds the cut-off tail of each failed stage. The console log has it all, but as one stream."""

from dataclasses import replace

from bot.diagnosis.names import same_test
from bot.diagnosis.result import Basis, Cause
from bot.verdicts.job import Reading

_TESTS_COMPARED = 50


def share_out(console: Reading, stages: dict[str, Reading], *, build: str) -> dict[str, Reading]:
    """Gives each stage the console's causes that its own tail points to. The others stay with the `build`."""
    if console.problem:
        warning = f"The full console log was not read: {console.problem}."
        return {name: _warned(stage, warning) for name, stage in stages.items()}
    if not console.diagnosis.causes:
        return stages
    if len(stages) == 1:
        return dict.fromkeys(stages, console)

    shared = dict(stages)
    unclaimed = [cause for cause in console.diagnosis.causes if cause.basis.is_sure]
    for name, stage in stages.items():
        if claimed := [cause for cause in console.diagnosis.causes if _is_seen_in(stage, cause)]:
            unclaimed = [cause for cause in unclaimed if cause not in claimed]
            own = [cause for cause in stage.diagnosis.causes if cause.basis is Basis.ERROR]
            shared[name] = console.with_causes([*own, *claimed])
    if unclaimed:
        shared[build] = console.with_causes(unclaimed)
    return shared


def _is_seen_in(stage: Reading, cause: Cause) -> bool:
    return any(
        own.fingerprint == cause.fingerprint
        or any(same_test(one, other) for one in own.tests[:_TESTS_COMPARED] for other in cause.tests[:_TESTS_COMPARED])
        for own in stage.diagnosis.causes
    )


def _warned(reading: Reading, warning: str) -> Reading:
    return replace(reading, diagnosis=replace(reading.diagnosis, warnings=(*reading.diagnosis.warnings, warning)))
