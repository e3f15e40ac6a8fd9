"""Writes down the whole result of each recording, beside it. Run `script/snapshots` after a change, and read the diff.

`expected.yml` says what is right. A snapshot only says what is so, which lets a reviewer see all that a change moves.
"""

import functools
from pathlib import Path

import yaml

from bot.diagnosis import Request, diagnose
from bot.verdicts.base import BaseJob, Comparison
from bot.verdicts.job import FailedJob, Reading
from bot.verdicts.judge import judge

TESTS = Path(__file__).parent
NAME = "snapshot.txt"


def listed(folder):
    """Each log that an `expected.yml` below this folder names, with what is expected of it."""
    return {
        listing.parent / name: expected
        for listing in sorted(folder.glob("*/expected.yml"))
        for name, expected in yaml.load(listing.read_text(encoding="utf-8"), yaml.CSafeLoader).items()
    }


RECORDINGS = listed(TESTS / "logs")
PAIRS = listed(TESTS / "pairs")


def of_recording(diagnosis):
    rows = [f"step: {diagnosis.step}"]
    rows += [f"flaky: {test.name}" for test in diagnosis.flaky]
    rows += [f"warning: {warning}" for warning in diagnosis.warnings]
    if diagnosis.omitted_causes:
        rows.append(f"omitted: {diagnosis.omitted_causes}")
    for cause in diagnosis.causes:
        rows.append(f"{cause.rule} ({cause.category}, {cause.basis}) on line {cause.line}")
        fields = {
            "title": cause.title,
            "message": cause.message,
            "location": cause.location,
            "locations": ", ".join(f"{each.location} x{each.count}" for each in cause.locations),
            "tests": " | ".join(cause.tests),
            "ranks": cause.ranks,
            "occurrences": cause.occurrences,
            "quoted command" if cause.reproduce_is_quoted else "command": cause.reproduce,
            "advice": cause.advice,
            "admitted": cause.admitted,
            "excerpt": " ".join(str(line.number) for line in cause.excerpt),
            "fingerprint": cause.fingerprint[:8],
            "signatures": " ".join(sorted({each[:8] for each in cause.signatures.values()})),
        }
        rows += [f"  {name}: {value}" for name, value in fields.items() if value]
    return _text(rows)


def of_pair(judgement):
    rows = [f"{each.cause.rule}: {each.verdict.kind} {each.verdict.gap or ''}" for each in judgement.findings]
    return _text(rows + [f"left over: {line.line} {line.text}" for line in judgement.left_over])


def _text(rows):
    return "".join(f"  {line}".rstrip() + "\n" for row in rows for line in row.splitlines())


def read(log):
    return diagnose(log)


@functools.cache
def witness(log):
    diagnosis = diagnose(log, request=Request(list_passed=True))
    return BaseJob(name="job", url=None, passed=not diagnosis.causes, diagnosis=diagnosis)


def weigh(log, base):
    return judge(Comparison(FailedJob(name="job", reading=Reading(diagnosis=read(log))), [witness(base)]))


@functools.cache
def _saved_in(folder):
    sections = ("\n" + (folder / NAME).read_text(encoding="utf-8")).split("\n# ")[1:]
    return dict(section.split("\n", 1) for section in sections)


def saved(log):
    return _saved_in(log.parent).get(log.name)


def write():
    texts = {log: of_recording(read(log)) for log in RECORDINGS}
    texts |= {log: of_pair(weigh(log, log.parent / pair["base"])) for log, pair in PAIRS.items()}
    folders = {}
    for log, text in sorted(texts.items()):
        folders.setdefault(log.parent, []).append(f"# {log.name}\n{text}")
    for folder, sections in folders.items():
        (folder / NAME).write_text("\n".join(sections), encoding="utf-8")


if __name__ == "__main__":
    write()
