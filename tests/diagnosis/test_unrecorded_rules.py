"""A rule's own examples show only what its author thought the tool prints. A recording shows what it does print."""

import pytest

from bot.diagnosis.log.lines import Log
from bot.diagnosis.read import decode
from bot.diagnosis.scan.marks import Marker
from bot.rules.budget import Budget
from bot.rules.packs import builtin_rules
from bot.rules.policy import Policy
from bot.rules.rule import MAIN_SEARCH
from bot.rules.ruleset import RuleSet
from tests.snapshots import TESTS

LISTING = TESTS / "logs" / "unrecorded.txt"


def test_the_rules_without_a_recording_are_those_listed():
    listed = {line for line in LISTING.read_text(encoding="utf-8").splitlines() if not line.startswith("#")}
    # The other searches are mostly of paths, commands and prefixes, and mark no line.
    unrecorded = {rule.id for rule in builtin_rules() if rule.role.search == MAIN_SEARCH} - recorded_rules()

    faults = [f"{rule} marks no recording: record its tool under tests/logs" for rule in unrecorded - listed]
    faults += [f"{rule} is recorded or gone: delete it from {LISTING.name}" for rule in listed - unrecorded]
    if faults:
        pytest.fail("\n".join(sorted(faults)), pytrace=False)


def recorded_rules():
    rules = RuleSet(Policy(), job=None, branch=None, budget=Budget(10))
    ids = set()
    for path in [*TESTS.glob("logs/*/*.log"), *TESTS.glob("pairs/*/*.log")]:
        with decode.opened(path.read_bytes()) as opened:
            log = Log(opened.file)
            marked = Marker(log, rules).marks(1, log.length, note_progress=lambda mark: ids.add(mark.rule.id))
            ids.update([mark.rule.id for _, marks in marked for mark in marks])
    return ids
