"""The edges of the verdicts. tests/review has the usual cases, end to end."""

from datetime import date

import pytest

from bot.diagnosis import diagnose
from bot.diagnosis.result import Basis, Diagnosis
from bot.rules.policy import Policy
from bot.rules.rule import Known, Rule
from bot.verdicts.base import BaseJob, Comparison
from bot.verdicts.flaky import Flakes, Recovery
from bot.verdicts.job import FailedJob, Reading
from bot.verdicts.judge import Evidence, judge
from bot.verdicts.known import KnownFailures
from bot.verdicts.matrix import differ_by_index, same_matrix
from bot.verdicts.model import Gap, Kind
from bot.verdicts.witness import WitnessLog
from tests.report.causes import LOGS, cause, job

TODAY = date(2026, 1, 10)


def against_base(ours, *causes):
    base = BaseJob(name="test", url=None, passed=False, diagnosis=Diagnosis(causes=causes))
    return judge(Comparison(ours, [base]), Evidence(known=KnownFailures(today=TODAY))).findings


def weighed(log, base):
    ours, theirs = (diagnose(text.encode()) for text in (log, base))
    witness = BaseJob(name="test", url=None, passed=False, diagnosis=theirs)
    return judge(Comparison(FailedJob(name="test", reading=Reading(diagnosis=ours)), [witness]))


def kinds(findings):
    return [finding.verdict.kind for finding in findings]


@pytest.mark.parametrize(
    ("places", "is_excused"),
    [(["a.py:9", "a.py:12"], True), (["a.py:9"], True), (["a.py:1", "a.py:2", "a.py:3"], False), (["b.py:1"], False)],
    ids=["moved", "one-fewer", "one-more", "other-file"],
)
def test_a_cause_without_tests_is_excused_only_as_far_as_the_base_has_it(places, is_excused):
    def findings(places):
        return "".join(f'{place}: error: Name "Shelf" is not defined  [name-defined]\n' for place in places)

    assert weighed(findings(places), findings(["a.py:1", "a.py:2"])).is_excused == is_excused


@pytest.mark.parametrize(
    "ours",
    [
        job("test", cause(basis=Basis.WRAPPER, known=Known())),
        job("test", cause(basis=Basis.GUESS)),
        job("test", cause(basis=Basis.TEST_NAME)),
        job("test", cause(category="unknown")),
        job("test", cause(), problem="it has no log"),
        job("test", cause(category="infrastructure", basis=Basis.WRAPPER)),
    ],
)
def test_weak_knowledge_excuses_nothing(ours):
    base = BaseJob(name="test", url=None, passed=False, diagnosis=ours.diagnosis)
    flakes = Flakes(recoveries={ours.cases[0].flake_key: Recovery("url", times=1, logs=[WitnessLog(ours.diagnosis)])})
    assert kinds(judge(Comparison(ours, [base]), Evidence(flakes=flakes)).findings) == [Kind.UNDECIDED]


@pytest.mark.parametrize(
    ("log", "old", "new", "kind"),
    [
        ("coverage/pytest-cov", "50.00", "20.00", Kind.UNDECIDED),
        ("eslint/knip", "(1)", "(2)", Kind.UNDECIDED),
        ("npm/no-version", "99", "77", Kind.UNDECIDED),
        ("git/diff-exit-code", "+2", "+2\n+more", Kind.UNDECIDED),
        ("pre-commit/modified", "reformatted ", "reformatted new/", Kind.UNDECIDED),
        ("npm/stale-lock", "2026", "2027", Kind.ON_BASE),
    ],
)
def test_a_summary_is_excused_only_if_its_particulars_are_on_the_base(log, old, new, kind):
    text = (LOGS / f"{log}.log").read_text()
    assert old in text
    assert weighed(text, text).is_excused
    assert weighed(text.replace(old, new), text).is_excused == (kind is Kind.ON_BASE)


@pytest.mark.parametrize(("function", "is_loose"), [("rate", False), ("other", True)])
def test_an_error_may_move_within_its_function(function, is_loose):
    def raised(folder, line, name):
        return f'Traceback (most recent call last):\n  File "{folder}/tax.py", line {line}, in {name}\nOSError: no good'

    [finding] = weighed(raised("/home/runner/work/a/a", 90, function), raised("/__w/a/a", 4, "rate")).findings
    assert (finding.verdict.kind, finding.verdict.is_loose) == (Kind.ON_BASE, is_loose)


@pytest.mark.parametrize(("is_ours", "kind"), [(False, Kind.UNDECIDED), (True, Kind.INFRASTRUCTURE)])
def test_only_the_repository_can_blame_a_failed_test_on_infrastructure(is_ours, kind):
    log = (
        b"FAILED tests/test_a.py::test_a - HTTPError: 503 Server Error: Service Unavailable for url: https://a.example"
    )
    rules = (Rule(id="our-proxy", contains="503 Server Error", category="infrastructure"),) * is_ours
    ours = FailedJob(name="test", reading=Reading(diagnosis=diagnose(log, Policy(rules=rules))))
    assert kinds(against_base(ours)) == [kind]


def test_a_likely_outage_is_not_called_new():
    base = [BaseJob(name="test", url=None, passed=True)]
    [finding] = judge(Comparison(job("test", cause(category="infrastructure")), base)).findings
    assert (finding.verdict.kind, finding.verdict.gap) == (Kind.UNDECIDED, Gap.LOOKS_LIKE_OUTAGE)


@pytest.mark.parametrize(("day", "kind"), [(10, Kind.KNOWN), (9, Kind.UNDECIDED)])
def test_known_includes_its_last_day(day, kind):
    assert kinds(against_base(job("test", cause(known=Known(until=date(2026, 1, day)))))) == [kind]


def test_a_command_never_runs_an_excused_test_in_place_of_the_new_one():
    ours = cause(tests=("old", "new"), reproduce="python suite.py old", reproduce_is_quoted=True)
    old, new = against_base(job("test", ours), cause(tests=("old",)))
    assert (old.cause.reproduce, new.cause.reproduce) == ("python suite.py old", None)


@pytest.mark.parametrize(
    ("one", "other", "matrix", "shards"),
    [
        ("rocm / test (distributed, 1, 3)", "rocm / test (distributed, 2, 3)", True, True),
        ("e2e shard 1/4", "e2e shard 3/4", True, True),
        ("test (3.11)", "test (3.12)", True, False),
        ("cuda / test (1)", "rocm / test (1)", False, False),
        ("test", "test (1)", False, False),
        ("test-py2", "test-py3", False, False),
    ],
)
def test_matrices_are_told_by_name(one, other, matrix, shards):
    assert (same_matrix(one, other), differ_by_index(one, other)) == (matrix, shards)
