"""Making a rule from a line: whatever the line and the config look like, the new rule wins on that line."""

import base64
import re

import pytest

from bot.diagnosis import diagnose
from bot.diagnosis.rule_check import faults_for_author
from bot.rules.config.load import load_config
from bot.web.playground.chosen_line import Selection
from bot.web.playground.trial import Trial, answer, answer_with_rule

LINE = "the kettle's dry"
OTHER = "{id: other, contains: no milk, title: No milk}"
TOKEN = "ghp_" + "Zq7Lw2Xk9Rt4Vb1Nm8Hc3Jd6Fg5Ys0PaUe2I"


def make_rule(marked_log, config=""):
    """In the log, « and » stand around the selection."""
    before, selected, after = re.search("(.*)«(.*)»(.*)", marked_log).groups()
    log = re.sub("[«»]", "", marked_log).encode()
    trial = Trial(log=base64.b64encode(log), config=config)
    return log, answer_with_rule(trial, Selection(before=before, selected=selected, after=after), 10)


def winning_config(marked_log, config=""):
    log, answer = make_rule(marked_log, config)
    loaded = load_config(answer["config"])
    assert not faults_for_author(loaded)
    assert "my-rule-1" in [cause.rule for cause in diagnose(log, loaded.or_fallback(None)).causes]
    return answer["config"]


@pytest.mark.parametrize(
    "prefix",
    [
        "2026-01-02T03:04:05.0000000Z ##[error]",
        "[03:04:05] ",
        "[rank3]: ",
        "#12 4.031 ",
        "web:build: ",
        "api-1  | \x1b[31m",
        "boiling 10%\r",
        "unit\tRun tests\t2026-01-02T03:04:05.0000000Z ",
    ],
)
@pytest.mark.parametrize("marked", ["«»{}{}", "{}{}«»", "«{}{}»"])
def test_a_prefix_stays_out_of_the_rule(prefix, marked):
    assert "contains: 'the kettle''s dry'\n" in winning_config(f"warming up\n{marked.format(prefix, LINE)}\n")


def test_the_configs_own_prefix_stays_out_of_the_rule():
    config = "rules:\n  - {id: worker, role: prefix, match: '^<(?P<task>w.)> '}\n"
    assert "contains: 'no tea'" in winning_config("<w2> step\n<w1> no tea«»\n", config)


@pytest.mark.parametrize(
    ("log", "is_marked"),
    [
        ("start\nmake: *** [all] Error 2\n", True),
        ('[\n{"type": "out",\n"message": "start\\nmake: *** [all] Error 2"}]', False),
        ("".join(f"{job}\tRun\t2026-01-02T03:04:05.0000000Z make: *** [all] Error 2\n" for job in "ab"), False),
    ],
    ids=["plain", "circleci", "gh"],
)
def test_a_match_leads_to_the_editor_only_where_both_number_lines_alike(log, is_marked):
    matches = answer(Trial(log=base64.b64encode(log.encode())), 10)["matches"]
    assert ("Error 2" in matches, "data-line" in matches) == (True, is_marked)


def test_a_file_that_cannot_be_read_is_no_failed_check():
    shown = answer(Trial(name="logs.zip", log=base64.b64encode(b"PK\3\4")), 10)
    assert "logs.zip cannot be read" in shown["comment"]
    assert "check failed" not in shown["comment"]


def test_a_label_is_a_prefix_only_where_the_whole_log_shows_it_to_be():
    assert "contains: 'no tea'" in winning_config("0: step\n1: step\n" * 5 + "1: no tea«»\n")
    assert "contains: '1: no tea'" in winning_config("step\n1: no tea«»\n")


@pytest.mark.parametrize(
    ("marked", "text"),
    [
        ("[rank3]: no «tea» left", "tea"),
        ("[ra«nk3]: no tea» left", "no tea"),
        ("«[rank3]»: no tea left", "no tea left"),
    ],
)
def test_a_selection_narrows_the_rule(marked, text):
    assert f"contains: '{text}'" in winning_config(marked)


def test_in_a_paste_that_lost_its_line_breaks_the_cursor_picks_the_line():
    lines = [*["warming up"] * 8, "no te«»a left", "cooling down"]
    log = " ".join(f"2026-01-02T03:04:{second:02}.0000000Z {line}" for second, line in enumerate(lines))
    assert "contains: 'no tea left'" in winning_config(log)


@pytest.mark.parametrize("line", ['a "b": {c} #d \\e', "bell \a and\ttab", "thé ☕ 😀", "word " * 3000, "3.10"])
def test_any_text_can_be_a_rule(line):
    assert "my-rule-1" in winning_config(f"one\ntwo\nthree\n«»{line}\n")


@pytest.mark.parametrize(
    "config",
    [
        "",
        "# mine",
        "---\n",
        "{}",
        "rules:",
        "rules: []",
        "rules: [ ]  # mine\nignore: {jobs: [docs]}",
        "rules: null\n",
        "'rules':\n# mine\nignore: {jobs: [docs]}\n",
        "{rules: []}",
        "---\nignore:\n  jobs: [docs]  # mine",
        f"rules: [{OTHER}]",
        f"rules:\n- {OTHER}",
        f"rules:  # mine\n\n    - {OTHER}\n",
        f"rules:\n  - {OTHER}\nignore: {{jobs: [docs]}}\n",
    ],
)
def test_the_rule_joins_a_config_however_that_is_written(config):
    made = winning_config(f"{LINE}«»", config)
    assert [kept for kept in ("# mine", OTHER, "jobs: [docs]") if (kept in made) != (kept in config)] == []


@pytest.mark.parametrize(
    ("marked", "secret", "config"),
    [
        ("«»no tea (for {}) today", TOKEN, ""),
        ("«»{} gets no tea", TOKEN, ""),
        ("«»no tea at https://kettle:{}@example.com/pot", "hunter2hunter2", ""),
        ("DB_PASSWORD=«{} is wrong»", "hunter2hunter2", ""),
        ("«»" + "tea " * 49 + "{} and so on", TOKEN, ""),
        ("«»no tea for {}", "guest-4711", "redact: ['guest-\\d+']\n"),
    ],
)
def test_a_secret_stays_out_of_the_rule_which_matches_with_another_in_its_place(marked, secret, config):
    made = winning_config(marked.format(secret), config)
    assert secret[-4:] not in made
    assert "redacted" not in made
    other_log, _ = make_rule(marked.format(secret[:-4] + "1234"))
    assert diagnose(other_log, load_config(made).config.policy).causes[0].rule == "my-rule-1"


def test_with_no_line_chosen_the_rule_is_for_the_first_cause():
    log = f"warming up\nerror: no tea for {TOKEN}\ncooling down\n".encode()
    made = answer_with_rule(Trial(log=base64.b64encode(log)), "cause", 10)["config"]
    assert "match: 'error: no tea for .+'" in made
    assert diagnose(log, load_config(made).config.policy).causes[0].rule == "my-rule-1"


def test_each_rule_has_an_id_of_its_own():
    assert "id: my-rule-2" in make_rule("no milk«»", winning_config("no tea«»"))[1]["config"]


@pytest.mark.parametrize(
    ("log", "config", "reason"),
    [
        ("one\n[rank3]: «»\n", "", "no text on that line"),
        ("«»", "", "empty"),
        ("no tea«»", "rules: [", "not valid YAML"),
        ("no tea«»", "rules: none", "must be a list"),
        ("no tea«»", "- a", "keys with values"),
        ("no tea«»", "redact: ['(']", "mend the config first"),
        (f"no tea for «{TOKEN}»", "", "looks like a secret"),
    ],
)
def test_where_no_rule_can_be_made_it_says_why(log, config, reason):
    assert reason in make_rule(log, config)[1]["error"]
