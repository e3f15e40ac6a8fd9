"""A report for whoever asks for it, cut or filled to a budget: as text, JSON or Markdown."""

import bisect
import itertools
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from click import unstyle

from bot.diagnosis.result import Cause, Line
from bot.grouping import in_turn
from bot.report.comment.markdown import clip
from bot.report.entries import Entry, gather
from bot.report.model import Report
from bot.report.strings import count, series
from bot.verdicts.job import FailedJob
from bot.verdicts.model import Moved
from bot.verdicts.suspects import Suspect

BYTES_PER_TOKEN = 4
DEFAULT_BUDGET = 4000
SMALLEST_BUDGET = 200
_FEW_QUOTED = 3


class Answer(NamedTuple):
    name: str
    report: Report
    more: Mapping[FailedJob, Iterator[Line]]
    """Further lines of some jobs' logs, the most telling first."""

    @staticmethod
    def jobs_worth_quoting(report: Report) -> list[FailedJob]:
        """One for each cause, since the other jobs repeat it, and those with none."""
        leading = [entry.findings[0].job for entry in gather(report.findings)]
        jobs = dict.fromkeys([*leading, *(each.job for each in report.judgements if not each.findings)])
        excused = {each.job for each in report.judgements if each.is_excused}
        return [job for job in jobs if job not in excused] or list(jobs)


@dataclass(frozen=True, kw_only=True)
class CutAnswer:
    """An answer, and how much of it is given."""

    answer: Answer
    entries: list[Entry]
    most_causes: int
    most_names: int
    most_quoted: int
    longest_message: int = sys.maxsize
    budget: int
    more: tuple[tuple[FailedJob, Line], ...] = ()
    has_all_lines: bool = True

    @property
    def shown(self) -> list[tuple[Entry, Cause]]:
        return [(entry, self._cut(entry)) for entry in self.entries[: self.most_causes]]

    @property
    def moved(self) -> list[Moved]:
        return self.answer.report.moved[: self.most_names]

    @property
    def more_by_job(self) -> dict[FailedJob, list[Line]]:
        by_job: dict[FailedJob, list[Line]] = {}
        for job, line in self.more:
            by_job.setdefault(job, []).append(line)
        return {job: sorted(lines, key=lambda line: line.number) for job, lines in by_job.items()}

    @property
    def left_out(self) -> list[str]:
        shown = self.shown
        numbers = {
            "cause": len(self.entries) - len(shown),
            "test name": sum(len(entry.tests) - len(cause.tests) for entry, cause in shown),
            "job name": sum(len(entry.jobs[self.most_names :]) for entry, _ in shown),
            "moved version": len(self.answer.report.moved) - len(self.moved),
            "place": sum(len(entry.cause.locations) - len(cause.locations) for entry, cause in shown),
            "quoted line": sum(len(entry.cause.excerpt) - len(cause.excerpt) for entry, cause in shown),
        }
        rest = [] if self.has_all_lines else ["the rest of the failed step's output"]
        return [*(count(number, noun) for noun, number in numbers.items() if number), *rest]

    @property
    def closing(self) -> list[str]:
        ways = "See more with --budget, or with --job and --lines or --grep."
        return [f"Left out to fit {self.budget:,} tokens: {series(gone)}. {ways}"] if (gone := self.left_out) else []

    def suspects_of(self, entry: Entry) -> Sequence[Suspect]:
        """Their lines go before the log's do, since the reader has the code."""
        suspects = self.answer.report.suspects_of(entry.findings[0])[: self.most_names]
        return suspects if self.most_quoted > _FEW_QUOTED else [each._replace(lines=()) for each in suspects]

    def _cut(self, entry: Entry) -> Cause:
        cause = entry.as_one_cause(self.answer.report.sources)
        nearest = sorted(cause.excerpt, key=lambda line: abs(line.number - (cause.line or 0)))[: self.most_quoted]
        return replace(
            cause,
            message=clip(cause.message, self.longest_message),
            locations=cause.locations[: self.most_names],
            tests=cause.tests[: self.most_names],
            excerpt=tuple(sorted(nearest, key=lambda line: line.number)),
        )


def within_budget(answer: Answer, write: Callable[[CutAnswer], str], budget: int) -> str:
    """The first cause is given even if it does not fit."""
    room = budget * BYTES_PER_TOKEN - 1

    def fits(cut: CutAnswer) -> bool:
        return len(unstyle(write(cut)).encode(errors="replace")) <= room

    more = tuple(_enough_to_fill(answer, room))
    entries = gather(answer.report.findings)
    cut = CutAnswer(
        answer=answer,
        entries=entries,
        most_causes=len(entries),
        most_names=room,
        most_quoted=room,
        budget=budget,
        has_all_lines=not more,
    )
    for smaller in _smaller_and_smaller(cut):
        if fits(cut := smaller):
            break
    if cut.most_causes < len(entries):
        return write(cut)

    def filled(lines: int) -> CutAnswer:
        return replace(cut, more=more[:lines], has_all_lines=lines == len(more))

    if fits(filled(len(more))):
        return write(filled(len(more)))
    return write(filled(max(0, bisect.bisect(range(len(more)), False, key=lambda n: not fits(filled(n))) - 1)))


def _smaller_and_smaller(whole: CutAnswer) -> Iterator[CutAnswer]:
    yield whole
    for names, quoted in ((20, 20), (5, 20), (5, 8), (3, 3), (1, 1)):
        yield replace(whole, most_names=names, most_quoted=quoted)
    causes = whole.most_causes
    while causes > 1:
        causes = causes * 9 // 10
        yield replace(whole, most_causes=causes, most_names=1, most_quoted=1)
    for length in (200, 100, 40):
        yield replace(whole, most_causes=causes, most_names=1, most_quoted=0, longest_message=length)


def _enough_to_fill(answer: Answer, room: int) -> Iterator[tuple[FailedJob, Line]]:
    for job, line in in_turn(zip(itertools.repeat(job), lines) for job, lines in answer.more.items()):
        yield job, line
        if (room := room - len(line.text) - 1) < 0:
            return
