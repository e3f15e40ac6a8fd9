"""What stands before a line changes nothing, whether a pack or the repository declares it."""

import pytest

from bot.diagnosis.log.prefixes import Prefixes
from bot.diagnosis.request import Request
from bot.rules.rule import Role, Rule
from bot.rules.ruleset import builtin_of
from tests.diagnosis.jobs import actions_job, explain, recording, step, traceback

STAMPS = {
    "buildkite": "\x1b_bk;t=1772618405000\x07",
    "buildkite, pasted": "_bk;t=1772618405000",
    "buildkite, spelt out": "^[_bk;t=1772618405000^G",
    "gitlab": "2026-03-04T10:00:05.123456Z 01O ",
    "gitlab's standard error": "2026-03-04T10:00:05.123456Z 01E ",
    "offset": "2026-03-04T10:00:05.123+01:00 ",
    "offset without a colon": "2026-03-04T10:00:05-0800 ",
    "offset in brackets": "[2026-03-04T10:00:05.123+01:00] ",
    "offset after spaces": "2026-03-04 10:00:05 +0100 ",
    "teamcity": "[10:00:05] :\t [Step 2/3] ",
    "teamcity's warnings": "[10:00:05]W:\t\t [Run tests] ",
    "teamcity's page": "[10:00:05][Step 2/3] ",
    "teamcity, tabs lost": "[10:00:05] :     [Step 2/3] ",
    "github's page": "Wed, 04 Mar 2026 10:00:05 GMT ",
    "ts": "Mar 04 10:00:05 ",
    "journalctl": "Mar 04 10:00:05 ci-1 bash[4242]: ",
    "gh": "test (3.12)\tRun tests\t2026-03-04T10:00:05.1234567Z ",
    "gh, tabs widened": "test (3.12)     Run tests       2026-03-04T10:00:05.1234567Z ",
    "gh, tabs squeezed": "test (3.12) Run tests 2026-03-04T10:00:05.1234567Z ",
}
WORKER = Rule(id="worker", role=Role.PREFIX, match=r"^<node (?P<rank>\d+)> ?")


def behind(prefix, text):
    return "".join(prefix + line for line in text.splitlines(keepends=True))


def answer(text, **options):
    return [(cause.rule, cause.message, cause.location, cause.tests) for cause in explain(text, **options).causes]


@pytest.mark.parametrize("stamp", STAMPS)
@pytest.mark.parametrize("name", ["pytest/tb-short", "python/chained", "distributed/torchrun-all"])
def test_a_stamp_changes_nothing(stamp, name):
    assert answer(behind(STAMPS[stamp], recording(name))) == answer(recording(name))


@pytest.mark.parametrize("rule", builtin_of(Role.PREFIX), ids=lambda rule: rule.id)
def test_a_packs_prefix_is_peeled_in_bulk_and_stays_on_its_line(rule):
    for example in rule.examples.match:
        block = f"{example}\n".encode() * 10
        prefixes, line = Prefixes(block), example.encode().split(b"\n")[-1]
        assert len(prefixes.peel(block)[0][-1]) < len(line)
        for cut in range(len(line)):
            assert len(prefixes.peel(line[:cut] + b"\n" + line[cut:] + b"\n")[0]) == 2


@pytest.mark.parametrize("stamp", ["", "2026-03-04T10:00:05.1234567Z "])
def test_a_repository_declares_its_own_prefix(stamp):
    first, second = traceback("KeyError: 'NL'"), traceback("ValueError: no rate", "shop/cart.py:9")
    mixed = zip(behind("<node 1> ", first).splitlines(), behind("<node 2> ", second).splitlines(), strict=True)
    log = behind(stamp, "".join(f"{one}\n{other}\n" for one, other in mixed))
    found = {cause.message: (str(cause.location), cause.ranks) for cause in explain(log, rules=(WORKER,)).causes}
    assert found == {"KeyError: 'NL'": ("shop/tax.py:4", (1,)), "ValueError: no rate": ("shop/cart.py:9", (2,))}


def test_a_repositorys_prefix_may_stand_before_the_runners():
    log = actions_job(step("pytest", recording("pytest/tb-short")), step("true", "fine\n", exit_code=0))
    shipper = Rule(id="shipper", role=Role.PREFIX, contains="ci.example.org | ")
    diagnosis = explain(behind("ci.example.org | ", log), rules=(shipper,))
    assert (diagnosis.step, diagnosis.causes[0].message) == ("pytest", "KeyError: 'NL'")


def test_a_repositorys_prefix_keeps_to_its_jobs():
    rule = Rule(id="worker", role=Role.PREFIX, match=WORKER.match, jobs=("train",))
    log = behind("<node 1> ", traceback("KeyError: 'NL'"))
    assert explain(log, Request(job="train"), rules=(rule,)).causes[0].ranks == (1,)
    assert explain(log, Request(job="lint"), rules=(rule,)).causes[0].ranks == ()


def test_a_repositorys_prefix_is_dropped_when_its_time_is_up():
    diagnosis = explain(traceback("KeyError: 'NL'"), Request(rule_seconds=0), rules=(WORKER,))
    assert diagnosis.causes[0].message == "KeyError: 'NL'"
    assert "only the built-in ones were applied" in diagnosis.warnings[0]


def test_a_repositorys_prefix_never_backtracks():
    nested = Rule(id="nested", role=Role.PREFIX, match=r"^(a+)+b")
    diagnosis = explain("a" * 200 + "\n" + traceback("KeyError: 'NL'"), rules=(nested,))
    assert (diagnosis.causes[0].message, diagnosis.warnings) == ("KeyError: 'NL'", ())


def test_a_built_in_prefix_can_be_disabled():
    log = behind("[rank3]: ", traceback("KeyError: 'NL'"))
    assert explain(log).causes[0].ranks == (3,)
    assert explain(log, disable=("prefixes/torchrun",)).causes[0].ranks == ()
