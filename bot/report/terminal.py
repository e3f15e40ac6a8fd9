"""A log's diagnosis for a terminal. It always carries colour codes, which are dropped on output where unwanted."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from click import style

from bot.diagnosis.result import Basis, Cause, Diagnosis, Line
from bot.report.explain import ExplainedLog
from bot.report.strings import count, printable, ranges, series

if TYPE_CHECKING:
    from bot.report.model import Verdict

_TESTS_SHOWN = 5
_LINES_PER_OUTCOME = 3
_LEFT_OVER_SHOWN = 20
_LABEL_WIDTH = 9


def as_text(log: ExplainedLog, *, with_matches: bool = False) -> str:
    diagnosis = log.diagnosis
    sections = [
        [_heading(log), *(_note(text) for text in _caveats(diagnosis))],
        *(section for cause in diagnosis.causes for section in _cause(cause, log.verdict_of(cause))),
        list(_left_over(log)),
        list(_flaky(diagnosis)),
    ]
    if with_matches:
        sections.extend(_why(log))
    return "\n\n".join("\n".join(section) for section in sections if section)


def _heading(log: ExplainedLog) -> str:
    diagnosis = log.diagnosis
    total = len(diagnosis.causes) + diagnosis.omitted_causes
    outcome = count(total, "cause") if total else "no failure found"
    if total and (steps := [f'"{_one_line(step.name)}"' for step in diagnosis.steps if step.causes and step.name]):
        outcome += f" in {'step' if len(steps) == 1 else 'steps'} {series(steps, limit=3)}"
    if log.judgement and log.judgement.is_excused:
        outcome += ", excused"
    return f"{style(_one_line(log.name), bold=True, underline=True)}: {outcome}"


def _caveats(diagnosis: Diagnosis) -> Iterator[str]:
    if diagnosis.truncated:
        yield "The log is truncated, so the cause may be in the part that is missing."
    if diagnosis.omitted_causes:
        yield f"Only the first {count(len(diagnosis.causes), 'cause')} are shown."
    for index, step in enumerate(diagnosis.steps):
        if step.was_tolerated:
            yield f'Step "{step.name}" failed too, but seems to have been allowed to.'
        elif index and step.name and not (step.causes or step.is_clean_up):
            yield f'Step "{step.name}" failed too.'
    yield from diagnosis.warnings


def _note(text: str) -> str:
    return style(f"! {_one_line(text)}", fg="yellow")


def _cause(cause: Cause, verdict: "Verdict | None") -> Iterator[list[str]]:
    is_guess = cause.basis is Basis.GUESS
    colour = "yellow" if is_guess else "red"
    title = style(f"{'?' if is_guess else '✗'} {_one_line(str(cause.title))}", fg=colour, bold=True)
    message = [f"  {style(line, bold=True)}" for line in printable(cause.message).split("\n")]
    yield [f"{title}  {style(_one_line(f'{cause.category} · {cause.rule}'), dim=True)}", *message]
    yield [*_verdict(verdict), *_facts(cause)]
    width = len(str(max((line.number for line in cause.excerpt), default=0)))
    yield [_log_line(line, width, colour if line.number == cause.line else None) for line in cause.excerpt]


def _verdict(verdict: "Verdict | None") -> Iterator[str]:
    if verdict is None:
        return
    from bot.report.verdicts.reasons import in_words

    if words := in_words(verdict, "the base"):
        yield from _fact("Verdict", [words], colour="green" if verdict.kind.excuses else "yellow")


def _left_over(log: ExplainedLog) -> Iterator[str]:
    if log.judgement and (lines := log.judgement.lines_to_show):
        title = "Not seen on the base" if log.judgement.has_base_log else "Not explained"
        yield style(f"? {title}, so the job is not excused", fg="yellow", bold=True)
        shown = lines[:_LEFT_OVER_SHOWN]
        yield from (_log_line(Line(each.line, each.text), len(str(shown[-1].line)), None) for each in shown)


def _facts(cause: Cause) -> Iterator[str]:
    if cause.location:
        yield from _fact("Where", [str(cause.location)], colour="cyan")
    if cause.tests:
        yield from _fact("Test" if len(cause.tests) == 1 else "Tests", _shortened(cause.tests))
    if cause.ranks:
        yield from _fact("Rank" if len(cause.ranks) == 1 else "Ranks", [ranges(cause.ranks)])
    if cause.known and cause.known.issue:
        yield from _fact("Issue", [cause.known.issue])
    if cause.advice:
        yield from _fact("Advice", str(cause.advice).split("\n"))
    if cause.reproduce:
        yield from _fact("Run", cause.reproduce.split("\n"), colour="green")
        if cause.reproduce_is_quoted:
            yield "  " + " " * _LABEL_WIDTH + style("This command comes from the log: read it first.", dim=True)


def _fact(label: str, values: Sequence[str], colour: str | None = None) -> Iterator[str]:
    for index, value in enumerate(values):
        yield f"  {style(('' if index else label).ljust(_LABEL_WIDTH), dim=True)}{style(_one_line(value), fg=colour)}"


def _shortened(names: Sequence[str]) -> Sequence[str]:
    if len(names) <= _TESTS_SHOWN + 1:
        return names
    return [*names[:_TESTS_SHOWN], f"and {len(names) - _TESTS_SHOWN:,} more"]


def _log_line(line: Line, width: int, colour: str | None) -> str:
    gutter = f"{'>' if colour else ' '} {line.number:>{width}} │"
    text = _one_line(line.text).expandtabs(4)
    return f"  {style(gutter, fg=colour, dim=not colour)}{style(f' {text}'.rstrip(), fg=colour)}"


def _flaky(diagnosis: Diagnosis) -> Iterator[str]:
    if names := [test.name for test in diagnosis.flaky]:
        yield style(f"~ {count(len(names), 'flaky test')} passed on retry", fg="yellow", bold=True)
        yield from (f"  {_one_line(name)}" for name in _shortened(names))


def _why(log: ExplainedLog) -> Iterator[list[str]]:
    matches = log.diagnosis.matches
    yield [style("Rules that matched" if matches else "No rule matched.", bold=True)]
    width = len(str(max((match.line.number for match in matches), default=0)))
    for verdict, group in log.outcomes:
        first = group[0]
        mark = style("won ", fg="green", bold=True) if first.won else style(verdict, dim=True)
        rule = style(_one_line(first.rule), fg="cyan")
        section = [f"{mark} {rule} {style(f'({first.role})', dim=True)}: {_one_line(first.outcome)}"]
        section += [f" {_log_line(match.line, width, None)}" for match in group[:_LINES_PER_OUTCOME]]
        if rest := group[_LINES_PER_OUTCOME:]:
            section.append(style(f"     and {count(len(rest), 'more line')}", dim=True))
        yield section
    if idle := log.idle_rules:
        yield [f"{style('Your rules that matched no line:', bold=True)} {_one_line(', '.join(idle))}"]


def _one_line(text: str) -> str:
    return printable(text).replace("\n", r"\n")
