"""Makes cases that nobody chooses: real changes, run by real tools, with lines broken at random.

A change is two neighbouring releases of a small package, or a commit of this project (`packages.yml`). It gets a job of
a random shape: a linter or compiler and then the tests, as two steps (the second may have `if: always()`), one script
or an `&&` chain, or the tests alone. One job in four stops at the first failed test, where the runner can. The change
is dropped unless it adds source and both its sides pass. Each round then draws mutations until one fails the job,
twice: one of a line that the change leaves alone, and one of a line that it adds. A mutation that loops for ever is
passed over.

    kind       base                     pull request
    innocent   the old line broken      the same, with the change
    broken     the old line broken      the same, with the change and its added line broken
    blame      green                    the change, with its added line broken
    drift      green                    the change, or only its prose, with another version of one dependency

So a round's `innocent` and `broken` share a base, and its `broken` and `blame` share a mutation. A round that finds no
added line to break takes the last one found, for `broken` alone. The versions for `drift` are listed by hand, and one
counts only if it fails the base too. A run is `whole` if the test runner's summary counts as many tests as on the sound
change. All tools' output is real, the installer's too. The Actions wrapper is written, and paths are rewritten to a
hosted runner's.

Each case is a line of `cases.jsonl`. A finished round is kept, so the command can be stopped and run again, or with
more rounds.
"""

import itertools
import json
import random
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from benchmarks.changes.change import Change, hunks
from benchmarks.changes.jobs import Run, Runaway, actions_log
from benchmarks.changes.mutations import Mutation, mutations
from benchmarks.changes.packages import Cache, Package

TRIES = 6
"""How many mutations a round may try, of each of its two sorts."""


class Writer:
    """Writes the cases of one change."""

    def __init__(self, change: Change, name: str, folder: Path) -> None:
        self.change, self.name, self.folder = change, name, folder
        (folder / name).mkdir(exist_ok=True)

    def file(self, name: str, text: str) -> str:
        (self.folder / self.name / name).write_text(text)
        return f"{self.name}/{name}"

    def log(self, name: str, run: Run, days_ago: int) -> str:
        return self.file(name, actions_log(run, self.change.checkout, days_ago=days_ago))

    def case(self, kind: str, label: str, run: Run, diff: str, **truth: object) -> dict:
        name = f"{kind}-{label}"
        log = actions_log(run, self.change.checkout, days_ago=0, is_pull_request=True)
        return {
            "id": f"{self.name}/{name}",
            "kind": kind,
            "language": self.change.package.language,
            "layout": self.change.job.layout,
            "log": self.file(f"{name}.log", log),
            "diff": self.file(f"{name}.diff", diff),
            "steps": run.steps,
            **truth,
        }


def generate(packages: list[Package], folder: Path, cache: Cache, seed: int, rounds: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for package in packages:
        for versions in itertools.pairwise(package.versions):
            name = f"{package.slug}-{versions[1]}"
            progress = folder / name / "progress.json"
            done = json.loads(progress.read_text()) if progress.exists() else {"rounds": 0, "cases": []}
            if done["rounds"] >= rounds or "dropped" in done:
                continue
            with tempfile.TemporaryDirectory(dir=cache.folder) as scratch:
                writer = Writer(Change(package, versions, cache, Path(scratch), seed), name, folder)
                for _ in _advance(writer, done, seed, rounds):
                    _replace(progress, json.dumps(done))
                    _index(folder)
            print(f"{name}: {done.get('dropped') or len(done['cases'])}", file=sys.stderr)


def _advance(writer: Writer, done: dict, seed: int, rounds: int) -> Iterator[None]:
    """Adds to `done`, and yields whenever that is worth keeping."""
    change = writer.change
    if not change.added_lines():
        done["dropped"] = "it adds no line of source"
        yield
        return
    if "green" not in done:
        green, sound = change.run(change.base), change.run(change.head)
        done["green"] = writer.log("green.log", green, days_ago=3)
        if not (green.passed and sound.passed and sound.tests_run):
            done["dropped"] = f"not green, see {writer.log('head.log', sound, days_ago=0)}"
            yield
            return
        done |= {"tests": sound.tests_run, "old_tried": 0, "new_tried": 0}
        done["cases"] += _drift_cases(writer, done["green"])
        yield
    old = mutations(change.old_sources, list(change.kept_lines()), random.Random(f"{seed} {writer.name} old"))
    new = mutations(change.new_sources, change.added_lines(), random.Random(f"{seed} {writer.name} new"))
    old, new = itertools.islice(old, done["old_tried"], None), itertools.islice(new, done["new_tried"], None)
    while done["rounds"] < rounds:
        done["rounds"] += 1
        old_tried, base = _first_to_fail(change, change.base, old)
        new_tried, slip = _first_to_fail(change, change.head, new)
        done["old_tried"] += old_tried
        done["new_tried"] += new_tried
        done["cases"] += _round_cases(writer, done, base, slip)
        yield


Broken = tuple[Mutation, str, Run]
"""A mutation, the tree that has it, and that tree's failed run."""


def _first_to_fail(change: Change, tree: str, candidates: Iterator[Mutation]) -> tuple[int, Broken | None]:
    """How many were tried, and the one that failed the job."""
    tried = 0
    for tried, mutation in enumerate(itertools.islice(candidates, TRIES), 1):
        mutated = change.mutated(tree, mutation)
        if run := _failed_run(change, mutated):
            return tried, (mutation, mutated, run)
    return tried, None


def _failed_run(change: Change, tree: str, move: str | None = None) -> Run | None:
    try:
        run = change.run(tree, move)
    except Runaway:
        return None
    return None if run.passed else run


def _round_cases(writer: Writer, done: dict, base: Broken | None, slip: Broken | None) -> list[dict]:
    change, label = writer.change, str(done["rounds"])
    cases = []
    if slip:
        mutation, tree, run = slip
        diff = change.diff(change.base, tree)
        truth = _hunk_truth(change, diff, mutation)
        cases.append(writer.case("blame", label, run, diff, base=done["green"], mutation=asdict(mutation), **truth))
    if not base:
        return cases
    old_mutation, base_tree, base_run = base
    shared = {
        "base": writer.log(f"base-{label}.log", base_run, days_ago=1),
        "green": done["green"],
        "base_steps": base_run.steps,
        "base_mutation": asdict(old_mutation),
    }
    heads = {"innocent": (change.head, None)}
    if slips := [case["mutation"] for case in [*done["cases"], *cases] if case["kind"] == "blame"]:
        heads["broken"] = (change.mutated(change.head, Mutation(**slips[-1])), slips[-1])
    for kind, (head, mutation) in heads.items():
        tree = change.mutated(head, change.in_head(old_mutation))
        if run := _failed_run(change, tree):  # The change may have made the old line harmless.
            whole = run.tests_run >= done["tests"]
            diff = change.diff(base_tree, tree)
            cases.append(writer.case(kind, label, run, diff, whole=whole, mutation=mutation, **shared))
    return cases


def _hunk_truth(change: Change, diff: str, mutation: Mutation) -> dict:
    """The broken line's hunk, and whether the hunk that adds most lines of source is that one."""
    of_source = [hunk for hunk in hunks(diff) if hunk.path in change.new_sources]
    right = next(hunk for hunk in of_source if hunk.path == mutation.path and mutation.line in hunk.new)
    largest = max(of_source, key=lambda hunk: len(hunk.added))
    return {"hunk": [right.new[0], right.new[-1]], "in_largest_hunk": right == largest}


def _drift_cases(writer: Writer, green: str) -> Iterator[dict]:
    change = writer.change
    for number, move in enumerate(change.package.moves, 1):
        if not _failed_run(change, change.base, move):
            continue
        for label, tree in {"code": change.head, "prose": change.prose_only()}.items():
            if tree != change.base and (run := _failed_run(change, tree, move)):
                diff = change.diff(change.base, tree)
                truth = {"moved": move, "installer": change.job.installer}
                yield writer.case("drift", f"{label}-{number}", run, diff, base=green, **truth)


def _index(folder: Path) -> None:
    files = sorted(folder.glob("*/progress.json"))
    cases = [case for file in files for case in json.loads(file.read_text())["cases"]]
    _replace(folder / "cases.jsonl", "".join(json.dumps(case) + "\n" for case in cases))


def _replace(file: Path, text: str) -> None:
    draft = file.with_suffix(".draft")
    draft.write_text(text)
    draft.replace(file)
