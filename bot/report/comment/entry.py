"""One entry of the comment: what broke, where, whose it is, and how to run it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypeVar

from bot.diagnosis.result import Basis, CountedLocation, Location
from bot.grouping import group_by
from bot.report.comment import whose
from bot.report.comment.markdown import Detail, bullets, clip, code, fence, folded, link, wrapped
from bot.report.comment.templates import as_inline_html, as_markdown, inline_html
from bot.report.entries import Entry
from bot.report.files.paths import shortened
from bot.report.headline import compared_values, headline
from bot.report.model import Report
from bot.report.reasons import kind_name
from bot.report.strings import count, plural, ranges, series
from bot.rules.phrase import Phrase
from bot.verdicts.job import FailedJob, StepRef
from bot.verdicts.model import Gap, Kind

T = TypeVar("T")

_TESTS_NAMED = 2
_JOBS_NAMED = 3
_LINES_NAMED = 5
_MESSAGE_LINES = 8
_LONGEST_COMMAND = 2000


def job_link(job: FailedJob) -> str:
    return link(code(job.label, 120), job.url)


def step_link(job: FailedJob, step: StepRef) -> str:
    return link(code(step.name, 60), job.url and f"{job.url}#step:{step.number}:1")


def job_and_step(job: FailedJob, step: StepRef | None) -> str:
    return job_link(job) + (f" (step {step_link(job, step)})" if step else "")


@dataclass(frozen=True)
class EntryText:
    entry: Entry
    report: Report
    detail: Detail

    def opened(self) -> str:
        title = headline(self.entry.cause)
        heading = " · ".join(["#### " + " ".join(title.template.split()), *self._badges(title)])
        return "\n\n".join([as_markdown(replace(title, template=heading)), *self._body()])

    def _badges(self, title: Phrase) -> Iterator[str]:
        cause, tests, verdict = self.entry.cause, self.entry.tests, self.entry.verdict
        if len(tests) > 1:
            yield count(len(tests), "test")
        if cause.occurrences > 1 and not (tests or cause.ranks):
            yield count(cause.occurrences, "error")
        if self._is_guess and "guess" not in title.template.lower():
            yield "best guess"
        if verdict.gap is Gap.LOOKS_LIKE_OUTAGE:
            yield "may be infrastructure"
        if verdict.kind is Kind.NEW:
            yield f"**{kind_name(Kind.NEW, self.report.base, of_pull=self.report.is_of_a_pull)}**"

    def folded(self) -> str:
        cause, verdict, jobs = self.entry.cause, self.entry.verdict, self.entry.jobs
        where = code(jobs[0].label, 60) if len(jobs) == 1 else count(len(jobs), "job")
        rest = f"{code(cause.message, 100)} in {where}" if cause.message else f"in {where}"
        if verdict.url:
            rest += f" ({link(whose.EVIDENCE[verdict.kind], verdict.url)})"
        if verdict.fixed_url:
            rest += ". Updating the branch should fix it"
        if label := whose.label(verdict, self.report.base):
            lead = inline_html(f"**{label}:**") + ("" if cause.message else f" {as_inline_html(cause.title)}")
            return folded(f"{lead} {inline_html(rest)}", self.opened())
        title = headline(cause)
        if "gist" in title.values:  # The message beside it says the same.
            title = cause.title
        return folded(f"<b>{as_inline_html(title)}</b> · {inline_html(rest)}", "\n\n".join(self._body()))

    @property
    def _is_guess(self) -> bool:
        return self.entry.cause.basis is Basis.GUESS

    def _body(self) -> Iterator[str]:
        cause = self.entry.cause
        # A guess is more likely to hold the answer with its neighbours than alone.
        excerpt_leads = self._is_guess and self.detail.excerpts and bool(cause.excerpt)
        if excerpt_leads:
            yield self._excerpt()
        elif cause.message:
            values = (found["text"].strip() for found in compared_values(cause))
            lines = [*cause.message.split("\n"), *(value for value in values if value not in cause.message)]
            yield fence(wrapped(clip("\n".join(lines[:_MESSAGE_LINES]), self.detail.message_length)))
        facts = [*self._what(), self._where(), *self._joined(), *self._limits()]
        verdict = list(whose.sentences(self.entry, self.report.base, in_queue=self.report.in_queue))
        yield bullets(verdict + facts if self.entry.verdict.gap is Gap.MOVED else facts + verdict)
        yield from self._changed_lines()
        if cause.advice and self.detail.advice:
            yield as_markdown(cause.advice)
        yield from self._command()
        if self.detail.excerpts and not excerpt_leads and any(line.text != cause.message for line in cause.excerpt):
            first, last = cause.excerpt[0].number, cause.excerpt[-1].number
            span = f"lines {first:,} to {last:,}" if last > first else f"line {first:,}"
            yield folded(f"Log excerpt, {span}", self._excerpt())
        yield from self._lists()

    def _changed_lines(self) -> Iterator[str]:
        suspects = self.report.suspects_of(self.entry.findings[0])
        if not self.detail.excerpts:
            suspects = suspects[:1]
        for suspect in suspects:
            reason = f"{suspect.why.fill(code)}, at {link(code(suspect.place), suspect.url)}"
            yield f"{reason}:\n{fence(suspect.diff, 'diff')}" if suspect.diff and self.detail.excerpts else f"{reason}."

    def _what(self) -> Iterator[str]:
        tests, location = self.entry.tests, self.entry.cause.location
        if tests:
            yield f"In {_first_of(tests, code, 'test', _TESTS_NAMED)}"
        if location and (source := self.report.sources.get(location)):
            changed = ", **a file that this PR changes**" if source.changed else ""
            yield f"At {link(code(str(source.location)), source.url)}{changed}"
        elif location:
            yield f"At {code(shortened(str(location)))}"

    def _where(self) -> str:
        jobs, ranks = list(dict.fromkeys(finding.job for finding in self.entry.findings)), self.entry.ranks
        names = _first_of(jobs, lambda job: self._job(job) if job is jobs[0] else job_link(job), "job", _JOBS_NAMED)
        on_ranks = f", on {plural('rank', ranks)} {clip(ranges(ranks), 80)}" if ranks else ""
        return f"{plural('Job', jobs)} {names}{on_ranks}"

    def _job(self, job: FailedJob) -> str:
        return job_and_step(job, job.step_of(self.entry.cause))

    def _joined(self) -> Iterator[str]:
        if joined := self.entry.joined:
            names = series([job_link(job) for job in joined], limit=2)
            were, logs = ("was", "its log does") if len(joined) == 1 else ("were", "their logs do")
            yield f"{names} {were} joined by the test's name: {logs} not show the error"

    def _limits(self) -> Iterator[str]:
        if test := self.entry.findings[0].quoted_test:
            yield f"The lines quoted are those of {code(test)}, which has the same cause and another verdict"
        if job := self.entry.shown_by:
            yield f"The log does not show the error, so it need not be the one that {job_link(job)} has in this test"
        elif self.entry.cause.basis is Basis.TEST_NAME:
            yield "whyred found the test's name in the log, but not its error"

    def _command(self) -> Iterator[str]:
        cause = next((finding.cause for finding in self.entry.findings if finding.cause.reproduce), None)
        if cause and cause.reproduce and len(cause.reproduce) <= _LONGEST_COMMAND and self.detail.advice:
            caution = " (this command comes from the log, so read it first)" if cause.reproduce_is_quoted else ""
            yield f"Run it yourself{caution}:\n{fence(cause.reproduce, 'sh')}"

    def _excerpt(self) -> str:
        rows: list[str] = []
        lines = self.entry.cause.excerpt
        for before, line in zip((None, *lines), lines, strict=False):
            if before and line.number > before.number + 1:
                rows.append("⋮" if line.number > before.number + 2 else "")  # A gap of one is mostly a blank line.
            rows.append(clip(line.text, self.detail.line_length))
        return fence("\n".join(rows))

    def _lists(self) -> Iterator[str]:
        tests, jobs, limit = self.entry.tests, self.entry.jobs, self.detail.list_items
        if limit and len(self.entry.cause.locations) > 1:
            yield self._places(limit)
        if limit and len(tests) > _TESTS_NAMED:
            yield _list_of_tests(tests, limit)
        if limit and len(jobs) > _JOBS_NAMED:
            yield folded(count(len(jobs), "job"), bullets(map(self._job, jobs[:limit]), of=len(jobs)))

    def _places(self, limit: int) -> str:
        locations = self.entry.cause.locations
        by_file = group_by(locations, lambda each: each.location.path)
        rows = [self._file(path, places) for path, places in list(by_file.items())[:limit]]
        summary = f"{count(len(locations), 'place')} in {count(len(by_file), 'file')}"
        return folded(summary, bullets(rows, of=len(by_file)))

    def _file(self, path: str, places: list[CountedLocation]) -> str:
        lines = [self._linked(str(each.location.line), each.location) for each in places if each.location.line]
        at = f", at {plural('line', lines)} {series(lines, limit=_LINES_NAMED)}" if lines else ""
        name = self._linked(code(shortened(path)), places[0].location)
        return f"{name}: {count(sum(each.count for each in places), 'error')}{at}"

    def _linked(self, text: str, location: Location) -> str:
        source = self.report.sources.get(location)
        return link(text, source.url) if source else text


def _first_of(items: Sequence[T], show: Callable[[T], str], noun: str, all_up_to: int) -> str:
    if len(items) <= all_up_to:
        return series([show(item) for item in items])
    return f"{show(items[0])} and {count(len(items) - 1, f'more {noun}')}"


def _list_of_tests(tests: Sequence[str], limit: int) -> str:
    """By file, where their names give one. A name that is only a file's stands for a file that did not load."""
    by_file: dict[str, list[str]] = {}
    for test in tests:
        file, _, name = test.partition("::")
        by_file.setdefault(file, []).extend(filter(None, [name]))
    if not any(by_file.values()) or not all("." in file for file in by_file):
        return folded(count(len(tests), "test"), bullets(map(code, tests[:limit]), of=len(tests)))
    files = list(by_file.items())[:limit]
    rows = [_tests_in(file, names, limit // len(files)) for file, names in files]
    return folded(f"{count(len(tests), 'test')} in {count(len(by_file), 'file')}", bullets(rows, of=len(by_file)))


def _tests_in(file: str, names: list[str], limit: int) -> str:
    cases = group_by(names, lambda name: name.partition("[")[0])
    shown = [
        code(each[0]) if len(each) == 1 else f"{code(name)} ({len(each):,} cases)"
        for name, each in islice(cases.items(), limit)
    ]
    if len(cases) > limit:
        shown.append(f"{len(cases) - limit:,} more")
    return f"{code(file)}: {series(shown)}" if shown else code(file)
