"""The pull request's comment."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from bot.report.comment import notes
from bot.report.comment.entry import EntryText
from bot.report.comment.markdown import FULL_DETAIL, LESS_AND_LESS_DETAIL, Detail, code
from bot.report.comment.templates import as_markdown
from bot.report.comment.whose import name_of
from bot.report.entries import Entry, gather
from bot.report.model import MARKER, Report, Signal
from bot.report.reasons import NO_CHECK_RUNS, kind_name, what_did_not_run, what_unblocks
from bot.report.strings import count
from bot.rules.phrase import Phrase
from bot.verdicts.model import CiState, Kind

# GitHub takes 65,536 characters. The rest is room for the hidden line that `bot.review.comment` may add.
MAX_LENGTH = 64_000

MUTED = f"{MARKER}\n🔇 Muted. Comment `/whyred unmute` to hear from whyred again."
SKIPPED = f"{MARKER}\n🔇 This repository's config skips this pull request."

_SIGNS = {CiState.FAILED: "❌", CiState.PENDING: "⏳", CiState.UNTESTED: "🚧", CiState.EXCUSED: "⚠️"}
_SHORTENED = "Some detail was left out to fit GitHub's size limit."
_OPENING = re.compile(rf"{MARKER}\r?\n(?:### )?[❌⚠🚧✅⏸⏹⏳🔇]")
_QUEUE_COMMIT = re.compile(r".*\n### .*\nCommit .*<!-- whyred queue=([0-9a-f]{40}) -->")
_PROGRESS = re.compile(r"\A(.*\n### \S+ [0-9,]+ of )[0-9,]+ checks?(.*\n.* · )[0-9,]+( still running)")


def render(report: Report, limit: int = MAX_LENGTH) -> str:
    if report.signal is not Signal.RED:
        return "\n\n".join([f"{MARKER}\n{_status_line(report)}", *_proposed_config_notices(report), *_help(report)])
    entries = gather(report.findings)
    for detail in (FULL_DETAIL, *LESS_AND_LESS_DETAIL):
        body = f"{MARKER}\n" + "\n\n".join(_sections(report, entries, detail))
        if len(body.encode("utf-16-le")) // 2 <= limit:  # The strictest way of counting characters.
            break
    return body


def says_the_same(one: str, other: str) -> bool:
    """Jobs that start or pass while others still run are not worth an edit."""
    one, other = (_PROGRESS.sub(r"\1\2\3", body.replace("\r\n", "\n").strip()) for body in (one, other))
    return one == other


def is_red_for(body: str, sha: str) -> bool:
    return body.startswith(f"{MARKER}\n### ") and f"\nCommit {_commit(sha)}" in body


def looks_like_a_report(body: str) -> bool:
    return _OPENING.match(body) is not None


def queue_commit_of(body: str) -> str | None:
    """A failure in the merge queue is remembered in the comment itself, so it outlasts any database."""
    found = _QUEUE_COMMIT.match(body.replace("\r\n", "\n"))
    return found[1] if found else None


def _help(report: Report) -> list[str]:
    return [notes.HELP] if report.shows_help else []


def _commit(sha: str) -> str:
    return code(sha[:7])


def _status_line(report: Report) -> str:
    tally, commit = report.tally, _commit(report.sha) if report.sha else "this commit"
    if report.state is CiState.UNTESTED:
        status = f"🚧 Only unstable jobs failed on {commit}. {_untested(report)}"
    elif tally.is_green:
        unstable = f", but for {count(tally.unstable, 'unstable job')}" if tally.unstable else ""
        which = "workflows and statuses" if tally.lacks_check_runs else "checks"
        status = f"✅ All {which} passed on {commit}{unstable}."
    elif tally.has_conflict:
        status = f"⚠️ A merge conflict keeps CI from running on {commit}."
    elif tally.awaiting_approval:
        status = f"⏸️ Checks on {commit} are waiting for approval."
    elif tally.settled and tally.cancelled:
        status = f"⏹️ Some checks on {commit} were cancelled."
    elif tally.settled and tally.unstable:
        status = f"⏹️ Only unstable jobs ran on {commit}."
    else:
        status = f"⏳ Waiting for the checks on {commit}."
    return " ".join([status, *notes.reruns(report.reruns), *_not_seen(report)])


def _not_seen(report: Report) -> list[str]:
    return [NO_CHECK_RUNS] if report.tally.lacks_check_runs else []


def _proposed_config_notices(report: Report) -> list[str]:
    return [notes.config_notice(notice) for notice in report.config_notices if notice.proposed]


def _sections(report: Report, entries: Sequence[Entry], detail: Detail) -> Iterator[str]:
    yield "\n".join([_heading(report, entries), *_progress(report)])
    if reruns := " ".join(notes.reruns(report.reruns)):
        yield f"🔁 {reruns}"
    if report.state is CiState.UNTESTED:
        yield _untested(report)

    texts = [EntryText(entry, report, detail) for entry in entries[: detail.entries]]
    own = [text for text in texts if not text.entry.verdict.kind.excuses]
    yield from (text.opened() for text in own[: report.options.open_causes])
    causeless = [
        *notes.left_over(report, detail),
        *notes.unexplained([job for job in report.jobs if not job.diagnosis.causes], detail),
    ]
    yield from causeless
    closed = texts[len(own[: report.options.open_causes]) :]
    afterword = [text.folded() for text in closed]
    if len(entries) > len(texts):
        afterword.append(f"And {count(len(entries) - len(texts), 'more cause')}.")
    afterword += notes.moved(report, detail)
    afterword += [*notes.flaky_tests(report.jobs, detail), *map(notes.config_notice, report.config_notices)]
    if afterword and (len(closed) < len(texts) or causeless):
        yield "---"  # Or these would read as part of the last open cause.
    yield from afterword

    small_print = [*notes.caveats(report.judgements, detail), *notes.consequences(report), *notes.cancellations(report)]
    small_print += _not_seen(report)
    if detail is not FULL_DETAIL:
        small_print.append(_SHORTENED)
    if small_print:
        yield "\n".join(f"> {line}" for line in small_print)
    yield from _help(report)
    if report.options.footer and detail.advice:
        yield as_markdown(Phrase(report.options.footer))


def _untested(report: Report) -> str:
    base = name_of(next((each.verdict.stand_in for each in report.findings), None), report.base)
    return f"{what_did_not_run(report.not_run, lambda name: code(name, 80))} {what_unblocks(report, base)}"


def _heading(report: Report, entries: Sequence[Entry]) -> str:
    tally = report.tally
    kinds = Counter(entry.verdict.kind for entry in entries if entry.verdict.kind is not Kind.UNSTABLE)
    unaccounted = [each for each in report.judgements if not each.job.unstable and not each.is_fully_explained]
    all_excused = report.state is not CiState.FAILED
    text = f"### {_SIGNS[report.state]} {tally.failed:,} of {count(tally.total, 'check')} failed"
    if report.in_queue:
        text += " in the merge queue"
    places = {entry.verdict.stand_in for entry in entries if entry.verdict.kind is Kind.ON_BASE}
    base = name_of(places.pop(), report.base) if len(places) == 1 else "its base"
    if not kinds:
        return text
    text += f", from {count(kinds.total(), 'cause')}"
    if set(kinds) == {Kind.UNDECIDED}:
        return text
    if len(kinds) == 1 and (all_excused or Kind.NEW in kinds):
        name = kind_name(next(iter(kinds)), base, of_pull=report.is_of_a_pull)
        return f"{text}: {'all ' if kinds.total() > 1 else ''}{name}"
    brief = {Kind.ON_BASE: f"also on {base}"}
    parts = [f"{number:,} {brief.get(kind, kind.value)}" for kind, number in kinds.items()]
    if unaccounted and all(kind.excuses for kind in kinds):  # Or the cross would be a riddle.
        parts.append(f"{count(len(unaccounted), 'job')} not fully explained")
    return f"{text}: {', '.join(parts)}"


def _progress(report: Report) -> Iterator[str]:
    if sha := report.sha:
        tally = report.tally
        conflict = " · a merge conflict keeps the rest of CI from running" if tally.has_conflict else ""
        queue = f" <!-- whyred queue={sha} -->" if report.in_queue else ""
        running = f" · {tally.running:,} still running" if tally.running else ""
        waiting = f" · {tally.awaiting_approval:,} waiting for approval" if tally.awaiting_approval else ""
        yield f"Commit {_commit(sha)}{running}{waiting}{conflict}{queue}"
