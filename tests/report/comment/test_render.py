from dataclasses import replace
from datetime import date

import pytest
from cmarkgfm import Options, github_flavored_markdown_to_html

from bot.diagnosis import diagnose
from bot.diagnosis.result import Basis, Diagnosis, FlakyTest, Line
from bot.report.comment.render import render, says_the_same
from bot.report.explain import ExplainedLog
from bot.report.model import Report
from bot.report.offline import comment_for_logs
from bot.report.strings import ranges, series, size
from bot.rules.config.model import CommentOptions, Config, Ignore
from bot.rules.phrase import Phrase
from bot.verdicts.base import BaseJob, Comparison
from bot.verdicts.commit import Tally
from bot.verdicts.judge import Evidence, judge
from bot.verdicts.known import KnownFailures
from tests.report.causes import LOGS, cause, job


def comment(*jobs, base=(), running=0, **options):
    evidence = Evidence(known=KnownFailures(today=date(2026, 1, 1)))
    judgements = tuple(judge(Comparison(each, base), evidence) for each in jobs)
    tally = Tally(failed=len(jobs), running=running)
    return render(Report(tally=tally, sha="a" * 40, judgements=judgements, options=CommentOptions(**options)))


def failed_on_base(name, *causes):
    return BaseJob(name=name, url="https://ci.example/1", passed=False, diagnosis=Diagnosis(causes=causes))


def test_new_causes_lead_then_errors_then_guesses_then_the_excused():
    old, guess = cause("old"), cause("guessed", basis=Basis.GUESS, category="unknown")
    jobs = job("a", old), job("b", guess), job("c", cause("undecided")), job("d", cause("fresh"))
    body = comment(*jobs, base=[failed_on_base("a", old), BaseJob(name="d", url=None, passed=True)])
    assert sorted(["old", "guessed", "fresh", "undecided"], key=lambda text: body.index(f"text\n{text}\n")) == [
        "fresh",
        "undecided",
        "guessed",
        "old",
    ]
    assert "from 4 causes: 1 new, 2 undecided, 1 also on `main`" in body
    assert "best guess" in body
    assert "not fully explained" not in comment(
        job("a", old), job("b", guess), job("c"), base=[failed_on_base("a", old)]
    )


@pytest.mark.parametrize("open_causes", [0, 1, 3])
def test_only_so_many_causes_are_open(open_causes):
    body = comment(job("test", *(cause(f"error {number}") for number in range(5))), open_causes=open_causes)
    assert body.count("\n#### ") == open_causes
    assert body.count("<details><summary><b>Test failed</b>") == 5 - open_causes


@pytest.mark.parametrize("other", [job("b"), job("a", cause(), truncated=True)], ids=["no-cause", "truncated"])
def test_the_heading_stays_red_while_any_job_is_not_fully_explained(other):
    body = comment(job("a", cause()), other, base=[failed_on_base("a", cause())])
    assert "### ❌" in body
    assert "1 job not fully explained" in body


def test_a_job_that_only_names_a_test_joins_the_cause_that_another_shows():
    named = cause("2 failed", basis=Basis.TEST_NAME, tests=("suite.py::Tax::test_rate", "suite.py::Tax::test_other"))
    body = comment(job("jenkins", named), job("actions", cause(tests=("Tax.test_rate",))))
    first, second = body.split("####")[1:]
    assert "`jenkins` was joined by the test's name" in first
    assert "test_other" in second
    assert "test_rate" not in second


def test_joining_lends_no_excuse():
    shown = cause(tests=("test_rate",))
    named = cause("test_rate failed", basis=Basis.TEST_NAME, tests=("test_rate",))
    body = comment(job("jenkins", named), job("actions", shown), base=[failed_on_base("actions", shown)])
    assert "### ❌" in body
    assert "joined" not in body
    assert "it need not be the one that `actions` has in this test" in body


def test_what_is_left_of_a_joined_job_names_its_own_test():
    named = cause("test_rate failed", basis=Basis.TEST_NAME, tests=("test_rate", "test_other"))
    body = comment(job("jenkins", named), job("actions", cause(tests=("test_rate",))))
    assert "```text\ntest_other failed\n```" in body


def test_updating_is_advised_only_if_every_test_has_been_mended():
    one, two = cause(tests=("one",)), cause(tests=("two",))
    base = [replace(failed_on_base("t (1)", one), fixed_url="https://ci.example/2"), failed_on_base("t (2)", two)]
    assert "Updating" in comment(job("t (1)", one), base=base)
    assert "Updating" not in comment(job("t (1)", cause(tests=("one", "two"))), base=base)


@pytest.mark.parametrize("is_quoted", [False, True])
def test_a_command_from_the_log_is_said_to_be(is_quoted):
    body = comment(job("test", cause(reproduce="pytest  'a b'", reproduce_is_quoted=is_quoted)))
    assert "```sh\npytest  'a b'\n```" in body
    assert ("comes from the log" in body) == is_quoted


@pytest.mark.parametrize(("jobs", "causes", "advice"), [(1, 25, 10), (256, 5, 10), (3, 25, 5_000), (2, 2, 200_000)])
def test_a_huge_report_sheds_detail_and_stays_well_formed(jobs, causes, advice):
    wide = "😀<&" * 160
    many = [
        cause(
            f"error {number} {wide}",
            tests=tuple(f"test_{index}_{wide}" for index in range(150)),
            excerpt=tuple(Line(index, wide) for index in range(20)),
            advice=Phrase("a" * advice),
            reproduce=wide,
        )
        for number in range(causes)
    ]
    body = comment(*(job(f"{number} {wide}", *many, flaky=(FlakyTest(f"{number}{wide}"),)) for number in range(jobs)))
    assert len(body.encode("utf-16-le")) // 2 <= 65_536
    assert "left out to fit" in body
    assert "```text\nerror 0\n" in body
    html = github_flavored_markdown_to_html(body, options=Options.CMARK_OPT_UNSAFE)
    assert html.count("<details>") == html.count("</details>") == body.count("<details>")


def test_only_the_counts_that_running_jobs_change_are_not_worth_an_edit():
    failed = job("test", cause())
    assert says_the_same(comment(failed, running=9), comment(failed, running=1200).replace("\n", "\r\n"))
    assert not says_the_same(comment(failed, running=1), comment(failed))
    assert not says_the_same(comment(failed, running=1), comment(job("test", cause("other")), running=1))


def test_logs_alone_get_a_comment_that_honours_the_config():
    logs = [
        ExplainedLog("a.log", "test", Diagnosis(causes=(cause(),))),
        ExplainedLog("b.log", "nightly", Diagnosis(causes=(cause(),))),
        ExplainedLog("c.log", "odd", error="the log is empty"),
        ExplainedLog("d.log", "passing"),
    ]
    config = Config(ignore=Ignore(jobs=("nightly",)), comment=CommentOptions(footer="Ask @acme/ci."))
    body = comment_for_logs(logs, config)
    assert "2 of 3 checks failed" in body
    assert "- `odd`: the log is empty" in body
    assert body.endswith("Ask @acme/ci.")
    assert "no comment" in comment_for_logs(logs[1:2], config)


@pytest.mark.parametrize(
    ("log", "words"),
    [
        ("jest/two-causes", "// Object.is equality\nExpected: 3\nReceived: 2\n```"),
        ("tsc/plain", "#### TypeScript rejects `order.ts` · 2 errors"),
    ],
)
def test_what_the_author_needs_is_not_left_to_the_folded_excerpt(log, words):
    assert words in comment_for_logs([ExplainedLog(log, "job", diagnose(LOGS / f"{log}.log"))], Config())


def test_wording():
    assert ranges([5, 0, 2, 1, 1]) == "0-2, 5"
    assert [series(list("abc")[:n], limit=2) for n in (1, 2, 3)] == ["a", "a and b", "a, b and 1 more"]
    assert [size(n) for n in (10**9, 2**20, 1500, 12)] == ["1 GB", "1 MiB", "1.5 kB", "12 bytes"]


def test_a_long_message_wraps_between_words():
    address = "https://example.org/" + "well-known/" * 12
    body = comment(job("a", cause("the rate is wrong " * 8 + address)))
    shown = body.partition("```text\n")[2].partition("\n```")[0].split("\n")
    assert [len(line) for line in shown] == [98, 46, 2 + len(address)]
    assert shown[-1].strip() == address


def test_many_tests_are_listed_by_file_with_their_cases_counted():
    tests = ("a.py::test_net[1]", "b.py::test_sum", "a.py::test_net[2]", "a.py::test_tax[NL]", "unloadable.py")
    body = comment(job("a", cause(tests=tests)))
    assert "5 tests in 3 files" in body
    assert "- `a.py`: `test_net` (2 cases) and `test_tax[NL]`\n- `b.py`: `test_sum`\n- `unloadable.py`\n" in body


def test_tests_whose_names_give_no_file_are_listed_one_by_one():
    assert "- `tax::dutch`\n- `tax::german`\n" in comment(job("a", cause(tests=("tax::dutch", "tax::german", "net"))))
