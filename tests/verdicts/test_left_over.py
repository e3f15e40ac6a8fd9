"""An excuse needs nothing left over. The pairs are a base's log and a pull request's, recorded from real tools."""

import random
import re

import pytest

from bot.diagnosis import diagnose
from bot.diagnosis.result import Basis
from bot.diagnosis.scan.signs import looks_like_an_error
from tests import snapshots
from tests.report.causes import LOGS
from tests.snapshots import PAIRS, weigh

STAMP = re.compile(rb"(?m)^(?:\xef\xbb\xbf)?\d{4}-\S+Z ?")


def is_provable(pair):
    return pair["excused"] and "undecidable" not in pair


@pytest.mark.parametrize("path", PAIRS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_repeat_is_excused_and_nothing_else_is(path):
    pair = PAIRS[path]
    judgement = weigh(path, path.parent / pair["base"])
    verdicts = [(each.verdict.kind, each.verdict.gap) for each in judgement.findings]
    assert judgement.is_excused == is_provable(pair), (pair["kind"], verdicts, judgement.left_over)
    assert judgement.state == pair.get("state", "failed"), judgement.not_run
    is_open = any(not each.verdict.kind.excuses for each in judgement.findings)
    assert pair["excused"] or is_open or judgement.lines_to_show, "the author is not shown why"
    assert snapshots.of_pair(judgement) == snapshots.saved(path), "if this is meant, run script/snapshots"


def failing_output(path):
    """What the failed step of a recording printed, without the runner's own lines."""
    lines = STAMP.sub(b"", path.read_bytes()).split(b"\n")
    start = max((index for index, line in enumerate(lines) if line.startswith(b"##[endgroup]")), default=-1) + 1
    end = next((index for index, line in enumerate(lines) if b"Process completed with exit" in line), len(lines))
    return lines[start:end]


@pytest.mark.parametrize("seed", range(4))
def test_any_recorded_failure_added_anywhere_in_a_failed_step_ends_the_excuse(seed):
    chance = random.Random(seed)
    excused = [path for path, pair in PAIRS.items() if is_provable(pair)]
    recordings = [path for path in sorted(LOGS.glob("*/*.log")) if path.stat().st_size < 20_000]
    tried = 0
    while tried < 40:
        path, other = chance.choice(excused), chance.choice(recordings)
        added = failing_output(other)
        causes = diagnose(other).causes
        is_bland = (
            bool(causes) and causes[0].basis is Basis.GUESS and not looks_like_an_error(causes[0].message.encode())
        )
        # An admitted outage is an excuse of its own. So is the output of a passing test that the change adds.
        if not any(added) or not causes or is_bland or causes[0].admitted or "logs-error" in path.name:
            continue
        if causes[0].message.startswith("Process completed"):  # Only the runner's line, which is not added, tells.
            continue
        lines = STAMP.sub(b"", path.read_bytes()).split(b"\n")
        end = max(index for index, line in enumerate(lines) if line.startswith(b"##[error]"))
        start = max(index for index, line in enumerate(lines[:end]) if line.startswith(b"##[endgroup]")) + 1
        place = chance.randint(start, end)
        log = b"\n".join([*lines[:place], *added, *lines[place:]])
        assert not weigh(log, path.parent / PAIRS[path]["base"]).is_excused, (path, other, place)
        tried += 1
