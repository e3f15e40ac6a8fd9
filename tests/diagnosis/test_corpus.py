"""The development logs' figures in docs/benchmarks.md are a floor. No test reads the held-out logs."""

import os
import re
from pathlib import Path

import pytest

from benchmarks import accuracy
from bot.rules.policy import Policy

BENCHMARKS = Path(__file__).parents[2] / "docs" / "benchmarks.md"

pytestmark = pytest.mark.skipif(
    not accuracy.CORPUS.is_dir() and not os.environ.get("WHYRED_REQUIRE_CORPUS"),
    reason="../shared/corpus is not beside this checkout",
)


def promised():
    """Each figure's name, its set of logs, and its count in the column for the development logs."""
    table = BENCHMARKS.read_text(encoding="utf-8").partition("| Figure |")[2].partition("\n\n")[0]
    titles, _, *rows = ([cell.strip() for cell in line.strip("|").split("|")] for line in table.splitlines())
    column = titles.index("Development logs") + 1
    return [(*row[0].split(", "), int(re.search(r"\((\d+)/", row[column])[1])) for row in rows]


def test_the_development_logs_score_at_least_what_the_docs_say():
    cases = [case for case in accuracy.development(accuracy.all_cases()) if case["set"] != "pytorch-fragments"]
    table = accuracy.score(cases, Policy())

    assert [figure for figure, _, _ in promised()] == ["headline", "shown", "exact"]
    for figure, logs, count in promised():
        assert sum(table[logs][figure]) >= count, f"{figure}, {logs}"


def test_no_real_project_is_both_held_out_and_developed_on():
    def projects(cases):
        return {case["project"].lower() for case in cases if accuracy.is_real(case)}

    aside, used = (
        projects(accuracy.held_out(accuracy.all_cases())),
        projects(accuracy.development(accuracy.all_cases())),
    )
    assert len(aside) == len(aside | used) // 3
    assert aside.isdisjoint(used)
