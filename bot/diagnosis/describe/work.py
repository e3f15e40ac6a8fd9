"""Says what each step did, and how far one that failed came. That everything ran has to be shown, never assumed."""

import bisect
import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.diagnosis import normalise
from bot.diagnosis.describe.script import Command, Script, commands_in, echoed
from bot.diagnosis.log.steps import Step, is_inside_an_action, script_of, secrets_given, steps_of_the_job, variables_of
from bot.diagnosis.rank.steps import Ranking
from bot.diagnosis.redact.quoting import LONGEST_QUOTE, Quoter
from bot.diagnosis.request import Request
from bot.diagnosis.result import Reach, StepWork
from bot.diagnosis.scan.marks import Mark, Marker
from bot.rules.rule import Role, Weight, meaning_of
from bot.rules.terms import CLEAN_UP_NAME, SIGN_OFF, STOP_OPTION

_CLOSING_LINES = 40
_LAST_WORDS = 8
_MOST_NAMED = 200
_LONGEST_NAME = 120
_VERSION = re.compile(r"@\S+$")
_WORD = re.compile(rb"[A-Za-z]{2}")


def work_of(rankings: Sequence[Ranking], marker: Marker, quoter: Quoter, request: Request) -> tuple[StepWork, ...]:
    """Of all the job's steps, in order. One that was not scanned has only its name."""
    log, describer = marker.log, _Describer(marker, quoter)
    steps = steps_of_the_job(log)
    failed = [ranking for ranking in rankings if ranking.outline.step.failed is not False]
    if not failed:
        marks = [mark for ranking in rankings for mark in ranking.outline.progress]
        return tuple(describer.passed(step, marks) for step in steps or [Step(1, log.length)])
    work = {step.last: describer.named(step) for step in steps}
    windows = [request.failed_step, *request.later_failed_steps]
    for ranking in failed:
        step = ranking.outline.step
        key = next((each.last for each in steps if each.last >= step.last), step.last)
        window = None if step.position is None or not request.failed_step else windows[step.position]
        is_inner = window is not None and is_inside_an_action(log, step, steps, window[0])
        work[key] = describer.failed(ranking, is_inner=is_inner)
    return tuple(work[key] for key in sorted(work))


class _Describer:
    def __init__(self, marker: Marker, quoter: Quoter) -> None:
        self._log = marker.log
        self._facts = marker.facts
        self._quoter = quoter

    def named(self, step: Step) -> StepWork:
        name = step.name or ""
        commands = list(commands_in(script_of(self._log, step)[0], self._facts))
        checks_nothing = bool(name) and all(command.is_idle for command in commands)
        return StepWork(
            name=self._quoted(name),
            key=normalise.hashed(self._quoter.blanked(_VERSION.sub("", name)).encode()),
            commands=tuple(self._quoted(command.text, LONGEST_QUOTE) for command in commands[:_MOST_NAMED]),
            secrets=secrets_given(self._log, step),
            checks_nothing=checks_nothing or CLEAN_UP_NAME.search(f"Run {name}") is not None,
        )

    def passed(self, step: Step, progress: Sequence[Mark]) -> StepWork:
        start, end = (
            bisect.bisect(progress, line, key=lambda mark: mark.number) for line in (step.first - 1, step.last)
        )
        marks = progress[start:end]
        since = max((mark.number + 1 for mark in marks if mark.rule.role is Role.SUMMARY), default=step.first)
        lines = map(self._log.line, range(step.last, max(since - 1, step.last - _CLOSING_LINES), -1))
        telling = (line for line in lines if _WORD.search(line) and not SIGN_OFF.search(line.decode(errors="replace")))
        closing = self._shapes(list(itertools.islice(telling, 1)))
        last = map(self._log.line, range(max(step.first, step.last - _LAST_WORDS + 1), step.last + 1))
        last_words = tuple(normalise.hashed(self._quoter.salt + normalise.wording(line)) for line in last)
        return replace(self._done(step, marks), closing=closing, last_words=last_words)

    def failed(self, ranking: Ranking, *, is_inner: bool) -> StepWork:
        outline, step = ranking.outline, ranking.outline.step
        work = replace(self._done(step, outline.progress), closing=self._closing(ranking), is_inner=is_inner)
        if ranking.is_aftermath or CLEAN_UP_NAME.search(f"Run {step.name}"):
            return replace(work, reach=Reach.END)
        text, stops_on_error = script_of(self._log, step)
        echoes = outline.progress_of(Role.ECHO)
        script = Script(text, echoes, self._facts, stops_on_error=stops_on_error)
        begun = _LastBegun(script, ranking)
        ran = [*script.commands[: begun.index + 1], *self._echoed(echoes)]
        settings = [text, *variables_of(self._log, step)]  # A variable may hold the option, as `GOFLAGS` does.
        gives_up = any(command.gives_up for command in ran) or any(map(STOP_OPTION.search, settings))
        reach = _reach(ranking, script, begun, gives_up=gives_up)
        if is_inner and reach in (Reach.END, Reach.BUILT):
            reach = Reach.UNKNOWN
        if script.saves_status:  # Its later commands did run. What is not known is how they fared.
            return replace(work, reach=reach)
        later = tuple(self._quoted(command.text) for command in begun.later[:_MOST_NAMED])
        return replace(work, reach=reach, later=later, skipped_later=begun.is_sure)

    def _done(self, step: Step, marks: Sequence[Mark]) -> StepWork:
        summaries = [mark for mark in marks if mark.rule.role is Role.SUMMARY]
        echoes = [mark for mark in marks if mark.rule.role is Role.ECHO]
        tasks = [echo.captures["task"] for echo in echoes if "task" in echo.captures]
        names = list(dict.fromkeys([*tasks, *(command.text for command in self._echoed(echoes))]))
        return replace(
            self.named(step),
            summaries=dict(Counter(map(_runner, summaries))),
            tests=sum(int(count[:9]) for mark in summaries for count in mark.captures.values()),
            echoed=tuple(map(self._quoted, names[-_MOST_NAMED:])),
        )

    def _echoed(self, echoes: Sequence[Mark]) -> Iterator[Command]:
        """A line of a diff looks like a shell's echo, so of those only the known tools count."""
        for echo in echoes[-_MOST_NAMED:]:
            for command in commands_in(echoed(echo), self._facts):
                if not command.is_idle and (command.is_known or "chain" in echo.captures):
                    yield command

    def _closing(self, ranking: Ranking) -> tuple[int, ...]:
        """What it went on to print after its last summary, and at its end after its first error."""
        outline, step = ranking.outline, ranking.outline.step
        error = min((each.error.line for each in ranking.leaders if each.error.line), default=step.last)
        numbers = list(range(max(error, step.last - _CLOSING_LINES) + 1, step.last + 1))
        if summary := max((mark.number for mark in outline.progress_of(Role.SUMMARY)), default=0):
            numbers += range(summary + 1, min(step.last, summary + _CLOSING_LINES) + 1)
        return self._shapes([self._log.line(number) for number in numbers])

    def _shapes(self, lines: Sequence[bytes]) -> tuple[int, ...]:
        return tuple({normalise.hashed(self._facts.shape[line]): None for line in lines})

    def _quoted(self, text: str, longest: int = _LONGEST_NAME) -> str:
        return "" if self._quoter.is_silent else self._quoter.part(text, longest=longest)


class _LastBegun:
    """The last of a script's commands that is shown to have begun. Output counts for the first that could print it."""

    def __init__(self, script: Script, ranking: Ranking) -> None:
        self._script = script
        marks = [mark for mark in ranking.outline.progress if mark.number > script.begun_on]
        self.summaries = {_runner(mark) for mark in marks if mark.rule.role is Role.SUMMARY}
        errors = {
            mark.rule.id
            for each in ranking.leaders
            for mark in (*each.error.marks, each.test.mark if each.test else None)
            if mark and (each.test or each.error.line > script.begun_on)
        }
        firsts = (self._printers(rule_id)[:1] for rule_id in errors | self.summaries)
        self.index = max(itertools.chain([script.begun], *firsts))
        self.command = script.commands[self.index] if self.index < len(script.commands) else None
        self.later = [command for command in script.commands[self.index + 1 :] if not command.is_tolerated]
        self.is_sure = False
        """That command is the one that failed, and so ended the script."""
        if self.command and script.is_straight and "|" not in self.command.text:
            own = [rule_id for rule_id in errors if self.command.prints(rule_id)]
            self.is_sure = bool(own) and not any(later.prints(rule_id) for later in self.later for rule_id in own)
        self.may_be_last = not self.later or any(map(self.later[-1].prints, errors | self.summaries))

    def _printers(self, rule_id: str) -> list[int]:
        """A command that is not known could print anything, but only a known one is shown to have."""
        commands = list(enumerate(self._script.commands))[self._script.begun :]
        if not any(command.prints(rule_id) for _, command in commands):
            return []
        return [index for index, command in commands if command.prints(rule_id) or not command.is_known]


def _reach(ranking: Ranking, script: Script, begun: _LastBegun, *, gives_up: bool) -> Reach:
    stops = [mark.rule for mark in ranking.outline.progress if _is_a_stop(mark)]
    outside_tests = {each.error.category for each in ranking.leaders if not each.test}
    was_cut_off = any(meaning_of(category).is_accident for category in outside_tests)
    if any(stop.weight is not Weight.HINT for stop in stops):
        return Reach.STOPPED
    if was_cut_off or any(stop.category for stop in stops) or script.saves_status or gives_up:
        return Reach.DOUBTFUL
    if begun.later:
        # A linter or a comparison that passes prints nothing, so no green run's lines can stand for it.
        is_hidden = begun.is_sure or (begun.later[-1].is_known and not begun.may_be_last)
        return Reach.DOUBTFUL if is_hidden else Reach.UNKNOWN
    command = begun.command
    if stops or script.has_other_chains or not (command and command.does_it_all):
        return Reach.UNKNOWN
    if command.category == "build":
        return Reach.BUILT if outside_tests == {"build"} and not script.may_hide_tests else Reach.UNKNOWN
    if command.category == "lint":
        has_ended = outside_tests <= {"lint", "build", "test"} and not script.may_hide_tests
    else:
        has_ended = outside_tests <= {"lint", "test"} and any(map(command.prints, begun.summaries))
    return Reach.END if has_ended else Reach.UNKNOWN


def _is_a_stop(mark: Mark) -> bool:
    """A line of counts is one only if they fall short of its total."""
    if mark.rule.role is Role.STOP and "total" in mark.captures:
        return sum(map(int, re.findall(r"\d{1,9}", mark.captures["done"]))) < int(mark.captures["total"])
    return mark.rule.role is Role.STOP


def _runner(summary: Mark) -> str:
    return summary.rule.id.partition("/")[2]
