"""A job's step, and what GitHub Actions echoes at its head: its name, its script and its variables."""

import datetime
import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.diagnosis.log.lines import Log

_TIME = re.compile(rb"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d")
_MOST_LISTED_STEPS = 500
_ACTION = re.compile(r"\./\S*$|[\w.-]+/[\w./-]+@\S+$")
_STOPS_ON_ERROR = re.compile(rb"shell: \S*sh\S* (?:\S+ )*-[a-z]*e")
ACTIONS_END = b"Cleaning up orphan processes"
_LONGEST_SCRIPT = 100
_AFTER_SCRIPT = (b"shell: ", b"with:", b"env:", b"##[")
_VARIABLE = re.compile(rb"  \w+: .")
_COMMAND_END = re.compile(rb"&&|\|\|?|;")
EPILOGUE_LINES = 2000  # What hooks may print after the failure. Any other log costs only a look at these.


@dataclass(frozen=True, slots=True)
class Step:
    """The lines that one step of a job printed."""

    first: int
    last: int
    name: str | None = None
    failed: bool | None = None
    """None where the log does not say how the job ended."""
    heading: int = 0
    """The line that opens the step, above its echoed script."""
    position: int | None = None
    """Which of the request's failed steps it is."""
    script: str = ""
    """Where the request gives it."""
    has_start: bool = False
    """A pack's rule marks where it begins."""


def steps_of_the_job(log: Log) -> list[Step]:
    """All those of GitHub Actions that ran, in order, up to the job's own clean-up."""
    steps, last, script_end = [], log.length, None
    for number, prefixed in log.containing(b"##["):
        line = log.peel(prefixed)
        if name := step_name(line):
            steps.append(Step((script_end or number) + 1, last, name, heading=number))
            last, script_end = number - 1, None
            if len(steps) == _MOST_LISTED_STEPS:
                break
        elif line == b"##[endgroup]":
            script_end = number
    if steps:
        epilogue = range(max(steps[0].first, log.length - EPILOGUE_LINES), log.length + 1)
        ends = (number - 1 for number in epilogue if log.line(number) in (b"Post job cleanup.", ACTIONS_END))
        steps[0] = replace(steps[0], last=next(ends, log.length))
    return steps[::-1]


def is_inside_an_action(log: Log, step: Step, steps: Sequence[Step], began: datetime.datetime) -> bool:
    """Whether an action that printed nothing of its own opened above it, since the time when GitHub says it began."""
    silent = (each for each in steps if each.heading < step.heading and each.first > each.last)
    actions = (each for each in silent if not any(line.startswith(b"shell: ") for line in _echoed(log, each)))
    return any(time_of(log, each.heading) >= as_stamp(began) for each in actions if _ACTION.match(each.name or ""))


def script_of(log: Log, step: Step) -> tuple[str, bool]:
    """Its script or else its name, and whether its shell is known to stop at the first command that fails."""
    echoed = _echoed(log, step)
    script = list(itertools.takewhile(lambda line: not line.startswith(_AFTER_SCRIPT), echoed))
    if len(script) == _LONGEST_SCRIPT:
        return "", False
    text = b"\n".join(script).decode(errors="replace") or step.script or step.name or ""
    return text, any(map(_STOPS_ON_ERROR.match, echoed))


def secrets_given(log: Log, step: Step) -> int:
    return sum(line.count(b"***") for line in _echoed(log, step))


def variables_of(log: Log, step: Step) -> list[str]:
    """The lines of its `env:`, each `NAME: value`."""
    lines = list(itertools.dropwhile(lambda line: line != b"env:", _echoed(log, step)))
    return [line.decode(errors="replace").strip() for line in lines if _VARIABLE.match(line)]


def _echoed(log: Log, step: Step) -> list[bytes]:
    last = min(step.first - 1, step.heading + _LONGEST_SCRIPT)
    return [line for _, line in log.walk(step.heading, last)] if 0 < step.heading < last else []


def commands_of(log: Log, step: Step) -> list[bytes]:
    """Its action, or each command of its script."""
    script = itertools.takewhile(lambda line: not line.startswith(_AFTER_SCRIPT), _echoed(log, step))
    given = (step.script or step.name or "").encode(errors="replace").splitlines()
    lines = (line for line in [*given, *script] if not line.lstrip().startswith(b"#"))
    return [command for line in lines for command in map(bytes.strip, _COMMAND_END.split(line)) if command]


def step_name(line: bytes) -> str | None:
    opening = b"##[group]Run "
    return line.removeprefix(opening).decode(errors="replace") if line.startswith(opening) else None


def time_of(log: Log, number: int) -> bytes:
    """The line's timestamp, or nothing. It is in whole seconds, as the API's times are."""
    found = _TIME.search(log.prefixed(number)[:300])
    return found[0] if found else b""


def as_stamp(time: datetime.datetime) -> bytes:
    return time.astimezone(datetime.UTC).strftime("%Y-%m-%dT%H:%M:%S").encode()
