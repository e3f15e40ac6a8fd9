"""Finds the steps that failed the job, by the marks that each CI system leaves in its logs."""

import datetime
import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.diagnosis.log.clean import clean
from bot.diagnosis.log.lines import Log
from bot.diagnosis.log.prefixes import ERROR_MARKER
from bot.diagnosis.request import FailedPart, Request
from bot.rules.patterns import PatternSet, compile_pattern, source_of
from bot.rules.rule import Role, Rule, Weight
from bot.rules.ruleset import builtin_of

_MOST_TRAVIS_STEPS = 3
_TIME = re.compile(rb"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d")
_MOST_STEPS = 50
_MOST_LISTED_STEPS = 500
_ACTION = re.compile(r"\./\S*$|[\w.-]+/[\w./-]+@\S+$")
_STOPS_ON_ERROR = re.compile(rb"shell: \S*sh\S* (?:\S+ )*-[a-z]*e")
_ACTIONS_END = b"Cleaning up orphan processes"
_LONGEST_SCRIPT = 100
_AFTER_SCRIPT = (b"shell: ", b"with:", b"env:", b"##[")
_VARIABLE = re.compile(rb"  \w+: .")
_RESULT = re.compile(rb"  (.+): (Succeeded|Failed|Canceled|Skipped|Unknown)")
_COMMAND_END = re.compile(rb"&&|\|\|?|;")
_TRAVIS_EXIT = rb'(?:^The command "(.*))?" (?:failed and )?exited with ([1-9]\d*)(?: during .*)?\.$'
_TRAVIS_END = (
    rb"\nDone\. Your build exited with (\d+)|\nYour build has been stopped|travis_(?:time|fold):|\nThe command \""
    rb"|\nThe job exceeded the maximum|\nNo output has been received in the last"
)
_TRAVIS_HUNG = rb"The job exceeded the maximum|No output has been received in the last"
_JENKINS_STAGE = rb"\[Pipeline\] \{ \((.*)\)$"
_JENKINS_AFTER = rb'Stage ".*" skipped due to earlier failure|\[Pipeline\] \{ \(Declarative: Post Actions'

_OPENING_LINES = 3
_EPILOGUE_LINES = 2000  # What hooks may print after the failure. Any other log costs only a look at these.
_LAST_LINES = 3  # A step that passes may flag errors too, but does not end with one.

_Times = tuple[datetime.datetime, datetime.datetime]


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


def failed_steps(log: Log, request: Request) -> list[Step]:
    """The steps that are evidence, in the order in which they ran, however the request names them."""
    if request.failed_parts is not None:
        return _parts(log, request.failed_parts) or [Step(1, log.length, failed=False)]
    if request.failed_step:
        windows = [request.failed_step, *request.later_failed_steps]
        steps = _actions(log, log.ends(), windows)
        return [_in_background(log, step, windows) for step in steps] if request.in_background else steps
    ends = log.ends()
    marked = [] if _ACTIONS_END in ends else marked_steps(log)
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


def steps_of_the_job(log: Log) -> list[Step]:
    """All those of GitHub Actions that ran, in order, up to the job's own clean-up."""
    steps, last, script_end = [], log.length, None
    for number, prefixed in log.containing(b"##["):
        line = log.peel(prefixed)
        if name := _step_name(line):
            steps.append(Step((script_end or number) + 1, last, name, heading=number))
            last, script_end = number - 1, None
            if len(steps) == _MOST_LISTED_STEPS:
                break
        elif line == b"##[endgroup]":
            script_end = number
    if steps:
        epilogue = range(max(steps[0].first, log.length - _EPILOGUE_LINES), log.length + 1)
        ends = (number - 1 for number in epilogue if log.line(number) in (b"Post job cleanup.", _ACTIONS_END))
        steps[0] = replace(steps[0], last=next(ends, log.length))
    return steps[::-1]


def is_inside_an_action(log: Log, step: Step, steps: Sequence[Step], began: datetime.datetime) -> bool:
    """Whether an action that printed nothing of its own opened above it, since the time when GitHub says it began."""
    silent = (each for each in steps if each.heading < step.heading and each.first > each.last)
    actions = (each for each in silent if not any(line.startswith(b"shell: ") for line in _echoed(log, each)))
    return any(_time_of(log, each.heading) >= _as_stamp(began) for each in actions if _ACTION.match(each.name or ""))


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
    if (_ACTIONS_END in ends or b"Post job cleanup." in ends) and not windows:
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
        if number < step.first and (name := _step_name(log.peel(prefixed)))
    }
    if not headings:
        return step
    own = next((number for number, name in headings.items() if f"Run {name}" in names), 0)
    began = _time_of(log, own or max(headings)) if step.position is None else _as_stamp(windows[step.position][0])
    top = min((number for number in headings if began and _time_of(log, number) >= began), default=max(headings))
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
        if name := _step_name(line):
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


def _step_name(line: bytes) -> str | None:
    opening = b"##[group]Run "
    return line.removeprefix(opening).decode(errors="replace") if line.startswith(opening) else None


def _end_of_message(log: Log, number: int) -> int:
    """An error's further lines have no timestamp of their own."""
    if not _time_of(log, number):
        return number
    limit = min(log.length, number + 100)
    while number < limit and not _time_of(log, number + 1):
        number += 1
    return number


def _last_step(log: Log) -> Step:
    """For a log that just stops, as when the runner is lost."""
    script_end = None
    for number, prefixed in log.containing(b"##["):
        line = log.peel(prefixed)
        if name := _step_name(line):
            return Step(min((script_end or number) + 1, log.length), log.length, name)
        if line == b"##[endgroup]":
            script_end = number
    return Step(1, log.length)


def _ended_within(log: Log, step: Step, window: _Times) -> bool:
    stamps = (_time_of(log, number) for number in range(step.last, max(step.first, step.last - 100) - 1, -1))
    return _as_stamp(window[0]) <= next(filter(None, stamps), b"") <= _as_stamp(window[1])


def _time_of(log: Log, number: int) -> bytes:
    """The line's timestamp, or nothing. It is in whole seconds, as the API's times are."""
    found = _TIME.search(log.prefixed(number)[:300])
    return found[0] if found else b""


def _as_stamp(time: datetime.datetime) -> bytes:
    return time.astimezone(datetime.UTC).strftime("%Y-%m-%dT%H:%M:%S").encode()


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


class _Mark(NamedTuple):
    line: int
    rule: Rule

    @property
    def pack(self) -> str:
        return self.rule.id.partition("/")[0]

    @property
    def opens(self) -> bool:
        return self.rule.role is Role.STEP_START

    @property
    def fails(self) -> bool:
        return self.rule.role is Role.STEP_FAILURE

    @property
    def closes(self) -> bool:
        """A hint is an error after which the step may go on."""
        return self.fails and self.rule.weight is not Weight.HINT


def marked_steps(log: Log) -> list[Step]:
    """Those that failed. If none did, the log is of a job that passed, or it just stops in its last step."""
    opening = _opening(log, 1, log.length)
    if not (opening or any(mark.closes for mark in _marks(log, log.length - _EPILOGUE_LINES, log.length))):
        return []
    marks = list(_marks(log, 1, log.length))
    closing = {mark.pack for mark in marks if mark.closes}
    # A job may print what looks like another CI's marks.
    start = opening or next((mark for mark in marks if mark.opens and mark.pack in closing), None)
    marks = [mark for mark in marks if mark.pack == start.pack] if start else [mark for mark in marks if mark.closes]
    if failed := list(_steps_marked_failed(log, marks)):
        return failed
    if any(mark.rule.role is Role.JOB_END for mark in marks):
        return [Step(1, log.length, failed=False, has_start=True)]
    return [replace(_step(log, marks[-1], log.length), failed=None)]


def step_of(log: Log, part: FailedPart, last: int) -> Step:
    """All of the part is the step's, whatever it printed, but for its echoed script and what follows its end."""
    first, start = min(part.first_line, last), _opening(log, part.first_line, last)
    step = Step(first, last, failed=True)
    if start:
        marks = _marks(log, max(first, last - _EPILOGUE_LINES), last)
        last = max((mark.line for mark in marks if mark.closes and mark.pack == start.pack), default=last)
        step = _step(log, start, last)
    script = {line.strip() for line in part.script.encode(errors="replace").splitlines()}
    printed = (number for number in range(step.first, last) if log.line(number).strip() not in script)
    return replace(step, first=next(printed, last))


def closes_a_step(text: bytes) -> bool:
    rules, patterns = _rules()
    found = patterns.search(clean(text).split(b"\n")).values()
    return any(_Mark(0, rules[hit]).closes for hits in found for hit in hits)


def _steps_marked_failed(log: Log, marks: Sequence[_Mark]) -> Iterator[Step]:
    """Each runs to its failure from its start, or else from the failure before it."""
    starts = [index for index, mark in enumerate(marks) if mark.opens]
    final = max((mark.line for mark in marks if mark.fails), default=0)
    previous = 0
    for index, following in itertools.pairwise([0, *starts, len(marks)]):
        failures = [mark for mark in marks[index:following] if mark.fails]
        if not failures:
            continue
        ends, last = [mark.line for mark in failures if mark.closes], failures[-1].line
        if not (ends or last == final or marks[following].line - last <= _LAST_LINES):
            continue
        for end in (*ends[:-1], last):
            is_first = marks[index].opens and marks[index].line > previous
            yield _step(log, marks[index], end) if is_first else Step(previous + 1, end, failed=True)
            previous = end


def _step(log: Log, start: _Mark, end: int) -> Step:
    """The echoed command names the step, and is no part of what it printed."""
    rule, line = start.rule, start.line
    own = compile_pattern(source_of(rule)).captures(log.line(line)) or {}
    echo = rule.followed_by and line + 1 < end and compile_pattern(rule.followed_by).captures(log.line(line + 1))
    return Step(min(line + (2 if echo else 1), end), end, (echo or own).get("step"), failed=True, has_start=True)


def _opening(log: Log, first: int, last: int) -> _Mark | None:
    return next((mark for mark in _marks(log, first, min(last, first + _OPENING_LINES - 1)) if mark.opens), None)


def _marks(log: Log, first: int, last: int) -> Iterator[_Mark]:
    rules, patterns = _rules()
    for page in log.pages(max(1, first), last):
        skipped = max(0, first - page.first_line)
        lines = page.lines[skipped : last + 1 - page.first_line]
        for index in (each - skipped for each in page.flagged if 0 <= each - skipped < len(lines)):
            lines[index] = ERROR_MARKER + lines[index]
        for index, hits in sorted(patterns.search(lines).items()):
            yield _Mark(page.first_line + skipped + index, rules[min(hits)])


@functools.cache
def _rules() -> tuple[tuple[Rule, ...], PatternSet]:
    """Hints come last, so that they yield."""
    rules = [rule for role in (Role.STEP_START, Role.STEP_FAILURE, Role.JOB_END) for rule in builtin_of(role)]
    rules.sort(key=lambda rule: rule.weight is Weight.HINT)
    return tuple(rules), PatternSet([source_of(rule) for rule in rules])
