"""A replay as text, Markdown and JSON: the score first, then the runs, and last what to do."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime

import click

from bot.ask.costs import top_of
from bot.ask.hindsight import Count, Replayed, score
from bot.ask.replay import Replay
from bot.diagnosis.new_rule import NoRule, line_of, with_new_rule
from bot.diagnosis.result import Basis
from bot.report.comment.markdown import bullets, code, fence, folded, link, one_line, table_row
from bot.report.strings import count, day, printable
from bot.report.top import Top, top_as_markdown, top_as_text, top_fields
from bot.verdicts.model import Kind

_MOST_IN_AN_ISSUE = 100
_SUCCESSES = {"named": "Named a cause", "with_verdict": "Said whose failure it was"}
_MISTAKES = {
    "new_then_passed": "Called new, then passed on a re-run with no change",
    "accident_then_failed": "Called flaky or infrastructure, then failed again",
    "excused_then_broke": "Excused, then the branch failed in a new way",
}
_VERDICTS = {Kind.UNDECIDED: "no verdict", Kind.ON_BASE: "on the base", Kind.ELSEWHERE: "in other PRs"}
_CAVEAT = """\
Hindsight is not proof. A change can bring a flake of its own, a flake can
fail twice, and a branch can break for another reason. A wrong verdict shows
only if someone re-ran or merged, and a cause that is named may not be right."""
_RULES = "Rules for those, to paste into .github/whyred.yml, shorten, and try with --config:"


def as_text(replay: Replay) -> str:
    def heading(text: str) -> str:
        return "\n" + click.style(text, bold=True, underline=True)

    def row(key: str, colour: str) -> str:
        return click.style(f"{_share(counts[key]):>10}", fg=colour, bold=True) + f"  {_label(key, counts[key])}"

    def entry(run: Replayed) -> str:
        facts = f"{day(run.ended):>8}  {_place(run):<12} {_verdict(run):<15} {_then(run):<17}"
        return f"{facts} {one_line(_cause(run), 45):<45}  {click.style(printable(run.url), dim=True)}"

    counts, top = score(replay.runs), top_of(replay.runs)
    lines = [f"{click.style(replay.repository, bold=True)}, {_scope(replay)}", *_notes(replay)]
    if not replay.runs:
        return "\n".join(lines)
    lines += [heading("What whyred would have said"), *(row(key, "cyan") for key in _SUCCESSES)]
    lines += (f"{times:>16}  {kind}" for kind, times in _verdicts(replay.runs).items())
    lines.append(heading("What happened next"))
    lines += (row(key, "red" if counts[key].runs else "green") for key in _MISTAKES)
    lines.append("\n" + click.style(_CAVEAT, dim=True))
    for title, runs in _groups(counts, replay.runs):
        lines += [heading(title), *map(entry, runs)]
    if replay.config is not None:
        lines.append(heading(_changes(replay)))
        for run in replay.runs[::-1]:
            if run.change:
                lines += [f"  {printable(run.url)}", *map("    {} {}".format, "-+", map(one_line, run.change))]
    lines += [heading("What to do, by runner minutes lost"), *top_as_text(top)]
    if rules := _rules(top, replay.runs):
        lines += [f"\n{_RULES}\n", printable(rules)]
    return "\n".join(lines)


def as_markdown(replay: Replay) -> str:
    def place(run: Replayed) -> str:
        return link(code(_place(run)), run.url)

    def table(runs: Sequence[Replayed]) -> str:
        shown = runs[:_MOST_IN_AN_ISSUE]
        rows = ([day(run.ended), place(run), code(_cause(run), 100), _verdict(run), _then(run)] for run in shown)
        return "\n".join(["| Day | Run | Cause | Verdict | Then |", "|---|---|---|---|---|", *map(table_row, rows)])

    counts, top = score(replay.runs), top_of(replay.runs)
    blocks = [f"## whyred on {code(replay.repository)}, {_scope(replay)}", *_notes(replay)]
    if not replay.runs:
        return "\n\n".join(blocks)
    rows = [f"| {_label(key, counted)} | {_share(counted)} |" for key, counted in counts.items()]
    verdicts = ", ".join(f"{times} {kind}" for kind, times in _verdicts(replay.runs).items())
    blocks += [
        "\n".join(["| | Runs |", "|---|--:|", *rows]),
        f"Verdicts: {verdicts or 'none'}.",
        one_line(_CAVEAT, 999),
    ]
    blocks += (folded(title, table(runs)) for title, runs in _groups(counts, replay.runs))
    if replay.config is not None:
        changes = [f"{place(r)}: from {code(r.change[0])} to {code(r.change[1])}" for r in replay.runs if r.change]
        blocks += [f"### {_changes(replay)}", bullets(changes[::-1][:_MOST_IN_AN_ISSUE], of=len(changes))]
    blocks.append("\n".join(["## What to do, by runner minutes lost", *top_as_markdown(top)]))
    if rules := _rules(top, replay.runs):
        blocks += [_RULES, fence(rules, "yaml")]
    return "\n\n".join(blocks)


def as_json(replay: Replay) -> str:
    top = top_of(replay.runs)
    counts = {
        key: {
            "count": len(runs),
            "of": of,
            **({"tested": tested} if key in _MISTAKES else {}),
            "runs": [run.url for run in runs[::-1]],
        }
        for key, (runs, of, tested) in score(replay.runs).items()
    }
    summary = {"runs": len(replay.runs), "found": replay.found, "calls": replay.calls, "notes": _notes(replay)}
    runs = [
        {
            "url": run.url,
            "pull_request": run.subject.pull and run.subject.pull.number,
            "workflow": run.workflow,
            "ended_at": run.ended,
            **run.fields,
            "hindsight": run.after.hindsight,
            "changed_from": run.change and run.change[0],
        }
        for run in replay.runs[::-1]
    ]
    advice = {"top": top_fields(top), "new_rules": _rules(top, replay.runs)}
    whole = {"repository": replay.repository, "summary": summary | counts, "runs": runs, **advice}
    return json.dumps(whole, indent=2, default=datetime.isoformat)


FORMS: dict[str, Callable[[Replay], str]] = {"text": as_text, "json": as_json, "markdown": as_markdown}


def _groups(counts: dict[str, Count], runs: Sequence[Replayed]) -> Iterator[tuple[str, list[Replayed]]]:
    """The runs behind the counts, newest first."""
    groups = {label: counts[key].runs for key, label in _MISTAKES.items()}
    groups["No cause named"] = [run for run in runs if run.is_scored and run not in counts["named"].runs]
    groups["Not scored"] = [run for run in runs if not run.is_scored]
    doubted = {run for some in groups.values() for run in some}
    groups["The other runs" if doubted else "The runs"] = [run for run in runs if run not in doubted]
    return ((f"{title} ({len(some)})", some[::-1]) for title, some in groups.items() if some)


def _scope(replay: Replay) -> str:
    runs, cost = replay.runs, count(replay.calls, "API call")
    if not replay.found:
        return f"no red run of a pull request, the merge queue or the default branch ({cost})"
    share = "the" if len(runs) == replay.found else f"{len(runs)} of the"
    days = " to ".join(dict.fromkeys(day(run.ended) for run in (*runs[:1], *runs[-1:])))
    last = "red run" if replay.found == 1 else f"{replay.found} red runs"
    return f"{share} last {last}{days and ', '}{days} ({cost})"


def _notes(replay: Replay) -> list[str]:
    unread = Counter(run.problem for run in replay.runs if not run.is_scored)
    return [*sorted(replay.notes), *(f"Not scored: {count(times, 'run')} ({why})." for why, times in unread.items())]


def _changes(replay: Replay) -> str:
    return f"The draft config changes {count(sum(1 for run in replay.runs if run.change), 'run')}"


def _rules(top: Top, runs: Sequence[Replayed]) -> str:
    causes, config = {said.cause.fingerprint: said.cause for run in runs for said in run.said}, ""
    for row in top.unknown[::-1]:  # Each goes in above the others.
        if (cause := causes.get(row.fingerprint)) and cause.basis is Basis.GUESS:
            with suppress(NoRule):
                config = with_new_rule(config, line_of(cause))
    return config.rstrip()


def _verdicts(runs: Sequence[Replayed]) -> dict[str, int]:
    return dict(Counter(_verdict(run) for run in runs if run.kind is not Kind.UNDECIDED).most_common())


def _verdict(run: Replayed) -> str:
    return _VERDICTS.get(run.kind, run.kind)


def _then(run: Replayed) -> str:
    return (run.after.hindsight or "").replace("_", " ").replace("rerun", "re-run")


def _cause(run: Replayed) -> str:
    return run.said[0].cause.message if run.said else run.problem or "no cause found"


def _place(run: Replayed) -> str:
    subject = run.subject
    if subject.pull is None:
        return one_line(subject.branch, 20)
    return f"#{subject.pull.number}" + (" queued" if subject.is_in_queue else "")


def _label(key: str, counted: Count) -> str:
    if key in _SUCCESSES:
        return _SUCCESSES[key]
    return f"{_MISTAKES[key]} ({counted.tested} {'merged' if key == 'excused_then_broke' else 'had a re-run'})"


def _share(counted: Count) -> str:
    return f"{len(counted.runs)} of {counted.of}"
