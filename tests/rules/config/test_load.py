"""A config, as people write and save it."""

import codecs
import datetime
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.config.load import load_config
from bot.rules.config.model import Config, WhenGreen, digest
from bot.rules.config.restraints import restraints_of
from bot.rules.policy import Policy
from bot.rules.rule import Known, Role
from bot.shipped import CONFIG

CLEAN = """\
rules:
  - id: stale-schema
    match: 'schema (?P<name>\\S+) is out of date'
    category: test
    advice: |
      Run `make schemas`.
      Commit the résultat.
    jobs: ["lint*"]
    known: {until: 2027-03-01}
comment:
  when_green: delete
"""


def config_of(text):
    loaded = load_config(text)
    assert (loaded.faults, loaded.warnings) == ((), ())
    return loaded.config


def test_a_clean_file():
    config = config_of(CLEAN)
    (rule,) = config.rules
    assert rule.match == r"schema (?P<name>\S+) is out of date"
    assert rule.advice == "Run `make schemas`.\nCommit the résultat."
    assert (rule.category, rule.jobs, rule.known) == ("test", ("lint*",), Known(until=datetime.date(2027, 3, 1)))
    assert config.comment.when_green is WhenGreen.DELETE


SAVED = {
    "a BOM": codecs.BOM_UTF8 + CLEAN.encode(),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CRLF twice over": CLEAN.replace("\n", "\r\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16, big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "no last line break": CLEAN.rstrip(),
    "document markers": f"---\n{CLEAN}...\n---\n",
    "all indented": "".join(f"  {line}" for line in CLEAN.splitlines(keepends=True)),
    "a tab after a colon": CLEAN.replace("category: ", "category:\t"),
    "one string for a list": CLEAN.replace('["lint*"]', "lint*"),
    "one rule for a list": CLEAN.replace("- id", "  id"),
    "capitals": CLEAN.replace("test", "Test").replace("delete", "DELETE"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "a keyword in full-width letters, with a full stop": CLEAN.replace("test", "ｔｅｓｔ."),
    "a quoted date": CLEAN.replace("2027-03-01", '"2027-03-01"'),
    "empty keys": CLEAN.replace("    jobs", "    title:\n    tests: ~\n    jobs") + "ignore:\ndisable:\npaths:\n",
    "an empty item": CLEAN.replace("rules:\n", "rules:\n  -\n"),
    "anchors": "x-lint: &lint {jobs: ['lint*'], category: lint}\n" + CLEAN.replace('jobs: ["lint*"]', "<<: *lint"),
    "an editor's schema key": f"$schema: whyred.schema.json\n{CLEAN}",
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_saved_another_way_gives_the_clean_result(form):
    assert config_of(SAVED[form]) == config_of(CLEAN)


@pytest.mark.parametrize("text", [b"", "\n\n", "# nothing yet\n", "---\n", "{}", "rules:\n", "rules: []", "\ufeff"])
def test_an_empty_file_is_the_default_config(text):
    assert config_of(text) == Config()


@pytest.mark.parametrize("value", ["3.10", "no", "on", "0x10", "1e3", "12:30", "2027-03-01", "007"])
def test_text_stays_text_whatever_yaml_would_guess(value):
    config = config_of(f"rules: [{{id: a, contains: {value}, branches: [{value}]}}]")
    assert (config.rules[0].contains, config.rules[0].branches) == (value, (value,))


def test_a_role_is_read_in_any_spelling():
    assert config_of("rules: [{id: a, match: '(?P<test>.+)', role: Test_Fail}]").rules[0].role is Role.TEST_FAIL


def test_a_config_can_disable_its_own_rule():
    assert config_of(CLEAN + "disable: stale-schema").rules == ()


def test_the_digest_follows_the_rules_and_not_the_comment_options():
    clean = digest(config_of(CLEAN).policy)
    assert digest(config_of(CLEAN.replace("delete", "shrink")).policy) == clean
    assert digest(config_of(CLEAN.replace("out of date", "stale")).policy) != clean


RESTRAINTS = "comment:\n  dry_run: true\nskip:\n  drafts: true\n  labels:\n    - wip\nignore:\n  jobs: [docs]\n"
HELD_BACK = RESTRAINTS + "retry:\n  flaky: true\n"


@pytest.mark.parametrize(
    "data",
    [
        HELD_BACK + "rulez: []",
        HELD_BACK + "rules: [",
        "rules\n  - id: a\n" + HELD_BACK,
        "rules:\n  - id: 'a\n" + HELD_BACK,
        HELD_BACK.replace("dry_run: true", "dry_run: true\n  foter: a"),
        HELD_BACK.replace("dry_run", "dry-run"),
        HELD_BACK.replace("dry_run: true", "dry_run: ture"),
        HELD_BACK.replace("  dry_run", "dry_run"),
        HELD_BACK.replace("skip:", "skpi:"),
        HELD_BACK.replace("skip:", "skip"),
        HELD_BACK.replace("labels", "lables"),
        HELD_BACK.replace("  drafts", "\tdrafts"),
        HELD_BACK.replace("drafts: true", "drafts: ture"),
        HELD_BACK.replace("  drafts", "drafts").replace("  labels", "labels"),
        HELD_BACK.replace("  drafts: true", "  - drafts").replace("  labels:\n    - wip", "  - labels: [wip]"),
        HELD_BACK.replace("[docs]", "[docs"),
        HELD_BACK.replace("[docs]", "[“docs”]"),
        (HELD_BACK + "rules: [").replace("\n", "\r").encode(),
        (HELD_BACK + "# café").encode("cp1252"),
        (HELD_BACK + "rules: [").replace("\n", "\r\n").encode("utf-16"),
    ],
)
def test_a_broken_config_keeps_its_restraints_and_nothing_else(data):
    loaded = load_config(data)
    assert loaded.faults
    assert loaded.config == config_of(RESTRAINTS)


@pytest.mark.parametrize(
    ("broken", "meant"),
    [
        ("authors: [dependabot[bot], renovate[bot]]", "authors: ['dependabot[bot]', 'renovate[bot]']"),
        ("branches:\n    - *-release\n    - *-lts # old", "branches: ['*-release', '*-lts']"),
        ("authors: @me\n  labels: [wip]", "authors: '@me'\n  labels: [wip]"),
        ("labels: [*wip*, hold]\n  drafts: false", "labels: ['*wip*', hold]"),
    ],
)
def test_a_name_that_lacks_its_quotes_is_still_skipped(broken, meant):
    assert load_config(f"skip:\n  {broken}\n").config == config_of(f"skip:\n  {meant}")


@pytest.mark.parametrize(
    ("text", "line", "remedy"),
    [
        ("skip:\n  drafts:true\n  labels: [wip]", 2, "followed by a space"),
        ("<<<<<<< HEAD\nskip:\n  drafts: true", 1, "merge conflict"),
        ("skip:\n  authors: [dependabot[bot], renovate[bot]]", 2, "a name that holds brackets"),
    ],
)
def test_a_slip_is_told_on_its_own_line(text, line, remedy):
    [fault] = load_config(text).faults
    assert (fault.line, remedy in fault.message) == (line, True)


@pytest.mark.parametrize("line", ["comment: {dry_run: false}", "# dry_run: true", ""])
def test_a_broken_config_that_asks_for_no_dry_run_gets_none(line):
    assert not load_config(f"{line}\nrules: [").config.comment.dry_run


def test_names_with_a_comma_between_them_were_probably_meant_as_a_list():
    [warning] = load_config("ignore:\n  jobs: lint, docs").warnings
    assert (warning.line, "`[lint, docs]` if a list was meant" in warning.message) == (2, True)
    for one_name in ("'lint, docs'", "test (3.12, linux)", "[lint, docs]"):
        assert load_config(f"ignore:\n  jobs: {one_name}").warnings == ()


class TestRedactionOfABrokenConfig:
    def test_the_last_valid_patterns_still_apply(self):
        assert load_config("redact: [(").or_fallback(("acme_.+",)) == Policy(redact=("acme_.+",))

    @pytest.mark.parametrize("data", ["redact: [(", "redcat: x", "redact: [(".encode("utf-16"), b"\xff\nredact: x"])
    @pytest.mark.parametrize("last", [None, ()])
    def test_with_none_known_no_log_is_quoted(self, data, last):
        assert load_config(data).or_fallback(last) == Policy(quote_logs=False)

    @pytest.mark.parametrize("key", ["  redact:", "redacted:", "redact", "{a: b, 'redact': x}", "redact-patterns: x"])
    def test_nor_where_the_key_is_misspelt_or_misplaced(self, key):
        assert not load_config(f"skip: 3\n{key}\n  - (").or_fallback(None).quote_logs

    @pytest.mark.parametrize("line", ["", "# redact: [x]", "comment: {footer: 'Keys read [redacted], redacted by us'}"])
    def test_a_file_without_the_key_gets_the_built_in_rules(self, line):
        assert load_config(f"{line}\nrules: [(").or_fallback(None) == Policy()


EXAMPLE = (CONFIG / "example.yml").read_text(encoding="utf-8")
FRAGMENTS = st.text("\n\t -:[]{},&*!|>'\"#%@`?<\\ab1\0é\ud800", max_size=6) | st.sampled_from(
    [
        "<<: ",
        "!!binary ",
        "!!set ",
        "&a ",
        "*a",
        "~",
        "\n---\n",
        "%YAML 9.9\n",
        '"\\ud800"',
        '"\\U99999999"',
        "9" * 5000,
    ]
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.tuples(st.integers(0, len(EXAMPLE)), st.integers(0, 20), FRAGMENTS), max_size=3))
def test_loading_never_raises_and_a_fault_names_a_line_of_the_file(edits):
    text = EXAMPLE
    for start, length, fragment in edits:
        text = text[:start] + fragment + text[start + length :]
    loaded = pickle.loads(pickle.dumps(load_config(text)))
    assert all(1 <= fault.line <= text.count("\n") + 1 and fault.message.isprintable() for fault in loaded.faults)
    assert not loaded.faults or loaded.config == restraints_of(loaded.config)
