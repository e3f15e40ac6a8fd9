"""Finds the step that failed the job, by the marks that each CI system leaves in its logs."""

import datetime
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.diagnosis.log import Log
from bot.diagnosis.request import Request

_MOST_SCOPES = 3
_TIME = re.compile(rb"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d")
# Steps that run after a failure, and fail because of it.
_AFTERMATH = (
    r"(?i)upload-artifact|codecov|coveralls|slack|notif|annotat|comment|test-?report|report-action|junit|test-?results?"
    r"|^(?:exit [1-9]|false)$|^(?:cat|tail|ls|tar|zip|cp|mv|docker(?:[ -]compose)? (?:logs|stop|rm|kill|down))\b"
    r"|^Publish|^Post[ -]job|^Finalize"
)
_TRAVIS_EXIT = rb'(?:^The command "(.*))?" (?:failed and )?exited with ([1-9]\d*)(?: during .*)?\.$'
_TRAVIS_END = (
    rb"\nDone\. Your build exited with (\d+)|\nYour build has been stopped|travis_(?:time|fold):|\nThe command \""
    rb"|\nThe job exceeded the maximum|\nNo output has been received in the last"
)
_TRAVIS_HUNG = rb"The job exceeded the maximum|No output has been received in the last"
_JENKINS_STAGE = rb"\[Pipeline\] \{ \((.*)\)$"
_JENKINS_AFTER = rb'Stage ".*" skipped due to earlier failure|\[Pipeline\] \{ \(Declarative: Post Actions'


@dataclass(frozen=True, slots=True)
class Scope:
    first: int
    last: int
    step: str | None = None
    failed: bool | None = None
    """None where the log does not say how the job ended."""


def scopes_of(log: Log, request: Request) -> list[Scope]:
    """The parts of the log that are evidence, most important first."""
    ends = log.ends()
    if b"##[" in ends or request.failed_step:
        scopes = _actions(log, request, ends)
    elif re.search(_TRAVIS_END, ends):
        scopes = _travis(log, ends)
    elif b"\nFinished: " in ends or b"[Pipeline] " in ends or b" Finished: " in ends:
        scopes = _jenkins(log, ends)
    else:
        scopes = []
    return scopes or [Scope(1, log.length, failed=True if request.failed_step else None)]


def is_aftermath(step: str | None) -> bool:
    return re.search(_AFTERMATH, step or "") is not None


def _actions(log: Log, request: Request, ends: bytes) -> list[Scope]:
    """GitHub Actions, and Azure Pipelines, which it descends from."""
    fallback = None
    for step in _steps_with_errors(log):
        if request.failed_step and _ended_within(log, step, request.failed_step):
            return [step]
        aftermath = is_aftermath(step.step)
        if not aftermath and not request.failed_step:
            return [step]
        if fallback is None or is_aftermath(fallback.step):
            fallback = step
    if fallback:
        return [fallback]
    for number, _ in log.containing(b"Process completed with exit code"):  # A copy that has lost its markers.
        return [Scope(1, number, failed=True)]
    finished = re.search(rb"Cleaning up orphan processes|Post job cleanup\.|##\[section\]Finishing: Finalize", ends)
    if finished and not request.failed_step:
        return [Scope(1, log.length, failed=False)]
    return [_last_step(log)]


def _steps_with_errors(log: Log) -> Iterator[Scope]:
    """Last first. Each runs from after its echoed script to its last error."""
    last_error = script_end = None
    for number, prefixed in log.containing(b"##["):
        line = log.peel(prefixed)
        if name := _step_name(line):
            if last_error:
                echoed = script_end if script_end and line.startswith(b"##[group]") else number
                yield Scope(min(echoed + 1, last_error), last_error, name, failed=True)
            last_error = script_end = None
        elif line == b"##[endgroup]":
            script_end = number
        elif not last_error and b"##[error]" in prefixed and log.is_flagged(number):
            last_error, script_end = _end_of_message(log, number), None
    if last_error:
        yield Scope(1, last_error, failed=True)


def _step_name(line: bytes) -> str | None:
    for opening in (b"##[group]Run ", b"##[section]Starting: "):
        if line.startswith(opening):
            return line.removeprefix(opening).decode(errors="replace")
    return None


def _end_of_message(log: Log, number: int) -> int:
    """An error's further lines have no timestamp of their own."""
    if not _TIME.search(log.prefixed(number)[:300]):
        return number
    limit = min(log.length, number + 100)
    while number < limit and not _TIME.search(log.prefixed(number + 1)[:300]):
        number += 1
    return number


def _last_step(log: Log) -> Scope:
    """For a log that just stops, as when the runner is lost."""
    script_end = None
    for number, prefixed in log.containing(b"##["):
        line = log.peel(prefixed)
        if name := _step_name(line):
            return Scope(min((script_end or number) + 1, log.length), log.length, name)
        if line == b"##[endgroup]":
            script_end = number
    return Scope(1, log.length)


def _ended_within(log: Log, step: Scope, window: tuple[datetime.datetime, datetime.datetime]) -> bool:
    stamps = (_TIME.search(log.prefixed(n)[:300]) for n in range(step.last, max(step.first, step.last - 100) - 1, -1))
    stamp = next(filter(None, stamps), None)
    # The API's times are whole seconds, as these are once the fraction is left off.
    started, ended = (time.astimezone(datetime.UTC).strftime("%Y-%m-%dT%H:%M:%S").encode() for time in window)
    return stamp is not None and started <= stamp[0] <= ended


def _travis(log: Log, ends: bytes) -> list[Scope]:
    """Travis goes on after a command of `script` fails, so several may have."""
    if b"Done. Your build exited with 0" in ends:
        return [Scope(1, log.length, failed=False)]
    lines = ((number, log.peel(line)) for number, line in log.containing(b"exited with "))
    exits = [
        (number, line) for number, line in itertools.islice(lines, 10_000) if b'" ' in line and line.endswith(b".")
    ]
    scopes, previous = [], 0
    for number, line in reversed(exits):
        if failed := re.search(_TRAVIS_EXIT, line):
            scopes.append(_travis_command(log, previous, number, failed[1]))
        previous = number
    if not scopes and re.search(_TRAVIS_HUNG, ends):
        return [_travis_command(log, previous, log.length, None)]
    return scopes[:_MOST_SCOPES] or [Scope(min(previous + 1, log.length), log.length, failed=True)]


def _travis_command(log: Log, after: int, last: int, command: bytes | None) -> Scope:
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
            return Scope(number + 1, last, line[2:].decode(errors="replace"), failed=True)
    return Scope(min(after + 1, last), last, command.decode(errors="replace") or None, failed=True)


def _jenkins(log: Log, ends: bytes) -> list[Scope]:
    """The failed stage is the last one that ran. Parallel branches share the log, so they all count."""
    if re.search(rb"Finished: SUCCESS\s*$", ends):
        return [Scope(1, log.length, failed=False)]
    failed = True if b"Finished: " in ends else None
    if b"Finished: UNSTABLE" in ends or any(log.containing(b"[Pipeline] parallel")):
        return [Scope(1, log.length, failed=failed)]
    skipped = [number for number, _ in log.containing(b"skipped due to earlier failure")]
    last = log.length
    for number, prefixed in log.containing(b"[Pipeline] { ("):
        line = log.peel(prefixed)
        if re.search(_JENKINS_AFTER, line) or (skipped and number >= skipped[-1] - 2):
            last = number - 1
        elif (stage := re.match(_JENKINS_STAGE, line)) and number < last:
            epilogue = [number for number, _ in log.containing(b"[Pipeline] End of Pipeline")][:1]
            after = [Scope(epilogue[0], log.length, failed=failed)] if epilogue and last < epilogue[0] else []
            return [Scope(number + 1, last, stage[1].decode(errors="replace"), failed), *after]
    return [Scope(1, log.length, failed=failed)]
