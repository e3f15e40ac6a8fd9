"""Scores the diagnosis on the shared corpus: whole, on its held-out third, and as if no tool had a pack.

.venv/bin/python benchmarks/accuracy.py
"""

import functools
import hashlib
import json
import sys
import types
from pathlib import Path

from bot.diagnosis import diagnose
from bot.report.explain import ExplainedLog, as_json
from bot.rules.packs import pack_files
from bot.rules.policy import Policy

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"
RUNNERS = {"actions", "azure", "jenkins", "travis", "generic", "prefixes", "line-starts", "third-party", "cleanup"}
NO_TOOLS = Policy(disable=tuple(file.stem for file in pack_files() if file.stem not in RUNNERS))


def all_cases() -> list[dict]:
    return [json.loads(row) for row in (CORPUS / "cases.jsonl").read_bytes().splitlines()]


def is_real(case: dict) -> bool:
    return case["set"] not in ("planted", "pytorch-fragments")


def draw(name: str) -> int:
    return int(hashlib.sha256(name.encode()).hexdigest(), 16)


def held_out(cases: list[dict]) -> list[dict]:
    """A third of the projects, and of the planted logs. Nobody reads these, so that they stay a fair test."""
    real = list(filter(is_real, cases))
    projects = sorted({case["project"].lower() for case in real}, key=lambda name: (draw(name) % 3, draw(name)))
    aside = set(projects[: len(projects) // 3])
    planted = [case for case in cases if case["set"] == "planted" and draw(case["id"]) % 3 == 0]
    return [case for case in real if case["project"].lower() in aside] + planted


def development(cases: list[dict]) -> list[dict]:
    aside = held_out(cases)
    return [case for case in cases if case not in aside]


@functools.cache
def scorer() -> types.ModuleType:
    """The corpus's own program, which defines the figures."""
    module = types.ModuleType("score")
    exec((CORPUS / "score").read_text(encoding="utf-8"), module.__dict__)
    return module


def score(cases: list[dict], policy: Policy) -> dict[str, dict[str, list[bool]]]:
    """For each set of logs and each figure, which logs count. The scorer's child process becomes a call."""

    def explain(_command: str, logs: list[Path]) -> list[dict]:
        return [json.loads(as_json(ExplainedLog(log.name, log.name, diagnose(log, policy)))) for log in logs]

    scorer().explain = explain
    return scorer().score(cases, CORPUS, "")


def main() -> None:
    if not CORPUS.exists():
        sys.exit(f"This benchmark needs {CORPUS}")
    cases = all_cases()
    for title, chosen, policy in (
        ("The whole corpus", cases, Policy()),
        ("The development logs", development(cases), Policy()),
        ("The held-out logs", held_out(cases), Policy()),
        ("The held-out logs, with only the CI runners' packs", held_out(cases), NO_TOOLS),
    ):
        print(f"\n{title}", flush=True)
        scorer().show(score(chosen, policy))


if __name__ == "__main__":
    main()
