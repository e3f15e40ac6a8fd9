"""Words for verdicts, and for the lack of one, that the comment and the terminal share."""

import re
from collections.abc import Callable, Sequence
from datetime import timedelta

from bot.diagnosis.compared import ComparedLine
from bot.report.model import Report
from bot.report.strings import count, series
from bot.verdicts.model import Gap, Kind, Moved, NotRun, Omission, Verdict

NO_CHECK_RUNS = (
    "This token cannot read checks, so other apps' check runs were not seen, nor why a job was cancelled. "
    "A classic token or that of `gh auth login` can."
)

_ROWS = 12
_NAMES = 5
MOVES_NAMED = 3
_HASH = re.compile(r"(?<=\b[0-9a-f]{12})[0-9a-f]{28,}$")
_GAPS = {
    Gap.NO_BASE_JOB: "this job has no result on {base} to compare with",
    Gap.BASE_RUNNING: "this job is still running on {base}",
    Gap.BASE_CANCELLED: "this job has no result for the very commit of {base} that was tested",
    Gap.NO_BASE_LOG: "this job failed on {base} too, and its log there could not be read",
    Gap.BASE_FAILS_OTHERWISE: "this job failed on {base} too, but not with this error",
    Gap.DIFFERS: "it fails on {base} too, but not in the same way",
    Gap.NO_LOG: "there is no log to compare",
    Gap.UNSURE: "the log does not show the error clearly enough to compare",
    Gap.TOO_MANY: "the log has too many errors to compare",
    Gap.LOOKS_LIKE_OUTAGE: "it looks like an outage, but a mistake in the change can look the same",
    Gap.ONE_OTHER_PULL: "one unrelated pull request fails in the same way, and it takes two to excuse it",
    Gap.PASSED_IN_BETWEEN: "the job passed between those failures, so each author may have made the same mistake",
    Gap.ASKED_OF_EACH_PULL: "the run that stands for {base} is another pull request's, and each can make this mistake",
    Gap.FLAKE_FAILED_TWICE: "it has been flaky, but it failed in two attempts of this commit",
    Gap.FLAKE_FAILS_EVERYWHERE: "it has been flaky, but it fails in every job that ran it",
    Gap.FLAKE_FAILED_THREE_PUSHES: "it has been flaky, but it failed after three pushes in a row",
    Gap.FLAKE_DIFFERS: "it has been flaky, but with other values or lines",
    Gap.FLAKE_NOT_KEPT: "it has been flaky, but that log is no longer there to compare with",
    Gap.SHARED_WEAKLY: "pull requests from forks, or from the same bot, fail in the same way, and they excuse nothing",
    Gap.OUTAGE_REPEATS: "it looks like infrastructure, but it has now hit this change three times or more",
    Gap.OUTAGE_IN_EDITED_STEP: "it looks like infrastructure, but this change edits the command of the step",
    Gap.ON_AN_ADDED_LINE: "it has been seen without this change, but here it is on a line that the change adds",
    Gap.FLAKE_WAS_CHANGED: "it has been flaky, but this change touches its files",
    Gap.BASE_SKIPPED_THE_STEP: "the job passed on {base} without running the step that fails here",
    Gap.BASE_PRINTS_IT: "{base} prints such a line too and passes, so it may not be why the job failed",
    Gap.MOVED: "what has moved may be the cause",
    Gap.MAY_HAVE_MOVED: "a tool refuses an option that this change did not add, and the log does not give its version",
    Gap.ONLY_PROSE: "this change touches only prose, which the failure does not name",
    Gap.NO_SECRETS: "the step that failed uses a secret, which {base} was given and this run was not",
    Gap.BASE_UNHEARD: "the runs of {base} could not be looked up",
    Gap.HISTORY_UNHEARD: "earlier runs could not be looked up, so it may be a flake",
    Gap.OTHERS_UNHEARD: "other pull requests could not be looked up, and they may fail in the same way",
    Gap.FILES_UNHEARD: "the changed files could not be looked up",
    Gap.ISSUE_UNREADABLE: "it is listed as known, but whyred cannot read the issue, which takes `issues: read` there",
}
_KINDS = {
    Kind.NEW: "new in this {change}",
    Kind.ON_BASE: "already failing on {base}",
    Kind.ELSEWHERE: "also failing in other PRs",
    Kind.INFRASTRUCTURE: "from infrastructure",
}


def kind_name(kind: Kind, base: str, *, of_pull: bool = True) -> str:
    return _KINDS.get(kind, kind.value).format(base=base, change="PR" if of_pull else "run")


def what_is_missing(verdict: Verdict, base: str) -> str | None:
    return _GAPS[verdict.gap].format(base=base) if verdict.gap else None


def in_words(verdict: Verdict, base: str, *, of_pull: bool = True) -> str | None:
    base = verdict.stand_in.name if verdict.stand_in else base
    missing = what_is_missing(verdict, base)
    if verdict.kind is Kind.UNDECIDED:
        words = missing and f"none: {missing}"
    else:
        words = kind_name(verdict.kind, base, of_pull=of_pull) + (f" ({missing})" if missing else "")
    return f"{words}. It passed on {base}{since_it_passed(verdict, str)}" if verdict.base_pass else words


def since_it_passed(verdict: Verdict, quote: Callable[[str], str]) -> str:
    """What follows "It passed on main": how long before, and what has moved that may be to blame."""
    if verdict.base_pass is None:
        return ""
    _, age, moved = verdict.base_pass
    earlier = ""
    if age and age >= timedelta(hours=1):
        hours = round(age / timedelta(hours=1))
        earlier = f" {count(round(hours / 24), 'day') if hours >= 24 else count(hours, 'hour')} earlier"
    if not moved or (verdict.gap is not Gap.MOVED and len(moved) > MOVES_NAMED):
        return earlier
    return f"{earlier}. Since then {moves(moved, quote)}"


def moves(moved: Sequence[Moved], quote: Callable[[str], str] = str) -> str:
    """Such as "click went from 8.1.8 to 8.2.0"."""
    values = ([quote(_HASH.sub("", text)) for text in each[:3]] for each in moved)
    return series([f"{name} went from {base} to {now}" for name, base, now in values], limit=MOVES_NAMED)


def left_over_rows(lines: Sequence[ComparedLine]) -> list[str]:
    rows = [(line.text or f"(line {line.line:,})") for line in lines[:_ROWS]]
    return rows + ([f"… and {len(lines) - _ROWS:,} more"] if len(lines) > _ROWS else [])


def what_did_not_run(not_run: Sequence[NotRun], quote: Callable[[str], str] = lambda name: f'"{name}"') -> str:
    """One sentence. What is only unproved is left out beside what is known."""
    known = [each for each in not_run if each.is_known]
    cut_off = [each for each in known or not_run if each.what is Omission.REST and each.name]
    others = [each for each in known or not_run if each not in cut_off]
    names = [name_of_omission(each, quote) for each in others + cut_off[:1]]  # One "the rest of" does for all.
    names = list(dict.fromkeys(names + [quote(each.name) for each in cut_off[1:]]))
    text = f"{series(names, limit=_NAMES)} {'did not run' if known else 'may not have run'}"
    return f"This change is not {'fully tested' if known else 'shown to be fully tested'}: {text}."


def name_of_omission(not_run: NotRun, quote: Callable[[str], str]) -> str:
    match not_run.what:
        case Omission.NAMED:
            return quote(not_run.name)
        case Omission.TESTS if not_run.usual:
            return f"{not_run.missing:,} of the usual {not_run.usual:,} tests"
        case Omission.TESTS:
            return "the remaining tests"
        case Omission.REST:
            return f"the rest of {quote(not_run.name) if not_run.name else 'the failed step'}"
        case Omission.WORKFLOWS:
            return "the workflows that a merge conflict stops"
        case Omission.BEHIND:
            return "the code behind this failure"


def what_unblocks(report: Report, base: str) -> str:
    """What gets an untested change tested."""
    verdicts = [finding.verdict for finding in report.findings]
    again = "Queue the pull request again." if report.in_queue else "Re-run the jobs."
    if report.tally.has_conflict:
        return "Resolve the conflict."
    if all(each.needs_only_a_rerun for each in report.not_run):
        return again
    lasting = [each for each in verdicts if each.kind in (Kind.ON_BASE, Kind.ELSEWHERE, Kind.KNOWN)]
    if not lasting:
        return again
    if all(each.fixed_url for each in lasting):
        return f"Update the branch, since {base} has been mended."
    since = next((f", which has failed since {each.red_since[:7]}" for each in lasting if each.red_since), "")
    return f"Wait for a fix on {base}{since}, and then update the branch."
