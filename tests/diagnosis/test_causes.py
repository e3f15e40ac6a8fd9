"""Which errors are one cause, and which cause leads."""

import pytest

from bot.diagnosis.names import same_test
from bot.diagnosis.rank import guesses
from bot.diagnosis.request import Request
from bot.diagnosis.result import Basis
from bot.diagnosis.scan import signs
from tests.diagnosis.jobs import actions_job, explain, messages, recording, step, traceback


def failed_tests(*errors):
    return "".join(
        f"____ test_number_{i} ____\nE   {message}\n\n{place}: Error\n" for i, (message, place) in enumerate(errors)
    )


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("OSError: 512 bytes leaked at 0x7f3a10", "OSError: 2048 bytes leaked at 0x7f99c0"),
        ("OSError: cannot lock /tmp/pytest-1/a.db", "OSError: cannot lock /tmp/pytest-7/b.db"),
        ("OSError: leak in test_number_0!", "OSError: leak in test_number_1!"),
    ],
)
def test_one_error_groups_across_tests_and_places(one, other):
    [cause] = explain(failed_tests((one, "a.py:1"), (other, "b.py:2"))).causes
    assert cause.tests == ("test_number_0", "test_number_1")


@pytest.mark.parametrize(
    ("one", "other"),
    [("KeyError: 'NL'", "KeyError: 'DE'"), ("HTTPError: status 404", "HTTPError: status 500")],
)
def test_different_errors_stay_apart(one, other):
    assert messages(failed_tests((one, "a.py:1"), (other, "a.py:1"))) == [one, other]


def test_assertions_group_only_by_place():
    log = failed_tests(("assert 1 == 2", "a.py:1"), ("assert 3 == 4", "a.py:1"), ("assert 1 == 2", "a.py:9"))
    assert [len(cause.tests) for cause in explain(log).causes] == [2, 1]


def test_a_fingerprint_is_the_same_in_another_job():
    def fingerprints(log):
        return [cause.fingerprint for cause in explain(log).causes]

    assert fingerprints(recording("pytest/tb-short")) == fingerprints(actions_job(step("x", recording("pytest/xdist"))))


def test_interleaved_ranks_are_untangled():
    ranks = [traceback("KeyError: 'NL'", "a.py:1"), traceback("OSError: no shard", "b.py:2")]
    rows = zip(*(text.splitlines() for text in ranks), strict=True)
    log = "".join(f"[rank{rank}]: {line}\n" for row in rows for rank, line in enumerate(row))
    first, second = explain(log).causes
    assert (first.message, str(first.location), first.ranks) == ("KeyError: 'NL'", "a.py:1", (0,))
    assert (second.message, str(second.location), second.ranks) == ("OSError: no shard", "b.py:2", (1,))
    assert "b.py" not in repr(first.excerpt)


@pytest.mark.parametrize("prefix", ["[default{}]:", "[1,{}]<stderr>:", "{}: "])
def test_launchers_prefixes_give_the_rank(prefix):
    log = "".join(prefix.format(rank) + line for rank in (2, 3) for line in traceback("OSError: x").splitlines(True))
    [cause] = explain(log).causes
    assert (cause.message, cause.ranks) == ("OSError: x", (2, 3))


def test_an_unknown_tool_gets_a_best_guess():
    output = "packing 3 widgets\nfrobnicate: cannot open the widget index\ncleaning up\n"
    [cause] = explain(actions_job(step("frobnicate", output))).causes
    assert (cause.message, cause.category) == ("frobnicate: cannot open the widget index", "unknown")
    assert cause.basis is Basis.GUESS


def test_a_bare_exit_code_is_no_error():
    [cause] = explain(actions_job(step("./check", ""))).causes
    assert (cause.basis, cause.category) == (Basis.WRAPPER, "unknown")


def test_a_lost_runner_explains_everything():
    output = traceback("OSError: x") + "##[error]The runner has received a shutdown signal.\n"
    assert [cause.category for cause in explain(actions_job(step("./check", output))).causes] == ["infrastructure"]


def test_passing_tests_are_listed_from_every_step():
    log = actions_job(step("a", "a.py::test_a PASSED [100%]\n", exit_code=0), step("b", recording("pytest/reruns")))
    assert explain(log, Request(list_passed=True)).passed == ("a.py::test_a",)


def test_a_flaky_test_is_reported_from_a_job_that_passed():
    diagnosis = explain(actions_job(step("x", "a.py::test_a RERUN\na.py::test_a PASSED\n", exit_code=0)))
    assert (diagnosis.causes, [test.name for test in diagnosis.flaky]) == ((), ["a.py::test_a"])


def test_thousands_of_failed_tests_are_all_named():
    [cause] = explain(failed_tests(*[("KeyError: 'NL'", "a.py:1")] * 4000)).causes
    assert len(cause.tests) == 4000


def test_each_of_hundreds_of_failed_tests_is_signed_with_its_own_values():
    [cause] = explain(failed_tests(*[(f"assert {i} == 0", "a.py:1") for i in range(1, 401)])).causes
    assert len(set(cause.signatures.values())) == 400


def test_causes_beyond_the_limit_are_counted():
    diagnosis = explain(failed_tests(*[("assert False", f"a.py:{line}") for line in range(1, 41)]))
    assert len(diagnosis.causes) + diagnosis.omitted_causes == 40


def test_each_match_says_what_became_of_it():
    matches = explain(recording("pytest/verbose"), Request(list_matches=True)).matches
    assert ("ZeroDivisionError: division by zero", "its test passed") in {(m.line.text, m.outcome) for m in matches}
    outcomes = {match.line.text.strip(): (match.won, match.outcome) for match in reversed(matches)}
    assert (True, "it names cause 1") in outcomes.values()


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("test/test_a.py::Suite::test_x", "Suite.test_x", True),
        ("test_a.py::test_x[a.b]", "test_x[a.b]", True),
        ("test_a.py::test_x[a.b]", "test_x[c.b]", False),
        ("test_a.py::Suite::test_x", "Other.test_x", False),
        ("test_x", "my_test_x", False),
    ],
)
def test_spellings_of_a_tests_name(one, other, same):
    assert same_test(one, other) is same


def test_the_cases_of_one_test_that_fail_alike_are_one_cause():
    log = "".join(f"____ test_rate[{case}] ____\nE   KeyError: '{case}'\n\na.py:1: KeyError\n" for case in ("NL", "FR"))
    assert [cause.tests for cause in explain(log).causes] == [("test_rate[NL]", "test_rate[FR]")]


def test_a_trace_that_the_program_outlived_loses_to_its_last_word():
    output = traceback("OSError: no cache") + "using defaults\napplying 0007\nerror: migration 0007 is out of order\n"
    assert messages(actions_job(step("./migrate", output))) == ["error: migration 0007 is out of order"]


def test_a_linter_that_the_step_tolerated_is_no_cause():
    output = "shop/tax.py:1:1: F401 'os' imported but unused\n" + failed_tests(("KeyError: 'NL'", "a.py:1"))
    assert messages(actions_job(step("./check", output))) == ["KeyError: 'NL'"]


def test_a_test_that_was_only_run_twice_is_not_excused():
    diagnosis = explain(actions_job(step("./check", "a.py::test_a FAILED\na.py::test_a PASSED\n")))
    assert ([cause.tests for cause in diagnosis.causes], diagnosis.flaky) == ([("a.py::test_a",)], ())


@pytest.mark.parametrize(
    ("rest", "is_loose"),
    [
        (traceback("OSError: no report"), True),
        ("b.py::test_b FAILED\nb.py::test_b PASSED\n", True),
        ("b.py::test_b RERUN\nb.py::test_b PASSED\n", False),
        ("uploading the report\n", False),
    ],
)
def test_a_further_error_after_failed_tests_is_a_loose_end(rest, is_loose):
    diagnosis = explain(actions_job(step("./check", recording("pytest/tb-short") + rest)))
    assert (len(diagnosis.causes), diagnosis.loose_end is not None) == (2, is_loose)


def test_a_network_fault_that_was_waited_out_is_no_cause():
    output = "curl: (22) The requested URL returned error: 503\ndownloaded\nbuilding\nerror: the packer gave up\n"
    assert messages(actions_job(step("./build", output))) == ["error: the packer gave up"]


def test_an_excerpt_is_not_padded_with_noise():
    warning = "/app/db.py:12: DeprecationWarning: old\n  warn()\n"
    log = traceback("KeyError: 'NL'") + "Ran 1 test in 0.1s\nclosing\n" + warning
    assert explain(log).causes[0].excerpt[-1].text == "closing"


def test_a_sure_cause_is_shown_without_guesses():
    [cause] = explain(recording("ranking/sure")).causes
    assert cause.message == "KeyError: 'currency'"
    assert not any("invalid user" in line.text for line in cause.excerpt)


def test_an_outage_does_not_excuse_the_error_that_seems_to_follow_from_it():
    diagnosis = explain(recording("ranking/failed-download"))
    assert ([cause.line for cause in diagnosis.causes], diagnosis.loose_end) == ([1], 2)


def test_the_weights_are_those_of_the_signs_and_point_their_way():
    weights = guesses.weights()
    assert list(weights) == [*signs.SIGNS, *guesses.SHAPES, "remoteness"]
    assert all(weights[name] >= 0 for name in (*signs.ALARMING_SIGNS, *guesses.SHAPES))
    assert all(weights[name] <= 0 for name in (*signs.CALMING_SIGNS, "remoteness"))


def test_a_server_that_came_up_is_no_cause():
    refused = "curl: (7) Failed to connect to localhost port 8080 after 0 ms: Couldn't connect to server\n"
    output = refused + "seeding the shop\nordering a basket\nthe basket's total is wrong\n"
    assert messages(actions_job(step("./smoke", output))) == ["the basket's total is wrong"]


def test_a_tools_summary_names_the_kind_of_the_error_above_it():
    reason = "[WebServer] Error: no price list is configured"
    output = f"{reason}\nError: Process from config.webServer was not able to start. Exit code: 1\n"
    [cause] = explain(actions_job(step("npx playwright test", output))).causes
    assert (cause.message.endswith("no price list is configured"), cause.category) == (True, "runtime")


def test_the_rest_of_a_message_is_redacted_as_its_own_line():
    log = actions_job(step("./check", "error: the vault turned down this login:\npin 4711\n"))
    [message] = messages(log, redact=(r"^pin (?P<secret>\d+)",))
    assert message.startswith("error: the vault turned down this login: pin ")
    assert "4711" not in message


def test_the_exit_code_does_not_finish_a_message():
    assert messages(actions_job(step("./check", "error: these files are stale:\n"))) == [
        "error: these files are stale:"
    ]


def test_a_launcher_says_that_its_rank_gave_no_error():
    log = (
        recording("distributed/torchrun-exit")
        .replace("exitcode  : 7", "exitcode  : 1")
        .replace("exitcode: 7", "exitcode: 1")
    )
    [cause] = explain(log).causes
    assert str(cause.title) == "Rank 1 exited with code 1 and no error message"
