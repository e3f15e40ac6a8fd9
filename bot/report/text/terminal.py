"""A log's diagnosis for a terminal. It always carries colour codes, which are dropped on output where unwanted."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from click import style

from bot.diagnosis.result import Basis, Cause, Diagnosis, Line
from bot.report.explain import ExplainedLog, untested_fields
from bot.report.headline import headline
from bot.report.strings import count, plural, printable, ranges, series

if TYPE_CHECKING:
    from bot.verdicts.model import Moved, Verdict
    from bot.verdicts.suspects import Suspect

_TESTS_SHOWN = 5
_LINES_PER_OUTCOME = 3
_LEFT_OVER_SHOWN = 20
_LABEL_WIDTH = 9
_SIGNS = {"+": "green", "-": "red"}


def as_text(log: ExplainedLog, *, with_matches: bool = False) -> str:
    diagnosis = log.diagnosis
    sections = [
        [_heading(log), *(_note(text) for text in (*_untested(log), *_caveats(diagnosis)))],
        *(
            section
            for cause in diagnosis.causes
            for section in cause_sections(
                cause, list(_verdict(log.verdict_of(cause))), log.suspects.get(cause.fingerprint, ())
            )
        ),
        moved_line(log.judgement.moved if log.judgement and not log.judgement.is_excused else ()),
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
    if total and (steps := [f'"{escaped(step.name)}"' for step in diagnosis.steps if step.causes and step.name]):
        outcome += f" in {plural('step', steps)} {series(steps, limit=3)}"
    if log.judgement and log.judgement.is_excused:
        outcome += f", {log.state}"
    return f"{style(escaped(log.name), bold=True, underline=True)}: {outcome}"


def _untested(log: ExplainedLog) -> Iterator[str]:
    if log.judgement and (sentence := untested_fields(log.state, log.judgement.not_run)["untested"]):
        yield sentence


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
    return style(f"! {escaped(text)}", fg="yellow")


def cause_sections(
    cause: Cause, first_facts: list[str], suspects: "Sequence[Suspect]", most_tests: int = _TESTS_SHOWN
) -> Iterator[list[str]]:
    is_guess = cause.basis is Basis.GUESS
    colour = "yellow" if is_guess else "red"
    title = style(f"{'?' if is_guess else '✗'} {escaped(str(headline(cause)))}", fg=colour, bold=True)
    message = [f"  {style(line, bold=True)}" for line in printable(cause.message).split("\n")]
    yield [f"{title}  {style(escaped(f'{cause.category} · {cause.rule}'), dim=True)}", *message]
    yield [*first_facts, *_facts(cause, most_tests)]
    for suspect in suspects:
        rows = ((escaped(line.sign + line.text).expandtabs(4), _SIGNS.get(line.sign)) for line in suspect.lines)
        yield [
            escaped(f"  {suspect.why.fill('`{}`'.format)}, at {suspect.place}"),
            *(f"    {style(text.rstrip(), fg=fg)}" for text, fg in rows),
        ]
    yield log_lines(cause.excerpt, cause.line, colour)


def log_lines(lines: Sequence[Line], marked: int | None = None, colour: str | None = None) -> list[str]:
    width = len(str(max((line.number for line in lines), default=0)))
    return [_log_line(line, width, colour if line.number == marked else None) for line in lines]


def _verdict(verdict: "Verdict | None") -> Iterator[str]:
    if verdict is None:
        return
    from bot.report.reasons import in_words

    if words := in_words(verdict, "the base"):
        yield from fact("Verdict", [words], colour="green" if verdict.kind.excuses else "yellow")


def moved_line(moved: "Sequence[Moved]") -> list[str]:
    if not moved:
        return []
    from bot.report.reasons import moves

    return [escaped(f"Moved since the base's run: {moves(moved)}.")]


def _left_over(log: ExplainedLog) -> Iterator[str]:
    if log.judgement and (lines := log.judgement.lines_to_show):
        title = "Not seen on the base" if log.judgement.has_base_log else "Not explained"
        yield style(f"? {title}, so the job is not excused", fg="yellow", bold=True)
        yield from log_lines([Line(each.line, each.text) for each in lines[:_LEFT_OVER_SHOWN]])


def _facts(cause: Cause, most_tests: int) -> Iterator[str]:
    if cause.location:
        yield from fact("Where", [str(cause.location)], colour="cyan")
    if cause.tests:
        yield from fact(plural("Test", cause.tests), _shortened(cause.tests, most_tests))
    if cause.ranks:
        yield from fact(plural("Rank", cause.ranks), [ranges(cause.ranks)])
    if cause.known and cause.known.issue:
        yield from fact("Issue", [cause.known.issue])
    if cause.advice:
        yield from fact("Advice", str(cause.advice).split("\n"))
    if cause.reproduce:
        yield from fact("Run", cause.reproduce.split("\n"), colour="green")
        if cause.reproduce_is_quoted:
            yield "  " + " " * _LABEL_WIDTH + style("This command comes from the log: read it first.", dim=True)


def fact(label: str, values: Sequence[str], colour: str | None = None) -> Iterator[str]:
    for index, value in enumerate(values):
        yield f"  {style(('' if index else label).ljust(_LABEL_WIDTH), dim=True)}{style(escaped(value), fg=colour)}"


def _shortened(names: Sequence[str], most: int = _TESTS_SHOWN) -> Sequence[str]:
    return names if len(names) <= most + 1 else [*names[:most], f"and {len(names) - most:,} more"]


def _log_line(line: Line, width: int, colour: str | None) -> str:
    gutter = f"{'>' if colour else ' '} {line.number:>{width}} │"
    text = escaped(line.text).expandtabs(4)
    return f"  {style(gutter, fg=colour, dim=not colour)}{style(f' {text}'.rstrip(), fg=colour)}"


def _flaky(diagnosis: Diagnosis) -> Iterator[str]:
    if names := [test.name for test in diagnosis.flaky]:
        yield style(f"~ {count(len(names), 'flaky test')} passed on retry", fg="yellow", bold=True)
        yield from (f"  {escaped(name)}" for name in _shortened(names))


def _why(log: ExplainedLog) -> Iterator[list[str]]:
    matches = log.diagnosis.matches
    yield [style("Rules that matched" if matches else "No rule matched.", bold=True)]
    width = len(str(max((match.line.number for match in matches), default=0)))
    for fate, group in log.outcomes:
        first = group[0]
        mark = style("won ", fg="green", bold=True) if first.won else style(fate, dim=True)
        rule = style(escaped(first.rule), fg="cyan")
        section = [f"{mark} {rule} {style(f'({first.role})', dim=True)}: {escaped(first.outcome)}"]
        section += [f" {_log_line(match.line, width, None)}" for match in group[:_LINES_PER_OUTCOME]]
        if rest := group[_LINES_PER_OUTCOME:]:
            section.append(style(f"     and {count(len(rest), 'more line')}", dim=True))
        yield section
    if idle := log.idle_rules:
        yield [f"{style('Your rules that matched no line:', bold=True)} {escaped(', '.join(idle))}"]


def escaped(text: str) -> str:
    """On one line, with nothing that a terminal would obey."""
    return printable(text).replace("\n", r"\n")
