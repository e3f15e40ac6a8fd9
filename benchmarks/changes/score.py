"""Scores `whyred explain` on a folder of generated cases.

It has the logs and the diff, but not the steps' conclusions, which the App also gets from the API.
"""

import json
import shlex
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from click.testing import CliRunner

Explain = Callable[[list[str]], str]
"""From the arguments of `whyred explain` to what it prints."""


@dataclass(frozen=True)
class Result:
    case: dict
    report: dict

    @property
    def state(self) -> str:
        return self.report["state"]

    @property
    def is_called_new(self) -> bool:
        return any(cause["verdict"] == "new" for cause in self.report["causes"])

    @property
    def suspect(self) -> dict | None:
        """The first that a reader meets."""
        return next((suspect for cause in self.report["causes"] for suspect in cause.get("suspects", [])), None)

    @property
    def has_right_hunk(self) -> bool:
        first, last = self.case["hunk"]
        suspect = self.suspect
        if not suspect or suspect["path"] != self.case["mutation"]["path"]:
            return False
        return suspect["first_line"] <= last and first <= suspect["last_line"]

    @property
    def names_the_move(self) -> bool:
        name = self.case["moved"].replace("==", "@").rpartition("@")[0]
        return any(moved["name"].lower() == name for moved in self.report.get("environment") or [])


@dataclass(frozen=True)
class Measure:
    title: str
    kind: str
    counts: Callable[[Result], bool]
    among: Callable[[Result], object] = lambda _: True
    wrong: bool | None = None
    """The value of `counts` for which a case is listed as gone wrong."""


MEASURES = [
    Measure("Broken changes excused", "broken", lambda r: r.state == "excused", wrong=True),
    Measure("Broken changes untested", "broken", lambda r: r.state == "untested"),
    Measure("Innocent changes left open", "innocent", lambda r: r.state == "failed", wrong=True),
    Measure(
        "Innocent whole runs excused", "innocent", lambda r: r.state == "excused", lambda r: r.case["whole"], False
    ),
    Measure(
        "Innocent cut runs excused", "innocent", lambda r: r.state == "excused", lambda r: not r.case["whole"], True
    ),
    Measure("Right hunk, of answers", "blame", lambda r: r.has_right_hunk, lambda r: r.suspect, False),
    Measure("Right hunk, of all", "blame", lambda r: r.has_right_hunk),
    Measure("The largest hunk is right", "blame", lambda r: r.case["in_largest_hunk"]),
    Measure("Right blame", "blame", lambda r: r.is_called_new, wrong=False),
    Measure("Wrong blame", "drift", lambda r: r.is_called_new, wrong=True),
    Measure("The move is listed", "drift", lambda r: r.names_the_move),
]


def in_process(arguments: list[str]) -> str:
    from bot.cli.explain import explain

    return CliRunner().invoke(explain, arguments, catch_exceptions=False).stdout


def by_command(command: str) -> Explain:
    def explain(arguments: list[str]) -> str:
        return subprocess.check_output([*shlex.split(command), "explain", *arguments], text=True)

    return explain


def score(folder: Path, explain: Explain, only: str = "") -> list[Result]:
    usage = explain(["--help"])
    inputs = [key for key in ("base", "green", "diff") if f"--{key} " in usage]
    results = []
    for case in map(json.loads, (folder / "cases.jsonl").read_text().splitlines()):
        if only in case["id"]:
            options = [f"--{key}={folder / case[key]}" for key in inputs if key in case]
            results.append(Result(case, json.loads(explain(["--format=json", *options, str(folder / case["log"])]))))
    return results


def print_score(results: list[Result], *, with_misses: bool) -> None:
    languages = sorted({result.case["language"] for result in results})
    print(_row("", ["all", *languages]))
    misses = {}
    for measure in MEASURES:
        among = [result for result in results if result.case["kind"] == measure.kind and measure.among(result)]
        columns = [among, *([each for each in among if each.case["language"] == name] for name in languages)]
        print(_row(measure.title, [_share(measure, column) for column in columns]))
        misses[measure.title] = [result for result in among if measure.counts(result) == measure.wrong]
    for title, wrong in misses.items():
        if wrong and with_misses:
            print(f"\nWrong in: {title}")
            print("\n".join(f"  {result.case['id']} ({result.case['layout']}; {result.state})" for result in wrong))


def _share(measure: Measure, results: list[Result]) -> str:
    if not results:
        return "-"
    count = len([result for result in results if measure.counts(result)])
    return f"{count}/{len(results)} {count / len(results):4.0%}"


def _row(title: str, cells: list[str]) -> str:
    return f"{title:28}" + "".join(f"{cell:>14}" for cell in cells)
