"""An excuse needs nothing left over. The pairs are a base's log and a pull request's, recorded from real tools."""

import random
import re

import pytest

from bot.diagnosis import diagnose
from bot.diagnosis.compared import LineKind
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


@pytest.mark.parametrize(
    ("theirs", "ours", "is_excused"),
    [
        ("bundle is 900 kB, over the limit", "bundle is 1.1 MB, over the limit", True),
        ("bundle is 900 kB, over the limit", "bundle is 1.4 MB, over the limit", False),
        ("took 900ms, expected under 100ms", "took 1.2s, expected under 100ms", True),
        ("took 900ms, expected under 100ms", "took 3s, expected under 100ms", False),
        ("expected 5s, got 3s", "expected 5s, got 4s", False),
        ("coverage 61.5% is below 80%", "coverage 64% is below 80%", True),
        ("coverage 61.5% is below 80%", "coverage 61.4% is below 80%", False),
        (r"logged 'a\n02:07:59.256 late'", r"logged 'a\n07:21:29.245 late'", True),
        ("no role in [admin owner]", "no role in [owner admin]", True),
        ("bad rates {'NL': 21, 'DE': 19}", "bad rates {'NL': 19, 'DE': 21}", False),
        ("no table orders_x7kq2z", "no table orders_3f9a1c0b", True),
        ("no table orders_archive", "no table orders_history", False),
        ("no codec for 'utf16le'", "no codec for 'utf32be'", False),
        (r"bad call in vendor\tax-1.2.0\rate.js:3", "bad call in vendor/tax-1.3.0/rate.js:8", True),
        ("row " * 900 + "one", "row " * 900 + "two", False),
    ],
    ids=lambda value: str(value)[-32:],
)
def test_what_may_differ_in_a_message(theirs, ours, is_excused):
    for form in ("RuntimeError: {}\n", 'Traceback (most recent call last):\n  File "a.py", line 1\nOSError: {}\n'):
        assert weigh(form.format(ours).encode(), form.format(theirs).encode()).is_excused == is_excused, form


def test_a_build_tools_echo_of_a_failed_test_is_no_cause():
    log = (LOGS / "dotnet/nunit-console.log").read_bytes()
    echo = b"/app/tests.targets(4,5): error : Test Store.TaxTests.French has failed. [/app/tests.proj]\n"
    assert [cause.message for cause in diagnose(log + echo).causes] == [cause.message for cause in diagnose(log).causes]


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
        if not any(b" " in line for line in added):  # A bare file name is a failure only by its step's command.
            continue
        lines = STAMP.sub(b"", path.read_bytes()).split(b"\n")
        end = max(index for index, line in enumerate(lines) if line.startswith(b"##[error]"))
        start = max(index for index, line in enumerate(lines[:end]) if line.startswith(b"##[endgroup]")) + 1
        place = chance.randint(start, end)
        log = b"\n".join([*lines[:place], *added, *lines[place:]])
        judgement = weigh(log, base := path.parent / PAIRS[path]["base"])
        inserted = [line for line in judgement.job.diagnosis.compared.lines if place < line.line <= place + len(added)]
        is_a_passing_tests = any(line.kind is LineKind.CHATTER and line.test for line in inserted)
        # So is what a whole run with more tests prints above its first report.
        first_report = min(line.line for line in judgement.job.diagnosis.compared.lines if line.cause)
        tests, before = (max(step.tests for step in diagnose(each).work) for each in (log, base))
        is_a_new_tests = tests > before and place < first_report
        assert is_a_passing_tests or is_a_new_tests or not judgement.is_excused, (path, other, place)
        tried += 1
