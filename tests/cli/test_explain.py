import gzip
import io
import json
import os
import re
import zipfile

import pytest

from bot.shipped import CONFIG
from tests.diagnosis.jobs import recording
from tests.snapshots import TESTS

TRACEBACK = """\
Traceback (most recent call last):
  File "shop/tax.py", line 4, in rate
    return RATES[country]
KeyError: 'NL'
"""
STALE = "checking schemas\nschema billing is out of date\n##[error]Process completed with exit code 2.\n"
STALE_RULE = """\
rules:
  - id: stale-schema
    match: 'schema (?P<name>\\S+) is out of date'
    category: configuration
    title: The {name} schema is stale
    advice: Run `make schemas`.
    jobs: ["lint*"]
    branches: [main]
"""


def lines_of(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def archive(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as zipped:
        for name, text in files.items():
            zipped.writestr(name, text)
    return packed.getvalue()


class TestJson:
    def test_the_public_fields(self, whyred, write):
        result = whyred("explain", "--format", "json", write("job.log", TRACEBACK))
        (log,) = lines_of(result)
        (cause,) = log["causes"]
        assert (result.returncode, log["log"], log["truncated"], log["flaky"]) == (0, "job.log", False, [])
        assert (cause["rule"], cause["category"], cause["message"]) == ("python/exception", "runtime", "KeyError: 'NL'")
        assert (cause["line"], cause["location"], cause["tests"], cause["ranks"]) == (4, "shop/tax.py:4", [], [])
        assert {"line": 4, "text": "KeyError: 'NL'"} in cause["excerpt"]
        assert cause.keys() >= {"reproduce", "advice"}
        assert (cause["title"], cause["headline"]) == ("Unhandled exception", "`KeyError` raised in `tax.py`")
        assert len(cause["fingerprint"]) >= 32

    def test_every_argument_gets_its_line_in_order_and_an_unread_one_exits_2(self, whyred, write):
        packed = write("job.gz", gzip.compress(TRACEBACK.encode()))
        names = ["missing.log", write("empty.log", ""), packed, ".git", "-"]
        result = whyred("explain", "--format", "json", *names, stdin=TRACEBACK)
        logs = lines_of(result)
        assert [log["log"] for log in logs] == names
        assert [len(log["causes"]) for log in logs] == [0, 0, 1, 0, 1]
        assert ["error" in log for log in logs] == [True, True, False, True, False]
        assert "empty" in logs[1]["error"]
        assert result.returncode == 2

    def test_an_archive_gets_a_line_for_each_job_and_names_them_for_the_rules(self, whyred, write):
        write("logs.zip", archive({"0_lint.txt": STALE, "1_test.txt": STALE}))
        result = whyred("explain", "--format", "json", "--config", write("whyred.yml", STALE_RULE), "logs.zip")
        named = {log["log"]: log["causes"][0]["rule"] == "stale-schema" for log in lines_of(result)}
        assert named == {"logs.zip:lint": True, "logs.zip:test": False}


class TestText:
    def test_it_shows_the_cause_its_place_and_its_lines(self, whyred, write):
        text = whyred("explain", write("job.log", TRACEBACK)).stdout
        assert text.startswith("job.log: 1 cause\n")
        assert re.search(r"Where +shop/tax.py:4\n", text)
        assert "> 4 │ KeyError: 'NL'" in text

    def test_an_unread_log_is_told_on_standard_error(self, whyred):
        result = whyred("explain", "missing.log")
        assert (result.returncode, result.stdout, result.stderr) == (2, "", "missing.log: No such file or directory\n")

    def test_a_log_or_its_name_cannot_drive_the_terminal(self, whyred, write):
        name = write("a\x1b]0;title\x07.log", TRACEBACK.replace("NL", "N\x9b2J\u202eL"))
        text = whyred("explain", "--why", name).stdout
        assert "KeyError" in text
        assert not re.search("[\x1b\x07\x9b\u202e]", text)

    def test_a_console_that_is_not_unicode(self, whyred, write):
        result = whyred("explain", write("job.log", TRACEBACK), PYTHONIOENCODING="ascii")
        assert (result.returncode, "KeyError: 'NL'" in result.stdout) == (0, True)

    def test_a_reader_that_leaves_early_causes_no_traceback(self, whyred, write):
        reading, writing = os.pipe()
        os.close(reading)
        with os.fdopen(writing) as pipe:
            assert whyred("explain", write("job.log", TRACEBACK), stdout=pipe).stderr == ""

    @pytest.mark.parametrize(
        ("is_terminal", "environment", "coloured"),
        [
            (True, {"TERM": "xterm"}, True),
            (True, {"TERM": "xterm", "NO_COLOR": "1"}, False),
            (True, {"TERM": "dumb"}, False),
            (False, {"TERM": "xterm"}, False),
            (False, {"FORCE_COLOR": "1"}, True),
        ],
    )
    def test_colour(self, whyred, write, is_terminal, environment, coloured):
        reading, writing = os.openpty() if is_terminal else os.pipe()
        with os.fdopen(reading, "rb") as output, os.fdopen(writing) as stdout:
            whyred("explain", write("job.log", TRACEBACK), stdout=stdout, **environment)
            assert (b"\x1b[" in output.read1()) == coloured


def test_markdown_is_one_comment_for_all_the_logs(whyred, write):
    result = whyred("explain", "--format", "markdown", write("unit.log", TRACEBACK), write("e2e.log", TRACEBACK))
    assert result.stdout.startswith("<!-- whyred -->")
    assert result.stdout.count("<!-- whyred -->") == 1
    assert all(part in result.stdout for part in ("2 checks failed", "KeyError: 'NL'", "unit.log", "e2e.log"))


class TestConfig:
    @pytest.mark.parametrize(
        ("options", "applies"),
        [
            ([], True),
            (["--job", "lint (3.12)", "--branch", "main"], True),
            (["--job", "test"], False),
            (["--branch", "v2"], False),
        ],
    )
    def test_a_rule_applies_unless_its_job_or_branch_is_known_to_differ(self, whyred, write, options, applies):
        result = whyred("explain", "--config", write("whyred.yml", STALE_RULE), *options, write("job.log", STALE))
        assert ("The billing schema is stale" in result.stdout) == applies

    @pytest.mark.parametrize(
        ("options", "verdict"),
        [([], "known"), (["--base", "base.log"], "known"), (["--branch", "main"], "known"), (["--branch", "v2"], None)],
    )
    def test_a_test_is_known_by_its_name_alone(self, whyred, write, options, verdict):
        write("base.log", TRACEBACK)
        config = write("whyred.yml", "rules: [{id: slow, tests: ['*::test_ranks'], branches: [main], known: {}}]")
        log = write("job.log", recording("ranking/child-captured"))
        [cause] = json.loads(whyred("explain", "--config", config, "--format", "json", *options, log).stdout)["causes"]
        assert cause["verdict"] == verdict

    def test_it_fits_a_log_copied_from_a_web_page(self, whyred, write):
        log = write("job.log", STALE.replace(" ", "\u00a0"))
        assert "The billing schema" in whyred("explain", "--config", write("whyred.yml", STALE_RULE), log).stdout

    def test_a_broken_one_stops_the_command_before_it_quotes_a_log(self, whyred, write):
        result = whyred("explain", "--config", write("whyred.yml", "\nredact: ['(']"), write("job.log", TRACEBACK))
        assert (result.returncode, result.stdout) == (2, "")
        assert result.stderr.startswith("whyred.yml:2: a bracket has no partner")

    def test_an_unknown_built_in_id_is_only_a_warning(self, whyred, write):
        result = whyred("explain", "--config", write("whyred.yml", "disable: zzz"), write("job.log", TRACEBACK))
        assert (result.returncode, "KeyError" in result.stdout) == (0, True)
        assert result.stderr.startswith("whyred.yml:1: warning: unknown rule or pack `zzz`")


class TestWhy:
    def test_it_tells_the_winner_first_and_why_the_others_lost(self, whyred, write):
        result = whyred("explain", "--why", "--config", write("whyred.yml", STALE_RULE), write("job.log", STALE))
        outcomes = re.findall(r"^(won|lost) +(\S+) \((\S+)\): \w+", result.stdout, re.MULTILINE)
        assert outcomes[0] == ("won", "stale-schema", "cause")
        assert ("lost", "wrapper") in [(verdict, role) for verdict, _, role in outcomes[1:]]

    def test_it_tells_why_a_rule_of_the_repository_left_no_mark(self, whyred, write):
        config = """
        rules:
          - {id: early, contains: warming up}
          - {id: excepted, contains: boom, unless: harmless}
          - {id: alone, contains: boom, preceded_by: harmful}
          - {id: unfinished, contains: bang, preceded_by: boom, followed_by: crash, within: 2}
          - {id: elsewhere, contains: bang, jobs: lint}
          - {id: absent, contains: zzz}
        redact: [harm.*]
        """
        steps = ["warming up\nboom", "boom harmless\nbang\n##[error]Process completed with exit code 1."]
        write("job.log", "".join(f"##[group]Run make\n##[endgroup]\n{step}\n" for step in steps))
        text = whyred("explain", "--why", "--job", "test", "--config", write("whyred.yml", config), "job.log").stdout
        assert re.findall(r"^lost (\w+) \(cause\): (.*)\n +(\d+)", text, re.MULTILINE) == [
            ("early", "the line is not in the output of the step that failed", "3"),
            ("alone", "no line within 5 matches its `preceded_by`", "7"),
            ("excepted", "the line also matches its `unless`", "7"),
            ("elsewhere", "its `jobs` leave this one out", "8"),
            ("unfinished", "no line within 2 matches its `followed_by`", "8"),
        ]
        assert text.endswith("Your rules that matched no line: absent\n")
        assert "harmless" not in text

    def test_json_lists_the_matches(self, whyred, write):
        (log,) = lines_of(whyred("explain", "--why", "--format", "json", write("job.log", TRACEBACK)))
        assert [(match["rule"], match["line"]) for match in log["matches"] if match["won"]] == [("python/exception", 4)]


SERVER = {"aiohttp", "asyncio", "gidgethub", "jinja2", "pydantic", "rich", "sqlalchemy", "structlog"}


@pytest.mark.parametrize("output_format", ["text", "markdown", "json"])
@pytest.mark.parametrize("options", [[], ["--config", CONFIG / "example.yml"]], ids=["no config", "config"])
def test_it_imports_nothing_of_the_server(whyred, write, output_format, options):
    command = ("explain", "--format", output_format, *options, write("job.log", TRACEBACK))
    result = whyred(*command, PYTHONPROFILEIMPORTTIME="1")
    imported = set(re.findall(r"^import time:.*\| +(\S+)$", result.stderr, re.MULTILINE))
    assert "bot.diagnosis" in imported
    assert not imported & {*SERVER, "bot.web", "bot.service", "bot.review", "bot.github", "bot.store"}


class TestBase:
    def test_a_repeat_that_ended_the_job_is_untested(self, whyred, write):
        [log] = lines_of(whyred("explain", "--format", "json", "--base", write("a.log", TRACEBACK), "a.log"))
        assert (log["state"], log["excused"], log["causes"][0]["verdict"]) == ("untested", False, "base")

    def test_a_green_log_gives_the_usual_number_of_tests(self, whyred):
        base, green, log = (TESTS / "pairs" / "masked" / f"phpunit-config{end}.log" for end in (".base", ".green", ""))
        [answer] = lines_of(whyred("explain", "--format=json", "--base", base, "--green", green, log))
        assert (answer["state"], answer["not_run"]) == ("untested", ["1 of the usual 2 tests"])
        assert "Invalid value for --green: none.log" in whyred("explain", "--green", "none.log", log).stderr

    def test_a_base_that_passed_makes_it_new(self, whyred, write):
        result = whyred("explain", "--base", write("base.log", "3 passed in 0.1s\n"), write("job.log", TRACEBACK))
        assert "Verdict  new in this PR" in result.stdout

    def test_what_is_left_over_is_quoted(self, whyred, write):
        log = write("job.log", f"ERROR: the schema is stale\n{TRACEBACK}")
        result = whyred("explain", "--base", write("base.log", TRACEBACK), log)
        assert "Not seen on the base, so the job is not excused\n    1 │ ERROR: the schema is stale" in result.stdout

    def test_a_base_that_cannot_be_read_is_an_error(self, whyred, write):
        result = whyred("explain", "--base", "missing.log", write("job.log", TRACEBACK))
        assert (result.returncode, "missing.log: No such file" in result.stderr) == (2, True)
