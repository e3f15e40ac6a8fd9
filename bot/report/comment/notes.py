"""What the comment says besides its causes: unread logs, re-runs, cancelled jobs and the config's faults."""

from collections.abc import Iterator, Sequence

from bot.grouping import group_by
from bot.report.comment.entry import job_and_step, job_link, step_link
from bot.report.comment.markdown import Detail, bullets, clip, code, fence, folded, link, sentence
from bot.report.comment.whose import name_of
from bot.report.model import ConfigNotice, Report, Rerun, RerunState
from bot.report.reasons import MOVES_NAMED, left_over_rows, moves
from bot.report.strings import count, plural, series, size
from bot.verdicts.commit import Cancellation
from bot.verdicts.job import FailedJob
from bot.verdicts.model import Judgement

_FAULTS_SHOWN = 10
_CAVEATS_SHOWN = 10
_LEFT_OVERS_SHOWN = 3

_WHY_CANCELLED = {
    Cancellation.FAIL_FAST: " because another failed",
    Cancellation.SUPERSEDED: " in favour of a newer run",
    Cancellation.BY_HAND: " by hand",
    Cancellation.UNEXPLAINED: "",
}
_RERUNS = {
    RerunState.WANTED: "whyred will re-run the failed jobs of {} when its other jobs have finished.",
    RerunState.STARTING: "whyred is re-running the failed jobs of {}.",
    RerunState.STARTED: "whyred re-ran the failed jobs of {}.",
    RerunState.NOT_PERMITTED: "whyred cannot re-run {}: the App lacks the `actions: write` permission.",
    RerunState.NOT_PERMITTED_IN_WORKFLOW: "whyred cannot re-run {}: add `actions: write` under `permissions:`.",
    RerunState.REFUSED: "GitHub refused to re-run {}.",
    RerunState.IN_QUEUE: "whyred does not re-run {} in the merge queue. To try again, queue the pull request again.",
    RerunState.IMPOSSIBLE: "whyred cannot re-run {}: it can do that only for GitHub Actions.",
}
HELP = """Start a line of a comment with one of these:

| Command | Does |
|---|---|
| `/whyred retry` | Re-runs the failed jobs. Needs write access. |
| `/whyred refresh` | Reads the checks and the config again. |
| `/whyred mute`, `/whyred unmute` | Stops or resumes this report. |"""
_AUTOMATIC_RERUN = "whyred automatically re-ran the failed jobs of {}."


def left_over(report: Report, detail: Detail) -> Iterator[str]:
    """Jobs that show the same lines share a section."""
    doubted = (each for each in report.judgements if each.lines_to_show)
    alike = group_by(doubted, lambda each: tuple(line.wording for line in each.lines_to_show))
    for group in list(alike.values())[: min(detail.entries, _LEFT_OVERS_SHOWN)]:
        lines, jobs = group[0].lines_to_show, series([job_link(each.job) for each in group], limit=2)
        title = f"Not seen on {name_of(group[0].stand_in, report.base)}" if group[0].has_base_log else "Not explained"
        lead = f"{jobs} printed this too, from line {lines[0].line:,} of the log, so it is not excused:"
        rows = (clip(row, detail.line_length) for row in left_over_rows(lines))
        yield f"#### {title}\n\n{lead}\n\n" + fence("\n".join(rows))


def unexplained(jobs: Sequence[FailedJob], detail: Detail) -> Iterator[str]:
    """Jobs in which no cause was found."""

    def listed(some: list[FailedJob]) -> str:
        shown = some[: detail.list_items or min(detail.entries, 3)]
        whys = (sentence(job.reading.problem or "its log shows no error") for job in shown)
        return bullets(
            (f"{job_and_step(job, job.step)}: {why}" for job, why in zip(shown, whys, strict=True)), of=len(some)
        )

    if counted := [job for job in jobs if not job.unstable]:
        yield f"#### No cause found\n\n{listed(counted)}"
    if unstable := [job for job in jobs if job.unstable]:
        yield folded(f"<b>Unstable:</b> {count(len(unstable), 'job')} failed, and no cause was found", listed(unstable))


def flaky_tests(jobs: Sequence[FailedJob], detail: Detail) -> Iterator[str]:
    if tests := list({test.name: job for job in jobs for test in job.diagnosis.flaky}.items()):
        summary = f"{count(len(tests), 'flaky test')} passed on retry"
        rows = [f"{code(test)} in {job_link(job)}" for test, job in tests[: detail.list_items]]
        yield folded(summary, bullets(rows, of=len(tests))) if rows else f"{summary}."


def moved(report: Report, detail: Detail) -> Iterator[str]:
    """Nothing where an entry has named all of it."""
    everything, passes = report.moved, filter(None, (each.verdict.base_pass for each in report.findings))
    if not everything or (len(everything) <= MOVES_NAMED and any({*each.moved} >= {*everything} for each in passes)):
        return
    summary = f"{count(len(everything), 'thing')} moved since the base's run"
    rows = [moves([each], code) for each in everything[: 3 * detail.list_items]]
    yield folded(summary, bullets(rows, of=len(everything))) if rows else f"{summary}."


def caveats(judgements: Sequence[Judgement], detail: Detail) -> Iterator[str]:
    """Whatever kept a diagnosis from being complete."""
    affected: dict[str, list[FailedJob]] = {}
    for judgement in judgements:
        for caveat in _caveats_of(judgement):
            affected.setdefault(caveat, []).append(judgement.job)
    for caveat, some in list(affected.items())[: min(detail.entries, _CAVEATS_SHOWN)]:
        yield f"{series([job_link(job) for job in some], limit=2)}: {caveat}"


def _caveats_of(judgement: Judgement) -> Iterator[str]:
    job = judgement.job
    reading, diagnosis = job.reading, job.diagnosis
    if reading.problem and diagnosis.causes:
        yield f"{sentence(reading.problem)}, so only what the check itself says is shown."
    if reading.cut_to is not None:
        yield f"the log is over the size limit, so it was cut and only its last {size(reading.cut_to)} were read."
    elif diagnosis.truncated:
        yield "the log is truncated, so the part that is missing may hold more."
    if diagnosis.omitted_causes:
        yield f"{count(diagnosis.omitted_causes, 'more cause')} in the log."
    if diagnosis.loose_end and judgement.left_over and not judgement.lines_to_show:
        yield f"line {diagnosis.loose_end} of the log shows a further error, which may have failed the job too."
    if steps := [step_link(job, step) for step in reading.unexplained_steps]:
        yield f"{plural('step', steps)} {series(steps, limit=3)} failed too."
    yield from map(sentence, diagnosis.warnings)


def consequences(report: Report) -> Iterator[str]:
    if gates := report.gates:
        yield f"{series([job_link(job) for job in gates], limit=3)} failed only because another job did."
    if report.failed_on_head:
        yield f"{count(report.failed_on_head, 'check')} of the pull request's own head failed too."


def cancellations(report: Report) -> Iterator[str]:
    for reason, why in _WHY_CANCELLED.items():
        if number := report.tally.cancelled.get(reason):
            yield f"{count(number, 'job was', 'jobs were')} cancelled{why}."


def reruns(all_reruns: Sequence[Rerun]) -> Iterator[str]:
    names: dict[str, dict[str, None]] = {}
    for rerun in all_reruns:
        text = _AUTOMATIC_RERUN if rerun.automatic and rerun.state is RerunState.STARTED else _RERUNS[rerun.state]
        names.setdefault(text, {})[code(rerun.name, 60)] = None
    for text, some in names.items():
        yield text.format(series(list(some), limit=10))


def config_notice(notice: ConfigNotice) -> str:
    file = link(code(notice.path), notice.url)
    if notice.proposed:
        lead = f"**This PR leaves {file} invalid.** Its changes take effect only once they are merged."
    elif notice.harmless:
        lead = f"{file} applies, but for this:"
    else:
        lead = f"**{file} is broken**, so only the built-in rules were used."
    if notice.silences_logs:
        lead += " No log text is quoted, because its redaction patterns are unknown."
    rows = [clip(f"line {fault.line}: {fault.message}", 400) for fault in notice.faults[:_FAULTS_SHOWN]]
    if rest := notice.faults[_FAULTS_SHOWN:]:
        rows.append(f"and {count(len(rest), 'more fault')}")
    return f"⚠️ {lead}\n" + fence("\n".join(rows))
