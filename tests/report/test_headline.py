import pytest

from bot.diagnosis import diagnose
from bot.diagnosis.result import Line, Location
from bot.report.headline import WORDINGS, headline
from bot.rules.packs import builtin_rules
from bot.rules.phrase import Phrase
from tests.report.causes import LOGS, cause


@pytest.mark.parametrize(
    ("log", "title"),
    [
        ("pytest/tb-short", "`test_german` failed: `assert 19 == 21`"),
        ("vitest/working-directory", "`adds` failed: `expected { a: 1 } to deeply equal { a: 2 }`"),
        ("pytest/tb-short", "`KeyError` raised in `tax.py`"),
        ("pytest/segfault", "`test_null` crashed the Python interpreter"),
        ("pytest/timeout", "`test_wait` timed out"),
        ("unittest/plain", "`test_dutch` raised `KeyError`"),
        ("jest/suite-and-test", "`totals` expected `2` but got `1`"),
        ("jest/snapshot", "The snapshot of `renders a price` differs"),
        ("go/testify", "`TestRate` expected `21` but got `19`"),
        ("go/table", "`Net(a) = 4, want 5` in `tax_test.go`"),
        ("rust/backtrace", "`dutch` panicked: `no rate for country`"),
        ("rust/quiet", "`german` failed comparing `19` with `16`"),
        ("cc/missing-member", "`conn.c` does not compile"),
        ("java/uncaught", "`NumberFormatException` raised in `Tax.java`"),
        ("pytest/collection", "Python cannot import `stripe_client`"),
    ],
)
def test_a_title_says_what_happened(log, title):
    assert title in [str(headline(each)) for each in diagnose(LOGS / f"{log}.log").causes]


def test_a_log_that_is_not_quoted_keeps_the_rules_title():
    assert str(headline(cause("The log is not quoted."))) == "Test failed"


def test_the_logs_words_are_values_and_never_part_of_the_template():
    message = "Ask @octocat for {test}. Then try again."
    title = headline(cause(message, title=Phrase("The step reported an error"), excerpt=(Line(1, message),)))
    assert title == Phrase("The step reported: `{gist}`", {"gist": "Ask @octocat for {test}"})


def test_a_long_name_is_left_to_the_entry():
    long = cause("too slow", tests=("waits " * 20,), location=Location("test/queue.js", 3), excerpt=(Line(1, "x"),))
    assert str(headline(long)) == "`too slow` in `queue.js`"


def test_each_title_with_wordings_is_one_that_a_cause_can_have():
    assert WORDINGS.keys() - {rule.title for rule in builtin_rules()} <= {"Test failed"}
