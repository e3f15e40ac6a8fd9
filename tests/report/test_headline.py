from dataclasses import replace

import pytest

from bot.diagnosis import diagnose
from bot.diagnosis.result import Line, Location
from bot.report.headline import headline
from bot.rules.config.load import load_config
from bot.rules.packs import builtin_rule, pack_files
from bot.rules.phrase import Phrase
from bot.rules.policy import Policy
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


def test_a_value_that_starts_below_is_not_in_the_title():
    log = b"not ok 4 parses\n  ---\n    operator: deepEqual\n    expected: |-\n      [1]\n    actual: |-\n      [2]\n"
    assert "|-" not in str(headline(diagnose(log).causes[0]))


def test_a_log_that_is_not_quoted_keeps_the_rules_title():
    first, *_ = diagnose(LOGS / "pytest/tb-short.log", Policy(quote_logs=False)).causes
    assert headline(first) == first.title


def test_the_logs_words_are_values_and_never_part_of_the_template():
    message = "Ask @octocat for {test}. Then try again."
    title = headline(cause(message, headlines=builtin_rule("actions/error").headlines, excerpt=(Line(1, message),)))
    assert title == Phrase("The step reported: `{gist}`", {"gist": "Ask @octocat for {test}"})


def test_a_long_name_is_left_to_the_entry():
    long = cause("too slow", tests=("waits " * 20,), location=Location("test/queue.js", 3), excerpt=(Line(1, "x"),))
    long = replace(long, headlines=builtin_rule("pytest/assertion").headlines)
    assert str(headline(long)) == "`too slow` in `queue.js`"


@pytest.mark.parametrize(
    ("config", "title"),
    [
        ("rules: [{id: c, contains: no member named, title: Compile error}]", "Compile error"),
        ("override: {cc/error: {title: Compile error}}", "Compile error"),
        ("override: {cc/error: {advice: Ask.}}", "`conn.c` does not compile"),
        ("rules: [{id: c, contains: no member named, headlines: ['In {test}', 'Mend {file}']}]", "Mend conn.c"),
    ],
)
def test_a_repository_words_its_own_titles(config, title):
    first, *_ = diagnose(LOGS / "cc/missing-member.log", load_config(config).config.policy).causes
    assert str(headline(first)) == title


def test_a_headline_names_only_what_a_cause_can_fill():
    [fault] = load_config("rules: [{id: c, match: '(?P<api>.+)', headlines: ['{api} is stale']}]").faults
    assert fault.message.startswith("a headline cannot name `api`; use one of `test`")


def test_only_one_built_in_rule_words_a_title():
    titles = [
        rule.title for file in pack_files() for rule in load_config(file.read_bytes()).config.rules if rule.headlines
    ]
    assert len(titles) == len(set(titles))
