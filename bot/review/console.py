"""A Jenkins check holds the cut-off tail of each failed stage. The console log has it all, but as one stream."""

from dataclasses import replace

from bot.diagnosis.naming import same_test
from bot.diagnosis.result import Basis, Cause
from bot.report.model import Reading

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
    unclaimed = [cause for cause in console.diagnosis.causes if cause.basis in (Basis.ERROR, Basis.TEST_NAME)]
    for name, stage in stages.items():
        if claimed := [cause for cause in console.diagnosis.causes if _is_seen_in(stage, cause)]:
            unclaimed = [cause for cause in unclaimed if cause not in claimed]
            own = [cause for cause in stage.diagnosis.causes if cause.basis is Basis.ERROR]
            shared[name] = _with_causes(console, [*own, *claimed])
    if unclaimed:
        shared[build] = _with_causes(console, unclaimed)
    return shared


def _is_seen_in(stage: Reading, cause: Cause) -> bool:
    return any(
        own.fingerprint == cause.fingerprint
        or any(same_test(one, other) for one in own.tests[:_TESTS_COMPARED] for other in cause.tests[:_TESTS_COMPARED])
        for own in stage.diagnosis.causes
    )


def _with_causes(reading: Reading, causes: list[Cause]) -> Reading:
    distinct = tuple({cause.fingerprint: cause for cause in causes}.values())
    return replace(reading, diagnosis=replace(reading.diagnosis, causes=distinct))


def _warned(reading: Reading, warning: str) -> Reading:
    return replace(reading, diagnosis=replace(reading.diagnosis, warnings=(*reading.diagnosis.warnings, warning)))
