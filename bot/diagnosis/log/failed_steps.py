"""Finds the steps that failed the job, by the marks that each CI system leaves in its logs."""

import datetime
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.diagnosis.log.lines import Log
from bot.diagnosis.log.marked_steps import marked_steps, step_of
from bot.diagnosis.log.steps import ACTIONS_END, Step, as_stamp, step_name, steps_of_the_job, time_of
from bot.diagnosis.request import FailedPart, Request

_MOST_TRAVIS_STEPS = 3
_MOST_STEPS = 50
_RESULT = re.compile(rb"  (.+): (Succeeded|Failed|Canceled|Skipped|Unknown)")
_TRAVIS_EXIT = rb'(?:^The command "(.*))?" (?:failed and )?exited with ([1-9]\d*)(?: during .*)?\.$'
_TRAVIS_END = (
    rb"\nDone\. Your build exited with (\d+)|\nYour build has been stopped|travis_(?:time|fold):|\nThe command \""
    rb"|\nThe job exceeded the maximum|\nNo output has been received in the last"
)
_TRAVIS_HUNG = rb"The job exceeded the maximum|No output has been received in the last"
_JENKINS_STAGE = rb"\[Pipeline\] \{ \((.*)\)$"
_JENKINS_AFTER = rb'Stage ".*" skipped due to earlier failure|\[Pipeline\] \{ \(Declarative: Post Actions'
_Times = tuple[datetime.datetime, datetime.datetime]


def failed_steps(log: Log, request: Request) -> list[Step]:
    """The steps that are evidence, in the order in which they ran, however the request names them."""
    if request.failed_parts is not None:
        return _parts(log, request.failed_parts) or [Step(1, log.length, failed=False)]
    if request.failed_step:
        windows = [request.failed_step, *request.later_failed_steps]
        steps = _actions(log, log.ends(), windows)
        return [_in_background(log, step, windows) for step in steps] if request.in_background else steps
    ends = log.ends()
    marked = [] if ACTIONS_END in ends else marked_steps(log)
    if any(step.has_start for step in marked):  # It outweighs what a tool printed for another CI's benefit.
        steps = _marked(log, marked)
    elif b"##[" in ends:
        steps = _actions(log, ends)
        if steps[-1].failed and _waited_for(log, steps[-1]):
            last = _in_background(log, steps.pop())
            steps = [*(step for step in steps if step.last < last.first), last]
    elif re.search(_TRAVIS_END, ends):
        steps = _travis(log, ends)
    elif b"\nFinished: " in ends or b"[Pipeline] " in ends or b" Finished: " in ends:
        steps = _jenkins(log, ends)
    else:
        steps = _marked(log, marked)
    return steps or [Step(1, log.length)]


def steps_between(steps: Sequence[Step], log: Log) -> Iterator[Step]:
    """The rest of the log: each stretch before, between and after these steps."""
    first = 1
    for step in sorted(steps, key=lambda step: step.first):
        if first < step.first:
            yield Step(first, step.first - 1, failed=False)
        first = max(first, step.last + 1)
    if first <= log.length:
        yield Step(first, log.length, failed=False)


def _parts(log: Log, parts: Sequence[FailedPart]) -> list[Step]:
    lasts = [*(min(part.first_line - 1, log.length) for part in parts[1:]), log.length]
    return [
        replace(step_of(log, part, last), position=position, script=part.script)
        for position, (part, last) in enumerate(zip(parts, lasts, strict=False))
    ]


def _marked(log: Log, steps: Sequence[Step]) -> list[Step]:
    if len(steps) > _MOST_STEPS:
        return []
    return [replace(step, last=_end_of_message(log, step.last)) for step in steps]


def _actions(log: Log, ends: bytes, windows: Sequence[_Times] = ()) -> list[Step]:
    if steps := list(itertools.islice(_steps_with_errors(log), _MOST_STEPS)):
        last, *earlier = steps
        failed = _as_requested(log, steps, windows) or [last, *(step for step in earlier if step.failed)]
        return [replace(step, failed=True) for step in reversed(failed)]
    for number, _ in log.containing(b"Process completed with exit code"):  # A copy that has lost its markers.
        return [Step(1, number, failed=True)]
    if (ACTIONS_END in ends or b"Post job cleanup." in ends) and not windows:
        return [Step(1, log.length, failed=False)]
    return [_last_step(log)]


def _as_requested(log: Log, steps: list[Step], windows: Sequence[_Times]) -> list[Step]:
    """Those that GitHub says failed, last first. The others were allowed to."""
    found, unclaimed = [], steps
    for position, window in reversed(list(enumerate(windows))):
        index = next((i for i, step in enumerate(unclaimed) if _ended_within(log, step, window)), None)
        if index is not None:
            found.append(replace(unclaimed[index], position=position))
            unclaimed = unclaimed[index + 1 :]
    return found


def _in_background(log: Log, step: Step, windows: Sequence[_Times] = ()) -> Step:
    """The step from its true start. The heading above a background step's error may be that of any step beside it."""
    names = _waited_for(log, step)
    headings = {
        number: name
        for number, prefixed in log.containing(b"##[group]Run ")
        if number < step.first and (name := step_name(log.peel(prefixed)))
    }
    if not headings:
        return step
    own = next((number for number, name in headings.items() if f"Run {name}" in names), 0)
    began = time_of(log, own or max(headings)) if step.position is None else as_stamp(windows[step.position][0])
    top = min((number for number in headings if began and time_of(log, number) >= began), default=max(headings))
    if top == max(headings) and (windows or own):
        return step
    echoed = (number for number in range(top, step.first) if log.line(number) == b"##[endgroup]")
    name = headings.get(own) or " + ".join(names) or None
    return replace(step, first=next(echoed, top) + 1, name=name, heading=own if own == top else 0)


def _waited_for(log: Log, step: Step) -> list[str]:
    """The names of the background steps that the runner, after this step's error, reports as failed."""
    waits = itertools.takewhile(lambda found: found[0] > step.last, log.containing(b" background step(s)."))
    names = []
    for number, _ in itertools.islice(waits, _MOST_STEPS):
        results = itertools.takewhile(bool, (_RESULT.fullmatch(line) for _, line in log.nearest(number, _MOST_STEPS)))
        names += [found[1].decode(errors="replace") for found in results if found and found[2] == b"Failed"]
    return names


def _steps_with_errors(log: Log) -> Iterator[Step]:
    """Last first. Each runs from after its echoed script to its last error, and has failed if that ends it."""
    last_error = script_end = None
    following = log.length + 1
    for number, prefixed in log.containing(b"##["):
        line = log.peel(prefixed)
        if name := step_name(line):
            if last_error:
                echoed = script_end or number
                failed = _ends_step(log, last_error, following)
                heading = number if echoed > number else 0
                yield Step(min(echoed + 1, last_error), last_error, name, failed, heading=heading)
            last_error, script_end, following = None, None, number
        elif line == b"##[endgroup]":
            script_end = number
        elif not last_error and b"##[error]" in prefixed and log.is_flagged(number):
            last_error, script_end = _end_of_message(log, number), None
    if last_error:
        yield Step(1, last_error, failed=_ends_step(log, last_error, following))


def _ends_step(log: Log, error: int, following: int) -> bool:
    """A step that passes may flag lines too, through a problem matcher."""
    return following - error <= 3 or b"exit code" in log.line(error)


def _end_of_message(log: Log, number: int) -> int:
    """An error's further lines have no timestamp of their own."""
    if not time_of(log, number):
        return number
    limit = min(log.length, number + 100)
    while number < limit and not time_of(log, number + 1):
        number += 1
    return number


def _last_step(log: Log) -> Step:
    """For a log that just stops, as when the runner is lost."""
    steps = steps_of_the_job(log)
    return Step(min(steps[-1].first, log.length), log.length, steps[-1].name) if steps else Step(1, log.length)


def _ended_within(log: Log, step: Step, window: _Times) -> bool:
    stamps = (time_of(log, number) for number in range(step.last, max(step.first, step.last - 100) - 1, -1))
    return as_stamp(window[0]) <= next(filter(None, stamps), b"") <= as_stamp(window[1])


def _travis(log: Log, ends: bytes) -> list[Step]:
    """Travis goes on after a command of `script` fails, so several may have."""
    if b"Done. Your build exited with 0" in ends:
        return [Step(1, log.length, failed=False)]
    lines = ((number, log.peel(line)) for number, line in log.containing(b"exited with "))
    exits = [
        (number, line) for number, line in itertools.islice(lines, 10_000) if b'" ' in line and line.endswith(b".")
    ]
    steps, previous = [], 0
    for number, line in reversed(exits):
        if failed := re.search(_TRAVIS_EXIT, line):
            steps.append(_travis_command(log, previous, number, failed[1]))
        previous = number
    if not steps and re.search(_TRAVIS_HUNG, ends):
        return [_travis_command(log, previous, log.length, None)]
    return steps[:_MOST_TRAVIS_STEPS] or [Step(min(previous + 1, log.length), log.length, failed=True)]


def _travis_command(log: Log, after: int, last: int, command: bytes | None) -> Step:
    """From where Travis echoed the command. One that hung has no closing line to name it, and is the last."""
    if command is None:
        quoted = (log.peel(line) for number, line in log.containing(b'The command "') if after < number <= last)
        command = next(quoted, b"").removeprefix(b'The command "')
    echo = b"$ " + command.removeprefix(b"eval ").strip()[:30]
    for number, prefixed in log.containing(echo):
        line = log.peel(prefixed)
        if number <= after:
            break
        if number < last and line.startswith(echo):
            return Step(number + 1, last, line[2:].decode(errors="replace"), failed=True)
    return Step(min(after + 1, last), last, command.decode(errors="replace") or None, failed=True)


def _jenkins(log: Log, ends: bytes) -> list[Step]:
    """The failed stage is the last one that ran. Parallel branches share the log, so they all count."""
    if re.search(rb"Finished: SUCCESS\s*$", ends):
        return [Step(1, log.length, failed=False)]
    failed = True if b"Finished: " in ends else None
    if b"Finished: UNSTABLE" in ends or any(log.containing(b"[Pipeline] parallel")):
        return [Step(1, log.length, failed=failed)]
    skipped = [number for number, _ in log.containing(b"skipped due to earlier failure")]
    last = log.length
    for number, prefixed in log.containing(b"[Pipeline] { ("):
        line = log.peel(prefixed)
        if re.search(_JENKINS_AFTER, line) or (skipped and number >= skipped[-1] - 2):
            last = number - 1
        elif (stage := re.match(_JENKINS_STAGE, line)) and number < last:
            epilogue = [number for number, _ in log.containing(b"[Pipeline] End of Pipeline")][:1]
            after = [Step(epilogue[0], log.length, failed=failed)] if epilogue and last < epilogue[0] else []
            return [Step(number + 1, last, stage[1].decode(errors="replace"), failed), *after]
    return [Step(1, log.length, failed=failed)]
