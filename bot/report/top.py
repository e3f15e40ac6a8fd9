"""What cost a repository most, as the tables of `whyred top` and `whyred replay`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from math import ceil
from typing import Any

import click

from bot.report.comment.markdown import code, link, one_line, table_row
from bot.report.strings import count, day

TREND_STEPS = 7

_BARS = "·▁▂▃▄▅▆▇█"
_INDENT = " " * 22


@dataclass(frozen=True, kw_only=True)
class Cost:
    seconds: int
    times: int
    pulls: int
    first_seen: datetime
    last_seen: datetime
    trend: list[int]
    """How many times in each equal part of the period, oldest first."""
    job: str
    """This and the `url` are the latest one's."""
    url: str


@dataclass(frozen=True, kw_only=True)
class CostlyCause(Cost):
    fingerprint: str
    message: str
    rule: str
    category: str
    on_default_branch: int
    in_merge_queue: int


@dataclass(frozen=True, kw_only=True)
class CostlyFlake(Cost):
    test: str
    """Empty if the whole job is flaky."""
    failed_runs: int
    runs: int
    """The job's latest on the default branch. Only there are the runs that pass counted too."""


@dataclass(frozen=True, kw_only=True)
class Top:
    """Each list has the costliest first."""

    days: int
    causes: list[CostlyCause]
    flaky: list[CostlyFlake]
    unknown: list[CostlyCause]


def top_as_text(top: Top) -> list[str]:
    lines = []
    for title, rows in _sections(top):
        lines.append(f"\n{click.style(title, bold=True, underline=True)}")
        for row in rows:
            name, about = _name(row)
            cost = click.style(f"{_minutes(row):>7} min  {_trend(row)}", fg="cyan")
            lines.append(f"{cost}  {one_line(name, 110)}")
            details = [f"{_reach(row)} · {_dates(row)}", f"{one_line(about, 80)} · {one_line(row.url)}"]
            lines += [_INDENT + click.style(detail.removesuffix(" · "), dim=True) for detail in details]
        if not rows:
            lines.append("  None.")
    return lines


def top_as_markdown(top: Top) -> list[str]:
    lines = []
    for title, rows in _sections(top):
        lines.append(f"\n### {title}\n")
        lines.append("| Minutes | Trend | What | How often | Seen |\n|--:|---|---|---|---|" if rows else "None.")
        for row in rows:
            name, about = _name(row)
            what = f"{code(name, 110)}<br>{code(about, 80)}"
            cells = [_minutes(row), f"`{_trend(row)}`", what, _reach(row), link(_dates(row), row.url)]
            lines.append(table_row(cells))
    return lines


def top_fields(top: Top) -> dict[str, Any]:
    def fields(row: Cost) -> dict[str, Any]:
        values = asdict(row)
        values["minutes"] = round(values.pop("seconds") / 60, 1)
        if isinstance(row, CostlyFlake):
            values["rate"] = round(row.failed_runs / row.runs, 3) if row.failed_runs else None
        return values

    lists = {name: [fields(row) for row in getattr(top, name)] for name in ("causes", "flaky", "unknown")}
    return {"days": top.days, **lists}


def _sections(top: Top) -> Iterator[tuple[str, Sequence[CostlyCause | CostlyFlake]]]:
    yield "Causes", top.causes
    yield "Flaky", top.flaky
    yield "Unknown: no rule fits", top.unknown


def _name(row: CostlyCause | CostlyFlake) -> tuple[str, str]:
    if isinstance(row, CostlyFlake):
        return (row.test, f"in {row.job}") if row.test else (row.job, "the whole job")
    return row.message, f"in {row.job}" if row.category == "unknown" else f"{row.category} · {row.rule}"


def _reach(row: CostlyCause | CostlyFlake) -> str:
    facts = {count(row.times, "job"): row.times, count(row.pulls, "PR"): row.pulls}
    if isinstance(row, CostlyFlake):
        rate = f"{row.failed_runs} of the last {count(row.runs, 'run')} on the default branch"
        facts[f"failed {rate} ({row.failed_runs / max(row.runs, 1):.0%})"] = row.failed_runs
    else:
        facts[f"{row.on_default_branch:,} on the default branch"] = row.on_default_branch
        facts[f"{row.in_merge_queue:,} in the merge queue"] = row.in_merge_queue
    return " · ".join(fact for fact, number in facts.items() if number)


def _minutes(row: Cost) -> str:
    return f"{ceil(row.seconds / 60):,}"


def _trend(row: Cost) -> str:
    return "".join(_BARS[ceil(times * (len(_BARS) - 1) / max(*row.trend, 1))] for times in row.trend)


def _dates(row: Cost) -> str:
    first, last = day(row.first_seen), day(row.last_seen)
    return last if first == last else f"{first} to {last}"
