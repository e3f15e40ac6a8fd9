"""How often a failure is excused by another log of the same project, where the labels say whether it should be.

.venv/bin/python benchmarks/verdicts.py [--misses]
"""

import itertools
import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from bot.diagnosis import diagnose
from bot.diagnosis.request import Request
from bot.verdicts.base import BaseJob, Comparison
from bot.verdicts.job import FailedJob, Reading
from bot.verdicts.judge import judge

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"
# The labels are compared by a rule of their own, so that the product's does not mark its own work.
DECORATION = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|^\W*\d{4}-\d\d-\d\dT[\d:.]+Z\]? ?|\b[0-9a-f]{7,}\b|\d+")


def labelled(case: dict) -> set[str]:
    log = (CORPUS / case["log"]).read_bytes().decode(errors="replace").split("\n")
    lines = (log[number - 1] for first, last in case["lines"] for number in range(first, last + 1))
    return {text for line in lines if len(text := "".join(DECORATION.sub("", line).split())) > 4}


def relation(ours: set[str], theirs: set[str]) -> str:
    """A repeat's labelled lines are all the base's. A different failure has one that the base's labels lack."""
    return "repeats" if ours <= theirs else "different failures"


def main() -> None:
    if not CORPUS.exists():
        sys.exit(f"This benchmark needs {CORPUS}")
    projects = defaultdict(list)
    for case in map(json.loads, (CORPUS / "cases.jsonl").read_bytes().splitlines()):
        if case["set"] not in ("planted", "pytorch-fragments") and case["lines"]:
            projects[case["project"].lower()].append(case)
    pairs, states = Counter(), Counter()
    request = Request(list_passed=True)
    for cases in (cases for cases in projects.values() if len(cases) > 1):
        logs = [(case["id"], labelled(case), diagnose(CORPUS / case["log"], request=request)) for case in cases]
        for (name, ours, diagnosis), (base_name, theirs, base) in itertools.permutations(logs, 2):
            witness = BaseJob(name="job", url=None, passed=False, diagnosis=base)
            judgement = judge(Comparison(FailedJob(name="job", reading=Reading(diagnosis=diagnosis)), [witness]))
            kind = relation(ours, theirs)
            pairs[kind] += 1
            states[kind, judgement.state] += 1
            if "--misses" in sys.argv and judgement.is_excused != (kind == "repeats"):
                verdicts = {each.verdict.gap or each.verdict.kind for each in judgement.findings}
                print(kind, name, base_name, *verdicts, [line.text[:110] for line in judgement.left_over[:2]])
    for kind, number in sorted(pairs.items()):
        for state in ("excused", "untested"):
            print(f"{kind} {state}: {states[kind, state] / number:.1%} ({states[kind, state]}/{number})")


if __name__ == "__main__":
    main()
